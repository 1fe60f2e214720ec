package manager

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// leaseDuration is how long a stand-by waits after the last renewal that it has seen.
const leaseDuration = 15 * time.Second

// tenure ends a leader's work when its lease runs out by its own clock. The elector alone goes on trying to renew for
// ten seconds after a freeze of any length, while the controllers work beside their successors (ADR 39).
type tenure struct {
	lease  string
	ranOut error
	// end is nil until this process has led. The timer fires at it.
	end   atomic.Pointer[time.Time]
	timer *time.Timer
}

func newTenure(lease string) *tenure {
	t := &tenure{lease: lease, timer: time.NewTimer(leaseDuration)}
	t.ranOut = fmt.Errorf("the lease %s has run out, so another process may lead", lease)
	t.timer.Stop()
	return t
}

// run returns when the manager has stopped, or at once when the lease runs out.
func (t *tenure) run(ctx context.Context, mgr manager.Manager) error {
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(ctx) }()
	select {
	case err := <-stopped:
		return err
	case <-t.timer.C:
		return t.ranOut
	}
}

// guard wraps the transport to the API server. It notes each renewal, and after the end lets nothing through, since
// a thawed controller may run before the process has exited.
func (t *tenure) guard(next http.RoundTripper) http.RoundTripper { return guarded{t, next} }

type guarded struct {
	*tenure
	next http.RoundTripper
}

func (g guarded) RoundTrip(request *http.Request) (*http.Response, error) {
	sent := time.Now()
	if end := g.end.Load(); end != nil && sent.After(*end) {
		return nil, g.ranOut
	}
	response, err := g.next.RoundTrip(request)
	if err == nil && g.renews(request, response.StatusCode) {
		end := sent.Add(leaseDuration)
		g.end.Store(&end)
		g.timer.Reset(time.Until(end))
	}
	return response, err
}

// renews reports whether an answer gives this process the lease. The first leader creates it, and a process creates no other.
func (t *tenure) renews(request *http.Request, status int) bool {
	switch request.Method {
	case http.MethodPost:
		return status == http.StatusCreated && strings.HasSuffix(request.URL.Path, "/leases")
	case http.MethodPut:
		return status == http.StatusOK && strings.HasSuffix(request.URL.Path, "/leases/"+t.lease)
	}
	return false
}

// WrappedRoundTripper lets client-go reach the connections beneath, to cancel and close them.
func (g guarded) WrappedRoundTripper() http.RoundTripper { return g.next }
