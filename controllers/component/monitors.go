package component

import (
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/monitor"
)

const componentLabel = "app.kubernetes.io/component"

// monitorsFor returns a component's ServiceMonitors and its alerts.
func monitorsFor(name string, base objects, settings platformv1.Monitoring) (objects, error) {
	d, err := toDeployment(controllerIn(base))
	if err != nil {
		return nil, err
	}
	interval := monitor.Interval(settings)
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
	alerts, alertsErr := alertsFor(name).Object(metadata)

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
	return objects{controller, manager, alerts}, errors.Join(controllerErr, managerErr, alertsErr)
}

func alertsFor(name string) monitor.Rules {
	ready := fmt.Sprintf("kingpost_component_ready{component=%q}", name)
	alert := func(title, expr, summary string) monitor.Alert {
		return monitor.Alert{
			Alert: title, Expr: expr, For: "15m", Labels: map[string]string{"severity": "warning"},
			Annotations: map[string]string{"summary": fmt.Sprintf(summary, name), "description": `"kingpost status" gives the cause.`},
		}
	}
	return monitor.Rules{Groups: []monitor.Group{{Name: "kingpost-" + name, Rules: []monitor.Alert{
		alert("KingpostComponentNotReady", ready+" == 0", "The %s component is not ready."),
		alert("KingpostComponentUnobserved", "absent("+ready+")", "No manager reports on the %s component."),
	}}}}
}
