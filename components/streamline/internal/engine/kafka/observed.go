package kafka

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/reconciler"
)

const (
	// maxSnapshotAge is the age up to which a snapshot can justify stopping a broker.
	maxSnapshotAge = 3 * time.Second
	// longOutage is how long a cluster gets to come up by itself, before a pod that is not ready is given a change.
	longOutage = time.Minute
	// onlineResize is how long a mounted file system gets to grow, before its pod is restarted for that.
	onlineResize = 3 * time.Minute
)

// observed is what Kubernetes and Kafka show of a cluster. Its methods change nothing.
type observed struct {
	engine.Observed
	// snapshot is the worker's last reading of Kafka, or nil.
	snapshot *snapshot
	// current is that snapshot's state, or nil if a broker has come, gone or restarted since.
	current *planner.ClusterState
	// quorum is that snapshot's state, or nil if a pod of spec.controllers has come, gone or restarted since.
	quorum *planner.ClusterState
	// currentAndFresh is current, or nil if quorum is nil or the snapshot is older than maxSnapshotAge.
	currentAndFresh *planner.ClusterState
	// isPreview means that there is no worker.
	isPreview bool
}

func observe(kubernetes engine.Observed, last *snapshot) observed {
	o := observed{Observed: kubernetes, snapshot: last}
	if last != nil && last.controllerSetID == o.controllerSetID() {
		o.quorum = last.ClusterState
	}
	if last != nil && last.brokerSetID == worker.BrokerSetID(o.readyBrokers()) {
		o.current = last.ClusterState
		if o.quorum != nil && o.Now.Sub(last.takenAt) < maxSnapshotAge {
			o.currentAndFresh = o.current
		}
	}
	return o
}

// readyBrokers uses the StatefulSet's admin credentials for a pod whose config Secret is gone. Those credentials seldom
// change. Without any we could not query Kafka, and so could never restart that pod safely.
func (o observed) readyBrokers() []worker.Broker { return o.ReadyBrokers(o.TemplatePolicy) }

func (o observed) podCount() int32 { return podCount(o.StatefulSet) }

// pod returns a broker's pod, or nil.
func (o observed) pod(id int32) *engine.Pod {
	if i := slices.IndexFunc(o.Pods, func(pod engine.Pod) bool { return pod.ID == id }); i >= 0 {
		return &o.Pods[i]
	}
	return nil
}

// plannerPods describes the pods to the planner. retryAfter is the time until that description changes by itself.
func (o observed) plannerPods() (pods []planner.Pod, retryAfter time.Duration) {
	isLongOut, retryAfter := o.isLongOut()
	for _, pod := range o.Pods {
		needsRemount, wait := o.needsRemount(pod)
		retryAfter = reconciler.Soonest(retryAfter, wait)
		isStopped := pod.BrokerStatus().State.Running == nil
		pods = append(pods, planner.Pod{
			ID: pod.ID, Name: pod.Name, State: podState(pod.Pod),
			NeedsRestart:   needsRemount || o.hasOldTemplate(pod),
			ProcessStopped: isStopped, Pending: pod.Status.Phase == corev1.PodPending, OutOfService: isLongOut || isStopped,
		})
	}
	return pods, retryAfter
}

func podState(pod *corev1.Pod) planner.PodState {
	switch state := health.Pod(pod); {
	case pod.DeletionTimestamp != nil:
		return planner.PodTerminating
	case state.IsReady():
		return planner.PodReady
	case state.IsStalled() || state.Reason == common.ReasonUnschedulable:
		return planner.PodBroken
	case state.Reason == common.ReasonStarting:
		return planner.PodStarting
	}
	return planner.PodFailing
}

// outage returns the cluster's condition Available if it says that the brokers do not answer, and otherwise nil.
// Brokers that refuse some writes do answer.
func (o observed) outage() *metav1.Condition {
	available := meta.FindStatusCondition(o.Cluster.Status.Conditions, common.ConditionAvailable)
	if available == nil || available.Status != metav1.ConditionFalse ||
		available.Reason == streamlinev1.ReasonPartitionsOffline || available.Reason == streamlinev1.ReasonNotEnoughReplicas {
		return nil
	}
	return available
}

// isLongOut reports whether the cluster has been out of service for so long that a restart can make nothing worse. If
// it is out of service and that time has not passed, wait is the rest of that time.
func (o observed) isLongOut() (_ bool, wait time.Duration) {
	outage := o.outage()
	if outage == nil || o.currentAndFresh != nil {
		return false, 0
	}
	wait = outage.LastTransitionTime.Add(longOutage).Sub(o.Now)
	return wait <= 0, max(wait, 0)
}

// needsRemount reports whether a pod's volume can grow only when it is mounted anew. If the volume may still grow while
// it is mounted, wait is the time that it has left for that.
func (o observed) needsRemount(pod engine.Pod) (_ bool, wait time.Duration) {
	claim := o.Claims.Owned[pod.ID]
	if claim == nil {
		return false, 0
	}
	for _, c := range claim.Status.Conditions {
		if c.Type == corev1.PersistentVolumeClaimFileSystemResizePending &&
			pod.CreationTimestamp.Before(&c.LastTransitionTime) {
			wait = c.LastTransitionTime.Add(onlineResize).Sub(o.Now)
			return wait <= 0, max(wait, 0)
		}
	}
	return false, 0
}

// hasOldTemplate reports whether a pod differs from the StatefulSet's pod template.
func (o observed) hasOldTemplate(pod engine.Pod) bool {
	set := o.StatefulSet
	if set == nil {
		return false
	}
	// The revision also covers what others add to the template, as "kubectl rollout restart" does.
	revision, wanted := pod.Labels[appsv1.StatefulSetRevisionLabel], set.Status.UpdateRevision
	if revision != "" && wanted != "" && revision != wanted && set.Status.ObservedGeneration >= set.Generation {
		return true
	}
	return pod.Annotations[common.TemplateAnnotation] != set.Spec.Template.Annotations[common.TemplateAnnotation]
}
