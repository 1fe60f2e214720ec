package workload

import (
	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Report records Available (some pod serves) and Progressing (the pods are on their way to the spec), which the kinds
// that run pods have beside the three standard conditions.
func Report(status *common.Status, generation int64, readyPods int32, state conditions.State) {
	available := conditions.Ready("PodReady", "a pod is ready")
	if readyPods == 0 {
		available = conditions.Reconciling("NoPodReady", "no pod is ready")
	}
	conditions.Flag(status, generation, "Available", available.IsReady(), available)
	conditions.Flag(status, generation, "Progressing", state.Level == conditions.LevelReconciling, conditions.State{Reason: state.Reason})
}
