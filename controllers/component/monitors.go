package component

import (
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/descriptor"
	"kingpost.io/kingpost/pkg/kinds"
	"kingpost.io/kingpost/pkg/monitor"
)

const (
	componentLabel = "app.kubernetes.io/component"
	// dashboardLabel is what the sidecar in Grafana's chart looks for.
	dashboardLabel  = "grafana_dashboard"
	dashboardSuffix = "-dashboard"
)

// isMonitor reports whether the Platform's spec.monitoring decides on an object.
func isMonitor(obj *unstructured.Unstructured) bool {
	kind := obj.GroupVersionKind()
	return kind == kinds.ServiceMonitor || kind == kinds.PrometheusRule || kind.Kind == "ConfigMap" && strings.HasSuffix(obj.GetName(), dashboardSuffix)
}

// monitorsFor returns a component's ServiceMonitors, alerts and dashboard.
func monitorsFor(c descriptor.Component, base objects, settings platformv1.Monitoring) (objects, error) {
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
		Data:       map[string]string{name + ".json": c.Dashboard},
	})

	// The manager belongs to no component, so each takes its own series from it, as a target of its own.
	metadata.Name += "-manager"
	manager, managerErr := monitor.Scrape{
		Selector: metav1.LabelSelector{MatchLabels: labels.Merge(d.Spec.Selector.MatchLabels, labels.Set{componentLabel: "operator"})},
		Endpoints: []monitor.Endpoint{{
			Port: "metrics", Interval: interval,
			Relabelings:       []monitor.Relabel{{Action: "replace", TargetLabel: "job", Replacement: metadata.Name}},
			MetricRelabelings: []monitor.Relabel{{Action: "keep", SourceLabels: []string{"component", "controller"}, Regex: name + ";|;" + name}},
		}},
	}.Object(metadata)
	all := objects{controller, manager, alerts}
	if c.Dashboard != "" {
		all = append(all, dashboard)
	}
	return all, errors.Join(controllerErr, managerErr, alertsErr, dashboardErr)
}

func alertsFor(name string, own []monitor.Alert) monitor.Rules {
	ready := fmt.Sprintf("kingpost_component_ready{component=%q}", name)
	alert := func(title, expr, summary string) monitor.Alert {
		return monitor.Alert{
			Alert: title, Expr: expr, For: "15m", Labels: map[string]string{"severity": "warning"},
			Annotations: map[string]string{"summary": fmt.Sprintf(summary, name), "description": `"kingpost status" gives the cause.`},
		}
	}
	return monitor.Rules{Groups: []monitor.Group{{Name: "kingpost-" + name, Rules: append([]monitor.Alert{
		alert("KingpostComponentNotReady", ready+" == 0", "The %s component is not ready."),
		alert("KingpostComponentUnobserved", "absent("+ready+")", "No manager reports on the %s component."),
	}, own...)}}}
}
