package monitor

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
)

// ServiceMonitorFor returns a ServiceMonitor for a user's workload. It scrapes the named ports of the Services
// that have the labels in metadata. The result is nil if there are no ports or monitoring is Removed. If monitoring is
// Unmanaged, the result is marked so that the apply engine leaves the live object as it is.
func ServiceMonitorFor(
	settings platformv1.Monitoring, metadata metav1.ObjectMeta, ports ...string,
) (client.Object, error) {
	if len(ports) == 0 || settings.ManagementState == platformv1.Removed {
		return nil, nil
	}
	scrape := ServiceMonitorSpec{Selector: metav1.LabelSelector{MatchLabels: metadata.Labels}}
	for _, port := range ports {
		scrape.Endpoints = append(scrape.Endpoints, Endpoint{Port: port, Interval: Interval(settings)})
	}
	metadata.Labels = labels.Merge(metadata.Labels, settings.Labels)
	obj, err := scrape.Object(metadata)
	if settings.ManagementState == platformv1.Unmanaged {
		return apply.LeaveAsIs(obj), err
	}
	return obj, err
}
