// Package usage serves the metrics on how a Kafka cluster is used: consumer lag, record rates, disk use and the ends of
// its certificates.
//
// A Monitor reads the brokers on a goroutine and over connections of its own, so a slow reading holds up nothing else.
// A scrape is served from the last reading. The files follow one reading:
//
//	read_logs.go    reads the topics, the ends of their logs and their sizes
//	read_groups.go  reads the consumer groups, a batch at a time
//	tally.go        turns those into series, with counters.go and selection.go
//	metrics.go      names the metrics, and serves them
package usage

import (
	"cmp"
	"context"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/tracing"
)

const (
	// readInterval is half of the default time between scrapes, so that each scrape finds a new reading.
	readInterval = 15 * time.Second
	// maxAge is how long after its start a reading is still served.
	maxAge = 75 * time.Second
)

// Target is what the cluster controller tells a Monitor. The zero value turns the metrics off.
type Target struct {
	Enabled bool
	// Brokers has the ready brokers by ID.
	Brokers map[int32]worker.Broker
	// Tenants are the namespaces that hold the prefix "<namespace>.".
	Tenants      []string
	Certificates CertificateEnds
}

// Monitor reads one cluster, and serves its series. It does neither until it is started.
type Monitor struct {
	cluster   client.ObjectKey
	onRequest func()
	wake      chan struct{}
	// counters belongs to the goroutine that reads.
	counters counters

	mu     sync.Mutex
	target Target
	// last is the result of the reading that began at the time readAt. It is replaced, and never changed.
	last   samples
	readAt time.Time
}

// Start makes the Monitor read its Target until ctx ends. It calls onRequest before each request.
func (m *Monitor) Start(ctx context.Context, cluster client.ObjectKey, onRequest func()) {
	m.cluster, m.onRequest, m.wake = cluster, onRequest, make(chan struct{}, 1)
	monitors.Store(cluster, m)
	go m.run(ctx)
}

// Close drops the cluster's series.
func (m *Monitor) Close() { monitors.CompareAndDelete(m.cluster, m) }

// SetTarget takes effect at the next reading. That starts at once if there was no broker to read before.
func (m *Monitor) SetTarget(target Target) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.target.Brokers) == 0 && len(target.Brokers) > 0 {
		select {
		case m.wake <- struct{}{}:
		default:
		}
	}
	m.target = target
}

func (m *Monitor) run(ctx context.Context) {
	ticker := time.NewTicker(readInterval)
	defer ticker.Stop()
	for wasFailing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-m.wake:
		}
		cluster := tracing.Subject{Kind: "StreamlineCluster", Namespace: m.cluster.Namespace, Name: m.cluster.Name}
		readCtx, span := tracing.Start(ctx, "read usage", cluster)
		err := m.read(readCtx)
		span.End(err)
		if err != nil && !wasFailing && ctx.Err() == nil {
			log.FromContext(ctx).Info("The metrics on usage are incomplete", "cause", err.Error())
		}
		wasFailing = err != nil
	}
}

// read takes one reading. Even with an error, it stores the series that it could complete.
func (m *Monitor) read(ctx context.Context) error {
	m.mu.Lock()
	target, start := m.target, time.Now()
	m.mu.Unlock()

	var result samples
	var err error
	if target.Enabled {
		result, err = m.readBrokers(ctx, target)
	} else {
		m.counters = counters{}
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.last, m.readAt = result, start
	return err
}

// broker is the connection to one broker, for one reading.
type broker struct {
	*kafkaclient.Client
	id  int32
	pod string
}

// readBrokers reads the ends of the logs before the groups. Each group's offsets can then be summed and dropped as they
// arrive.
func (m *Monitor) readBrokers(ctx context.Context, target Target) (samples, error) {
	var brokers []broker
	for id, ready := range target.Brokers { // The order is random, so no one broker's stale metadata is always used.
		connection, err := kafkaclient.New(ready.Endpoint, m.onRequest)
		if err != nil {
			return nil, err
		}
		defer connection.Close()
		brokers = append(brokers, broker{Client: connection, id: id, pod: ready.Name})
	}
	logs, err := readLogs(ctx, brokers)
	if logs == nil {
		return nil, err
	}
	t := newTally(logs, target.Tenants, m.counters)
	groupsErr := readGroups(ctx, logs.responsive, t)
	var result samples
	result, m.counters = t.finish()
	return result, cmp.Or(err, groupsErr)
}

// samplesOf returns the cluster's series of one metric, as they are to be served now.
func (m *Monitor) samplesOf(of *metric, now time.Time) []sample {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case !m.target.Enabled:
		return nil
	case of == certificateEnd:
		return m.target.Certificates.samples()
	case m.last == nil || now.Sub(m.readAt) > maxAge:
		return nothingRead[of]
	}
	return m.last[of]
}
