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
	// brokerLimit is the largest request that the broker takes. At a larger one it stops answering, and does not hang up.
	brokerLimit = 1 << 20
	// produceLimit is Kafka's limit. A Produce request is passed on in parts.
	produceLimit = 100 << 20

	// Until it has logged in, a client gets little time and memory.
	strangerLimit = 16 << 10
	strangerTime  = 30 * time.Second
	// idleTime is as in Kafka.
	idleTime = 10 * time.Minute
)

// session is one client's connection. Like Kafka, it takes one request at a time. The broker would run them all at
// once, and then lose records that it has acknowledged.
type session struct {
	*Server
	ctx      context.Context
	client   net.Conn
	upstream upstream
	login    login
	// batches is how many record batches to ask the broker for, from each partition.
	batches int32
}

func (s *Server) serve(ctx context.Context, client net.Conn) error {
	c := &session{Server: s, ctx: ctx, client: client, upstream: upstream{address: s.broker}, batches: firstBatches}
	c.login.user = &user{}
	defer func() {
		_ = c.client.Close()
		c.upstream.close()
	}()
	defer context.AfterFunc(ctx, func() {
		_ = client.SetReadDeadline(time.Now())
		time.AfterFunc(drainTime, func() { _ = client.Close() })
	})()

	_ = client.SetDeadline(time.Now().Add(strangerTime))
	if s.tls != nil {
		secure := tls.Server(client, s.tls)
		if err := secure.HandshakeContext(ctx); err != nil {
			return err
		}
		c.client = secure
		if err := c.loginByCertificate(secure.ConnectionState()); err != nil {
			return err
		}
	}
	for {
		limit := strangerLimit
		if c.admitted() {
			limit = produceLimit
			_ = client.SetDeadline(time.Now().Add(idleTime))
		}
		if ctx.Err() != nil {
			return nil
		}
		if err := c.serveOne(limit); err != nil {
			return err
		}
	}
}

func (c *session) serveOne(limit int) error {
	message, err := kafkawire.Read(c.client, limit)
	if err != nil {
		return err
	}
	request, err := kafkawire.Parse(message)
	if err != nil {
		return err
	}
	c.metrics.requests.WithLabelValues(request.Key.Name()).Inc()
	c.metrics.received.Add(float64(len(message)))
	if c.admitted() {
		_ = c.client.SetWriteDeadline(time.Now().Add(2 * idleTime)) // The client may have been idle for most of the first.
	}
	c.hold(c.login.owed)
	c.login.owed = 0
	c.throttle(&c.login.user.requests)
	c.login.user.requests.spend(1)

	answer, err := c.answer(request)
	if answer != nil {
		c.metrics.sent.Add(float64(len(answer)))
		err = errors.Join(err, kafkawire.Write(c.client, answer))
	}
	return err
}

// answer returns the message to send back, if any. An error ends the connection after it.
func (c *session) answer(request kafkawire.Request) ([]byte, error) {
	name := request.Key.Name()
	switch {
	case len(request.Message) > brokerLimit && request.Key != kmsg.Produce:
		return nil, fmt.Errorf("a %s request of %d bytes is over the broker's limit", name, len(request.Message))
	case request.Key == kmsg.ApiVersions:
		return c.versions(request)
	case !offered(request.Key, request.Version):
		return nil, fmt.Errorf("%s v%d was not offered", name, request.Version)
	case c.policy.Authentication && (request.Key == kmsg.SASLHandshake || request.Key == kmsg.SASLAuthenticate):
		return c.edited(request, c.authenticate)
	case !c.admitted():
		return nil, fmt.Errorf("%s came before a login", name)
	}
	switch request.Key {
	case kmsg.Metadata, kmsg.FindCoordinator, kmsg.DescribeCluster:
		return c.edited(request, c.locate)
	case kmsg.DescribeConfigs:
		return c.edited(request, c.describeConfigs)
	case kmsg.InitProducerID:
		return c.edited(request, c.identifyProducer)
	case kmsg.CreateTopics:
		return c.edited(request, c.createTopics)
	case kmsg.DeleteTopics:
		return c.edited(request, c.deleteTopics)
	case kmsg.ListOffsets:
		return c.edited(request, c.listOffsets)
	case kmsg.OffsetCommit:
		return c.edited(request, c.commit)
	case kmsg.DescribeGroups:
		return c.edited(request, c.describeGroups)
	case kmsg.DeleteGroups:
		return c.edited(request, c.deleteGroups)
	case kmsg.JoinGroup, kmsg.SyncGroup, kmsg.Heartbeat, kmsg.LeaveGroup, kmsg.OffsetFetch, kmsg.AddOffsetsToTxn, kmsg.TxnOffsetCommit:
		if refusal, err := c.edited(request, refuseGroup); refusal != nil || err != nil {
			return refusal, err
		}
	case kmsg.Produce:
		c.throttle(&c.login.user.produce)
		c.login.user.produce.spend(len(request.Message))
		return c.edited(request, c.produce)
	case kmsg.Fetch:
		c.throttle(&c.login.user.consume)
		answer, err := c.edited(request, c.fetch)
		c.login.user.consume.spend(len(answer))
		return answer, err
	}
	// The rest acknowledges nothing that a restart keeps, except CreatePartitions, which the broker syncs itself.
	answer, err := kafkawire.Exchange(&c.upstream, request.Message)
	if err != nil {
		return nil, err
	} else if len(answer) == 0 {
		return nil, fmt.Errorf("the broker refused %s v%d, and gave no reason", name, request.Version)
	}
	return answer, nil
}

// edited lets a handler answer. It may ask the broker at another version than the client's.
func (c *session) edited(request kafkawire.Request, handler func(kmsg.Request) (kmsg.Response, error)) ([]byte, error) {
	body, err := request.Decode()
	if err != nil {
		return nil, err
	}
	response, err := handler(body)
	if response == nil {
		return nil, err
	}
	response.SetVersion(request.Version)
	return kafkawire.Answer(request.ID, response), err
}

// sleep returns early when the sidecar stops, or at a signal.
func (c *session) sleep(span time.Duration, early <-chan struct{}) {
	if span <= 0 {
		return
	}
	select {
	case <-time.After(span):
	case <-early:
	case <-c.ctx.Done():
	}
}
