package worker

import (
	"fmt"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
)

// startFake starts a cluster of one broker.
func startFake(t *testing.T) (*kfake.Cluster, Broker) {
	const ip = "127.0.0.1"
	fake, err := kfake.NewCluster(kfake.NumBrokers(1))
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	port := netip.MustParseAddrPort(fake.ListenAddrs()[0]).Port()
	return fake, Broker{kafkaclient.Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: int32(port)}}, fmt.Sprint(ip, port)}
}

func newRound(t *testing.T, with Broker, settings Settings) *round {
	settings.Quirks, settings.Asked = topics.Quirks{Replicated: true}, func() {}
	broker, err := kafkaclient.New(with.Endpoint, settings.Asked)
	require.NoError(t, err)
	t.Cleanup(broker.Close)
	k := New(t.Context(), settings)
	k.current = with.Incarnation
	return &round{Keeper: k, broker: broker, greeting: kafkaclient.Description{Brokers: 1}, patience: time.Minute}
}

func TestAPasswordIsWrittenAgainWhenABrokerStartsWithoutIt(t *testing.T) {
	first, one := startFake(t)
	_, two := startFake(t)
	gone, three := startFake(t)
	gone.Close()
	r, replica := newRound(t, one, Settings{}), newRound(t, two, Settings{})
	ledger := access.DesiredUsers{"checkout": {Method: access.Scram512, Password: []byte("secret"), Salt: []byte("0123456789abcdef")}}
	keep := func(brokers ...Broker) {
		require.NoError(t, r.keepBooks(t.Context(), Duty{Brokers: brokers, Ledger: ledger}))
	}
	keep(one)

	var writes atomic.Int32
	first.ControlKey(kmsg.AlterUserSCRAMCredentials.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		writes.Add(1)
		assert.NoError(t, replica.broker.ChangeUsers(t.Context(), access.UserChanges{Passwords: ledger})) // As the metadata log would.
		return nil, nil, false
	})
	keep(one, two)
	assert.EqualValues(t, 1, writes.Load())
	assert.Empty(t, r.books.MissingOnSomeBroker)
	assert.Zero(t, r.askAgain)

	keep(one, two, three)
	assert.EqualValues(t, 1, writes.Load(), "a broker that does not answer is not known to lack anything")
	assert.True(t, r.askAgain.After(time.Now()))
}

func TestOnlyAFirstFailedLoginIsTriedAgainBeforeTheAudit(t *testing.T) {
	fake, broker := startFake(t)
	fake.Close()
	r := newRound(t, broker, Settings{RingUser: func(client.ObjectKey) {}})
	r.seen, r.nextSurvey, r.nextPoll = &Sight{}, time.Now().Add(idle), time.Now().Add(idle)
	ask := func() *UserReport { return r.User(client.ObjectKey{Name: "checkout"}, UserOrder{}) }
	require.Nil(t, ask())
	user, first := r.users.take(1)[0], UserReport{Refusal: "it hung up"}
	r.noteLogin(user, first)
	r.users.file(user, first)

	pause, err := r.step(t.Context())
	require.NoError(t, err)
	require.LessOrEqual(t, pause, lastRetry)
	require.Equal(t, &first, ask())

	r.askAgain = r.askAgain.Add(-lastRetry)
	_, err = r.step(t.Context())
	require.NoError(t, err)
	assert.Contains(t, ask().Refusal, "refused")
	assert.Zero(t, r.askAgain)
}
