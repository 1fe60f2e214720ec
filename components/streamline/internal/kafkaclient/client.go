// Package kafkaclient speaks the Kafka protocol to one broker pod. It reports what the broker says and makes no
// decisions.
//
// Every request goes to the pod's IP address, exactly once. The client never follows the host names that a broker
// advertises, and never retries. That is why it builds its requests with kmsg: franz-go's admin package kadm picks the
// broker for each request itself.
package kafkaclient

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/pkg/kafkawire"
	"kingpost.io/kingpost/pkg/tracing"
)

const (
	// requestTimeout is long enough to create a batch of topics on a slow disk.
	requestTimeout = 30 * time.Second
	// idleTimeout is longer than the time between two periodic checks of a cluster, so the connection stays open.
	idleTimeout = 4 * time.Minute
	// maxResponseBytes has room for the settings of about 20,000 topics. A limit is needed because all clusters share
	// the controller's memory.
	maxResponseBytes = 32 << 20
)

// BrokerTimeoutMillis is how long a broker may take over a request that has a timeout field.
const BrokerTimeoutMillis = 20_000

// Client is the controller's admin connection to one broker pod. A method returns a *Refusal if the broker rejected
// the request, and any other error if no usable response arrived.
type Client struct {
	Endpoint
	kafka     *kgo.Client
	onRequest func()
}

// New returns a Client that connects when it is first used. The Client calls onRequest before each request.
func New(endpoint Endpoint, onRequest func()) (*Client, error) {
	target := endpoint.adminTarget()
	options := []kgo.Opt{
		kgo.SeedBrokers(target.address),
		kgo.Dialer(func(ctx context.Context, _, _ string) (net.Conn, error) { return target.dial(ctx) }),
		kgo.ClientID("kingpost"),
		kgo.DisableClientMetrics(),
		kgo.RequestRetries(0),
		kgo.BrokerMaxReadBytes(maxResponseBytes),
		kgo.FetchMaxBytes(maxResponseBytes / 2), // kgo refuses a fetch limit above the read limit.
		kgo.ConnIdleTimeout(idleTimeout),
	}
	if target.login.UsesSASL() {
		options = append(options, kgo.SASL(saslMechanism(target.login)))
	}
	kafka, err := kgo.NewClient(options...)
	return &Client{Endpoint: endpoint, kafka: kafka, onRequest: onRequest}, err
}

// Close closes the connection.
func (c *Client) Close() { c.kafka.Close() }

// Send sends one request to the client's pod and returns the response, whose type must be R. It does not look at the
// error codes in the response.
func Send[R kmsg.Response](ctx context.Context, c *Client, request kmsg.Request) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	c.onRequest()
	ctx, span := tracing.StartBrokerCall(ctx, kmsg.NameForKey(request.Key()), c.Host, c.IP)
	response, err := c.kafka.SeedBrokers()[0].Request(ctx, request)
	span.End(err)
	typed, _ := response.(R)
	return typed, stableError(err)
}

// Metadata sends a Metadata request. It also checks that the response comes from the expected cluster, because a pod's
// IP address may have passed to a pod of another cluster.
func (c *Client) Metadata(ctx context.Context, request *kmsg.MetadataRequest) (*kmsg.MetadataResponse, error) {
	response, err := Send[*kmsg.MetadataResponse](ctx, c, request)
	if err != nil {
		return nil, err
	}
	if len(response.Brokers) == 0 {
		return nil, errors.New("the metadata response lists no brokers")
	}
	provenByCertificate := c.Policy.Peers != nil
	if host := response.Brokers[0].Host; !provenByCertificate && host != c.Host && host != "localhost" {
		return nil, fmt.Errorf("the response came from %s instead of %s", host, c.Host)
	}
	return response, nil
}

// brokersOnlyRequest returns a Metadata request for no real topic. It has to name a topic that does not exist, because
// the Streamline broker reads an empty list as "all topics".
func brokersOnlyRequest() *kmsg.MetadataRequest {
	return &kmsg.MetadataRequest{Version: 4, Topics: []kmsg.MetadataRequestTopic{{Topic: new(kafkawire.ReportTopic)}}}
}

// ClusterInfo is the basic information that a broker gives about its cluster.
type ClusterInfo struct {
	// BrokerCount is the number of brokers that serve clients.
	BrokerCount int32
	// ControllerID is the broker that the cluster names as its controller.
	ControllerID int32
	// SidecarReport is the sidecar's volume.Report, as JSON. Kafka and the sidecar of Kingpost 0.1 send none.
	SidecarReport string
}

// DescribeCluster reads the ClusterInfo in one request.
func (c *Client) DescribeCluster(ctx context.Context) (ClusterInfo, error) {
	response, err := c.Metadata(ctx, brokersOnlyRequest())
	if err != nil {
		return ClusterInfo{}, err
	}
	info := ClusterInfo{
		BrokerCount:  int32(len(response.Brokers)),
		ControllerID: response.ControllerID,
	}
	response.UnknownTags.Each(func(tag uint32, value []byte) {
		if tag == kafkawire.ReportTag {
			info.SidecarReport = string(value)
		}
	})
	return info, nil
}
