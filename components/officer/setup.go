package officer

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/client-go/dynamic"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/pkg/loop"
)

func setup(ctx context.Context, mgr manager.Manager, sources []podlogs.Source, metricsAddress string) error {
	core, err := corev1client.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	if _, err := mgr.GetCache().GetInformer(ctx, &networkingv1.Ingress{}, cache.BlockUntilSynced(false)); err != nil {
		return err
	}
	if err := mgr.GetCache().IndexField(ctx, &officerv1.UrlPerformance{}, targetIndex, indexByTarget); err != nil {
		return err
	}

	registry := prometheus.NewRegistry()
	counts := meter.New(registry)
	logsChanged := make(chan event.GenericEvent, 1)
	reader := podlogs.NewReader(core, sources, counts, func() {
		select {
		case logsChanged <- event.GenericEvent{Object: &officerv1.UrlPerformance{}}:
		default: // One waiting event wakes every resource.
		}
	}, logAccessWaiter(anyKind))
	c := &controller{targets: &targets{cluster: mgr.GetCache(), meter: counts}, logProblem: reader.Problem}

	// A plain runnable starts only on the leader. Two readers would count everything twice.
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		if err := c.targets.syncAll(ctx); err != nil {
			return err
		}
		reader.Run(ctx)
		return nil
	}))
	if err != nil {
		return err
	}
	if err := serveMetrics(mgr, metricsAddress, registry); err != nil {
		return err
	}

	onTargetChange := handler.EnqueueRequestsFromMapFunc(c.targets.changed)
	return loop.Loop[*officerv1.UrlPerformance]{
		Name:     "urlperformance",
		New:      func() *officerv1.UrlPerformance { return &officerv1.UrlPerformance{} },
		Converge: c.converge,
		SetPhase: setPhase,
	}.Register(ctx, mgr,
		source.Kind[client.Object](mgr.GetCache(), &networkingv1.Ingress{}, onTargetChange),
		source.Kind[client.Object](mgr.GetCache(), &officerv1.UrlPerformance{}, onTargetChange),
		source.Channel(logsChanged, handler.EnqueueRequestsFromMapFunc(c.targets.everyResource)))
}

// serveMetrics keeps the traffic's metrics apart from the process's own. Their namespace label is the target's, so
// they have to be scraped with honorLabels.
func serveMetrics(mgr manager.Manager, address string, registry *prometheus.Registry) error {
	if address == "0" {
		return nil
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return mgr.Add(&manager.Server{Name: "traffic metrics", Server: &http.Server{Addr: address, Handler: mux, ReadHeaderTimeout: 10 * time.Second}})
}
