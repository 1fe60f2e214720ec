package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// Observed is what Kubernetes shows of a cluster.
type Observed struct {
	Cluster *Cluster
	// StatefulSet is nil if the cluster has none.
	StatefulSet *appsv1.StatefulSet
	// TemplatePolicy is the policy of the StatefulSet's pod template, or nil if that is not known.
	TemplatePolicy *access.Policy
	// Pods are the brokers' pods that exist, in the order of their IDs.
	Pods   []Pod
	Claims resources.Claims
	Now    time.Time
	// Controllers is empty unless the cluster has spec.controllers.
	Controllers Controllers
}

// Controllers is what Kubernetes shows of a cluster's spec.controllers.
type Controllers struct {
	// StatefulSet is nil if there is none.
	StatefulSet *appsv1.StatefulSet
	// Pods and Claims go by the pods' ordinals, and not by their node IDs.
	Pods   []Pod
	Claims resources.Claims
}

// Applied is a cluster after the controller has applied its objects, or has found that it must not.
type Applied struct {
	// Observed has the StatefulSet, the TemplatePolicy and Now as they were after the apply.
	Observed
	// Objects is the worst state among the objects. It equals Validity if they were not applied.
	Objects conditions.State
	// Validity is ready unless the spec or a Secret is wrong, so that nothing was applied.
	Validity    conditions.State
	Credentials credentials.Result
	// Listeners is ready unless some clients could not reach some broker.
	Listeners conditions.State
	// HasWaitingTenant means that a namespace waits for Plan.PrefixUse to know its prefix.
	HasWaitingTenant bool
}

// Pod is a broker's pod.
type Pod struct {
	*corev1.Pod
	// ID is the pod's ordinal, and the broker's ID.
	ID int32
	// Policy is the policy that the pod was started with, or nil if its config Secret is missing or was edited.
	Policy *access.Policy
}

// IsReady reports whether the pod is ready and has an address.
func (p Pod) IsReady() bool { return p.Status.PodIP != "" && health.Pod(p.Pod).IsReady() }

// BrokerStatus returns the status of the broker's or the controller's container, or the zero value if the pod has none
// yet.
func (p Pod) BrokerStatus() corev1.ContainerStatus {
	for _, c := range p.Status.ContainerStatuses {
		if c.Name == resources.BrokerContainer || c.Name == resources.ControllerContainer {
			return c
		}
	}
	return corev1.ContainerStatus{}
}

// LastExitMessage returns the termination message of the broker's last process that has ended, or "".
func (p Pod) LastExitMessage() string {
	c := p.BrokerStatus()
	if exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated); exit != nil {
		return exit.Message
	}
	return ""
}

// PodPolicies returns the Policy of each pod.
func (o Observed) PodPolicies() (policies []*access.Policy) {
	for _, pod := range o.Pods {
		policies = append(policies, pod.Policy)
	}
	return policies
}

// ReadyBrokers returns the brokers that are ready, and whose admin credentials are known. A pod with no Policy gets the
// fallback, which may be nil.
func (o Observed) ReadyBrokers(fallback *access.Policy) (brokers []worker.Broker) {
	for _, pod := range o.Pods {
		policy := cmp.Or(pod.Policy, fallback)
		if policy == nil || !pod.IsReady() {
			continue
		}
		incarnation := fmt.Sprint(pod.UID, " ", pod.Status.PodIP)
		for _, container := range pod.Status.ContainerStatuses {
			incarnation += fmt.Sprint(" ", container.RestartCount)
		}
		brokers = append(brokers, worker.Broker{
			Endpoint: kafkaclient.Endpoint{IP: pod.Status.PodIP, Host: names.Host(o.Cluster), Policy: policy},
			Name:     pod.Name, Incarnation: incarnation,
		})
	}
	return brokers
}

// Authenticates reports whether any broker asks for a login, or is about to.
func (a Applied) Authenticates() bool {
	return slices.ContainsFunc(append(a.PodPolicies(), a.Credentials.Policy), func(policy *access.Policy) bool {
		return policy != nil && policy.HasLogins()
	})
}
