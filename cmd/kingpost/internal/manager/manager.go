// Package manager runs controllers in a process with logging, leader election, probes and metrics.
package manager

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/leasenote"
	"kingpost.io/kingpost/pkg/tracing/exporter"
)

// Options are the flags that the manager and the component controllers share.
type Options struct {
	Namespace, Image             string
	LeaderElect                  bool
	MetricsAddress, ProbeAddress string
	LogLevel                     string
	// Version is the release of this binary, and is no flag.
	Version string
	// Handover is optional, and is no flag. It is carried by the lease.
	Handover *leasenote.Note
}

// Setup adds controllers to a manager.
type Setup func(context.Context, manager.Manager) error

// Run runs the controllers that setup adds, until ctx ends. name is used for the lease and as the user agent.
func Run(ctx context.Context, target cluster.Target, name string, options Options, setup Setup) error {
	var level slog.Level
	if level.UnmarshalText([]byte(options.LogLevel)) != nil {
		return fmt.Errorf("--log-level: %q is not debug, info, warn or error", options.LogLevel)
	}
	config, err := target.Config(ctx)
	if err != nil {
		return err
	}
	config.UserAgent = name
	guard := newLeaseGuard(name)
	config.Wrap(guard.wrap)
	scheme, err := cluster.NewScheme()
	if err != nil {
		return err
	}
	logger := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	log.SetLogger(logger)
	klog.SetLogger(logger)
	service := exporter.Service{Name: name, Version: options.Version, Namespace: options.Namespace}
	stopTracing := exporter.Start(service, logger)
	defer func() {
		// Sending the last spans takes time, in which an expired leader's controllers could still change a broker.
		if !guard.hasExpired() {
			stopTracing()
		}
	}()

	lock := &resourcelock.LeaseLock{}
	mgr, err := manager.New(config, manager.Options{
		Scheme:                              scheme,
		NewClient:                           newTracedClient,
		Cache:                               cache.Options{DefaultTransform: cache.TransformStripManagedFields()},
		Metrics:                             metricsserver.Options{BindAddress: options.MetricsAddress},
		HealthProbeBindAddress:              options.ProbeAddress,
		LeaderElection:                      options.LeaderElect,
		LeaderElectionID:                    name,
		LeaderElectionResourceLockInterface: lock,
		LeaseDuration:                       new(leaseDuration),
		// The process ends as soon as the manager stops, so its successor need not wait for the lease to expire.
		LeaderElectionReleaseOnCancel: true,
	})
	if err != nil {
		return err
	}
	synced := &cachesSynced{}
	err = errors.Join(
		fillLock(lock, mgr, name, options),
		mgr.Add(synced),
		mgr.AddReadyzCheck("caches", synced.check),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		setup(ctx, mgr),
	)
	if meta.IsNoMatchError(err) {
		return fmt.Errorf(`a CRD is missing; "kingpost install" adds the manager's CRDs, `+
			`and a Platform adds the components' CRDs: %w`, err)
	}
	if err != nil {
		return err
	}
	return guard.run(ctx, mgr)
}

// cachesSynced is the readiness check. The manager starts it once the caches have synced, on the leader and on a
// stand-by alike. So a pod that is not allowed to read its resources never becomes ready, and never replaces a pod that
// works.
type cachesSynced struct{ done atomic.Bool }

func (c *cachesSynced) NeedLeaderElection() bool { return false }

func (c *cachesSynced) Start(context.Context) error {
	c.done.Store(true)
	return nil
}

func (c *cachesSynced) check(*http.Request) error {
	if !c.done.Load() {
		return errors.New("the caches have not synced yet")
	}
	return nil
}
