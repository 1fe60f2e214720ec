package officer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/client-go/dynamic"
	authenticationclient "k8s.io/client-go/kubernetes/typed/authentication/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/tenantlogin"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/reconciler"
)

// The manager passes the Platform's settings to the officer in these flags.
const (
	sourcesFlag        = "sources"
	windowFlag         = "window"
	crossNamespaceFlag = "cross-namespace-from"
)

// These flags have the addresses of the officer's ports.
const (
	trafficAddressFlag = "traffic-metrics-bind-address"
	tenantAddressFlag  = "tenant-metrics-bind-address"
	otlpAddressFlag    = "otlp-bind-address"
)

// trafficPort serves the metrics of all namespaces' routes.
const trafficPort = 8084

// options holds the values of the officer's flags.
type options struct {
	sourcesJSON        string
	window             time.Duration
	crossNamespaceFrom []string
	logFolder          string

	trafficAddress, tenantAddress, otlpAddress string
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
	flags.StringVar(&o.trafficAddress, trafficAddressFlag, fmt.Sprint(":", trafficPort),
		"address for the traefik_officer_* metrics; 0 turns them off")
	flags.StringVar(&o.tenantAddress, tenantAddressFlag, ":8085",
		"address at which each namespace reads its own metrics, with a token; 0 turns that off")
	flags.StringVar(&o.otlpAddress, otlpAddressFlag, fmt.Sprint(":", otlpPort),
		"address to which the sources of the kind otlp push; it is open only if there are any")

	return func(ctx context.Context, mgr manager.Manager, environment component.Environment) error {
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
		return setup(ctx, mgr, o, sources, environment)
	}
}

// setup adds the log readers, the servers and the UrlPerformance controller to the manager.
func setup(ctx context.Context, mgr manager.Manager, o options, sources logSources, env component.Environment) error {
	core, coreErr := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	dynamicClient, dynamicErr := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	logins, loginsErr := authenticationclient.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err := errors.Join(coreErr, dynamicErr, loginsErr); err != nil {
		return err
	}

	t := newTargets(mgr.GetCache(), o.window, env.Config.Namespace, o.crossNamespaceFrom)
	l := newLogs(ctx, logSetup{
		sources:   sources,
		folder:    o.logFolder,
		namespace: env.Config.Namespace,
		note:      env.Handover,
		core:      core,
		dynamic:   dynamicClient,
		meter:     t.meter,
		changed:   t.enqueueAll,
	})
	c := &controller{targets: t, routes: newRoutes(ctx, dynamicClient, t.meter, t.enqueueAll), logs: l}
	c.namespaces = &namespaceWatch{watchCtx: ctx, client: dynamicClient, targets: t}
	c.pathCounts.window = o.window

	// The manager starts a plain runnable only on the leader. Two readers would count every request twice.
	if err := mgr.Add(manager.RunnableFunc(c.run)); err != nil {
		return err
	}
	if err := addServers(mgr, o, l, tenantlogin.NewChecker(logins.TokenReviews())); err != nil {
		return err
	}
	return reconciler.Loop[*officerv1.UrlPerformance]{
		Name:     "urlperformance",
		New:      func() *officerv1.UrlPerformance { return &officerv1.UrlPerformance{} },
		Converge: c.converge,
		SetPhase: setPhase,
		Gone:     c.forget,
	}.Register(ctx, mgr, source.Func(t.setQueue))
}
