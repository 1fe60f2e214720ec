package health

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// crashLoopRestarts is the number of restarts at which a crashing container stalls its workload.
const crashLoopRestarts = 2

var (
	// schedulerAttempts matches the end of the scheduler's message, where it lists what it tried in vain.
	schedulerAttempts = regexp.MustCompile(`\.( no new claims to deallocate.*| preemption:.*| not found)$`)
	volumeAffinity    = regexp.MustCompile(`(?i)volume('s)? node affinity`)
	pullBackOffPrefix = regexp.MustCompile(`^Back-off pulling image "[^"]*": ErrImagePull: `)
)

// Pod returns the health of one pod.
func Pod(pod *corev1.Pod) conditions.State { return PodWith(pod, Evidence{}) }

// PodWith is like Pod, and also looks for the cause in the claims and the warnings of the evidence.
func PodWith(pod *corev1.Pod, evidence Evidence) conditions.State {
	if state := lostNode(pod); !state.IsReady() {
		return state
	}
	if pod.DeletionTimestamp != nil {
		return conditions.Reconciling(common.ReasonTerminating, "stopping")
	}
	if pod.Status.Phase == corev1.PodFailed {
		return conditions.Reconciling(common.ReasonFailed, "%s", cmp.Or(pod.Status.Message, "has ended"))
	}
	if podCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
		return conditions.Ready(common.ReasonRunning, "running")
	}
	if state := podFault(pod, evidence); !state.IsReady() {
		return state
	}
	return conditions.Reconciling(common.ReasonStarting, "starting")
}

// podCondition returns one of a pod's conditions, or the zero value if the pod lacks it.
func podCondition(pod *corev1.Pod, conditionType corev1.PodConditionType) corev1.PodCondition {
	for _, c := range pod.Status.Conditions {
		if c.Type == conditionType {
			return c
		}
	}
	return corev1.PodCondition{}
}

func allContainerStatuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

// podFault says what keeps a pod from becoming ready. The state is ready if no cause is known.
func podFault(pod *corev1.Pod, evidence Evidence) conditions.State {
	// An evicted pod stays in the phase Failed, but only its replacement matters.
	if pod.Status.Phase == corev1.PodFailed || podCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
		return conditions.State{}
	}
	if state := unboundClaim(pod, evidence); !state.IsReady() {
		return state
	}
	if scheduled := podCondition(pod, corev1.PodScheduled); scheduled.Status == corev1.ConditionFalse {
		cause := schedulerAttempts.ReplaceAllString(scheduled.Message, "")
		if volumeAffinity.MatchString(cause) {
			cause += describeVolumeNodes(pod, evidence)
		}
		return conditions.Reconciling(common.ReasonUnschedulable, "no node can take its pod: %s", cause)
	}
	var worst conditions.State
	for _, c := range allContainerStatuses(pod) {
		worst = worst.Worst(containerFault(c, evidence.warningMessage(pod, kubeletFailed)))
	}
	for _, c := range pod.Status.InitContainerStatuses {
		if c.State.Running != nil {
			running := conditions.Reconciling(common.ReasonInitializing, "the init container %s is running", c.Name)
			running.InitContainer = c.Name
			worst = worst.Worst(running)
		}
	}
	return worst.Worst(faultFromEvents(pod, evidence))
}

// faultFromEvents returns a cause that only an Event gives, if the pod is still at the stage that the Event is about.
func faultFromEvents(pod *corev1.Pod, evidence Evidence) conditions.State {
	hasStarted := func(c corev1.ContainerStatus) bool { return c.State.Waiting == nil }
	if slices.ContainsFunc(allContainerStatuses(pod), hasStarted) {
		if message := probeFailure(pod, evidence); message != "" {
			return conditions.Reconciling(common.ReasonProbeFailed, "%s", message)
		}
		return conditions.State{}
	}
	if podCondition(pod, corev1.PodReadyToStartContainers).Status == corev1.ConditionTrue {
		return conditions.State{}
	}
	for _, reason := range podSetupReasons {
		if message := evidence.warningMessage(pod, reason); message != "" {
			return conditions.Reconciling(reason, "%s", message)
		}
	}
	return conditions.State{}
}

// probeFailure returns the message of a failed probe. It returns "" if, since that failure, the pod has been ready, has
// restarted, or has passed its startup probe.
func probeFailure(pod *corev1.Pod, evidence Evidence) string {
	evidence = evidence.since(podCondition(pod, corev1.PodReady).LastTransitionTime.Time)
	allStarted := true
	for _, c := range pod.Status.ContainerStatuses {
		if c.State.Running != nil && !c.Ready {
			evidence = evidence.since(c.State.Running.StartedAt.Time)
		}
		if !ptr.Deref(c.Started, false) {
			allStarted = false
		}
	}
	message := evidence.warningMessage(pod, kubeletUnhealthy)
	if allStarted && strings.HasPrefix(message, "Startup") {
		return ""
	}
	return message
}

// containerFault says what is wrong with one container. pullWarning is the Event message of the last failed image pull,
// or "". It is needed because, before Kubernetes 1.32, a container's status loses the cause between tries.
func containerFault(c corev1.ContainerStatus, pullWarning string) conditions.State {
	if waiting := c.State.Waiting; waiting != nil {
		switch waiting.Reason {
		case kubeletErrImagePull, kubeletImagePullBackOff, kubeletErrImageNeverPull, kubeletInvalidImageName:
			cause, fromEvent := strings.CutPrefix(pullWarning, fmt.Sprintf("Failed to pull image %q: ", c.Image))
			if !fromEvent {
				cause = stripVolatile(pullBackOffPrefix.ReplaceAllString(waiting.Message, ""))
			}
			return conditions.Stalled(common.ReasonImagePullFailed, "cannot pull image %s: %s", c.Image, cause)
		case kubeletCreateContainerConfigError, kubeletCreateContainerError:
			return conditions.Stalled(common.ReasonContainerRefused,
				"container %s cannot be created: %s", c.Name, stripVolatile(waiting.Message))
		}
	}
	return crashState(c)
}

// crashState describes the last exit of a container that is not ready. A crash loop cycles through the states waiting,
// running and terminated, and the last exit reads the same in all three.
func crashState(c corev1.ContainerStatus) conditions.State {
	exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated)
	if c.Ready || exit == nil {
		return conditions.State{}
	}
	state := Exit(c.Name, exit)
	if c.RestartCount >= crashLoopRestarts {
		state.Level = conditions.LevelStalled
	}
	return state
}

// Exit says why a container has ended.
func Exit(container string, exit *corev1.ContainerStateTerminated) conditions.State {
	state := conditions.Reconciling(common.ReasonCrashing, "container %s exited with code %d", container, exit.ExitCode)
	if exit.Reason == kubeletOOMKilled {
		state = conditions.Reconciling(common.ReasonOutOfMemory, "container %s was killed for lack of memory", container)
	} else if output := strings.TrimSpace(exit.Message); output != "" {
		lastLine := output[strings.LastIndexByte(output, '\n')+1:]
		state.Message += ": " + stripVolatile(logLineText(lastLine))
	}
	return state
}
