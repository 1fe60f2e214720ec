package worker

import (
	"context"
	"errors"
	"sync"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

const (
	// TopicBatch is the number of topics that a step reads in one request, which stays below the broker's size limit.
	TopicBatch = 500
	// UserBatch is the number of logins that a step tries.
	UserBatch = 16
	// Idle is the rest of a session that has nothing to do. A new request or an audit ends it sooner.
	Idle = time.Hour

	// peerTimeout keeps a broker that hangs from holding up the work with the brokers that answer.
	peerTimeout = 3 * time.Second
)

// Connection is what a Session works with.
type Connection struct {
	*Requests
	// Client is connected to Broker.
	Client *kafkaclient.Client
	Broker Broker
	// ReadyBrokers returns the brokers that are ready now.
	ReadyBrokers func() []Broker
	// ReportUsable tells the cluster controller that the broker answers.
	ReportUsable func(kafkaclient.ClusterInfo)
	// OnRequest is to be called for each request over a further connection.
	OnRequest func()
	// PeerTimeout is how long AskEach waits.
	PeerTimeout time.Duration
}

// AskEach calls ask for some brokers at once, and returns the errors of the brokers that gave no answer in time.
func (c *Connection) AskEach(
	ctx context.Context, brokers []Broker, ask func(context.Context, *kafkaclient.Client) error,
) error {
	ctx, cancel := context.WithTimeout(ctx, c.PeerTimeout)
	defer cancel()
	askOne := func(broker Broker) error {
		if broker.Incarnation == c.Broker.Incarnation {
			return ask(ctx, c.Client)
		}
		other, err := kafkaclient.New(broker.Endpoint, c.OnRequest)
		if err != nil {
			return err
		}
		defer other.Close()
		return ask(ctx, other)
	}
	errs := make([]error, len(brokers))
	var asking sync.WaitGroup
	for i, broker := range brokers {
		asking.Go(func() { errs[i] = askOne(broker) })
	}
	asking.Wait()
	return errors.Join(errs...)
}
