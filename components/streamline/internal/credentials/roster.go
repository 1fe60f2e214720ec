// Package credentials works out who may use a cluster, from the cluster, its users and their Secrets.
package credentials

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

// Data is the content of a Secret.
type Data = map[string][]byte

// Secrets are those in the cluster's namespace.
type Secrets interface {
	// Get returns nil for one that does not exist.
	Get(name string) *corev1.Secret
	// Owns reports whether a Secret was made for owner.
	Owns(owner apply.Owner, secret *corev1.Secret) bool
	// Keep makes owner's Secret hold the keys that renew returns. renew is given what it holds now.
	Keep(owner apply.Owner, name string, renew func(Data) (Data, error)) (Data, error)
}

// ErrPaused is what Keep returns in place of writing for a paused resource.
var ErrPaused = errors.New("it is paused")

// ErrPassing is what Keep wraps when a write has failed for a cause that needs no person.
var ErrPassing = errors.New("it will be tried again")

// Inputs are all that a Roster depends on.
type Inputs struct {
	Cluster *streamlinev1.StreamlineCluster
	Users   []*streamlinev1.StreamlineUser
	Secrets Secrets
	// Domain is that of the Kubernetes cluster.
	Domain string
	// Applied is the policy that the next pod would get, if any. What cannot be worked out anew stays as it is there.
	Applied *access.Policy
	// PeersEverywhere means that every pod has the Peers of Applied.
	PeersEverywhere bool
	Now             time.Time
}

// Roster is what a cluster's pods should be given, and what that means for each user.
type Roster struct {
	// Policy is nil if State leaves nothing safe to run.
	Policy *access.Policy
	// State says what is wrong with the cluster's own Secrets.
	State conditions.State
	// Users has an entry for each that is not being deleted.
	Users map[string]Standing
	// Ledger is what Kafka's brokers are told while they run. It is nil for the other engine.
	Ledger access.DesiredUsers
	// Due is the next time at which a certificate expires or needs renewal.
	Due time.Time
}

type resolver struct {
	Inputs
	Roster
	engine    engine.Engine
	seed      []byte
	authority *pki.Pair
}

// Resolve returns the roster, and on the way generates and renews the Secrets that are Kingpost's.
func Resolve(in Inputs) Roster {
	r := &resolver{Inputs: in, engine: engine.Of(in.Cluster)}
	spec := in.Cluster.Spec
	r.Policy = &access.Policy{Port: names.Port(in.Cluster), AutoCreateTopics: access.AutoCreatesTopics(spec), Authentication: spec.Authentication.Enabled}
	if err := r.listener(); err != nil {
		// The old certificates go on serving, so that a user can still be revoked.
		if r.State = stateOf("InvalidSecret", err); in.Applied == nil || in.Applied.TLS == nil || in.Applied.TLS.Mutual != spec.TLS.MTLSEnabled {
			return Roster{State: r.State}
		}
		r.Policy.TLS = in.Applied.TLS
	}
	admin, users := r.admin, r.users
	if engine.IsKafka(in.Cluster) {
		admin, users = r.peers, r.ledger
	}
	if err := admin(); err != nil {
		return Roster{State: stateOf("InvalidSecret", err)}
	}
	users()
	slices.SortFunc(r.Policy.Accounts, func(a, b access.Account) int { return cmp.Compare(a.Name, b.Name) })
	return r.Roster
}

func stateOf(reason string, err error) conditions.State {
	if errors.Is(err, ErrPaused) {
		return conditions.HeldByPause()
	} else if errors.Is(err, ErrPassing) {
		return conditions.Reconciling(common.ReasonRetrying, "%v", err)
	}
	return conditions.Stalled(reason, "%v", err)
}

func (r *resolver) due(at time.Time) {
	if at.After(r.Now) && (r.Due.IsZero() || at.Before(r.Due)) {
		r.Due = at
	}
}

// random returns old, or else 32 random characters.
func random(old []byte) []byte {
	if len(old) > 0 {
		return old
	}
	return []byte((rand.Text() + rand.Text())[:32])
}

// admin gives the controller its way in. A pod keeps the login that it started with, so losing the Secret locks nobody out.
func (r *resolver) admin() error {
	if !r.Policy.Restricts() {
		return nil
	}
	data, err := r.Secrets.Keep(r.Cluster, names.Admin(r.Cluster), func(old Data) (Data, error) {
		data := Data{}
		if r.Policy.IsMutual() {
			var err error
			if data, err = r.issue(old, access.Admin, nil); err != nil {
				return nil, err
			}
		}
		data["password"], data["seed"] = random(old["password"]), random(old["seed"])
		return data, nil
	})
	if err != nil {
		return err
	}
	r.seed = data["seed"]
	login, account := access.Login{Name: access.Admin}, access.Account{Name: access.Admin}
	if r.Policy.Authentication {
		login.Method, login.Password = access.Scram512, data["password"]
		if account, err = access.NewAccount(login, r.seed); err != nil {
			return fmt.Errorf("the Secret %s: %w", names.Admin(r.Cluster), err)
		}
	}
	if r.Policy.IsMutual() {
		login.Identity = pairIn(data)
		account.Pin = pki.Pin(login.Identity.Leaf())
	}
	r.Policy.Admin, r.Policy.Accounts = login, []access.Account{account}
	return nil
}
