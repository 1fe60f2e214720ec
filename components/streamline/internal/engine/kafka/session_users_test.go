package kafka

import (
	"fmt"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

func TestAPasswordThatWasChangedOnTheBrokerIsPutBack(t *testing.T) {
	t.Parallel()
	const ip = "127.0.0.1"
	root := access.Login{Name: access.AdminUser, Method: access.Scram512, Password: []byte("root")}
	fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.EnableSASL(), kfake.Superuser(string(root.Method), root.Name, "root"))
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	port := int32(netip.MustParseAddrPort(fake.ListenAddrs()[0]).Port())
	broker := worker.Broker{Endpoint: kafkaclient.Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: port, Admin: root}}, Incarnation: "only"}

	login := access.Login{Name: "app", Method: access.Scram512, Password: []byte("secret")}
	entry := access.DesiredUser{Method: login.Method, Password: login.Password, Salt: []byte("0123456789abcdef")}
	s := newTestSession(t, broker)
	wanted := desired{Brokers: []worker.Broker{broker}, Goal: goal{users: access.DesiredUsers{"app": entry, root.Name: {KeepLogin: true}}}}
	ask := func() *worker.UserResult {
		return s.SubmitUser("app", client.ObjectKey{Name: "app"}, worker.UserRequest{Login: login})
	}
	audit := func() {
		s.scheduleUserSync()
		for range 2 {
			require.NoError(t, s.syncUsers(t.Context(), wanted))
			require.NoError(t, s.checkLogins(t.Context(), s.Users.Take(worker.UserBatch)))
		}
	}
	ask()
	audit()
	require.Equal(t, &worker.UserResult{}, ask())

	entry.Password = []byte("changed")
	require.NoError(t, s.Client.ApplyUserChanges(t.Context(), access.UserChanges{Passwords: access.DesiredUsers{"app": entry}}))
	require.Error(t, broker.TryLogin(t.Context(), login))
	audit()
	require.NoError(t, broker.TryLogin(t.Context(), login))
	assert.Equal(t, &worker.UserResult{}, ask())
}

func TestEachAuditTriesOnlySomeLoginsAndAllInTurn(t *testing.T) {
	t.Parallel()
	_, broker := startFake(t)
	s := newTestSession(t, broker)
	const users = 3 * loginsPerAudit
	for i := range users {
		s.SubmitUser(fmt.Sprint(i), client.ObjectKey{Name: fmt.Sprint(i)}, worker.UserRequest{Login: access.Login{Method: access.Scram256}})
	}
	for _, u := range s.Users.Take(users) {
		s.Users.SetResult(u, worker.UserResult{})
	}
	tried := map[string]bool{}
	for range 3 {
		s.scheduleUserSync()
		due := s.Users.Take(users)
		assert.Len(t, due, loginsPerAudit)
		for _, u := range due {
			tried[u.Name] = true
		}
	}
	assert.Len(t, tried, users)
}
