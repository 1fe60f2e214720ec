package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/reconciler"
)

// defaultMoveRate is the bytes that a broker may move in a second, unless the spec gives a rate.
const defaultMoveRate = 50 << 20

// operations are the decisions that follow once a plan's objects are applied.
type operations struct {
	// restart is the pod that the rolling restart deletes now, or nil. rolling is ready if no pod needs a restart.
	restart *engine.Pod
	rolling conditions.State
	rejoin  rejoinStep
	// goal is for the worker, and actions are what the worker will do next toward that goal.
	goal    goal
	actions planner.Actions
	// spreadOver is the new status.spreadOver.
	spreadOver int32
	retryAfter time.Duration
}

func (p plan) Operate(ctx context.Context, api engine.API, applied engine.Applied) (engine.Outcome, error) {
	c, s := applied.Cluster, p.supervisor
	o := p.observed
	o.Observed = applied.Observed
	ops := p.decideOperations(o, applied)

	errs := []error{annotateRacks(ctx, api, o.Pods), p.enforceEviction(ctx, api, applied)}
	if ops.restart != nil {
		errs = append(errs, s.restart(ctx, api, o, *ops.restart))
	}
	if awaitsAutoscaler(c.Spec) && !isFrozen(applied) {
		errs = append(errs, setReplicas(ctx, api, c, p.size.Target))
	}
	if mayDeletePods(applied) {
		for _, pod := range ops.rejoin.backingOff {
			errs = append(errs, s.restart(ctx, api, o, pod))
		}
	}
	contact := s.worker.SetDesired(desired{Brokers: o.readyBrokers(), Goal: ops.goal})

	c.Status.SpreadOver = ops.spreadOver
	ops.rejoin.recordIn(o)
	publishGauges(o, contact)
	s.usage.SetTarget(usageTarget(o, applied.Credentials))
	return outcome{plan: p, observed: o, applied: applied, operations: ops, contact: contact}, errors.Join(errs...)
}

// isFrozen reports whether the objects may not be those of the spec. Then no broker restarts, and no replica moves.
func isFrozen(a engine.Applied) bool {
	return !a.Validity.IsReady() || common.IsPaused(a.Cluster) || a.StatefulSet == nil
}

func mayDeletePods(a engine.Applied) bool {
	return !isFrozen(a) && !common.IsPaused(a.StatefulSet) &&
		(a.Controllers.StatefulSet == nil || !common.IsPaused(a.Controllers.StatefulSet)) &&
		a.Cluster.Spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType
}

func (p plan) decideOperations(o observed, applied engine.Applied) (ops operations) {
	c, target := o.Cluster, p.size.Target
	pods, retryAfter := o.plannerPods()
	controllers, retryControllersAfter := o.plannerControllers()
	pods = slices.Concat(controllers, pods)
	next, rolling := planner.NextRestart(pods, o.nodes(), o.currentAndFresh)
	ops.retryAfter = reconciler.Soonest(retryAfter, retryControllersAfter)
	ops.restart, ops.rolling = permitRestart(o, applied, pods, next, rolling)
	ops.rejoin = p.nextRejoinStep(o)

	ops.spreadOver = c.Status.SpreadOver
	if ops.spreadOver == 0 || ops.spreadOver > target { // A new or a shrinking cluster has nothing to spread.
		ops.spreadOver = target
	}
	allHaveJoined := len(o.readyBrokers()) == int(o.podCount()) && controllersMembership(o).IsReady()
	ops.goal.cluster = planner.Goal{
		Brokers:         target,
		Pods:            o.podCount(),
		Spread:          ops.spreadOver < target && applied.Listeners.IsReady(),
		BytesPerSecond:  cmp.Or(int64(c.Spec.Rebalance.BytesPerSecond), defaultMoveRate),
		MinInSync:       defaultMinInSync(c.Spec, p.keptBrokers()),
		RolledOut:       applied.Objects.IsReady() && rolling.IsReady() && allHaveJoined,
		MetadataVersion: planner.ParseMetadataVersion(c.Spec.MetadataVersion),
	}
	ops.goal.controllerSetID = o.controllerSetID()
	if o.snapshot != nil {
		ops.actions = o.snapshot.Plan(ops.goal.cluster, o.snapshot.factors)
	}
	if ops.actions.IsSpread {
		ops.spreadOver = target
	}
	ops.actions.State = ops.actions.State.Worst(heldSpread(ops.spreadOver < target, applied.Listeners))

	ops.goal.readOnly = isFrozen(applied)
	if !common.IsPaused(c) && applied.Authenticates() {
		ops.goal.users = applied.Credentials.LiveUsers
	}
	if len(ops.rejoin.recoveries) > 0 {
		ops.goal.recoveries, ops.goal.survivors = ops.rejoin.recoveries, o.readyBrokersByID()
	}
	isChanging := ops.rolling.Level == conditions.LevelReconciling || o.podCount() > ops.actions.Brokers
	awaitsMembers := applied.Objects.IsReady() && !membership(o, target).IsReady()
	ops.goal.followsClosely = isChanging && !ops.goal.readOnly || awaitsMembers || len(ops.goal.recoveries) > 0 ||
		applied.HasWaitingTenant
	return ops
}

// heldSpread is ready unless replicas wait to move to new brokers. A partition that such a broker led would be out of
// reach for the clients of a listener that is not ready.
func heldSpread(isDue bool, listeners conditions.State) conditions.State {
	if !isDue || listeners.IsReady() {
		return conditions.State{}
	}
	held := conditions.Reconciling(streamlinev1.ReasonSpreading,
		"replicas move to the new brokers once the listeners are ready: %s", listeners.Message)
	held.Level = listeners.Level
	return held
}

// permitRestart takes the planner's next restart and its state of the rolling restart. It returns the pod to delete, or
// nil if the admin or the state of the objects forbids that now.
func permitRestart(
	o observed, applied engine.Applied, pods []planner.Pod, next *planner.Pod, rolling conditions.State,
) (*engine.Pod, conditions.State) {
	set := o.StatefulSet
	if next != nil && planner.IsController(next.ID) {
		set = o.Controllers.StatefulSet
	}
	switch {
	case rolling.IsReady() || isFrozen(applied) || set == nil:
		return nil, rolling
	case o.Cluster.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType:
		stale := pods[slices.IndexFunc(pods, func(pod planner.Pod) bool { return pod.NeedsRestart })]
		return nil, engine.WaitingForDeletion(stale.Name)
	case common.IsPaused(set):
		return nil, conditions.HeldByPause()
	case set.Status.ObservedGeneration < set.Generation: // Kubernetes might make the pod from the old template again.
		return nil, rolling
	case next == nil:
		return nil, rolling
	}
	return o.nodePod(next.ID), rolling
}

func (o observed) readyBrokersByID() map[int32]worker.Broker {
	byID := map[int32]worker.Broker{}
	for _, broker := range o.readyBrokers() {
		for _, pod := range o.Pods {
			if pod.IsReady() && pod.Status.PodIP == broker.IP {
				byID[pod.ID] = broker
			}
		}
	}
	return byID
}

// restart deletes a pod. It does nothing while the cache still shows the pod that it deleted last, since that stale
// entry could make a second restart look safe.
func (s *supervisor) restart(ctx context.Context, api engine.API, o observed, pod engine.Pod) error {
	if slices.ContainsFunc(o.allPods(), func(other engine.Pod) bool { return other.UID == s.lastRestarted }) {
		return nil
	}
	if health.Pod(pod.Pod).Reason == common.ReasonNodeLost { // No kubelet would stop the pod.
		return nil
	}
	log.FromContext(ctx).Info("Restarting a pod", "pod", pod.Name)
	if err := api.Client.Delete(ctx, pod.Pod, client.Preconditions{UID: &pod.UID}); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("restart the pod %s: %w", pod.Name, err)
	}
	s.lastRestarted = pod.UID
	return nil
}

// annotateRacks tells each new pod the rack of its node.
func annotateRacks(ctx context.Context, api engine.API, pods []engine.Pod) error {
	for _, pod := range pods {
		label := pod.Annotations[streamlinev1.RackLabelAnnotation]
		if label == "" || pod.Spec.NodeName == "" || pod.Annotations[streamlinev1.RackAnnotation] != "" {
			continue
		}
		node := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}}
		if err := api.Uncached.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, node); err != nil {
			return fmt.Errorf("read the rack of the pod %s: %w", pod.Name, err)
		}
		if node.Labels[label] == "" {
			return fmt.Errorf("spec.rackAwareness.topologyKey: the node %s has no value for the label %s", node.Name, label)
		}
		patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:%q}}}`,
			pod.UID, streamlinev1.RackAnnotation, node.Labels[label])
		err := api.Client.Patch(ctx, pod.DeepCopy(), client.RawPatch(types.MergePatchType, patch))
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("name the rack of the pod %s: %w", pod.Name, err)
		}
	}
	return nil
}

// setReplicas writes spec.replicas, so that an autoscaler has a number to start from.
func setReplicas(ctx context.Context, api engine.API, c *engine.Cluster, replicas int32) error {
	patch := fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q},"spec":{"replicas":%d}}`, c.ResourceVersion, replicas)
	return api.Client.SubResource("scale").Patch(ctx, c.DeepCopy(), client.RawPatch(types.MergePatchType, patch),
		client.WithSubResourceBody(&autoscalingv1.Scale{}))
}
