// Package worker does all the talking to one cluster, on a goroutine of its own. The loops leave orders and collect
// reports, so that a broker that does not answer holds up nothing but its own work.
package worker

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 10 * time.Second
	// electionTime is how long a Kafka cluster may fail to answer before that is news.
	electionTime = 15 * time.Second
)

// Settings are a Keeper's.
type Settings struct {
	Quirks topics.Quirks
	// Audit is the time between two readings of all topics.
	Audit time.Duration
	// These ask for a pass over a resource whose report has changed.
	RingCluster         func()
	RingTopic, RingUser func(client.ObjectKey)
	// Asked is called for each request to a broker.
	Asked func()
}

// Broker is a running broker.
type Broker struct {
	kafkaclient.Endpoint
	// Incarnation changes with each start of its pod or of a container.
	Incarnation string
}

// Duty is what a keeper is to attend to.
type Duty struct {
	// Brokers are those that are ready. Any of them will do.
	Brokers []Broker

	// The rest is for Kafka. Held means that the cluster is only to be watched.
	Goal planner.Goal
	Held bool
	// Ledger is nil if the users are to stay as they are.
	Ledger access.DesiredUsers
	// Recoveries are the partitions to give a leader, and Survivors the ready brokers by their IDs while there are any.
	Recoveries []planner.Recovery
	Survivors  map[int32]Broker
	// Watch asks for a survey each second, and for a pass after each.
	Watch bool
}

// Lineup changes whenever a broker comes, goes or restarts.
func (d Duty) Lineup() (lineup string) {
	for _, b := range d.Brokers {
		lineup += b.Incarnation + "\n"
	}
	return lineup
}

// Contact is how the last attempt to talk to the broker went.
type Contact struct {
	State conditions.State
	kafkaclient.Description
}

// Keeper carries out the orders for one cluster.
type Keeper struct {
	Settings
	life   context.Context
	work   chan struct{}
	topics errands[TopicOrder, TopicReport]
	users  errands[UserOrder, UserReport]

	// stop belongs to the caller of Attend, and written, the passwords that Kafka has been given, to the goroutine.
	stop    func()
	written access.DesiredUsers

	mu      sync.Mutex
	duty    Duty
	contact *Contact
	sight   *Sight
	// hangUp ends the session with the broker that has the incarnation current.
	current string
	hangUp  func()
}

// New returns a Keeper with no broker. It works until life ends.
func New(life context.Context, settings Settings) *Keeper {
	k := &Keeper{Settings: settings, life: life, work: make(chan struct{}, 1), stop: func() {}, hangUp: func() {}, written: access.DesiredUsers{}}
	k.topics.wake, k.topics.ring, k.users.wake, k.users.ring = k.wake, settings.RingTopic, k.wake, settings.RingUser
	return k
}

func (k *Keeper) wake() {
	select {
	case k.work <- struct{}{}:
	default:
	}
}

// Attend takes on a duty, and returns how talking to the brokers has gone so far: nil before the first attempt has
// ended. Only one goroutine may call it.
func (k *Keeper) Attend(duty Duty) *Contact {
	old := k.dutyNow()
	// Nothing seen before holds for a lone broker that has restarted. A replicated cluster outlives each of its brokers.
	anew := old.Lineup() != duty.Lineup() && (!k.Quirks.Replicated || len(old.Brokers) == 0 || len(duty.Brokers) == 0)
	if anew {
		k.stop()
		k.topics.forget()
		k.users.forget()
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.duty = duty; anew {
		k.contact, k.sight, k.stop = nil, nil, func() {}
	}
	if !slices.ContainsFunc(duty.Brokers, func(b Broker) bool { return b.Incarnation == k.current }) {
		k.hangUp()
	}
	if anew && len(duty.Brokers) > 0 {
		ctx, cancel := context.WithCancel(k.life)
		var running sync.WaitGroup
		running.Go(func() { k.run(ctx) })
		k.stop = func() { cancel(); running.Wait() }
	} else if !reflect.DeepEqual(old, duty) {
		k.wake()
	}
	return k.contact
}

func (k *Keeper) dutyNow() Duty {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.duty
}

func (k *Keeper) tell(contact Contact) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.contact == nil || *k.contact != contact {
		k.contact = &contact
		k.RingCluster()
	}
}

// pick returns the broker whose turn it is, and a context that ends when that is no longer ready.
func (k *Keeper) pick(ctx context.Context, turn int) (context.Context, kafkaclient.Endpoint) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.hangUp()
	broker := k.duty.Brokers[turn%len(k.duty.Brokers)]
	ctx, k.hangUp = context.WithCancel(ctx)
	k.current = broker.Incarnation
	return ctx, broker.Endpoint
}

// run does not report the first failure in a row: one lost connection is no reason to write the status of every topic.
func (k *Keeper) run(ctx context.Context) {
	lastWorked := time.Now()
	for turn, wait := 0, time.Duration(0); ; turn, wait = turn+1, min(max(2*wait, firstRetry), lastRetry) {
		worked, err := k.session(k.pick(ctx, turn))
		switch {
		case ctx.Err() != nil:
			return
		case worked:
			wait, lastWorked = 0, time.Now()
		case k.Quirks.Replicated && time.Since(lastWorked) < electionTime:
			wait = firstRetry
		case wait == 0 || errors.Is(err, context.Canceled):
		case errors.Is(err, kerr.UnsupportedSaslMechanism) || errors.Is(err, kerr.SecurityDisabled):
			k.tell(Contact{State: conditions.Stalled(streamlinev1.ReasonAuthenticationUnsupported,
				"spec.authentication.enabled is set, but spec.image was built without the feature auth, so no client is let in")})
		default:
			k.tell(Contact{State: conditions.Reconciling(streamlinev1.ReasonUnreachable, "the controller cannot use the broker: %v", err)})
		}
		if sleep(ctx, max(wait, firstRetry)) != nil {
			return
		}
	}
}

// session works over one connection until that fails. worked means that the broker was found usable.
func (k *Keeper) session(ctx context.Context, endpoint kafkaclient.Endpoint) (worked bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.FromContext(ctx).Error(nil, "Recovered from a panic", "stack", string(debug.Stack()))
			worked, err = false, fmt.Errorf("it hit a bug: %v", cause)
		}
	}()
	broker, err := kafkaclient.New(endpoint, k.Asked)
	if err != nil {
		return false, err
	}
	defer broker.Close()
	audits := time.NewTicker(k.Audit)
	defer audits.Stop()
	r := round{Keeper: k, broker: broker, patience: peerPatience}
	for err = r.audit(ctx); err == nil; {
		var pause time.Duration
		if pause, err = r.step(ctx); err != nil {
			break
		}
		// With work always coming, a cluster that has been surveyed must not stay unheard of.
		if pause > 0 || k.Quirks.Replicated {
			worked = true
			k.tell(Contact{Description: r.greeting})
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-audits.C:
			err = r.audit(ctx)
		case <-k.work:
		case <-time.After(pause):
		}
	}
	return worked, err
}
