// Package keeper does all the talking to one cluster, on a goroutine of its own. The loops leave orders and collect
// reports, so that a broker that does not answer holds up nothing but its own work.
package keeper

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/components/streamline/internal/admin"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 10 * time.Second
)

// Settings are a Keeper's.
type Settings struct {
	Quirks topics.Quirks
	// Audit is the time between two readings of all topics.
	Audit time.Duration
	// These ask for a pass over a resource whose report has changed.
	RingCluster         func()
	RingTopic, RingUser func(client.ObjectKey)
}

// Broker is a running broker.
type Broker struct {
	admin.Endpoint
	// Incarnation changes with each start of its pod or of a container. Nothing seen before holds then.
	Incarnation string
}

// Contact is how the last attempt to talk to the broker went.
type Contact struct {
	State conditions.State
	admin.Greeting
}

// Keeper carries out the orders for one cluster.
type Keeper struct {
	Settings
	life   context.Context
	work   chan struct{}
	topics errands[TopicOrder, TopicReport]
	users  errands[UserOrder, UserReport]

	// These belong to the caller of Attend.
	incarnation string
	stop        func()

	mu      sync.Mutex
	contact *Contact
}

// New returns a Keeper with no broker. It works until life ends.
func New(life context.Context, settings Settings) *Keeper {
	k := &Keeper{Settings: settings, life: life, work: make(chan struct{}, 1), stop: func() {}}
	wake := func() {
		select {
		case k.work <- struct{}{}:
		default:
		}
	}
	k.topics.wake, k.topics.ring, k.users.wake, k.users.ring = wake, settings.RingTopic, wake, settings.RingUser
	return k
}

// Attend turns to a broker, or to none, and returns how that has gone so far: nil before the first attempt has ended.
// Only one goroutine may call it.
func (k *Keeper) Attend(broker Broker) *Contact {
	if broker.Incarnation != k.incarnation {
		k.stop()
		k.topics.forget()
		k.users.forget()
		k.incarnation, k.contact, k.stop = broker.Incarnation, nil, func() {}
		if broker.Incarnation != "" {
			ctx, cancel := context.WithCancel(k.life)
			var running sync.WaitGroup
			running.Go(func() { k.run(ctx, broker.Endpoint) })
			k.stop = func() { cancel(); running.Wait() }
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.contact
}

func (k *Keeper) tell(contact Contact) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.contact == nil || *k.contact != contact {
		k.contact = &contact
		k.RingCluster()
	}
}

// run does not report the first failure in a row: one lost connection is no reason to write the status of every topic.
func (k *Keeper) run(ctx context.Context, endpoint admin.Endpoint) {
	for wait := time.Duration(0); ; wait = min(max(2*wait, firstRetry), lastRetry) {
		worked, err := k.session(ctx, endpoint)
		switch {
		case ctx.Err() != nil:
			return
		case worked:
			wait = 0
		case wait == 0:
		case errors.Is(err, kerr.UnsupportedSaslMechanism) || errors.Is(err, kerr.SecurityDisabled):
			k.tell(Contact{State: conditions.Stalled("AuthenticationUnsupported",
				"spec.authentication.enabled is set, but spec.image was built without the feature auth, so no client is let in")})
		default:
			k.tell(Contact{State: conditions.Reconciling("Unreachable", "the controller cannot use the broker: %v", err)})
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(max(wait, firstRetry)):
		}
	}
}

// session works over one connection until that fails. worked means that it once had nothing left to do.
func (k *Keeper) session(ctx context.Context, endpoint admin.Endpoint) (worked bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.FromContext(ctx).Error(nil, "Recovered from a panic", "stack", string(debug.Stack()))
			worked, err = false, fmt.Errorf("it hit a bug: %v", cause)
		}
	}()
	broker, err := admin.New(endpoint)
	if err != nil {
		return false, err
	}
	defer broker.Close()
	audits := time.NewTicker(k.Audit)
	defer audits.Stop()
	r := round{Keeper: k, broker: broker}
	for err = r.audit(ctx); err == nil; {
		var busy bool
		if busy, err = r.step(ctx); busy || err != nil {
			continue
		}
		worked = true
		k.tell(Contact{Greeting: r.greeting})
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-audits.C:
			err = r.audit(ctx)
		case <-k.work:
		}
	}
	return worked, err
}
