package component

import (
	"errors"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// managerMetricsPort is that of config/manager.
const managerMetricsPort = 8080

// admitScrapers limits the base's NetworkPolicy to those who may read metrics, and adds one that lets them reach the
// manager. The manager's own policy comes with the install, where no setting reaches it.
func admitScrapers(base objects, s clusterconfig.Config) (objects, error) {
	at := slices.IndexFunc(base, func(obj *unstructured.Unstructured) bool { return obj.GetKind() == "NetworkPolicy" })
	if at < 0 {
		return nil, errors.New("the base has no NetworkPolicy")
	}
	own := &networkingv1.NetworkPolicy{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(base[at].Object, own); err != nil {
		return nil, err
	}
	scrapers := netpolicy.Scrapers(s.Monitoring.From, s.Namespace)
	for i := range own.Spec.Ingress {
		own.Spec.Ingress[i].From = scrapers
	}
	managers := netpolicy.Policy(
		metav1.ObjectMeta{Namespace: own.Namespace, Name: own.Name + "-manager", Labels: own.Labels},
		labels.Merge(own.Spec.PodSelector.MatchLabels, labels.Set{componentLabel: "operator"}),
		netpolicy.Ports{{Number: managerMetricsPort, From: scrapers}}.Rules(nil)...)
	first, firstErr := toUnstructured(own)
	second, secondErr := toUnstructured(managers)
	return slices.Replace(base, at, at+1, first, second), errors.Join(firstErr, secondErr)
}
