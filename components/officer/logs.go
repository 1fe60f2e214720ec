package officer

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/otlp"
	"kingpost.io/kingpost/components/officer/internal/otlpsecret"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/components/officer/internal/resume"
	"kingpost.io/kingpost/components/officer/internal/tail"
	"kingpost.io/kingpost/pkg/leasenote"
)

const (
	startupTimeout      = 3 * time.Second
	problemsInterval    = 500 * time.Millisecond
	startupPollInterval = 20 * time.Millisecond
)

// logs reads all log sources into the meter.
type logs struct {
	sources  logSources
	meter    *meter.Meter
	ledger   *resume.Ledger
	handover *handover
	changed  func()

	pods     *podlogs.Reader
	files    map[tail.Source]*tail.Follower
	receiver *otlp.Receiver
	secrets  *otlpsecret.Keeper

	startup sync.Once
}

// logSetup holds what newLogs needs.
type logSetup struct {
	sources logSources
	// folder has the volumes of the file sources, and namespace is Kingpost's.
	folder, namespace string
	note              *leasenote.Note
	core              corev1client.CoreV1Interface
	dynamic           dynamic.Interface
	meter             *meter.Meter
	// changed is called whenever the result of problems may have changed.
	changed func()
}

// newLogs prepares a reader for each source. Nothing is read before run is called.
func newLogs(ctx context.Context, s logSetup) *logs {
	l := &logs{
		sources:  s.sources,
		meter:    s.meter,
		ledger:   resume.NewLedger(s.meter.Open),
		handover: &handover{note: s.note},
		changed:  s.changed,
		files:    map[tail.Source]*tail.Follower{},
	}
	for _, name := range s.sources.names {
		s.meter.Open(name).Close() // A counter has to be scraped at zero for Prometheus to see its first increase.
	}
	l.pods = podlogs.NewReader(s.core, s.sources.pods, l.ledger, s.changed, logAccessWaiter(s.dynamic))
	for _, f := range s.sources.files {
		source := tail.Source{Name: f.name, Path: filepath.Join(s.folder, f.claimName, f.path)}
		l.files[source] = tail.New(source, l.ledger, s.changed)
	}

	namespaces := map[string]string{}
	for _, pushed := range s.sources.pushed {
		namespaces[pushed.name] = pushed.namespace
	}
	l.secrets = otlpsecret.Start(ctx, otlpsecret.Options{
		Namespace: s.namespace,
		Host:      officerName + "." + s.namespace + ".svc",
		Sources:   namespaces,
		Secrets:   s.core,
		Dynamic:   s.dynamic,
		Changed:   s.changed,
	})
	l.receiver = otlp.NewReceiver(otlp.Options{
		Sources:    slices.Collect(maps.Keys(namespaces)),
		Token:      l.secrets.Token,
		Ledger:     l.ledger,
		AddRefused: s.meter.AddRefused,
	})
	return l
}

// run goes on where the last leader's scraped counts ended, and reads the logs until ctx ends.
func (l *logs) run(ctx context.Context) {
	inherited, isComplete := l.handover.inherited(ctx)
	l.ledger.Inherit(inherited, l.sources.names)
	l.ledger.Abandon(slices.DeleteFunc(l.ledger.InheritedKeys(""), l.hasSourceFor))
	l.receiver.Start(isComplete)
	l.handover.lead(l.ledger)

	var running sync.WaitGroup
	running.Go(func() { l.meter.Run(ctx, meter.TickInterval) })
	running.Go(func() { l.ledger.Run(ctx) })
	running.Go(func() { l.pods.Run(ctx) })
	running.Go(func() { l.secrets.Maintain(ctx) })
	running.Go(func() { l.watchProblems(ctx) })
	for _, file := range l.files {
		running.Go(func() { file.Run(ctx) })
	}
	running.Wait()
}

// watchProblems notices when requests begin or cease to come, which no reader reports.
func (l *logs) watchProblems(ctx context.Context) {
	var known []string
	wait.UntilWithContext(ctx, func(context.Context) {
		if problems := l.problems(); !slices.Equal(problems, known) {
			known = problems
			l.changed()
		}
	}, problemsInterval)
}

// hasSourceFor reports whether one of the sources can go on with the stream that has the key.
func (l *logs) hasSourceFor(key string) bool {
	for file := range l.files {
		if key == file.Key() {
			return true
		}
	}
	isOfPods := func(s podlogs.Source) bool { return strings.HasPrefix(key, s.KeyPrefix()) }
	isPushed := func(s pushedSource) bool { return strings.HasPrefix(key, otlp.KeyPrefix(s.name)) }
	return slices.ContainsFunc(l.sources.pods, isOfPods) || slices.ContainsFunc(l.sources.pushed, isPushed)
}

// problems says why logs are not being read, or why their lines cannot be used.
func (l *logs) problems() []string {
	problems := slices.Concat(l.meter.Problems(), l.secrets.Problems())
	if problem := l.pods.Problem(); problem != "" {
		problems = append(problems, problem)
	}
	for source, file := range l.files {
		problem := file.Problem()
		if problem == "" && !l.ledger.HasRequests(source.Name) {
			problem = lines.NoRequests
		}
		if problem != "" {
			problems = append(problems, "source "+source.Name+": "+problem)
		}
	}
	for _, source := range l.sources.pushed {
		if !l.ledger.HasRequests(source.name) {
			problems = append(problems, "source "+source.name+": "+otlp.NoRequests)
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
