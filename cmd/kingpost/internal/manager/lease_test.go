package manager

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const leases = "/apis/coordination.k8s.io/v1/namespaces/home/leases"

// slowServer takes a second over each answer.
type slowServer struct{ status, calls int }

func (s *slowServer) RoundTrip(*http.Request) (*http.Response, error) {
	s.calls++
	time.Sleep(time.Second)
	return &http.Response{StatusCode: s.status, Body: http.NoBody}, nil
}

func (s *slowServer) answer(guard *leaseGuard, method, path string, status int) error {
	s.status = status
	response, err := guard.wrap(s).RoundTrip(httptest.NewRequest(method, path, nil))
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func TestOnlyAWriteThatWinsTheLeaseSetsOrExtendsItsExpiry(t *testing.T) {
	for name, c := range map[string]struct {
		method, path string
		status       int
		wins         bool
	}{
		"a renewal":             {http.MethodPut, leases + "/ours", http.StatusOK, true},
		"the creation":          {http.MethodPost, leases, http.StatusCreated, true},
		"a lost renewal":        {http.MethodPut, leases + "/ours", http.StatusConflict, false},
		"a lost creation":       {http.MethodPost, leases, http.StatusConflict, false},
		"a stand-by's read":     {http.MethodGet, leases + "/ours", http.StatusOK, false},
		"another lease":         {http.MethodPut, leases + "/theirs", http.StatusOK, false},
		"another kind's create": {http.MethodPost, "/api/v1/namespaces/leases/secrets", http.StatusCreated, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server, fresh, leading := &slowServer{}, newLeaseGuard("ours"), newLeaseGuard("ours")
				require.NoError(t, server.answer(fresh, c.method, c.path, c.status))
				require.NoError(t, server.answer(leading, http.MethodPut, leases+"/ours", http.StatusOK))
				time.Sleep(5 * time.Second)
				require.NoError(t, server.answer(leading, c.method, c.path, c.status))
				time.Sleep(leaseDuration - 3*time.Second)
				assert.Equal(t, c.wins, server.answer(fresh, http.MethodGet, "/api", http.StatusOK) != nil, "has led, and run out")
				assert.Equal(t, c.wins, server.answer(leading, http.MethodGet, "/api", http.StatusOK) == nil, "still leads")
			})
		})
	}
}

func TestNothingIsSentOneLeaseAfterTheLastRenewalWasSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, ours, sent := &slowServer{}, newLeaseGuard("ours"), time.Now()
		require.NoError(t, server.answer(ours, http.MethodPut, leases+"/ours", http.StatusOK))
		assert.False(t, ours.hasExpired())
		assert.Equal(t, leaseDuration, (<-ours.timer.C).Sub(sent))
		assert.True(t, ours.hasExpired())
		require.ErrorIs(t, server.answer(ours, http.MethodPut, leases+"/ours", http.StatusOK), ours.errExpired)
		assert.Equal(t, 1, server.calls)
	})
}
