//go:build e2e

package e2e

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"maps"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// app is an ordinary Kafka client. It knows only what a connection Secret says.
type app map[string][]byte

func (a app) with(key, value string) app {
	changed := maps.Clone(a)
	changed[key] = []byte(value)
	return changed
}

func (a app) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if strings.HasPrefix(address, "localhost:") { // What a Streamline broker advertises to a tunnel.
		address = string(a["bootstrap.servers"])
	}
	conn, err := reach(ctx, address)
	if err != nil {
		return nil, &net.OpError{Op: "dial", Net: network, Err: err} // The client then tries another broker.
	}
	if !strings.HasSuffix(string(a["security.protocol"]), "SSL") {
		return conn, nil
	}
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.ServerName, _, _ = strings.Cut(address, ":")
	config.RootCAs.AppendCertsFromPEM(a["ca.crt"])
	if identity, err := tls.X509KeyPair(a["tls.crt"], a["tls.key"]); err == nil {
		config.Certificates = []tls.Certificate{identity}
	}
	secure := tls.Client(conn, config)
	if err := secure.HandshakeContext(ctx); err != nil {
		_ = conn.Close()
		return nil, &net.OpError{Op: "dial", Net: network, Err: err}
	}
	return secure, nil
}

func (a app) connect(more ...kgo.Opt) (*kgo.Client, error) {
	options := []kgo.Opt{
		kgo.SeedBrokers(strings.Split(string(a["bootstrap.servers"]), ",")...), kgo.Dialer(a.dial),
		kgo.AlwaysRetryEOF(), // A tunnel to a closed port opens, and then ends.
		kgo.MetadataMinAge(250 * time.Millisecond), kgo.FetchMaxWait(500 * time.Millisecond), kgo.DisableClientMetrics(),
		kgo.RequiredAcks(kgo.AllISRAcks()), kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.UnknownTopicRetries(20),
		kgo.ProducerBatchCompression(kgo.NoCompression()),
	}
	switch auth := (scram.Auth{User: string(a["username"]), Pass: string(a["password"])}); string(a["sasl.mechanism"]) {
	case "SCRAM-SHA-512":
		options = append(options, kgo.SASL(auth.AsSha512Mechanism()))
	case "SCRAM-SHA-256":
		options = append(options, kgo.SASL(auth.AsSha256Mechanism()))
	case "PLAIN":
		options = append(options, kgo.SASL(plain.Auth{User: auth.User, Pass: auth.Pass}.AsMechanism()))
	}
	return kgo.NewClient(append(options, more...)...)
}

// use lends a new client to work, for a minute at most.
func (a app) use(work func(context.Context, *kgo.Client) error, more ...kgo.Opt) error {
	c, err := a.connect(more...)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	closeOnce := sync.OnceFunc(c.Close)
	defer closeOnce()
	context.AfterFunc(limited, closeOnce) // Nothing less makes an idempotent producer give up.
	return work(limited, c)
}

func (a app) logIn() error {
	return a.use(func(ctx context.Context, c *kgo.Client) error { return c.Ping(ctx) })
}

func numbered(from, to int) (values []string) {
	for i := from; i < to; i++ {
		values = append(values, strconv.Itoa(i))
	}
	return values
}

// noise returns values of 64 KiB that no codec can shrink.
func noise(count int) (values []string) {
	for range count {
		value := make([]byte, 64<<10)
		_, _ = rand.Read(value)
		values = append(values, string(value))
	}
	return values
}

func (a app) write(topic string, partition int32, values []string, more ...kgo.Opt) error {
	var records []*kgo.Record
	for _, value := range values {
		records = append(records, &kgo.Record{Topic: topic, Partition: partition, Value: []byte(value)})
	}
	return a.use(func(ctx context.Context, c *kgo.Client) error { return c.ProduceSync(ctx, records...).FirstErr() }, more...)
}

// read returns at least count values from the start of a partition.
func (a app) read(topic string, partition int32, count int) (values []string, err error) {
	err = a.use(func(ctx context.Context, c *kgo.Client) (err error) {
		values, err = pollValues(ctx, c, count)
		return err
	}, kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{topic: {partition: kgo.NewOffset().AtStart()}}))
	return values, err
}

// resume returns at least count values from where a group has left off, and commits them.
func (a app) resume(group, topic string, count int) (values []string, err error) {
	err = a.use(func(ctx context.Context, c *kgo.Client) (err error) {
		values, err = pollValues(ctx, c, count)
		return errors.Join(err, c.CommitUncommittedOffsets(ctx))
	}, kgo.ConsumerGroup(group), kgo.ConsumeTopics(topic), kgo.DisableAutoCommit())
	return values, err
}

func pollValues(ctx context.Context, c *kgo.Client, count int) (values []string, err error) {
	for len(values) < count && err == nil {
		fetches := c.PollFetches(ctx)
		err = fetches.Err()
		fetches.EachRecord(func(r *kgo.Record) { values = append(values, string(r.Value)) })
	}
	return values, err
}

// throttled writes 256 KiB, and reports whether the broker asked for a pause.
func (a app) throttled(topic string) (bool, error) {
	var hook throttleHook
	err := a.write(topic, 0, noise(4), kgo.WithHooks(&hook))
	return hook.Load(), err
}

type throttleHook struct{ atomic.Bool }

func (h *throttleHook) OnBrokerThrottle(_ kgo.BrokerMetadata, pause time.Duration, _ bool) {
	if pause > 0 {
		h.Store(true)
	}
}
