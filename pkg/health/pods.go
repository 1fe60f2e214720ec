package health

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// crashLoopRestarts is how many restarts turn a crash from bad luck into something that needs a person.
const crashLoopRestarts = 2

// Pod judges one pod.
func Pod(pod *corev1.Pod) conditions.State {
	if state := lostNode(pod); !state.IsReady() {
		return state
	}
	if pod.DeletionTimestamp != nil {
		return conditions.Reconciling(common.ReasonTerminating, "stopping")
	}
	if pod.Status.Phase == corev1.PodFailed {
		return conditions.Reconciling(common.ReasonFailed, "%s", cmp.Or(pod.Status.Message, "has ended"))
	}
	if c := podCondition(pod, corev1.PodReady); c.Status == corev1.ConditionTrue {
		return conditions.Ready(common.ReasonRunning, "running")
	}
	if state := fault(pod, Evidence{}); !state.IsReady() {
		return state
	}
	return conditions.Reconciling(common.ReasonStarting, "starting")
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
func fault(pod *corev1.Pod, evidence Evidence) conditions.State {
	// An evicted pod lingers, but its replacement is the one that matters.
	if pod.Status.Phase == corev1.PodFailed || podCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
		return conditions.State{}
	}
	if state := unboundClaim(pod, evidence); !state.IsReady() {
		return state
	}
	if c := podCondition(pod, corev1.PodScheduled); c.Status == corev1.ConditionFalse {
		cause := remedies.ReplaceAllString(c.Message, "")
		if volumeAffinity.MatchString(cause) {
			cause += volumeNodes(pod, evidence)
		}
		return conditions.Reconciling(common.ReasonUnschedulable, "no node can take its pod: %s", cause)
	}
	var worst conditions.State
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		worst = worst.Or(containerFault(c, evidence.warning(pod, reasonFailed)))
	}
	for _, c := range pod.Status.InitContainerStatuses {
		if c.State.Running != nil {
			worst = worst.Or(conditions.Reconciling(common.ReasonInitializing, "the step %s is running", c.Name))
		}
	}
	return worst.Or(warnedFault(pod, evidence))
}

// claimsOf returns those of a pod's claims that are among the evidence.
func claimsOf(pod *corev1.Pod, evidence Evidence) (claims []*corev1.PersistentVolumeClaim) {
	for _, volume := range pod.Spec.Volumes {
		name := pod.Name + "-" + volume.Name // of an ephemeral volume's claim
		if volume.PersistentVolumeClaim != nil {
			name = volume.PersistentVolumeClaim.ClaimName
		} else if volume.Ephemeral == nil {
			continue
		}
		if i := slices.IndexFunc(evidence.Claims, func(c corev1.PersistentVolumeClaim) bool { return c.Name == name }); i >= 0 {
			claims = append(claims, &evidence.Claims[i])
		}
	}
	return claims
}

// volumeNodes names the nodes for which a pod's volumes were made. The scheduler only counts the nodes that fail.
func volumeNodes(pod *corev1.Pod, evidence Evidence) (words string) {
	for _, claim := range claimsOf(pod, evidence) {
		if node := claim.Annotations["volume.kubernetes.io/selected-node"]; node != "" {
			words += fmt.Sprintf("; the volume of claim %s was made for the node %s", claim.Name, node)
		}
	}
	return words
}

// provisioningFailure returns why a claim gets no volume. Once a claim names its provisioner, its class exists.
func provisioningFailure(claim *corev1.PersistentVolumeClaim, evidence Evidence) string {
	message := evidence.warning(claim, "ProvisioningFailed")
	if missingClass.MatchString(message) && claim.Annotations["volume.kubernetes.io/storage-provisioner"] != "" {
		return ""
	}
	return message
}

// unboundClaim blames a claim where the scheduler would only say that there is one, or would wait in silence.
func unboundClaim(pod *corev1.Pod, evidence Evidence) conditions.State {
	scheduling := podCondition(pod, corev1.PodScheduled)
	for _, claim := range claimsOf(pod, evidence) {
		if claim.Status.Phase != corev1.ClaimPending {
			continue
		}
		state := conditions.Reconciling(common.ReasonClaimUnbound, "claim %s is not bound: ", claim.Name)
		switch message, class := provisioningFailure(claim, evidence), ptr.Deref(claim.Spec.StorageClassName, ""); {
		case message != "":
			state.Message += message
			if missingClass.MatchString(message) {
				state.Level = conditions.LevelStalled
			}
		case scheduling.Status == corev1.ConditionFalse && !claimTalk.MatchString(scheduling.Message):
			continue // It waits for the pod to be placed, which fails for another cause.
		case class == "":
			state.Message += "it has no storage class, and no volume matches it"
		default:
			state.Message += "storage class " + class + " has not provided a volume"
		}
		return state
	}
	return conditions.State{}
}

// warnedFault returns a cause that only an Event gives, if the pod is still at the step that the Event is about.
func warnedFault(pod *corev1.Pod, evidence Evidence) conditions.State {
	containers := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	if slices.ContainsFunc(containers, func(c corev1.ContainerStatus) bool { return c.State.Waiting == nil }) {
		if message := probeFailure(pod, evidence); message != "" {
			return conditions.Reconciling(common.ReasonProbeFailed, "%s", message)
		}
	} else if podCondition(pod, corev1.PodReadyToStartContainers).Status != corev1.ConditionTrue {
		for _, reason := range setupReasons {
			if message := evidence.warning(pod, reason); message != "" {
				return conditions.Reconciling(reason, "%s", message)
			}
		}
	}
	return conditions.State{}
}

// probeFailure returns a probe's failure, unless the pod has been ready, or has restarted or passed that probe, since.
func probeFailure(pod *corev1.Pod, evidence Evidence) string {
	evidence, starting := evidence.after(podCondition(pod, corev1.PodReady).LastTransitionTime.Time), false
	for _, c := range pod.Status.ContainerStatuses {
		if c.State.Running != nil && !c.Ready {
			evidence = evidence.after(c.State.Running.StartedAt.Time)
		}
		starting = starting || !ptr.Deref(c.Started, false)
	}
	if message := evidence.warning(pod, reasonUnhealthy); starting || !strings.HasPrefix(message, "Startup") {
		return message
	}
	return ""
}

// containerFault takes the last failed pull's warning, if there is one: before Kubernetes 1.32, a container's status
// loses the cause between tries.
func containerFault(c corev1.ContainerStatus, pullWarning string) conditions.State {
	if w := c.State.Waiting; w != nil {
		switch w.Reason {
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
			cause, warned := strings.CutPrefix(pullWarning, fmt.Sprintf("Failed to pull image %q: ", c.Image))
			if !warned {
				cause = steady(backOff.ReplaceAllString(w.Message, ""))
			}
			return conditions.Stalled(common.ReasonImagePullFailed, "cannot pull image %s: %s", c.Image, cause)
		case "CreateContainerConfigError", "CreateContainerError":
			return conditions.Stalled(common.ReasonContainerRefused, "container %s cannot be created: %s", c.Name, steady(w.Message))
		}
	}
	// A crash loop cycles through waiting, running and terminated. The last exit reads the same in all three.
	exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated)
	if c.Ready || exit == nil {
		return conditions.State{}
	}
	state := conditions.Reconciling(common.ReasonCrashing, "container %s exited with code %d", c.Name, exit.ExitCode)
	if exit.Reason == "OOMKilled" {
		state = conditions.Reconciling(common.ReasonOutOfMemory, "container %s was killed for lack of memory", c.Name)
	} else if words := strings.TrimSpace(exit.Message); words != "" {
		state.Message += ": " + steady(gist(words[strings.LastIndexByte(words, '\n')+1:]))
	}
	if c.RestartCount >= crashLoopRestarts {
		state.Level = conditions.LevelStalled
	}
	return state
}

// gist returns the words of a structured log line, whose other keys may come in any order and hold a stack trace.
func gist(line string) string {
	var entry struct{ Msg, Message, Error string }
	if json.Unmarshal([]byte(line), &entry) != nil {
		return line
	}
	words := slices.DeleteFunc([]string{entry.Msg, entry.Message, entry.Error}, func(s string) bool { return s == "" })
	return cmp.Or(strings.Join(strings.Fields(strings.Join(words, ": ")), " "), line)
}

// clockTime may have a date before it.
const clockTime = `(\d{4}[-/]\d\d[-/]\d\d[T ]|\b)\d\d:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:?\d\d)?`

var (
	// remedies is the scheduler's account of what it tried in vain, which follows the cause.
	remedies       = regexp.MustCompile(`\.( no new claims to deallocate.*| preemption:.*| not found)$`)
	backOff        = regexp.MustCompile(`^Back-off pulling image "[^"]*": ErrImagePull: `)
	claimTalk      = regexp.MustCompile(`(?i)volume`)
	missingClass   = regexp.MustCompile(`^storageclass\S* "[^"]*" not found`)
	volumeAffinity = regexp.MustCompile(`(?i)volume('s)? node affinity`)
	// volatile matches what differs between two tries that fail for the same cause: clock times, terminal colours,
	// the local end of a connection, the IDs of sandboxes and containers, generated pod names, and the preambles
	// of Events.
	volatile = regexp.MustCompile(`^[IWEF]\d{4} ` + clockTime + ` +\d+ |\[` + clockTime + `\] ?|` + clockTime + ` ?|"(ts|time|timestamp)": ?[\d.e+]+,?|` +
		`\x1b\[[0-9;]*m|\S+:\d+->| "[0-9a-f]{64}"|pods "[^"]*" is |` +
		`^\(combined from similar events\): |(?i:create (Pod|Claim) .* in StatefulSet \S+ failed error: )|rpc error: code = \w+ desc = `)
)

// steady strips a message of what would make status change on every retry.
func steady(message string) string {
	return strings.TrimSpace(volatile.ReplaceAllString(message, ""))
}
