package worker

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
)

func TestAPasswordThatWasChangedOnTheBrokerIsPutBack(t *testing.T) {
	const ip = "127.0.0.1"
	root := access.Login{Name: access.Admin, Method: access.Scram512, Password: []byte("root")}
	fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.EnableSASL(), kfake.Superuser(string(root.Method), root.Name, "root"))
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	port := int32(netip.MustParseAddrPort(fake.ListenAddrs()[0]).Port())
	broker := Broker{kafkaclient.Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: port, Admin: root}}, "only"}

	login := access.Login{Name: "app", Method: access.Scram512, Password: []byte("secret")}
	entry := access.DesiredUser{Method: login.Method, Password: login.Password, Salt: []byte("0123456789abcdef")}
	r := newRound(t, broker, Settings{RingUser: func(client.ObjectKey) {}})
	duty := Duty{Brokers: []Broker{broker}, Ledger: access.DesiredUsers{"app": entry, root.Name: {KeepLogin: true}}}
	ask := func() *UserReport { return r.User(client.ObjectKey{Name: "app"}, UserOrder{Login: login}) }
	audit := func() {
		r.reopenBooks()
		for range 2 {
			require.NoError(t, r.keepBooks(t.Context(), duty))
			for _, u := range r.users.take(userBatch) {
				report := r.check(t.Context(), u.name, u.order)
				r.noteLogin(u, report)
				r.users.file(u, report)
			}
		}
	}
	ask()
	audit()
	require.Equal(t, &UserReport{}, ask())

	entry.Password = []byte("changed")
	require.NoError(t, r.broker.ChangeUsers(t.Context(), access.UserChanges{Passwords: access.DesiredUsers{"app": entry}}))
	require.Error(t, broker.TryLogin(t.Context(), login))
	audit()
	require.NoError(t, broker.TryLogin(t.Context(), login))
	assert.Equal(t, &UserReport{}, ask())
}

func TestEachAuditTriesOnlySomeLoginsAndAllInTurn(t *testing.T) {
	_, broker := startFake(t)
	r := newRound(t, broker, Settings{RingUser: func(client.ObjectKey) {}})
	const users = 3 * loginsPerAudit
	for i := range users {
		r.User(client.ObjectKey{Name: fmt.Sprint(i)}, UserOrder{Login: access.Login{Method: access.Scram256}})
	}
	for _, u := range r.users.take(users) {
		r.users.file(u, UserReport{})
	}
	tried := map[string]bool{}
	for range 3 {
		r.reopenBooks()
		due := r.users.take(users)
		assert.Len(t, due, loginsPerAudit)
		for _, u := range due {
			tried[u.name] = true
		}
	}
	assert.Len(t, tried, users)
}
