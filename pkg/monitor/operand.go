package monitor

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
)

// ForOperand returns a ServiceMonitor for some ports of the Services that have the same labels as metadata, or nil if
// the settings want none.
func ForOperand(settings platformv1.Monitoring, metadata metav1.ObjectMeta, ports ...string) (client.Object, error) {
	if len(ports) == 0 || settings.ManagementState == platformv1.Removed {
		return nil, nil
	}
	scrape := Scrape{Selector: metav1.LabelSelector{MatchLabels: metadata.Labels}}
	for _, port := range ports {
		scrape.Endpoints = append(scrape.Endpoints, Endpoint{Port: port, Interval: Interval(settings)})
	}
	metadata.Labels = labels.Merge(metadata.Labels, settings.Labels)
	obj, err := scrape.Object(metadata)
	if settings.ManagementState == platformv1.Unmanaged {
		return apply.Leave(obj), err
	}
	return obj, err
}
