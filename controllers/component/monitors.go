package component

import (
	_ "embed"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/optionalapi"
)

const (
	componentLabel = "app.kubernetes.io/component"
	// dashboardLabel is what the sidecar in Grafana's chart looks for.
	dashboardLabel  = "grafana_dashboard"
	dashboardSuffix = "-dashboard"
)

// platformDashboard can show any of the components, and opens on the one whose name takes the place of COMPONENT.
//
//go:embed dashboard.json
var platformDashboard string

// isMonitor reports whether the Platform's spec.monitoring decides on an object.
func isMonitor(obj *unstructured.Unstructured) bool {
	kind := obj.GroupVersionKind()
	return kind == optionalapi.ServiceMonitor || kind == optionalapi.PrometheusRule || kind.Kind == "ConfigMap" && strings.HasSuffix(obj.GetName(), dashboardSuffix)
}

// monitorsFor returns a component's ServiceMonitors, alerts and dashboards.
func monitorsFor(c component.Component, base objects, settings platformv1.Monitoring) (objects, error) {
	d, err := toDeployment(controllerIn(base))
	if err != nil {
		return nil, err
	}
	name, interval := c.Name, monitor.Interval(settings)
	// The admin's labels come last: a Prometheus may select on any key.
	metadata := metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name, Labels: labels.Merge(d.Labels, settings.Labels)}

	own := monitor.Scrape{Selector: *d.Spec.Selector}
	for _, port := range d.Spec.Template.Spec.Containers[0].Ports {
		if port.Name != "health" {
			// A series about users' traffic has their namespace, not the controller's.
			own.Endpoints = append(own.Endpoints, monitor.Endpoint{Port: port.Name, Interval: interval, HonorLabels: true})
		}
	}
	controller, controllerErr := own.Object(metadata)
	alerts, alertsErr := alertsFor(name, c.Alerts).Object(metadata)
	dashboard, dashboardErr := toUnstructured(&corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
		ObjectMeta: metav1.ObjectMeta{Namespace: d.Namespace, Name: d.Name + dashboardSuffix, Labels: labels.Merge(labels.Set{dashboardLabel: "1"}, metadata.Labels)},
		Data:       dashboardsFor(c),
	})

	// The manager belongs to no component, so each takes its own series from it, as a target of its own.
	metadata.Name += "-manager"
	manager, managerErr := monitor.Scrape{
		Selector: metav1.LabelSelector{MatchLabels: labels.Merge(d.Spec.Selector.MatchLabels, labels.Set{componentLabel: "operator"})},
		Endpoints: []monitor.Endpoint{{
			Port: "metrics", Interval: interval,
			Relabelings:       []monitor.Relabel{{Action: "replace", TargetLabel: "job", Replacement: metadata.Name}},
			MetricRelabelings: []monitor.Relabel{managerSeries(name)},
		}},
	}.Object(metadata)
	return objects{controller, manager, alerts, dashboard}, errors.Join(controllerErr, managerErr, alertsErr, dashboardErr)
}

// managerSeries keeps what the manager says about a component and its loops, the Platform's loop and its own memory.
// Every component takes the last two, since any of them may be the only one.
func managerSeries(name string) monitor.Relabel {
	return monitor.Relabel{Action: "keep", SourceLabels: []string{"component", "controller", "__name__"}, Regex: strings.Join([]string{
		name + ";;.+",
		";(" + name + "|" + name + "-finalizers|platform);.+",
		";;process_resident_memory_bytes",
	}, "|")}
}

// dashboardsFor gives each component's copy of the platform's dashboard a file and a UID of its own. Grafana stops
// updating all dashboards of a provider in which two share a UID.
func dashboardsFor(c component.Component) map[string]string {
	files := map[string]string{"kingpost-platform-" + c.Name + ".json": strings.ReplaceAll(platformDashboard, "COMPONENT", c.Name)}
	if c.Dashboard != "" {
		files[c.Name+".json"] = c.Dashboard
	}
	return files
}
