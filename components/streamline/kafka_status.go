package streamline

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

const partitionsBehind = "; partitions with a replica behind: "

// members is ready if Kafka itself counts every broker in.
func (p *pass) members() conditions.State {
	if p.current == nil {
		return conditions.Reconciling(reasonJoining, "waiting to hear from the brokers")
	}
	for id := range p.quorum.Target {
		if _, votes := p.current.Voters[id]; !p.current.IsUp(id) || id < planner.Voters && !votes {
			return conditions.Reconciling(reasonJoining, "waiting for the broker %s to join the cluster", names.Pod(p.cluster, id))
		}
	}
	return conditions.State{}
}

func (pod brokerPod) isFailing() bool {
	condition := conditionOf(pod.Pod)
	return condition == planner.Faltering || condition == planner.Broken
}

// progress is the verdict on a Kafka cluster. What needs a person comes first, then
// what Kingpost is doing, then what it waits for.
func (p *pass) progress() conditions.State {
	if p.isHeld() {
		return p.state
	}
	if state := p.rejoining(); !state.IsReady() { // Its pod would only be said to crash.
		return state
	}
	state := p.rolling.Or(p.plan.State)
	// In a rolling restart, a pod that is only starting is no news. One that cannot start is.
	if p.state.Reason != "RollingOut" && p.state.Reason != "ProbeFailed" && !p.state.IsReady() {
		state = p.state.Or(state)
	} else if state.Level == conditions.LevelReconciling && !p.state.IsReady() && (p.state.Reason == "ProbeFailed" || slices.ContainsFunc(p.pods, brokerPod.isFailing)) {
		state.Message += "; " + p.state.Message // The wait may end in a stall, which has to give its cause.
	}
	if p.sight != nil && p.sight.Refusal != "" && !state.IsReady() {
		state.Message += "; Kafka refused the last step: " + p.sight.Refusal
	}
	if state = state.Or(p.state); !state.IsReady() {
		return state
	}
	return p.members()
}

func (p *pass) describeKafka(contact *worker.Contact) {
	status := &p.Status
	status.Selector = labels.Set(names.Labels(p.Name, "broker")).String()
	p.reportSharedNodes()
	if p.sight == nil || contact == nil || !contact.State.IsReady() {
		if meta.IsStatusConditionFalse(status.Conditions, streamlinev1.ConditionAtRisk) {
			meta.SetStatusCondition(&status.Conditions, metav1.Condition{
				Type: streamlinev1.ConditionAtRisk, Status: metav1.ConditionUnknown, ObservedGeneration: p.Generation,
				Reason: "NotObserved", Message: "the brokers do not say which replicas are in sync",
			})
		}
		return
	}
	// A replica that has caught up is progress, which the pods do not show.
	if behind := p.sight.Health().UnderReplicated; behind > 0 && status.LastProgress.Rollout != "" {
		rollout, _, _ := strings.Cut(status.LastProgress.Rollout, partitionsBehind)
		status.LastProgress.Rollout = fmt.Sprint(rollout, partitionsBehind, behind)
	}
	status.LeaderID, status.MetadataVersion = new(p.sight.Leader), p.sight.MetadataVersion.String()
	status.Voters = max(status.Voters, p.sight.QuorumSize())
	var served []*access.Policy
	for _, pod := range p.pods {
		if pod.serves() && p.sight.IsUp(pod.id) {
			policy := cmp.Or(pod.policy, p.view.applied)
			status.ReadyReplicas++
			status.BrokerEndpoints, served = append(status.BrokerEndpoints, fmt.Sprintf("%s:%d", names.PodHost(p.cluster, pod.id), policy.Port)), append(served, policy)
		}
	}
	if len(served) > 0 && !slices.ContainsFunc(served, func(policy *access.Policy) bool { return !reflect.DeepEqual(policy.TLS, served[0].TLS) }) {
		status.Certificate = certificateOf(served[0])
	}
	isForming := meta.FindStatusCondition(status.Conditions, streamlinev1.ConditionAtRisk) == nil && !p.members().IsReady()
	if risk := p.sight.Risk(); !isForming || len(p.sight.Topics) > 0 {
		conditions.Flag(&status.Status, p.Generation, streamlinev1.ConditionAtRisk, !risk.IsReady(), risk)
	}
}

// reportSharedNodes tells where the scheduler could not keep the brokers apart, unless the spec does not ask for that.
func (p *pass) reportSharedNodes() {
	brokersOn := map[string][]int32{}
	for _, pod := range p.pods {
		if pod.Spec.NodeName != "" && ptr.Deref(p.Spec.PodAntiAffinity, true) {
			brokersOn[pod.Spec.NodeName] = append(brokersOn[pod.Spec.NodeName], pod.id)
		}
	}
	for _, node := range slices.Sorted(maps.Keys(brokersOn)) {
		if cost := p.costOfLosing(brokersOn[node]); cost != "" {
			why := conditions.Stalled(streamlinev1.ReasonSharedNode, "the loss of the node %s would %s; "+
				"once there is a node for each broker, move one of those that share it", node, cost)
			conditions.Flag(&p.Status.Status, p.Generation, streamlinev1.ConditionBrokersShareNode, true, why)
			return
		}
	}
	meta.RemoveStatusCondition(&p.Status.Conditions, streamlinev1.ConditionBrokersShareNode)
}

// costOfLosing says what would stop if some brokers, in the order of their IDs, went down together, or returns "".
func (p *pass) costOfLosing(brokers []int32) string {
	switch {
	case len(brokers) < 2:
	case brokers[1] < planner.Voters:
		return "take the quorum's majority"
	case p.sight != nil:
		if topics := p.sight.TopicsStoppedWithout(brokers); topics != "" {
			return "stop the writes to these topics: " + topics
		}
	}
	return ""
}
