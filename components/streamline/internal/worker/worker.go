// Package worker makes all changes to one cluster's brokers, on a goroutine of its own. The controllers submit what
// they want and collect the results later, so a broker that does not answer holds up only its own cluster.
//
// The package has what both engines share: the queues, the connection with its retries, and the changes to topics.
// Each engine supplies a Session, which says what is done over a connection.
package worker

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/pkg/conditions"
)

// The pause before a new connection doubles from firstRetry to lastRetry.
const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 10 * time.Second
)

// Settings are the controllers' part of a Worker's configuration.
type Settings struct {
	// Cluster names the StreamlineCluster in spans.
	Cluster client.ObjectKey
	// AuditInterval is the time between two readings of all topics.
	AuditInterval time.Duration
	// These functions ask for a reconcile of a resource whose result has changed.
	EnqueueCluster            func()
	EnqueueTopic, EnqueueUser func(client.ObjectKey)
}

// Driver is the engine's part of a Worker's configuration.
type Driver struct {
	// NewSession returns the work to do over a new connection.
	NewSession func(*Connection) Session
	// ResetsOnRestart means that no result outlasts a broker's restart, as in a cluster that has only one broker.
	// Otherwise the results are dropped only when no broker is ready.
	ResetsOnRestart bool
	// OutageGrace is how long the brokers may fail to answer before that is reported.
	OutageGrace time.Duration

	// Diagnose is optional. It returns a State that is not ready if it knows the cause of a failed connection.
	Diagnose func(error) conditions.State
	// OnReset is optional. It is called when the results are dropped, while no session runs.
	OnReset func()
	// OnRequest is called for each request to a broker.
	OnRequest func()
}

// Session is an engine's work over one connection. An error ends the connection.
type Session interface {
	// Audit runs first, and then once in each Settings.AuditInterval. It queues the checks that find drift.
	Audit(context.Context) error
	// Step does one batch of work, and returns how long the worker may rest unless new work comes. It has to call
	// Connection.ReportUsable once the broker has answered, or the cluster's status is never written.
	Step(context.Context) (rest time.Duration, err error)
}

// Broker is a broker whose pod is ready.
type Broker struct {
	kafkaclient.Endpoint
	// Name is the name of the pod.
	Name string
	// Incarnation changes with each start of the pod or of one of its containers.
	Incarnation string
}

// BrokerSetID returns a value that changes whenever a broker comes, goes or restarts.
func BrokerSetID(brokers []Broker) (id string) {
	for _, broker := range brokers {
		id += broker.Incarnation + "\n"
	}
	return id
}

// Desired is what the cluster controller tells a worker.
type Desired[Goal any] struct {
	// Brokers are the ready brokers. The worker connects to any one of them.
	Brokers []Broker
	// Goal is what the engine's sessions are to bring about in the cluster as a whole.
	Goal Goal
}

// Contact is the outcome of the last attempt to talk to a broker.
type Contact struct {
	State conditions.State
	kafkaclient.ClusterInfo
}

// IsUsable reports whether a broker has answered. c may be nil.
func (c *Contact) IsUsable() bool { return c != nil && c.State.IsReady() }

// Worker carries out the requests for one cluster.
type Worker[Goal any] struct {
	*Requests
	settings Settings
	driver   Driver
	life     context.Context
	// stop ends the goroutine and waits for it. Only the caller of SetDesired uses this field.
	stop func()

	mu      sync.Mutex
	desired Desired[Goal]
	contact *Contact
	// connectedTo is the incarnation of the broker that the session talks to, and disconnect ends that session.
	connectedTo string
	disconnect  func()
}

// New returns a Worker that has no broker yet. It works until life ends.
func New[Goal any](life context.Context, settings Settings, driver Driver) *Worker[Goal] {
	return &Worker[Goal]{
		Requests: NewRequests(settings), settings: settings, driver: driver, life: life,
		stop: func() {}, disconnect: func() {},
	}
}

// SetDesired gives the worker its brokers and its goal. It returns the last Contact, which is nil until the first
// attempt has ended. Only one goroutine may call it.
func (w *Worker[Goal]) SetDesired(desired Desired[Goal]) *Contact {
	old := w.Desired()
	resets := BrokerSetID(old.Brokers) != BrokerSetID(desired.Brokers) &&
		(w.driver.ResetsOnRestart || len(old.Brokers) == 0 || len(desired.Brokers) == 0)
	if resets {
		w.reset()
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	w.desired = desired
	if !slices.ContainsFunc(desired.Brokers, func(b Broker) bool { return b.Incarnation == w.connectedTo }) {
		w.disconnect()
	}
	if resets && len(desired.Brokers) > 0 {
		w.start()
	} else if !reflect.DeepEqual(old, desired) {
		w.wake()
	}
	return w.contact
}

// Desired returns the last value that SetDesired was given.
func (w *Worker[Goal]) Desired() Desired[Goal] {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.desired
}

func (w *Worker[Goal]) start() {
	ctx, cancel := context.WithCancel(w.life)
	var running sync.WaitGroup
	running.Go(func() { w.run(ctx) })
	w.stop = func() {
		cancel()
		running.Wait()
	}
}

// reset stops the goroutine, and drops all that it has learned.
func (w *Worker[Goal]) reset() {
	w.stop()
	w.stop = func() {}
	w.Topics.dropResults()
	w.Users.dropResults()
	if w.driver.OnReset != nil {
		w.driver.OnReset()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.contact = nil
}

func (w *Worker[Goal]) setContact(contact Contact) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.contact == nil || *w.contact != contact {
		w.contact = &contact
		w.settings.EnqueueCluster()
	}
}

// nextBroker returns the broker for an attempt, and a context that ends when that broker is no longer ready.
func (w *Worker[Goal]) nextBroker(ctx context.Context, attempt int) (context.Context, Broker) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.disconnect()
	broker := w.desired.Brokers[attempt%len(w.desired.Brokers)]
	ctx, w.disconnect = context.WithCancel(ctx)
	w.connectedTo = broker.Incarnation
	return ctx, broker
}

// run connects to the brokers in turn until ctx ends. It does not report the first failure in a row, since one lost
// connection is no reason to write the status of every topic.
func (w *Worker[Goal]) run(ctx context.Context) {
	retries := wait.Backoff{Duration: firstRetry, Factor: 2, Cap: lastRetry, Steps: math.MaxInt}
	backoff, lastUsable := retries, time.Now()
	for attempt := 0; ; attempt++ {
		wasUsable, err := w.runSession(w.nextBroker(ctx, attempt))
		pause := firstRetry
		switch {
		case ctx.Err() != nil:
			return
		case wasUsable:
			backoff, lastUsable = retries, time.Now()
		case time.Since(lastUsable) < w.driver.OutageGrace:
			backoff = retries
			pause = backoff.Step()
		case attempt > 0:
			pause = backoff.Step()
			if !errors.Is(err, context.Canceled) {
				w.setContact(Contact{State: w.describeFailure(err)})
			}
		}
		if Sleep(ctx, pause) != nil {
			return
		}
	}
}

// describeFailure names the broker only if there is just one. Several are tried in turn, and each new name would cost
// a write of the cluster's status.
func (w *Worker[Goal]) describeFailure(err error) conditions.State {
	if w.driver.Diagnose != nil {
		if state := w.driver.Diagnose(err); !state.IsReady() {
			return state
		}
	}
	if brokers := w.Desired().Brokers; len(brokers) == 1 {
		return conditions.Reconciling(streamlinev1.ReasonUnreachable,
			"cannot connect to broker %s: %v", brokers[0].Name, err)
	}
	return conditions.Reconciling(streamlinev1.ReasonUnreachable, "cannot connect to the brokers: %v", err)
}

// runSession works over one connection until that fails. wasUsable means that the broker answered before that.
func (w *Worker[Goal]) runSession(ctx context.Context, broker Broker) (wasUsable bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.FromContext(ctx).Error(nil, "Recovered from a panic", "stack", string(debug.Stack()))
			wasUsable, err = false, fmt.Errorf("the controller hit a bug: %v", cause)
		}
	}()
	kafka, err := kafkaclient.New(broker.Endpoint, w.driver.OnRequest)
	if err != nil {
		return false, err
	}
	defer kafka.Close()
	session := w.newSession(&Connection{
		Requests: w.Requests, Client: kafka, Broker: broker, PeerTimeout: peerTimeout, OnRequest: w.driver.OnRequest,
		ReadyBrokers: func() []Broker { return w.Desired().Brokers },
		ReportUsable: func(description kafkaclient.ClusterInfo) {
			wasUsable = true
			w.setContact(Contact{ClusterInfo: description})
		},
	})

	audits := time.NewTicker(w.settings.AuditInterval)
	defer audits.Stop()
	for err = session.Audit(ctx); err == nil; {
		var rest time.Duration
		if rest, err = session.Step(ctx); err != nil {
			break
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-audits.C:
			err = session.Audit(ctx)
		case <-w.newWork:
		case <-time.After(rest):
		}
	}
	return wasUsable, err
}

// Sleep waits for some time, and returns an error if ctx ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
