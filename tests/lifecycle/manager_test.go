//go:build integration

package lifecycle

import (
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"

	"kingpost.io/kingpost/components"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// manager is one that can die right after any of its writes, before it has heard the answer.
type manager struct {
	stop func()
	dead atomic.Bool

	mu   sync.Mutex // Writes pass one at a time, so that none slips past the fatal one.
	left int        // writes until it dies, or less than 1 for never
}

var errDead = errors.New("the manager has died")

func startManager() *manager {
	GinkgoHelper()
	m := &manager{}
	account := plane.Account("operator")
	account.Wrap(func(next http.RoundTripper) http.RoundTripper { return failingTransport{m, next} })
	m.stop = plane.RunManager(account, componentcontroller.Release{Namespace: Home, Image: Image, Version: "0.2.0"}, components.All())
	return m
}

func (m *manager) dieAfter(writes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.left = writes
}

type failingTransport struct {
	*manager
	next http.RoundTripper
}

func (m failingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet || strings.Contains(request.URL.Path, "/events") {
		return m.next.RoundTrip(request)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.dead.Load() {
		return nil, errDead
	}
	response, err := m.next.RoundTrip(request)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		return response, err
	}
	if m.left--; m.left != 0 {
		return response, nil
	}
	m.dead.Store(true)
	return nil, errors.Join(errDead, response.Body.Close())
}
