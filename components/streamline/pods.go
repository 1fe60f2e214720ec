package streamline

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/health"
)

// brokerPod is a broker's pod.
type brokerPod struct {
	*corev1.Pod
	id int32
	// policy is the one that it was started with, or nil if its Secret is missing or was edited.
	policy *access.Policy
}

func (pod brokerPod) serves() bool { return pod.Status.PodIP != "" && health.Pod(pod.Pod).IsReady() }

// look reads what runs, and what that was given.
func (l clusterLoop) look(ctx context.Context, p *pass) (err error) {
	named := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: p.Namespace, Name: name} }
	p.set, err = apply.Get(ctx, l.objects, p.cluster, &appsv1.StatefulSet{ObjectMeta: named(p.Name)})
	p.secrets, p.claims = l.newSecrets(ctx, p.cluster, p.finder), map[int32]*corev1.PersistentVolumeClaim{}

	inUse := map[string]*access.Policy{}
	policyOf := func(annotations map[string]string) *access.Policy {
		name := annotations[resources.ConfigAnnotation]
		if inUse[name] = cmp.Or(inUse[name], p.post.memory.policies[name]); inUse[name] == nil && name != "" {
			inUse[name] = resources.PolicyIn(p.secrets.Get(name))
		}
		return inUse[name]
	}
	if p.set != nil {
		p.view.applied = policyOf(p.set.Spec.Template.Annotations)
	}
	most, _ := engine.Of(p.cluster).Brokers(p.Spec.Replicas)
	if engine.IsKafka(p.cluster) {
		most = max(most, planner.Voters, p.setSize())
	}
	for id, more := int32(0), false; id < most || more; id++ {
		pod, podErr := apply.Get(ctx, l.objects, p.cluster, &corev1.Pod{ObjectMeta: named(names.Pod(p.cluster, id))})
		claim, claimErr := apply.Get(ctx, l.objects, p.cluster, &corev1.PersistentVolumeClaim{ObjectMeta: named(names.Claim(p.cluster, id))})
		// The claim of a broker that is leaving, or has left, is still there.
		if err, p.claims[id], more = errors.Join(err, podErr, claimErr), claim, claim != nil && engine.IsKafka(p.cluster); pod != nil {
			policy := policyOf(pod.Annotations)
			p.pods, p.view.running = append(p.pods, brokerPod{pod, id, policy}), append(p.view.running, policy)
		}
	}
	p.post.memory.policies = inUse
	return errors.Join(err, p.finder.Err())
}

// brokers returns those that are ready for clients, and that the controller can get into.
func (p *pass) brokers() (brokers []worker.Broker) {
	for _, pod := range p.pods {
		policy := pod.policy
		if engine.IsKafka(p.cluster) { // The way in seldom changes, and with none the pod could never be replaced.
			policy = cmp.Or(policy, p.view.applied)
		}
		if policy == nil || !pod.serves() {
			continue
		}
		incarnation := fmt.Sprint(pod.UID, " ", pod.Status.PodIP)
		for _, container := range pod.Status.ContainerStatuses {
			incarnation += fmt.Sprint(" ", container.RestartCount)
		}
		brokers = append(brokers, worker.Broker{Endpoint: kafkaclient.Endpoint{IP: pod.Status.PodIP, Host: names.Host(p.cluster), Policy: policy}, Incarnation: incarnation})
	}
	return brokers
}
