package officer

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/components/officer/internal/tail"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/reconciler"
)

// The manager passes the Platform's settings to the officer in these flags.
const (
	sourcesFlag        = "sources"
	windowFlag         = "window"
	crossNamespaceFlag = "cross-namespace-from"
)

// options holds the values of the officer's flags.
type options struct {
	sourcesJSON        string
	window             time.Duration
	crossNamespaceFrom []string
	logFolder          string
	metricsAddress     string
}

// controllers defines the officer's flags, and returns the function that sets the officer up once they are parsed.
func controllers(flags *pflag.FlagSet) component.Setup {
	var o options
	flags.StringVar(&o.sourcesJSON, sourcesFlag, "[]",
		"log sources, as the JSON of the Platform's traefikOfficer.sources")
	flags.DurationVar(&o.window, windowFlag, meter.DefaultWindow,
		"the time that the ranking, averages, maxima and error rates cover")
	flags.StringSliceVar(&o.crossNamespaceFrom, crossNamespaceFlag, nil,
		"namespaces whose UrlPerformances may have a target in another namespace")
	flags.StringVar(&o.logFolder, "log-folder", defaultLogFolder,
		"the folder in which each file source's PersistentVolumeClaim is mounted, under the claim's name")
	flags.StringVar(&o.metricsAddress, "traffic-metrics-bind-address", ":8084",
		"address for the traefik_officer_* metrics; 0 turns them off")

	return func(ctx context.Context, mgr manager.Manager, _ component.Environment) error {
		var listed []platformv1.LogSource
		if err := json.Unmarshal([]byte(o.sourcesJSON), &listed); err != nil {
			return fmt.Errorf("--%s: %w", sourcesFlag, err)
		}
		sources, err := resolveSources(listed)
		if err != nil {
			return fmt.Errorf("--%w", err) // The error starts with "sources", which is also the flag's name.
		}
		if o.window < time.Second {
			return fmt.Errorf("--%s: must be a second or more", windowFlag)
		}
		return setup(ctx, mgr, o, sources)
	}
}

// setup adds the log readers, the metrics server and the UrlPerformance controller to the manager.
func setup(ctx context.Context, mgr manager.Manager, o options, sources logSources) error {
	coreClient, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}

	t := newTargets(mgr.GetCache(), o.window, o.crossNamespaceFrom)
	l := &logs{
		meter: t.meter,
		pods:  podlogs.NewReader(coreClient, sources.pods, t.meter.Open, t.enqueueAll, logAccessWaiter(dynamicClient)),
		files: map[string]*tail.Follower{},
	}
	for _, s := range sources.files {
		path := filepath.Join(o.logFolder, s.claimName, s.path)
		l.files[s.name] = tail.New(path, false, t.meter.Open(s.name), t.enqueueAll)
	}
	c := &controller{targets: t, routes: newRoutes(ctx, dynamicClient, t.meter, t.enqueueAll), logs: l}

	// The manager starts a plain runnable only on the leader. Two readers would count every request twice.
	if err := mgr.Add(manager.RunnableFunc(c.run)); err != nil {
		return err
	}
	// The traffic metrics have their own port, apart from the metrics of the process. Their namespace label is the
	// target's namespace, so they have to be scraped with honorLabels.
	if o.metricsAddress != "0" {
		server := &http.Server{Addr: o.metricsAddress, Handler: t.meter.Handler(), ReadHeaderTimeout: 10 * time.Second}
		if err := mgr.Add(&manager.Server{Name: "traffic metrics", Server: server}); err != nil {
			return err
		}
	}
	return reconciler.Loop[*officerv1.UrlPerformance]{
		Name:     "urlperformance",
		New:      func() *officerv1.UrlPerformance { return &officerv1.UrlPerformance{} },
		Converge: c.converge,
		SetPhase: setPhase,
		Gone:     t.remove,
	}.Register(ctx, mgr, source.Func(t.setQueue))
}
