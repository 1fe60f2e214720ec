package workload

import (
	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// SetConditions sets the two conditions that the kinds that run pods have besides Ready, Reconciling and Stalled.
// Available says that some pod serves clients, and comes from available. Progressing says that the pods are on their
// way to the spec, and comes from the resource's overall state.
func SetConditions(status *common.Status, generation int64, available, overall conditions.State) {
	conditions.SetBool(status, generation, common.ConditionAvailable, available.IsReady(), available)
	progressing := overall.Level == conditions.LevelReconciling
	conditions.SetBool(status, generation, common.ConditionProgressing, progressing,
		conditions.State{Reason: overall.Reason})
}

// Availability returns a state that is ready if at least one pod is ready.
func Availability(readyPods int32) conditions.State {
	if readyPods == 0 {
		return conditions.Reconciling(common.ReasonNoPodReady, "no pod is ready")
	}
	return conditions.Ready(common.ReasonPodReady, "a pod is ready")
}
