package manager

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"sigs.k8s.io/controller-runtime/pkg/leaderelection"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

const (
	// leaseDuration is how long a stand-by waits after the last renewal that it has seen.
	leaseDuration = 15 * time.Second
	// renewDeadline is controller-runtime's default time for which a leader tries to renew its lease.
	renewDeadline = 10 * time.Second
)

// fillLock makes lock what the manager would have made by itself, and has it carry the note. The lock reports Events
// through the manager, so it cannot be made first.
func fillLock(lock *resourcelock.LeaseLock, mgr manager.Manager, name string, options Options) error {
	made, err := leaderelection.NewResourceLock(rest.CopyConfig(mgr.GetConfig()), mgr, leaderelection.Options{
		LeaderElection:          options.LeaderElect,
		LeaderElectionID:        name,
		LeaderElectionNamespace: options.Namespace,
		RenewDeadline:           renewDeadline,
	})
	leaseLock, ok := made.(*resourcelock.LeaseLock)
	if !ok {
		return err // There is none if the process runs without leader election.
	}
	*lock = *leaseLock
	if options.Handover != nil {
		lock.Client = options.Handover.Wrap(lock.Client)
	}
	return nil
}

// leaseGuard stops a leader when its lease expires by the leader's own clock. client-go's leader election alone is not
// enough: after the process was frozen, however long, it tries to renew the lease for another ten seconds. Meanwhile
// the old leader would work beside the new leader from outdated caches, and could bring back a deleted user's Secret.
type leaseGuard struct {
	lease      string
	errExpired error
	// expiry is when the lease expires, or nil until this process has led. The timer fires at that time.
	expiry atomic.Pointer[time.Time]
	timer  *time.Timer
}

func newLeaseGuard(lease string) *leaseGuard {
	timer := time.NewTimer(leaseDuration)
	timer.Stop() // The first renewal starts it.
	return &leaseGuard{
		lease:      lease,
		errExpired: fmt.Errorf("the lease %s has run out, so another process may lead", lease),
		timer:      timer,
	}
}

// run starts the manager. It returns when the manager has stopped, or as soon as the lease expires.
func (g *leaseGuard) run(ctx context.Context, mgr manager.Manager) error {
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(ctx) }()
	select {
	case err := <-stopped:
		return err
	case <-g.timer.C:
		return g.errExpired
	}
}

func (g *leaseGuard) hasExpired() bool {
	expiry := g.expiry.Load()
	return expiry != nil && !time.Now().Before(*expiry)
}

// wrap returns a transport to the API server that records each renewal of the lease, and refuses all requests once the
// lease has expired. After a freeze, a controller may get to run before the process exits.
func (g *leaseGuard) wrap(next http.RoundTripper) http.RoundTripper {
	return guardedTransport{leaseGuard: g, next: next}
}

type guardedTransport struct {
	*leaseGuard
	next http.RoundTripper
}

func (g guardedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if g.hasExpired() {
		return nil, g.errExpired
	}
	sent := time.Now()
	response, err := g.next.RoundTrip(request)
	if err == nil && g.renews(request, response.StatusCode) {
		expiry := sent.Add(leaseDuration)
		g.expiry.Store(&expiry)
		g.timer.Reset(time.Until(expiry))
	}
	return response, err
}

// renews reports whether a response gives this process the lease. The first leader creates the lease. The path of that
// request does not name it, but a process creates no other lease.
func (g *leaseGuard) renews(request *http.Request, status int) bool {
	switch request.Method {
	case http.MethodPost:
		return status == http.StatusCreated && strings.HasSuffix(request.URL.Path, "/leases")
	case http.MethodPut:
		return status == http.StatusOK && strings.HasSuffix(request.URL.Path, "/leases/"+g.lease)
	}
	return false
}

// WrappedRoundTripper lets client-go reach the underlying connections, to cancel and close them.
func (g guardedTransport) WrappedRoundTripper() http.RoundTripper { return g.next }
