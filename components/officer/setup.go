package officer

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/components/officer/internal/tail"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/reconciler"
)

const (
	sourcesFlag = "sources"
	windowFlag  = "window"
	crossFlag   = "cross-namespace-from"
)

type options struct {
	sources         sources
	window          time.Duration
	crossFrom       []string
	address, folder string
}

func controllers(flags *pflag.FlagSet) component.Setup {
	var o options
	encoded := flags.String(sourcesFlag, "[]", "log sources, as the JSON of the Platform's traefikOfficer.sources")
	flags.DurationVar(&o.window, windowFlag, meter.DefaultWindow, "the time that the ranking, averages, maxima and error rates cover")
	flags.StringSliceVar(&o.crossFrom, crossFlag, nil, "namespaces whose UrlPerformances may have a target in any other")
	flags.StringVar(&o.folder, "log-folder", logFolder, "where the claims of file sources are mounted, each under its name")
	flags.StringVar(&o.address, "traffic-metrics-bind-address", ":8084", "address for the traefik_officer_* metrics; 0 turns them off")
	return func(ctx context.Context, mgr manager.Manager, _ component.Environment) (err error) {
		var listed []platformv1.LogSource
		if err := json.Unmarshal([]byte(*encoded), &listed); err != nil {
			return fmt.Errorf("--%s: %w", sourcesFlag, err)
		}
		if o.sources, err = resolveSources(listed); err != nil {
			return fmt.Errorf("--%w", err)
		}
		if o.window < time.Second {
			return fmt.Errorf("--%s: must be a second or more", windowFlag)
		}
		return setup(ctx, mgr, o)
	}
}

func setup(ctx context.Context, mgr manager.Manager, o options) error {
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	t := newTargets(mgr.GetCache(), o.window, o.crossFrom)
	logs := &logs{meter: t.meter, files: map[string]*tail.Follower{}}
	logs.pods = podlogs.NewReader(core, o.sources.pods, t.meter.Open, t.wakeAll, logAccessWaiter(anyKind))
	for _, s := range o.sources.files {
		logs.files[s.name] = tail.New(filepath.Join(o.folder, s.claim, s.path), false, t.meter.Open(s.name), t.wakeAll)
	}
	c := &controller{targets: t, routes: newRoutes(ctx, anyKind, t.meter, t.wakeAll), logs: logs}

	// A plain runnable starts only on the leader. Two readers would count everything twice.
	if err := mgr.Add(manager.RunnableFunc(c.run)); err != nil {
		return err
	}
	// The traffic's metrics are apart from the process's own. Their namespace label is the target's, so they have to
	// be scraped with honorLabels.
	if o.address != "0" {
		server := &http.Server{Addr: o.address, Handler: t.meter.Handler(), ReadHeaderTimeout: 10 * time.Second}
		if err := mgr.Add(&manager.Server{Name: "traffic metrics", Server: server}); err != nil {
			return err
		}
	}
	return reconciler.Loop[*officerv1.UrlPerformance]{
		Name:     "urlperformance",
		New:      func() *officerv1.UrlPerformance { return &officerv1.UrlPerformance{} },
		Converge: c.converge,
		SetPhase: setPhase,
		Gone:     t.drop,
	}.Register(ctx, mgr, t)
}

// logs is all the sources.
type logs struct {
	meter *meter.Meter
	pods  *podlogs.Reader
	files map[string]*tail.Follower

	settled sync.Once
}

// settle gives a new leader a moment to open its logs, or to meet the problem that the last one reported, so that a
// restart does not change every status, twice.
func (l *logs) settle(ctx context.Context, reported string) {
	l.settled.Do(func() {
		// What still differs after that is reported.
		_ = wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, 3*time.Second, true, func(context.Context) (bool, error) {
			return reading(l.problems()).Message == reported, nil
		})
	})
}

func (l *logs) run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { l.meter.Run(ctx) })
	running.Go(func() { l.pods.Run(ctx) })
	for _, file := range l.files {
		running.Go(func() { file.Run(ctx) })
	}
	running.Wait()
}

// problems says why some log is not being read, or is of no use.
func (l *logs) problems() []string {
	all := append(l.meter.Problems(), l.pods.Problem())
	for name, file := range l.files {
		if problem := file.Problem(); problem != "" {
			all = append(all, "source "+name+": "+problem)
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(all, func(problem string) bool { return problem == "" })
}
