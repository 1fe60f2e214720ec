package podlogs

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// The kubelet loses lines without a sign when it rotates a log. A connection skips what was written to the old file
// while it was being replaced, and skips whole files if it has fallen behind. Only Traefik's numbers show such a loss,
// but a number is also missing while its request runs. So when numbers stay missing, the stream asks when the current
// file began.
const (
	examineInterval = 5 * time.Second
	// rotationTakes is the time on either side of a file's first line in which lines can have been lost.
	rotationTakes = time.Second
	// minRotationInterval is a little less than the kubelet's default time between two checks of a log's size.
	minRotationInterval = 9 * time.Second
	// firstLineBytes is enough for the timestamp of a line.
	firstLineBytes = 64
)

// examineMissingLines runs until ctx ends. It makes no request while no line is missing.
func (s *stream) examineMissingLines(ctx context.Context) {
	for sleep(ctx, examineInterval) {
		if !s.out.HasUnexamined() {
			continue
		}
		if began, ok := s.currentFileBegan(ctx); ok {
			s.out.Examine(func(since time.Time) bool {
				// Before the last interval, there can have been another rotation at any time.
				return since.Sub(began).Abs() <= rotationTakes || began.Sub(since) > minRotationInterval
			})
		}
	}
}

// currentFileBegan returns the time of the first line that the kubelet still serves.
func (s *stream) currentFileBegan(ctx context.Context) (time.Time, bool) {
	ctx, cancel := context.WithTimeout(ctx, examineInterval)
	defer cancel()
	options := &corev1.PodLogOptions{Container: s.id.container, Timestamps: true, LimitBytes: new(int64(firstLineBytes))}
	start, err := s.reader.pods.Pods(s.pod.Namespace).GetLogs(s.pod.Name, options).DoRaw(ctx)
	began, _, ok := cutTimestamp(start)
	return began, ok && err == nil
}
