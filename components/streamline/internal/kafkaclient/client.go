// Package kafkaclient speaks Kafka's protocol to one broker pod. It reports what the broker says, and judges nothing.
package kafkaclient

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/kafkawire"
)

const (
	dialTimeout = 5 * time.Second
	// requestTimeout allows for a batch of new topics on a slow disk.
	requestTimeout = 30 * time.Second
	// largestAnswer has room for the settings of some 20,000 topics. All clusters share the controller's memory.
	largestAnswer = 32 << 20
)

// Endpoint is a pod, and how to get into it.
type Endpoint struct {
	// IP is the pod's own, which needs no DNS. Host is the name that the cluster gives itself.
	IP, Host string
	// Policy is the one that the pod was started with.
	Policy *access.Policy
}

// door is a way into a pod.
type door struct {
	address string
	// server is what the pod shows there, or nil for plain text.
	server *pki.Pair
	login  access.Login
}

func (e Endpoint) clientDoor(login access.Login) door {
	d := door{address: net.JoinHostPort(e.IP, fmt.Sprint(e.Policy.PortFor(login))), login: login}
	if e.Policy.TLS != nil {
		d.server = &e.Policy.TLS.Server
	}
	return d
}

func (e Endpoint) adminDoor() door {
	if peers := e.Policy.Peers; peers != nil {
		return door{net.JoinHostPort(e.IP, fmt.Sprint(access.PeerPort)), &peers.Identity, access.Login{Identity: peers.Identity}}
	}
	return e.clientDoor(e.Policy.Admin)
}

// dial trusts exactly the certificate that the pod was given, so that an expired one does not lock the controller out.
func (d door) dial(ctx context.Context) (net.Conn, error) {
	dialer := &net.Dialer{Timeout: dialTimeout}
	if d.server == nil {
		return dialer.DialContext(ctx, "tcp", d.address)
	}
	given := d.server.Leaf()
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		if given == nil || !bytes.Equal(state.PeerCertificates[0].Raw, given.Raw) {
			return errors.New("it shows another certificate than the one that it was given")
		}
		return nil
	}}
	if identity, err := d.login.Identity.Load(); err == nil {
		config.Certificates = []tls.Certificate{identity}
	}
	return (&tls.Dialer{NetDialer: dialer, Config: config}).DialContext(ctx, "tcp", d.address)
}

func mechanism(login access.Login) sasl.Mechanism {
	switch auth := (scram.Auth{User: login.Name, Pass: string(login.Password)}); login.Method {
	case access.Plain:
		return plain.Auth{User: auth.User, Pass: auth.Pass}.AsMechanism()
	case access.Scram256:
		return auth.AsSha256Mechanism()
	default:
		return auth.AsSha512Mechanism()
	}
}

// noTopics asks for the brokers alone. The Streamline broker takes an empty list for all topics.
func noTopics() *kmsg.MetadataRequest {
	return &kmsg.MetadataRequest{Version: 4, Topics: []kmsg.MetadataRequestTopic{{Topic: new(kafkawire.ReportTopic)}}}
}

// TryLogin connects as an application would.
func (e Endpoint) TryLogin(ctx context.Context, login access.Login) error {
	conn, err := e.clientDoor(login).dial(ctx)
	if err != nil {
		return steady(err)
	}
	defer conn.Close() //nolint:errcheck // Nothing was stored.
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(time.Now().Add(2 * dialTimeout))
	if login.UsesSASL() {
		return steady(kafkawire.Login(ctx, conn, mechanism(login)))
	}
	_, err = kafkawire.Ask[kmsg.Response](conn, noTopics()) // The refusal of a certificate shows only now.
	return steady(err)
}

// steady leaves out ports and addresses, which would make each failure a new status.
func steady(err error) error {
	refusal, refused := errors.AsType[*kerr.Error](err)
	network, failed := errors.AsType[*net.OpError](err)
	switch {
	case refused:
		return refusal
	case errors.Is(err, context.DeadlineExceeded) || failed && network.Timeout():
		return errors.New("it does not answer")
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE):
		return errors.New("it hung up")
	case failed:
		return network.Err
	}
	return err
}

// Client is the controller's own connection. Unless a method says otherwise, an error means that the broker could not be asked.
type Client struct {
	Endpoint
	kafka *kgo.Client
	asked func()
}

// New returns a Client, which connects when it is first used, and calls asked for each request.
func New(e Endpoint, asked func()) (*Client, error) {
	d := e.adminDoor()
	options := []kgo.Opt{
		kgo.SeedBrokers(d.address), kgo.ClientID("kingpost"), kgo.DisableClientMetrics(), kgo.RequestRetries(0),
		kgo.BrokerMaxReadBytes(largestAnswer), kgo.FetchMaxBytes(largestAnswer / 2),
		kgo.ConnIdleTimeout(4 * time.Minute), // It outlasts the time between audits.
		kgo.Dialer(func(ctx context.Context, _, _ string) (net.Conn, error) { return d.dial(ctx) }),
	}
	if d.login.UsesSASL() {
		options = append(options, kgo.SASL(mechanism(d.login)))
	}
	kafka, err := kgo.NewClient(options...)
	return &Client{e, kafka, asked}, err
}

// Close hangs up.
func (c *Client) Close() { c.kafka.Close() }

func Send[R kmsg.Response](ctx context.Context, c *Client, request kmsg.Request) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	c.asked()
	response, err := c.kafka.SeedBrokers()[0].Request(ctx, request)
	answer, _ := response.(R)
	return answer, steady(err)
}

// Metadata makes sure of the cluster, since a pod's address may have passed to another.
func (c *Client) Metadata(ctx context.Context, request *kmsg.MetadataRequest) (*kmsg.MetadataResponse, error) {
	answer, err := Send[*kmsg.MetadataResponse](ctx, c, request)
	switch {
	case err != nil:
		return nil, err
	case len(answer.Brokers) == 0:
		return nil, errors.New("it names no broker")
	case c.Policy.Peers != nil: // Its certificate has shown that.
	case answer.Brokers[0].Host != c.Host && answer.Brokers[0].Host != "localhost":
		return nil, fmt.Errorf("it is %s, and not %s", answer.Brokers[0].Host, c.Host)
	}
	return answer, nil
}

// Description is what a cluster says of itself.
type Description struct {
	Brokers, Controller int32
	// SidecarReport is the sidecar's volume.Report, as JSON. It is empty from Kafka, and from the sidecar of Kingpost 0.1.
	SidecarReport string
}

// Describe asks the cluster about itself.
func (c *Client) Describe(ctx context.Context) (Description, error) {
	answer, err := c.Metadata(ctx, noTopics())
	if err != nil {
		return Description{}, err
	}
	greeting := Description{Brokers: int32(len(answer.Brokers)), Controller: answer.ControllerID}
	answer.UnknownTags.Each(func(tag uint32, value []byte) {
		if tag == kafkawire.ReportTag {
			greeting.SidecarReport = string(value)
		}
	})
	return greeting, nil
}
