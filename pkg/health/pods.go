package health

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/conditions"
)

// crashLoopRestarts is how many restarts turn a crash from bad luck into something that needs a person.
const crashLoopRestarts = 2

// Pod judges one pod.
func Pod(pod *corev1.Pod) conditions.State {
	if pod.DeletionTimestamp != nil {
		return conditions.Reconciling("Terminating", "stopping")
	}
	if pod.Status.Phase == corev1.PodFailed {
		return conditions.Reconciling("Failed", "%s", cmp.Or(pod.Status.Message, "has ended"))
	}
	if c := podCondition(pod, corev1.PodReady); c.Status == corev1.ConditionTrue {
		return conditions.Ready("Running", "running")
	}
	if state := fault(pod); !state.IsReady() {
		return state
	}
	return conditions.Reconciling("Starting", "starting")
}

func podCondition(pod *corev1.Pod, name corev1.PodConditionType) corev1.PodCondition {
	for _, c := range pod.Status.Conditions {
		if c.Type == name {
			return c
		}
	}
	return corev1.PodCondition{}
}

// fault says what keeps a pod from running. It is ready when nothing is known to.
func fault(pod *corev1.Pod) conditions.State {
	if pod.Status.Phase == corev1.PodFailed {
		return conditions.State{} // An evicted pod lingers, but its replacement is the one that matters.
	}
	if c := podCondition(pod, corev1.PodScheduled); c.Status == corev1.ConditionFalse {
		return conditions.Reconciling("Unschedulable", "no node can take its pod: %s", remedies.ReplaceAllString(c.Message, ""))
	}
	var worst conditions.State
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		worst = worst.Or(containerFault(c))
	}
	return worst
}

func containerFault(c corev1.ContainerStatus) conditions.State {
	if w := c.State.Waiting; w != nil {
		switch w.Reason {
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
			return conditions.Stalled("ImagePullFailed", "cannot pull image %s: %s", c.Image, steady(backOff.ReplaceAllString(w.Message, "")))
		case "CreateContainerConfigError", "CreateContainerError":
			return conditions.Stalled("ContainerRefused", "container %s cannot be created: %s", c.Name, steady(w.Message))
		}
	}
	// A crash loop cycles through waiting, running and terminated. The last exit reads the same in all three.
	exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated)
	if c.Ready || exit == nil {
		return conditions.State{}
	}
	state := conditions.Reconciling("Crashing", "container %s exited with code %d", c.Name, exit.ExitCode)
	if exit.Reason == "OOMKilled" {
		state = conditions.Reconciling("OutOfMemory", "container %s was killed for lack of memory", c.Name)
	} else if words := strings.TrimSpace(exit.Message); words != "" {
		state.Message += ": " + steady(words[strings.LastIndexByte(words, '\n')+1:])
	}
	if c.RestartCount >= crashLoopRestarts {
		state.Level = conditions.LevelStalled
	}
	return state
}

var (
	// remedies is the scheduler's account of what it tried in vain, which follows the cause.
	remedies = regexp.MustCompile(`\.( no new claims to deallocate.*| preemption:.*| not found)$`)
	backOff  = regexp.MustCompile(`^Back-off pulling image "[^"]*": ErrImagePull: `)
	// volatile matches what differs between two tries that fail for the same cause: clock times, terminal colours,
	// the local end of a connection and generated pod names.
	volatile = regexp.MustCompile(`\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)? ?|\x1b\[[0-9;]*m|\S+:\d+->|^pods "[^"]*" is `)
)

// steady strips a message of what would make status change on every retry.
func steady(message string) string {
	return strings.TrimSpace(volatile.ReplaceAllString(message, ""))
}
