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
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
)

// Options are the flags that the manager and the component controllers share.
type Options struct {
	Namespace, Image             string
	LeaderElect                  bool
	MetricsAddress, ProbeAddress string
	LogLevel                     string
}

// Run runs the controllers that setup adds until ctx ends. name is that of the lease, and of the user agent.
func Run(ctx context.Context, target cluster.Target, name string, options Options, setup func(context.Context, manager.Manager) error) error {
	var level slog.Level
	if level.UnmarshalText([]byte(options.LogLevel)) != nil {
		return fmt.Errorf("--log-level: %q is not debug, info, warn or error", options.LogLevel)
	}
	config, err := target.Config(ctx)
	if err != nil {
		return err
	}
	config.UserAgent = name
	tenure := newTenure(name)
	config.Wrap(tenure.guard)
	scheme, err := cluster.NewScheme()
	if err != nil {
		return err
	}
	logger := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	log.SetLogger(logger)
	klog.SetLogger(logger)

	mgr, err := manager.New(config, manager.Options{
		Scheme:                  scheme,
		Cache:                   cache.Options{DefaultTransform: cache.TransformStripManagedFields()},
		Metrics:                 metricsserver.Options{BindAddress: options.MetricsAddress},
		HealthProbeBindAddress:  options.ProbeAddress,
		LeaderElection:          options.LeaderElect,
		LeaderElectionID:        name,
		LeaderElectionNamespace: options.Namespace,
		LeaseDuration:           new(leaseDuration),
		// The process ends as soon as the manager stops, so its successor need not wait for the lease to expire.
		LeaderElectionReleaseOnCancel: true,
	})
	if err != nil {
		return err
	}
	synced := &cachesSynced{}
	err = errors.Join(mgr.Add(synced), mgr.AddReadyzCheck("caches", synced.check), mgr.AddHealthzCheck("ping", healthz.Ping), setup(ctx, mgr))
	if meta.IsNoMatchError(err) {
		return fmt.Errorf(`a CRD is missing; "kingpost install" adds the manager's, and a Platform those of the components: %w`, err)
	} else if err != nil {
		return err
	}
	return tenure.run(ctx, mgr)
}

// cachesSynced is started by the manager once its caches are full, on leader and stand-by alike. A pod that may not
// read its own resources thus never becomes ready, and never replaces one that works.
type cachesSynced struct{ done atomic.Bool }

func (c *cachesSynced) NeedLeaderElection() bool { return false }

func (c *cachesSynced) Start(context.Context) error {
	c.done.Store(true)
	return nil
}

func (c *cachesSynced) check(*http.Request) error {
	if !c.done.Load() {
		return errors.New("the caches are not full yet")
	}
	return nil
}
