// Package credentials provides the certificates and passwords of a cluster and its users. A Provider reads the Secrets
// that a spec names, and generates and renews the Secrets that Kingpost owns. Each engine then computes from those what
// its brokers are given.
package credentials

import (
	"crypto/rand"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

// Data is the content of a Secret.
type Data = map[string][]byte

// Secrets reads and writes the Secrets of a cluster and of its users.
type Secrets interface {
	// Get returns a Secret in the cluster's namespace, or nil if it does not exist.
	Get(name string) *corev1.Secret
	// GetFor is Get for a user's namespace.
	GetFor(u *streamlinev1.StreamlineUser, name string) *corev1.Secret
	// Owns reports whether a Secret was made for owner.
	Owns(owner apply.Owner, secret *corev1.Secret) bool
	// Ensure writes the keys that renew returns to owner's Secret, unless it has them. renew is given the present content.
	Ensure(owner apply.Owner, name string, renew func(Data) (Data, error)) (Data, error)
}

var (
	// ErrPaused is what Secrets.Ensure returns in place of writing for a paused resource.
	ErrPaused = errors.New("the resource is paused")
	// ErrTransient is what Secrets.Ensure wraps when a write has failed for a cause that needs no person.
	ErrTransient = errors.New("the write will be tried again")
)

// Inputs are all that a Result depends on.
type Inputs struct {
	Cluster *streamlinev1.StreamlineCluster
	Users   []*streamlinev1.StreamlineUser
	// Grants is nil unless the cluster has spec.tenants.
	Grants  tenancy.Grants
	Secrets Secrets
	// Domain is the DNS domain of the Kubernetes cluster.
	Domain string
	// Applied is the policy in the live pod template, or nil. What cannot be provided anew stays as it is there.
	Applied *access.Policy
	Now     time.Time
}

// Result is what a cluster's brokers should be given, and what that means for each user.
type Result struct {
	// Policy is what the pods start with. It is nil if State leaves nothing safe to run.
	Policy *access.Policy
	// State says what is wrong with the cluster's own Secrets.
	State conditions.State
	// ListenerStates says what is wrong with the Secrets of spec.listeners, by the listener's name.
	ListenerStates map[string]conditions.State
	// Users has an entry for each user that is not being deleted, by the name that it logs in with.
	Users map[string]User
	// LiveUsers is what the brokers are told while they run. It is nil for an engine that reads users only at its start.
	LiveUsers access.DesiredUsers
	// NextChange is the next time at which a certificate becomes valid, expires or needs renewal, or at which a
	// rotation takes its next step.
	NextChange time.Time
}

// Provider provides the credentials for one reconcile of a cluster.
type Provider struct {
	Inputs
	// KeepsTwoPasswords means that the brokers can hold a password for each SCRAM mechanism, as a rotation needs.
	KeepsTwoPasswords bool
	authority         *pki.Pair
	nextChange        time.Time
}

// NewProvider returns a Provider that has read and written nothing yet.
func NewProvider(in Inputs) *Provider { return &Provider{Inputs: in} }

// NextChange returns Result.NextChange for the certificates that were provided so far.
func (p *Provider) NextChange() time.Time { return p.nextChange }

func (p *Provider) noteChangeAt(at time.Time) {
	if at.After(p.Now) && (p.nextChange.IsZero() || at.Before(p.nextChange)) {
		p.nextChange = at
	}
}

// StateOf returns the state for an error from a Provider. reason is used if a person has to act.
func StateOf(reason string, err error) conditions.State {
	switch {
	case errors.Is(err, ErrPaused):
		return conditions.HeldByPause()
	case errors.Is(err, ErrTransient):
		return conditions.Reconciling(common.ReasonRetrying, "%v", err)
	}
	return conditions.Stalled(reason, "%v", err)
}

// OrRandom returns old if it is not empty, and otherwise 32 random characters.
func OrRandom(old []byte) []byte {
	if len(old) > 0 {
		return old
	}
	return []byte((rand.Text() + rand.Text())[:32])
}
