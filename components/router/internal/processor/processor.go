// Package processor is the sidecar that receives a router's requests. It checks the caller's key and limits, asks the
// router which model should answer, sends the client's own body through Envoy to that model, and counts the tokens.
//
// Start reading at call.serve, in call.go.
package processor

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/utils/clock"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/limits"
	"kingpost.io/kingpost/components/router/internal/processor/answercache"
	"kingpost.io/kingpost/components/router/internal/processor/forward"
	"kingpost.io/kingpost/components/router/internal/processor/routerclient"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// processor holds what all requests share.
type processor struct {
	config  processorconfig.Config
	timeout time.Duration
	started time.Time
	models  map[string]*forward.Model
	// clients holds each client under the digest of each of its keys.
	clients map[string]*client

	router    *routerclient.Client
	forwarder *forward.Forwarder
	limiter   *limits.Limiter
	// cache is nil if the cache is off.
	cache  *answercache.Cache
	memory *memoryBudget
	// waitingCalls maps a call's ID to its *callbacks, while the router may send prompts of its own for that call.
	waitingCalls sync.Map

	metrics *metrics
	log     *slog.Logger
}

// newProcessor connects to nothing yet. Its background work ends with ctx.
func newProcessor(
	ctx context.Context, config processorconfig.Config, o options, registry prometheus.Registerer, log *slog.Logger,
) (*processor, error) {
	p := &processor{
		config:    config,
		timeout:   time.Duration(config.TimeoutSeconds) * time.Second,
		started:   time.Now(),
		models:    forward.Models(config),
		clients:   clientsByDigest(config.Clients),
		forwarder: forward.New(config.Endpoints, forward.EnvoyTransport(o.envoySocket), clock.RealClock{}, registry),
		memory:    newMemoryBudget(),
		metrics:   newMetrics(registry),
		log:       log,
	}
	if cache := config.Rules.Cache; cache != nil {
		p.cache = answercache.New(cache.MaxEntries, clock.RealClock{})
	}
	store, err := storeOf(config.LimitStore)
	if err != nil {
		return nil, err
	}
	clientLimits := map[string]routerv1.ClientLimits{}
	for _, c := range config.Clients {
		clientLimits[c.Name] = c.Limits
	}
	p.limiter = limits.New(ctx, clientLimits, store, registry, log)
	p.router, err = routerclient.New(loopbackAddress(o.routerPort), o.routerTLS, p.timeout)
	return p, err
}

// close gives the limit store the last counts.
func (p *processor) close() {
	p.limiter.Close()
	_ = p.router.Close() // No request is open.
}

// ServeHTTP serves a client's request.
func (p *processor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := p.newCall(w, r)
	c.run(c.serve)
}
