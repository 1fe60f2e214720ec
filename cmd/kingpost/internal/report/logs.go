package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	// MaxLogSize is how much of the end of one log a report keeps.
	MaxLogSize = 4 << 20
	// logTimeout limits the time for one log.
	logTimeout = time.Minute
	// answerTimeout limits the wait for the start of a log, since its node may be down. It is less than the 30 seconds
	// after which the API server gives up on the node, so that no error's text has to be read.
	answerTimeout = 20 * time.Second
	// logsAtOnce is how many logs are read at the same time.
	logsAtOnce = 4
	// removedLog starts what a kubelet sends, as if it were the log, for a container that it no longer has.
	removedLog = "unable to retrieve container logs for "
)

// containerLog is the log of one run of a container.
type containerLog struct {
	pod       *corev1.Pod
	container string
	previous  bool
}

// logsOf returns the logs that a pod's status shows to exist.
func logsOf(pod *corev1.Pod) (logs []containerLog) {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if status.State.Running != nil || status.State.Terminated != nil {
			logs = append(logs, containerLog{pod: pod, container: status.Name})
		}
		if status.LastTerminationState.Terminated != nil {
			logs = append(logs, containerLog{pod: pod, container: status.Name, previous: true})
		}
	}
	return logs
}

func (l containerLog) path() string {
	name := l.container + ".log"
	if l.previous {
		name = l.container + ".previous.log"
	}
	return path.Join(folderOf(l.pod.Namespace), "logs", l.pod.Name, name)
}

func (r *reporter) writeLogs(ctx context.Context) error {
	if r.LogLines == 0 {
		return nil
	}
	fmt.Fprintln(r.Progress, "reading the logs")
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(logsAtOnce)
	for _, n := range r.namespaces {
		if r.mayQuoteUnknownSecrets(n.name) {
			continue
		}
		for _, pod := range n.pods {
			for _, log := range logsOf(pod) {
				group.Go(func() error { return r.writeLog(ctx, log) })
			}
		}
	}
	return group.Wait()
}

// writeLog writes as much of a log as can be read. It fails only if the archive cannot be written.
func (r *reporter) writeLog(ctx context.Context, log containerLog) error {
	end := &logEnd{limit: MaxLogSize}
	err := r.readLog(ctx, log, end)
	text := end.text()
	if bytes.HasPrefix(text, []byte(removedLog)) {
		text, err = nil, errors.New("the node has removed the container")
	}
	if err != nil && len(text) == 0 {
		r.summary.noteFailure(log.path(), err)
		return nil
	}
	r.summary.noteFailure("the end of "+log.path(), err)
	r.summary.noteLog(log.path(), int64(len(text)) < end.size || int64(end.lines) >= r.LogLines)
	return r.archive.add(r.redactor.Name(log.path()), text)
}

// readLog copies a log with its credentials hidden. It asks for no timestamps, which would break up a value of several
// lines, and sets no limit of bytes, which would keep the start of the log and not its end.
func (r *reporter) readLog(ctx context.Context, log containerLog, end *logEnd) error {
	if r.silentNodes.has(log.pod.Spec.NodeName) {
		return fmt.Errorf("the node %s has not answered for the logs of other pods", log.pod.Spec.NodeName)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(logTimeout, func() { cancel(fmt.Errorf("reading it took over %s", logTimeout)) }).Stop()
	unanswered := time.AfterFunc(answerTimeout, func() {
		r.silentNodes.note(log.pod)
		cancel(fmt.Errorf("the node %s did not answer within %s", log.pod.Spec.NodeName, answerTimeout))
	})
	options := &corev1.PodLogOptions{Container: log.container, Previous: log.previous, TailLines: &r.LogLines}
	if r.LogAge > 0 {
		options.SinceSeconds = new(int64(math.Ceil(r.LogAge.Seconds())))
	}
	stream, err := r.Core.Pods(log.pod.Namespace).GetLogs(log.pod.Name, options).Stream(ctx)
	unanswered.Stop()
	if err == nil {
		defer func() { _ = stream.Close() }()
		err = r.redactor.Copy(end, io.TeeReader(stream, &end.lines))
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// silentNodes finds the nodes that are not worth asking for further logs. One pod that hangs does not show that.
type silentNodes struct {
	mutex sync.Mutex
	// pods holds, for each node, the pods for whose logs it has not answered.
	pods map[string]sets.Set[types.UID]
}

func (s *silentNodes) note(pod *corev1.Pod) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.pods == nil {
		s.pods = map[string]sets.Set[types.UID]{}
	}
	s.pods[pod.Spec.NodeName] = sets.New(pod.UID).Union(s.pods[pod.Spec.NodeName])
}

func (s *silentNodes) has(node string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.pods[node]) > 1
}

// lineCount counts the lines that are written to it.
type lineCount int64

func (c *lineCount) Write(text []byte) (int, error) {
	*c += lineCount(bytes.Count(text, []byte("\n")))
	return len(text), nil
}

// logEnd keeps the last bytes that are written to it.
type logEnd struct {
	limit int
	kept  bytes.Buffer
	// size is the number of all bytes that were written.
	size int64
	// lines is the number of lines that the log had before anything in it was hidden.
	lines lineCount
}

func (e *logEnd) Write(text []byte) (int, error) {
	e.size += int64(len(text))
	e.kept.Write(text)
	e.kept.Next(max(e.kept.Len()-e.limit, 0))
	return len(text), nil
}

// text returns the kept bytes. If earlier ones were dropped, it starts with a whole line, unless there is only one.
func (e *logEnd) text() []byte {
	kept := e.kept.Bytes()
	if _, rest, _ := bytes.Cut(kept, []byte("\n")); e.size > int64(len(kept)) && len(rest) > 0 {
		return rest
	}
	return kept
}
