package workload

import (
	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Report records Available (some pod serves) and Progressing (the pods are on their way to the spec), which the kinds
// that run pods have beside the three standard conditions.
func Report(status *common.Status, generation int64, available, state conditions.State) {
	conditions.Flag(status, generation, "Available", available.IsReady(), available)
	conditions.Flag(status, generation, conditions.Progressing, state.Level == conditions.LevelReconciling, conditions.State{Reason: state.Reason})
}

// Availability is ready if any pod is.
func Availability(readyPods int32) conditions.State {
	if readyPods == 0 {
		return conditions.Reconciling(common.ReasonNoPodReady, "no pod is ready")
	}
	return conditions.Ready(common.ReasonPodReady, "a pod is ready")
}
