package sidecar

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
)

const (
	// maxBrokerRequestBytes is the largest request that the broker accepts. After a larger request, the broker stops
	// responding but leaves the connection open.
	maxBrokerRequestBytes = 1 << 20
	// maxProduceRequestBytes is Kafka's own limit. The sidecar passes a large Produce request on in parts.
	maxProduceRequestBytes = 100 << 20

	// Until a client has logged in, it gets little memory and little time.
	maxPreLoginRequestBytes = 16 << 10
	loginTimeout            = 30 * time.Second

	// idleTimeout is the same as Kafka's default.
	idleTimeout = 10 * time.Minute
	// drainTimeout is how long a request in progress may take once the sidecar has been told to stop.
	drainTimeout = 3 * time.Second
)

// connection is one client's connection, paired with a connection to the broker. Like Kafka, it handles one request at
// a time. The broker would run a client's requests all at once, and then lose records that it has acknowledged.
type connection struct {
	*Server
	ctx      context.Context
	client   net.Conn
	upstream upstream
	login    loginState
	// batchesPerPartition is how many record batches the next Fetch asks the broker for.
	batchesPerPartition int32
}

// serveClient handles a client's requests until the connection fails or ctx ends.
func (s *Server) serveClient(ctx context.Context, client net.Conn) error {
	c := &connection{
		Server:              s,
		ctx:                 ctx,
		client:              client,
		upstream:            upstream{address: s.brokerAddress},
		login:               loginState{user: &user{}},
		batchesPerPartition: initialBatches,
	}
	defer c.close()
	cancelDrain := context.AfterFunc(ctx, func() {
		_ = client.SetReadDeadline(time.Now()) // This ends the wait for the next request.
		time.AfterFunc(drainTimeout, func() { _ = client.Close() })
	})
	defer cancelDrain()

	_ = client.SetDeadline(time.Now().Add(loginTimeout))
	if s.tls != nil {
		if err := c.startTLS(); err != nil {
			return err
		}
	}
	for {
		limit := maxPreLoginRequestBytes
		if c.isAuthenticated() {
			limit = maxProduceRequestBytes
			_ = client.SetDeadline(time.Now().Add(idleTimeout))
		}
		if ctx.Err() != nil {
			return nil
		}
		if err := c.serveRequest(limit); err != nil {
			return err
		}
	}
}

func (c *connection) startTLS() error {
	secure := tls.Server(c.client, c.tls)
	if err := secure.HandshakeContext(c.ctx); err != nil {
		return err
	}
	c.client = secure
	return c.loginByCertificate(secure.ConnectionState())
}

func (c *connection) close() {
	_ = c.client.Close()
	c.upstream.close()
}

// serveRequest reads one request of at most limit bytes, and writes its response.
func (c *connection) serveRequest(limit int) error {
	message, err := kafkawire.Read(c.client, limit)
	if err != nil {
		return err
	}
	request, err := kafkawire.ParseRequest(message)
	if err != nil {
		return err
	}
	c.metrics.requests.WithLabelValues(request.Key.Name()).Inc()
	c.metrics.receivedBytes.Add(float64(len(message)))
	if c.isAuthenticated() {
		// The wait for this request may have used up most of the current deadline.
		_ = c.client.SetWriteDeadline(time.Now().Add(2 * idleTimeout))
	}
	c.delay(c.login.connectionDelay)
	c.login.connectionDelay = 0
	c.throttle(&c.login.user.requests)
	c.login.user.requests.spend(1)

	response, err := c.respond(request)
	if response != nil {
		c.metrics.sentBytes.Add(float64(len(response)))
		err = errors.Join(err, kafkawire.Write(c.client, response))
	}
	return err
}

// respond returns the encoded response to a request, or nil if there is none. If it also returns an error, the
// connection closes after that response.
func (c *connection) respond(request kafkawire.Request) ([]byte, error) {
	name := request.Key.Name()
	switch {
	case len(request.Message) > maxBrokerRequestBytes && request.Key != kmsg.Produce:
		return nil, fmt.Errorf("a %s request of %d bytes is over the broker's limit", name, len(request.Message))
	case request.Key == kmsg.ApiVersions:
		return c.apiVersions(request)
	case !isOffered(request.Key, request.Version):
		return nil, fmt.Errorf("the client sent %s v%d, which the sidecar does not offer", name, request.Version)
	case c.policy.Authentication && (request.Key == kmsg.SASLHandshake || request.Key == kmsg.SASLAuthenticate):
		return handle(request, c.authenticate)
	case !c.isAuthenticated():
		return nil, fmt.Errorf("the client sent %s before it logged in", name)
	}

	switch request.Key {
	case kmsg.Produce:
		c.throttle(&c.login.user.produce)
		c.login.user.produce.spend(len(request.Message))
		return handle(request, c.produce)
	case kmsg.Fetch:
		c.throttle(&c.login.user.consume)
		response, err := handle(request, c.fetch)
		c.login.user.consume.spend(len(response))
		return response, err
	case kmsg.Metadata, kmsg.FindCoordinator, kmsg.DescribeCluster:
		return handle(request, c.withAdvertisedAddress)
	case kmsg.DescribeConfigs:
		return handle(request, c.describeConfigs)
	case kmsg.InitProducerID:
		return handle(request, c.initProducerID)
	case kmsg.CreateTopics:
		return handle(request, c.createTopics)
	case kmsg.DeleteTopics:
		return handle(request, c.deleteTopics)
	case kmsg.ListOffsets:
		return handle(request, c.listOffsets)
	case kmsg.OffsetCommit:
		return handle(request, c.commitOffsets)
	case kmsg.DescribeGroups:
		return handle(request, c.describeGroups)
	case kmsg.DeleteGroups:
		return handle(request, c.deleteGroups)
	case kmsg.JoinGroup, kmsg.SyncGroup, kmsg.Heartbeat, kmsg.LeaveGroup,
		kmsg.OffsetFetch, kmsg.AddOffsetsToTxn, kmsg.TxnOffsetCommit:
		if refusal, err := handle(request, refuseInvalidGroup); refusal != nil || err != nil {
			return refusal, err
		}
	}
	// The other requests need no sync. They acknowledge nothing that outlasts a restart, except for CreatePartitions,
	// which the broker syncs itself.
	return c.passThrough(request)
}

// passThrough sends a request to the broker unchanged, and returns the broker's response unchanged.
func (c *connection) passThrough(request kafkawire.Request) ([]byte, error) {
	response, err := kafkawire.RoundTripRaw(&c.upstream, request.Message)
	if err != nil {
		return nil, err
	}
	if len(response) == 0 {
		return nil, fmt.Errorf("the broker refused %s v%d, and gave no reason", request.Key.Name(), request.Version)
	}
	return response, nil
}

// handle decodes a request, calls the handler, and encodes the handler's response, if there is one. The handler may ask
// the broker at any version, because handle encodes the response at the client's version.
func handle(request kafkawire.Request, handler func(kmsg.Request) (kmsg.Response, error)) ([]byte, error) {
	body, err := request.Decode()
	if err != nil {
		return nil, err
	}
	response, err := handler(body)
	if response == nil {
		return nil, err
	}
	response.SetVersion(request.Version)
	return kafkawire.EncodeResponse(request.CorrelationID, response), err
}

// sleep waits for a duration. It returns early if the sidecar stops or wake is closed. wake may be nil.
func (c *connection) sleep(duration time.Duration, wake <-chan struct{}) {
	if duration <= 0 {
		return
	}
	select {
	case <-time.After(duration):
	case <-wake:
	case <-c.ctx.Done():
	}
}
