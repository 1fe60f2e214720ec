package streamline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

const (
	defaultMoveRate = 50 << 20
	// recentSurvey is the age up to which a survey can justify stopping a broker.
	recentSurvey = 3 * time.Second
	// longOutage is how long a cluster gets to come up by itself, before a pod that is not ready is given a change.
	longOutage = time.Minute
	// onlineResize is how long a mounted file system gets to grow, before its pod is restarted for that.
	onlineResize = 3 * time.Minute
)

// quorumPass is the part of a pass that only a Kafka cluster has.
type quorumPass struct {
	quorum resources.Quorum
	// sight is the keeper's last, if any. current is its survey if that is of the present pods, and recent if it is new too.
	sight           *worker.Sight
	current, recent *planner.ClusterState
	// rolling is the state of the rolling restart, and plan the work toward goal.
	rolling conditions.State
	goal    planner.Goal
	plan    planner.Actions
	// rejoin is the plan for the brokers with empty volumes, and eviction the verdict on drains.
	rejoin   planner.Rejoin
	eviction conditions.State
}

func (p *pass) setSize() int32 {
	if p.set == nil {
		return 0
	}
	return min(ptr.Deref(p.set.Spec.Replicas, 1), planner.MaxBrokers)
}

// count works out how many brokers to run, and what to tell a new one.
func (p *pass) count(around resources.Surroundings) {
	p.quorum.Level = planner.ParseMetadataVersion(p.Status.MetadataVersion)
	census := planner.SizeInput{Pods: p.setSize(), Voters: p.Status.Voters}
	for _, pod := range p.pods {
		if pod.brokerContainer().State.Running != nil {
			census.Running = max(census.Running, pod.id+1)
		}
	}
	census.Asked, _ = engine.Of(p.cluster).Brokers(p.Spec.Replicas)
	if p.Spec.Replicas == nil && p.isAutoscaled() {
		census.Asked = max(census.Asked, census.Pods, p.Spec.Autoscaling.MinReplicas)
	}
	for voter := range int32(planner.Voters) {
		if claim := around.ClaimOf(p.cluster, voter); claim != nil {
			census.Disks, p.quorum.ClusterID = voter+1, cmp.Or(p.quorum.ClusterID, claim.Annotations[resources.ClusterIDAnnotation])
		}
	}
	if p.post.keeper == nil { // A preview shows where the steps end.
		census.Founded, census.State, census.Recent = true, &planner.ClusterState{}, true
	} else if p.sight = p.post.keeper.Sight(); p.sight != nil {
		if p.quorum.Level = p.sight.MetadataVersion; p.sight.Lineup == (worker.Duty{Brokers: p.brokers()}).Lineup() {
			p.current, p.quorum.ClusterID = p.sight.ClusterState, p.sight.ClusterID
		}
		if time.Since(p.sight.Taken) < recentSurvey {
			p.recent = p.current
		}
		census.State, census.Recent = p.current, p.recent != nil
	}
	census.Founded = census.Founded || p.quorum.ClusterID != ""
	p.quorum.Size = census.Size()
	p.admitEmptyBrokers()
	p.decideEviction()
}

func (p *pass) isAutoscaled() bool { return p.Spec.Autoscaling != nil && p.Spec.Autoscaling.Enabled }

// isHeld reports whether the objects may not be those of the spec. Then nothing restarts, and no replica moves.
func (p *pass) isHeld() bool {
	return !p.view.held.IsReady() || common.IsPaused(p.cluster) || p.set == nil
}

// lead restarts the next broker if it can, and returns what the keeper is to do.
func (l clusterLoop) lead(ctx context.Context, p *pass) (worker.Duty, error) {
	pods := p.crewPods()
	errs := []error{l.nameRacks(ctx, p), l.reportEviction(ctx, p)}
	next, rolling := planner.NextRestart(pods, p.setSize(), p.recent)
	switch p.rolling = rolling; {
	case rolling.IsReady() || p.isHeld():
	case p.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType:
		stale := pods[slices.IndexFunc(pods, func(pod planner.Pod) bool { return pod.Stale })]
		p.rolling = awaitingDeletion(stale.Name)
	case common.IsPaused(p.set):
		p.rolling = conditions.HeldByPause()
	case next != nil && p.set.Status.ObservedGeneration >= p.set.Generation: // Or Kubernetes might make the old pod again.
		errs = append(errs, l.restart(ctx, p, p.pods[slices.IndexFunc(p.pods, func(pod brokerPod) bool { return pod.id == next.ID })]))
	}

	target := p.quorum.Target
	if p.Status.SpreadOver == 0 || p.Status.SpreadOver > target { // A new cluster has nothing to spread.
		p.Status.SpreadOver = target
	}
	p.goal = planner.Goal{
		Brokers: target, Pods: p.setSize(), Spread: p.Status.SpreadOver < target,
		Rate: cmp.Or(int64(p.Spec.Rebalance.BytesPerSecond), defaultMoveRate), MinInSync: engine.MinInSync(p.Spec, target),
		RolledOut: p.state.IsReady() && rolling.IsReady() && len(p.brokers()) == int(p.setSize()), MetadataVersion: planner.ParseMetadataVersion(p.Spec.MetadataVersion),
	}
	if p.sight != nil {
		if p.plan = p.sight.Plan(p.goal, p.sight.Factors); p.plan.Spread {
			p.Status.SpreadOver = target
		}
	}
	if p.isAutoscaled() && p.Spec.Replicas == nil && !p.isHeld() {
		errs = append(errs, l.setReplicas(ctx, p))
	}
	duty := worker.Duty{Brokers: p.brokers(), Goal: p.goal, Held: p.isHeld()}
	duty.Watch = !duty.Held && (p.rolling.Level == conditions.LevelReconciling || p.setSize() > p.plan.Brokers) || p.state.IsReady() && !p.members().IsReady()
	if !common.IsPaused(p.cluster) && p.view.authenticates() {
		duty.Ledger = p.ledger
	}
	errs = append(errs, l.followEmptyBrokers(ctx, p, &duty))
	return duty, errors.Join(errs...)
}

func (p *pass) crewPods() (pods []planner.Pod) {
	isOut := p.isLongOut()
	for _, pod := range p.pods {
		stopped := pod.brokerContainer().State.Running == nil
		pods = append(pods, planner.Pod{
			ID: pod.id, Name: pod.Name, Condition: conditionOf(pod.Pod), Stale: p.isStale(pod),
			Stopped: stopped, Pending: pod.Status.Phase == corev1.PodPending, Lost: isOut || stopped,
		})
	}
	return pods
}

// isUnreachable reports whether status says that the brokers do not answer. Brokers that refuse some writes do answer.
func (p *pass) isUnreachable() bool {
	out := meta.FindStatusCondition(p.Status.Conditions, available)
	return out != nil && out.Status == metav1.ConditionFalse && out.Reason != streamlinev1.ReasonPartitionsOffline && out.Reason != streamlinev1.ReasonNotEnoughReplicas
}

// isLongOut reports whether the cluster has been out of service for so long that a restart has nothing left to spare.
func (p *pass) isLongOut() bool {
	if !p.isUnreachable() || p.recent != nil {
		return false
	}
	wait := time.Until(meta.FindStatusCondition(p.Status.Conditions, available).LastTransitionTime.Add(longOutage))
	p.retryIn(wait)
	return wait <= 0
}

func conditionOf(pod *corev1.Pod) planner.Condition {
	switch state := health.Pod(pod); {
	case pod.DeletionTimestamp != nil:
		return planner.Stopping
	case state.IsReady():
		return planner.Ready
	case state.IsStalled() || state.Reason == "Unschedulable":
		return planner.Broken
	case state.Reason == "Starting":
		return planner.Starting
	}
	return planner.Faltering
}

// isStale reports whether a pod has an old template, or a volume that can grow only when it is mounted anew.
func (p *pass) isStale(pod brokerPod) bool {
	if claim := p.claims[pod.id]; claim != nil {
		for _, c := range claim.Status.Conditions {
			if c.Type == corev1.PersistentVolumeClaimFileSystemResizePending && pod.CreationTimestamp.Before(&c.LastTransitionTime) {
				wait := time.Until(c.LastTransitionTime.Add(onlineResize))
				if p.retryIn(wait); wait <= 0 {
					return true
				}
			}
		}
	}
	if p.set == nil {
		return false
	}
	// The revision also covers what others add to the template, as "kubectl rollout restart" does.
	revision, wanted := pod.Labels[appsv1.StatefulSetRevisionLabel], p.set.Status.UpdateRevision
	if revision != "" && wanted != "" && revision != wanted && p.set.Status.ObservedGeneration >= p.set.Generation {
		return true
	}
	return pod.Annotations[health.TemplateAnnotation] != p.set.Spec.Template.Annotations[health.TemplateAnnotation]
}

// restart deletes a pod, unless the cache still shows the one that was deleted last: it could make two look safe.
func (l clusterLoop) restart(ctx context.Context, p *pass, pod brokerPod) error {
	if slices.ContainsFunc(p.pods, func(other brokerPod) bool { return other.UID == p.post.memory.restarted }) {
		return nil
	}
	if health.Pod(pod.Pod).Reason == common.ReasonNodeLost { // No kubelet would stop it.
		return nil
	}
	log.FromContext(ctx).Info("Restarting a broker", "pod", pod.Name)
	if err := l.client.Delete(ctx, pod.Pod, client.Preconditions{UID: &pod.UID}); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("restart the pod %s: %w", pod.Name, err)
	}
	p.post.memory.restarted = pod.UID
	return nil
}

// nameRacks tells each new pod the rack of its node.
func (l clusterLoop) nameRacks(ctx context.Context, p *pass) error {
	for _, pod := range p.pods {
		label := pod.Annotations[resources.RackLabelAnnotation]
		if label == "" || pod.Spec.NodeName == "" || pod.Annotations[engine.RackAnnotation] != "" {
			continue
		}
		node := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}}
		if err := l.server.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, node); err != nil {
			return fmt.Errorf("read the rack of the pod %s: %w", pod.Name, err)
		} else if node.Labels[label] == "" {
			return fmt.Errorf("spec.rackAwareness.topologyKey: the node %s has no value for the label %s", node.Name, label)
		}
		patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:%q}}}`, pod.UID, engine.RackAnnotation, node.Labels[label])
		if err := l.client.Patch(ctx, pod.DeepCopy(), client.RawPatch(types.MergePatchType, patch)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("name the rack of the pod %s: %w", pod.Name, err)
		}
	}
	return nil
}

// setReplicas gives an autoscaler a number to start from.
func (l clusterLoop) setReplicas(ctx context.Context, p *pass) error {
	patch := fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q},"spec":{"replicas":%d}}`, p.ResourceVersion, p.quorum.Target)
	return l.client.SubResource("scale").Patch(ctx, p.DeepCopy(), client.RawPatch(types.MergePatchType, patch), client.WithSubResourceBody(&autoscalingv1.Scale{}))
}

// peersEverywhere reports whether every broker runs, with the certificates that the next pod would get.
func (p *pass) peersEverywhere() bool {
	return p.view.applied != nil && len(p.brokers()) >= int(p.setSize()) && !slices.ContainsFunc(p.view.running, func(policy *access.Policy) bool {
		return policy == nil || !reflect.DeepEqual(policy.Peers, p.view.applied.Peers)
	})
}
