package kafka

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// partitionsBehind separates the part of status.lastProgress.rollout that this engine adds.
const partitionsBehind = "; partitions with a replica behind: "

// outcome implements engine.Outcome.
type outcome struct {
	plan plan
	// observed is the cluster after the plan's objects were applied.
	observed   observed
	applied    engine.Applied
	operations operations
	contact    *worker.Contact
}

// IsUndecided is also true if the worker's first snapshot came after the plan was made.
func (r outcome) IsUndecided() bool {
	return len(r.observed.readyBrokers()) > 0 && (r.contact == nil || r.contact.IsUsable() && r.observed.snapshot == nil)
}

func (r outcome) RetryAfter() time.Duration { return r.operations.retryAfter }

func (r outcome) Report() engine.Health {
	o := r.observed
	o.Cluster.Status.Selector = labels.Set(names.Selector(o.Cluster)).String()
	reportSharedNodes(o)
	result := engine.Health{Contact: r.contact, RunningMessage: "the brokers answer, and their quorum has a leader"}
	if o.snapshot != nil && r.contact.IsUsable() {
		reportBrokers(o)
		reportRisk(o, r.plan.size.Target)
		result.Writable = o.snapshot.CheckWritable()
	} else {
		reportUnknownRisk(o.Cluster)
	}
	result.Rollout = r.rollout()
	return result
}

// rollout gives first what needs a person, then what Kingpost is doing, and then what it waits for.
func (r outcome) rollout() conditions.State {
	o, objects := r.observed, r.applied.Objects
	if isFrozen(r.applied) {
		return objects
	}
	if state := controllersRejoinState(o).Worst(rejoinState(o, r.plan.admission.rejoin)); !state.IsReady() {
		return state // The objects' state would say only that this broker's pod crashes.
	}

	state := r.operations.rolling.Worst(r.operations.actions.State)
	switch {
	case objects.IsReady():
	case objects.Reason != common.ReasonRollingOut && objects.Reason != common.ReasonProbeFailed:
		// In a rolling restart, a pod that is only starting is expected. A pod that cannot start is not.
		state = objects.Worst(state)
	case state.Level != conditions.LevelReconciling:
	case objects.Reason == common.ReasonProbeFailed || slices.ContainsFunc(o.allPods(), isFailing):
		state.Message += "; " + objects.Message // The wait may end in a stall, which has to give its cause.
	}
	if o.snapshot != nil && o.snapshot.refusal != "" && !state.IsReady() {
		state.Message += "; Kafka refused the last change: " + o.snapshot.refusal
	}
	if state = state.Worst(objects); !state.IsReady() {
		return state
	}
	return membership(o, r.plan.size.Target)
}

func isFailing(pod engine.Pod) bool {
	state := podState(pod.Pod)
	return state == planner.PodFailing || state == planner.PodBroken
}

// membership is ready if Kafka itself counts each of a number of brokers as a member.
func membership(o observed, brokers int32) conditions.State {
	if o.current == nil {
		return conditions.Reconciling(streamlinev1.ReasonJoining, "waiting to hear from the brokers")
	}
	for id := range brokers {
		if _, votes := o.current.Voters[id]; !o.current.IsUp(id) || o.isVoter(id) && !votes {
			return conditions.Reconciling(streamlinev1.ReasonJoining,
				"waiting for the broker %s to join the cluster", names.Pod(o.Cluster, id))
		}
	}
	return controllersMembership(o)
}

// isVoter reports whether a broker is meant to be in the quorum.
func (o observed) isVoter(broker int32) bool {
	return broker < planner.MaxVoters && !hasControllers(o.Cluster)
}

// reportBrokers fills in the status fields that come from the snapshot.
func reportBrokers(o observed) {
	status, kafka := &o.Cluster.Status, o.snapshot
	// A replica that has caught up is progress, which the pods do not show.
	if behind := kafka.PartitionHealth().UnderReplicated; behind > 0 && status.LastProgress.Rollout != "" {
		rollout, _, _ := strings.Cut(status.LastProgress.Rollout, partitionsBehind)
		status.LastProgress.Rollout = fmt.Sprint(rollout, partitionsBehind, behind)
	}
	status.LeaderID = new(kafka.QuorumLeader)
	status.MetadataVersion = kafka.MetadataVersion.String()
	status.Voters = max(status.Voters, o.seenVoters())

	var policies []*access.Policy
	for _, pod := range o.Pods {
		if pod.IsReady() && kafka.IsUp(pod.ID) {
			policy := cmp.Or(pod.Policy, o.TemplatePolicy)
			policies = append(policies, policy)
			status.ReadyReplicas++
			endpoint := fmt.Sprintf("%s:%d", names.PodHost(o.Cluster, pod.ID), policy.Port)
			status.BrokerEndpoints = append(status.BrokerEndpoints, endpoint)
		}
	}
	hasOtherTLS := func(policy *access.Policy) bool { return !reflect.DeepEqual(policy.TLS, policies[0].TLS) }
	if len(policies) > 0 && !slices.ContainsFunc(policies, hasOtherTLS) {
		status.Certificate = engine.CertificateOf(policies[0])
	}
}

// reportRisk sets the condition AtRisk, except on a new cluster that has no topics and still waits for its brokers.
func reportRisk(o observed, brokers int32) {
	c := o.Cluster
	isNew := meta.FindStatusCondition(c.Status.Conditions, streamlinev1.ConditionAtRisk) == nil
	if isNew && !membership(o, brokers).IsReady() && len(o.snapshot.Topics) == 0 {
		return
	}
	risk := o.snapshot.CheckRisks()
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionAtRisk, !risk.IsReady(), risk)
}

// reportUnknownRisk keeps the status from denying a risk while the brokers do not answer.
func reportUnknownRisk(c *engine.Cluster) {
	if meta.IsStatusConditionFalse(c.Status.Conditions, streamlinev1.ConditionAtRisk) {
		why := conditions.Reconciling(common.ReasonNotObserved, "the brokers do not say which replicas are in sync")
		conditions.SetUnknown(&c.Status.Status, c.Generation, streamlinev1.ConditionAtRisk, why)
	}
}

// reportSharedNodes tells where the scheduler could not keep the brokers apart, unless the spec does not ask for that.
func reportSharedNodes(o observed) {
	c := o.Cluster
	if why := checkControllersApart(o); !why.IsReady() {
		conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionBrokersShareNode, true, why)
		return
	}
	brokersOn := map[string][]int32{}
	for _, pod := range o.Pods {
		if pod.Spec.NodeName != "" && ptr.Deref(c.Spec.PodAntiAffinity, true) {
			brokersOn[pod.Spec.NodeName] = append(brokersOn[pod.Spec.NodeName], pod.ID)
		}
	}
	for _, node := range slices.Sorted(maps.Keys(brokersOn)) {
		if cost := o.costOfLosing(brokersOn[node]); cost != "" {
			why := conditions.Stalled(streamlinev1.ReasonSharedNode, "the loss of the node %s would %s; "+
				"once there is a node for each broker, move one of those that share it", node, cost)
			conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionBrokersShareNode, true, why)
			return
		}
	}
	meta.RemoveStatusCondition(&c.Status.Conditions, streamlinev1.ConditionBrokersShareNode)
}

// costOfLosing says what would stop if some brokers went down together, or returns "". Their IDs are in order.
func (o observed) costOfLosing(brokers []int32) string {
	switch {
	case len(brokers) < 2:
	case o.isVoter(brokers[1]):
		return "take the quorum's majority"
	case o.snapshot != nil:
		if topics := o.snapshot.TopicsUnavailableWithout(brokers); topics != "" {
			return "stop the writes to these topics: " + topics
		}
	}
	return ""
}
