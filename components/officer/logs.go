package officer

import (
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/components/officer/internal/tail"
)

const (
	startupTimeout      = 3 * time.Second
	startupPollInterval = 20 * time.Millisecond
)

// logs reads all log sources into the meter.
type logs struct {
	meter *meter.Meter
	pods  *podlogs.Reader
	// files is keyed by the name of the source.
	files map[string]*tail.Follower

	startup sync.Once
}

// run reads the logs until ctx ends.
func (l *logs) run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { l.meter.Run(ctx, meter.TickInterval) })
	running.Go(func() { l.pods.Run(ctx) })
	for _, file := range l.files {
		running.Go(func() { file.Run(ctx) })
	}
	running.Wait()
}

// problems says why logs are not being read, or why their lines cannot be used.
func (l *logs) problems() []string {
	problems := l.meter.Problems()
	if problem := l.pods.Problem(); problem != "" {
		problems = append(problems, problem)
	}
	for name, file := range l.files {
		if problem := file.Problem(); problem != "" {
			problems = append(problems, "source "+name+": "+problem)
		}
	}
	slices.Sort(problems)
	return problems
}

// awaitStartup waits briefly for the logs to reach the state that the previous leader reported in ReadingLogs. A new
// leader needs a moment to open its logs, or to run into the same problem. Without the wait, a restart would change the
// status of every resource twice. Only the first call waits.
func (l *logs) awaitStartup(ctx context.Context, reportedMessage string) {
	l.startup.Do(func() {
		isUnchanged := func(context.Context) (bool, error) {
			return logsState(l.problems()).Message == reportedMessage, nil
		}
		// A timeout is not an error: the state has really changed, and the caller reports the new one.
		_ = wait.PollUntilContextTimeout(ctx, startupPollInterval, startupTimeout, true, isUnchanged)
	})
}
