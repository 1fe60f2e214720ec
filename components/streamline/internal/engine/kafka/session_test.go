package kafka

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
	"kingpost.io/kingpost/components/streamline/internal/worker"
)

// startFake starts a cluster of one broker.
func startFake(t *testing.T) (*kfake.Cluster, worker.Broker) {
	const ip = "127.0.0.1"
	fake, err := kfake.NewCluster(kfake.NumBrokers(1))
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	port := netip.MustParseAddrPort(fake.ListenAddrs()[0]).Port()
	return fake, worker.Broker{Endpoint: kafkaclient.Endpoint{IP: ip, Host: ip, Policy: &access.Policy{Port: int32(port)}}, Incarnation: fmt.Sprint(ip, port)}
}

// newTestSession returns a session with a broker, in a cluster of one broker that is asked for nothing.
func newTestSession(t *testing.T, broker worker.Broker) *session {
	kafka, err := kafkaclient.New(broker.Endpoint, func() {})
	require.NoError(t, err)
	t.Cleanup(kafka.Close)
	ignore := func(client.ObjectKey) {}
	connection := &worker.Connection{
		Requests: worker.NewRequests(worker.Settings{EnqueueTopic: ignore, EnqueueUser: ignore}),
		Client:   kafka, Broker: broker, PeerTimeout: time.Minute, OnRequest: func() {},
		ReadyBrokers: func() []worker.Broker { return []worker.Broker{broker} },
		ReportUsable: func(kafkaclient.ClusterInfo) {},
	}
	s := newSession(connection, &supervisor{writtenPasswords: access.DesiredUsers{}}, func() desired { return desired{} })
	s.cluster.actions.Brokers = 1
	return s
}

func TestAPasswordIsWrittenAgainWhenABrokerStartsWithoutIt(t *testing.T) {
	t.Parallel()
	first, one := startFake(t)
	_, two := startFake(t)
	gone, three := startFake(t)
	gone.Close()
	s, replica := newTestSession(t, one), newTestSession(t, two)
	users := access.DesiredUsers{"checkout": {Method: access.Scram512, Password: []byte("secret"), Salt: []byte("0123456789abcdef")}}
	keep := func(brokers ...worker.Broker) {
		require.NoError(t, s.syncUsers(t.Context(), desired{Brokers: brokers, Goal: goal{users: users}}))
	}
	keep(one)

	var writes atomic.Int32
	first.ControlKey(kmsg.AlterUserSCRAMCredentials.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		writes.Add(1)
		assert.NoError(t, replica.Client.ApplyUserChanges(t.Context(), access.UserChanges{Passwords: users})) // As the metadata log would.
		return nil, nil, false
	})
	keep(one, two)
	assert.EqualValues(t, 1, writes.Load())
	assert.Empty(t, s.users.actual.MissingOnSomeBroker)
	assert.Zero(t, s.users.retryAt)

	keep(one, two, three)
	assert.EqualValues(t, 1, writes.Load(), "a broker that does not answer is not known to lack anything")
	assert.True(t, s.users.retryAt.After(time.Now()))
}

func TestOnlyAFirstFailedLoginIsTriedAgainBeforeTheAudit(t *testing.T) {
	t.Parallel()
	fake, broker := startFake(t)
	fake.Close()
	s := newTestSession(t, broker)
	s.cluster.snapshot, s.cluster.nextSnapshot, s.cluster.nextPoll = &snapshot{}, time.Now().Add(worker.Idle), time.Now().Add(worker.Idle)
	ask := func() *worker.UserResult {
		return s.SubmitUser("checkout", client.ObjectKey{Name: "checkout"}, worker.UserRequest{})
	}
	require.Nil(t, ask())
	user, first := s.Users.Take(1)[0], worker.UserResult{Refusal: "connection closed"}
	s.setUserResult(user, first)

	pause, err := s.Step(t.Context())
	require.NoError(t, err)
	require.LessOrEqual(t, pause, userRetry)
	require.Equal(t, &first, ask())

	s.users.retryAt = s.users.retryAt.Add(-userRetry)
	_, err = s.Step(t.Context())
	require.NoError(t, err)
	assert.Contains(t, ask().Refusal, "refused")
	assert.Zero(t, s.users.retryAt)
}
