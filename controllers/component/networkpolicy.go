package component

import (
	"errors"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// managerMetricsPort must match the manager's Deployment in config/manager.
const managerMetricsPort = 8080

// admitScrapers limits each rule of the base's NetworkPolicy that names no peers to those that may read metrics. It
// adds a second policy that lets those peers reach the manager. The manager's own policy is part of the install, so no
// Platform setting can change it.
func admitScrapers(base objects, config clusterconfig.Config) (objects, error) {
	index := indexOfKind(base, "NetworkPolicy")
	if index < 0 {
		return nil, errors.New("the kustomize base has no NetworkPolicy")
	}
	controllerPolicy := &networkingv1.NetworkPolicy{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(base[index].Object, controllerPolicy); err != nil {
		return nil, err
	}
	scrapers := netpolicy.Scrapers(config.Monitoring.From, config.Namespace)
	for i, rule := range controllerPolicy.Spec.Ingress {
		if len(rule.From) == 0 {
			controllerPolicy.Spec.Ingress[i].From = scrapers
		}
	}

	metadata := metav1.ObjectMeta{
		Namespace: controllerPolicy.Namespace,
		Name:      controllerPolicy.Name + managerSuffix,
		Labels:    controllerPolicy.Labels,
	}
	managerPods := managerLabels(controllerPolicy.Spec.PodSelector.MatchLabels)
	managerPorts := netpolicy.Ports{{Number: managerMetricsPort, From: scrapers}}
	managerPolicy := netpolicy.Policy(metadata, managerPods, managerPorts.Rules(nil)...)
	return replaceObject(base, index, controllerPolicy, managerPolicy)
}
