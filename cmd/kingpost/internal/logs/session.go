package logs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"kingpost.io/kingpost/pkg/health"
)

// session reads the logs of one namespace's pods.
type session struct {
	Options
	printer *printer
	pods    corev1client.PodInterface
}

// container is one container of one pod.
type container struct {
	corev1.ContainerStatus
	pod *corev1.Pod
}

func (c container) String() string { return c.pod.Name + "/" + c.Name }

// hasLog reports whether the container has ever run.
func (c container) hasLog() bool {
	return c.State.Running != nil || c.State.Terminated != nil || c.LastTerminationState.Terminated != nil
}

// run identifies the container's latest run. It is never empty.
func (c container) run() string { return fmt.Sprint(c.RestartCount, c.ContainerID) }

// hasJustFailed reports whether the container's present run has failed. That is then the last run that has ended, and
// the kubelet may have removed the one that it calls previous.
func (c container) hasJustFailed() bool {
	return c.State.Terminated != nil && c.State.Terminated.ExitCode != 0
}

// containersOf returns the selected containers that have a log. For each pod in which one has none, it notes the cause.
func (s session) containersOf(pods []corev1.Pod) (containers []container) {
	for i := range pods {
		pod := &pods[i]
		lacksLog := len(pod.Status.ContainerStatuses) == 0
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			switch c := (container{status, pod}); {
			case s.Container != "" && s.Container != c.Name:
			case c.hasLog():
				containers = append(containers, c)
			default:
				lacksLog = true
			}
		}
		if lacksLog {
			s.printer.note(fmt.Sprintf("a container of the pod %s has not started: %s", pod.Name, health.Pod(pod).Message))
		}
	}
	return containers
}

// request returns the request for as much of a log as the flags select.
func (s session) request(c container) *corev1.PodLogOptions {
	request := &corev1.PodLogOptions{
		Container: c.Name, Follow: s.Follow, Previous: s.Previous && !c.hasJustFailed(), Timestamps: true,
	}
	if s.Tail != AllLines {
		request.TailLines = &s.Tail
	}
	if s.Since > 0 {
		request.SinceSeconds = new(int64(math.Ceil(s.Since.Seconds())))
	}
	return request
}

// copyLog prints a log, without its lines up to the time after. It returns the time of the last line that it printed.
func (s session) copyLog(
	ctx context.Context, c container, request *corev1.PodLogOptions, after time.Time,
) (time.Time, error) {
	stream, err := s.pods.GetLogs(c.pod.Name, request).Stream(ctx)
	if err != nil {
		return after, err
	}
	defer func() { _ = stream.Close() }()
	return s.printer.copy(c.String(), stream, after)
}

// endsSession reports whether an error of one log would be the same for every other.
func endsSession(err error) bool { return apierrors.IsForbidden(err) || errors.Is(err, errWrite) }

// isGone reports whether an error says that a log no longer exists. The pod may have been deleted since it was listed.
// Or the kubelet has removed a container that has ended, as it does after an eviction.
func (s session) isGone(c container, err error) bool {
	return apierrors.IsNotFound(err) || apierrors.IsBadRequest(err) && (s.Previous || c.State.Running == nil)
}

// printOnce prints one log after another.
func (s session) printOnce(ctx context.Context, pods []corev1.Pod) error {
	containers := s.containersOf(pods)
	if len(containers) == 0 {
		return NoneError("no container has started")
	}
	if s.Previous {
		containers = slices.DeleteFunc(containers, func(c container) bool {
			return !c.hasJustFailed() && c.LastTerminationState.Terminated == nil
		})
		if len(containers) == 0 {
			return NoneError("no container has restarted, so none has a previous run")
		}
	}
	failed, gone := 0, 0
	for _, c := range containers {
		_, err := s.copyLog(ctx, c, s.request(c), time.Time{})
		if endsSession(err) || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if s.isGone(c, err) {
			s.printer.note(fmt.Sprintf("the log of %s is gone: %v", c, err))
			gone++
		} else if err != nil {
			s.printer.note(fmt.Sprintf("cannot read the log of %s: %v", c, err))
			failed++
		}
	}
	switch {
	case failed > 0:
		return fmt.Errorf("%d of %d logs could not be read", failed, len(containers))
	case gone == len(containers):
		return NoneError("the logs are gone")
	case !s.printer.hasPrinted:
		s.printer.note("the logs are empty, or have no line that the flags select")
	}
	return nil
}
