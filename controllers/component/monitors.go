package component

import (
	_ "embed"
	"errors"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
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
	// grafanaDashboardLabel is the label by which the sidecar in Grafana's chart finds ConfigMaps with dashboards.
	grafanaDashboardLabel = "grafana_dashboard"
	dashboardSuffix       = "-dashboard"
)

// platformDashboard can show any of the components. It opens on the component whose name replaces the word COMPONENT.
//
//go:embed dashboard.json
var platformDashboard string

// isMonitoringObject reports whether obj is one of the objects that the Platform's spec.monitoring controls.
func isMonitoringObject(obj *unstructured.Unstructured) bool {
	kind := obj.GroupVersionKind()
	isDashboard := kind.Kind == "ConfigMap" && strings.HasSuffix(obj.GetName(), dashboardSuffix)
	return kind == optionalapi.ServiceMonitor || kind == optionalapi.PrometheusRule || isDashboard
}

// monitoringObjects returns a component's two ServiceMonitors, its PrometheusRule and the ConfigMap of its dashboards.
func monitoringObjects(c component.Component, base objects, settings platformv1.Monitoring) (objects, error) {
	deployment, err := toDeployment(findDeployment(base))
	if err != nil {
		return nil, err
	}
	interval := monitor.Interval(settings)
	metadata := metav1.ObjectMeta{
		Namespace: deployment.Namespace,
		Name:      deployment.Name,
		// The admin's labels override ours, because a Prometheus may select on any key.
		Labels: labels.Merge(deployment.Labels, settings.Labels),
	}
	managerMetadata := metadata
	managerMetadata.Name += managerSuffix

	controller, controllerErr := controllerScrape(deployment, interval).Object(metadata)
	manager, managerErr := managerScrape(c.Name, deployment, interval).Object(managerMetadata)
	alerts, alertsErr := alertRules(c.Name, c.Rules).Object(metadata)
	dashboards, dashboardsErr := toUnstructured(dashboardConfigMap(c, metadata))
	err = errors.Join(controllerErr, managerErr, alertsErr, dashboardsErr)
	return objects{controller, manager, alerts, dashboards}, err
}

// controllerScrape scrapes every port of the component's controller, except the port for health probes.
func controllerScrape(deployment *appsv1.Deployment, interval string) monitor.ServiceMonitorSpec {
	spec := monitor.ServiceMonitorSpec{Selector: *deployment.Spec.Selector}
	for _, port := range deployment.Spec.Template.Spec.Containers[0].Ports {
		if port.Name == "health" {
			continue
		}
		// With HonorLabels, a series about users' traffic keeps their namespace, and does not get the controller's.
		spec.Endpoints = append(spec.Endpoints, monitor.Endpoint{Port: port.Name, Interval: interval, HonorLabels: true})
	}
	return spec
}

// managerScrape scrapes the manager. The manager belongs to no component, so each component scrapes it under a job
// name of its own, and keeps only the series that concern that component.
func managerScrape(name string, deployment *appsv1.Deployment, interval string) monitor.ServiceMonitorSpec {
	setJob := monitor.RelabelConfig{Action: "replace", TargetLabel: "job", Replacement: deployment.Name + managerSuffix}
	return monitor.ServiceMonitorSpec{
		Selector: metav1.LabelSelector{MatchLabels: managerLabels(deployment.Spec.Selector.MatchLabels)},
		Endpoints: []monitor.Endpoint{{
			Port:              "metrics",
			Interval:          interval,
			Relabelings:       []monitor.RelabelConfig{setJob},
			MetricRelabelings: []monitor.RelabelConfig{keepManagerSeries(name)},
		}},
	}
}

// keepManagerSeries keeps the manager's series about one component and its controllers, about the Platform's controller
// and about the manager's memory. Every component keeps the last two, because it may be the only one installed.
func keepManagerSeries(name string) monitor.RelabelConfig {
	// Prometheus matches the regex against the values of the source labels, joined by semicolons.
	return monitor.RelabelConfig{
		Action:       "keep",
		SourceLabels: []string{"component", "controller", "__name__"},
		Regex: strings.Join([]string{
			name + ";;.+",
			";(" + name + "|" + name + "-finalizers|platform);.+",
			";;process_resident_memory_bytes",
		}, "|"),
	}
}

// dashboardConfigMap holds a copy of the platform's dashboard, and the component's own dashboard if it has one. Each
// copy has its own file name and UID: Grafana stops updating all dashboards of a provider in which two share a UID.
func dashboardConfigMap(c component.Component, metadata metav1.ObjectMeta) *corev1.ConfigMap {
	files := map[string]string{
		"kingpost-platform-" + c.Name + ".json": strings.ReplaceAll(platformDashboard, "COMPONENT", c.Name),
	}
	if c.Dashboard != "" {
		files[c.Name+".json"] = c.Dashboard
	}
	return &corev1.ConfigMap{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
		ObjectMeta: metav1.ObjectMeta{
			Namespace: metadata.Namespace,
			Name:      metadata.Name + dashboardSuffix,
			Labels:    labels.Merge(labels.Set{grafanaDashboardLabel: "1"}, metadata.Labels),
		},
		Data: files,
	}
}
