// Package tenancy decides which namespaces may use a cluster, and what their topics and users may have. It is pure.
package tenancy

import (
	"maps"
	"slices"
	"time"

	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// Owner is the namespace that has a prefix. It is a stored form.
type Owner struct {
	UID string `json:"uid"`
	// HadCertificates means that a user of the tenant has had a certificate. Kafka cannot revoke that, and it would
	// work for a later user of the same name.
	HadCertificates bool `json:"hadCertificates,omitempty"`
	// LeftAt is when the namespace was found to be gone or no longer selected.
	LeftAt time.Time `json:"leftAt,omitzero"`
}

// connectionLifetime is how long a connection outlives its password, with some time to remove that password. Such a
// connection would get the rights of a later user of the same name.
const connectionLifetime = time.Hour + 5*time.Minute

// Owners has the owner of each prefix, by the namespace's name.
type Owners map[string]Owner

// NextRelease returns the time until the connections of some earlier owner have all ended, or zero.
func (o Owners) NextRelease(now time.Time) (soonest time.Duration) {
	for _, owner := range o {
		if wait := owner.LeftAt.Add(connectionLifetime).Sub(now); wait > 0 && (soonest == 0 || wait < soonest) {
			soonest = wait
		}
	}
	return soonest
}

// State says where a namespace stands with a cluster.
type State string

const (
	// Admitted means that the namespace has its prefix.
	Admitted = State(streamlinev1.TenantAdmitted)
	// PrefixInUse means that the namespace needs an assignment.
	PrefixInUse = State(streamlinev1.TenantPrefixInUse)
	// Withdrawn means that the prefix is kept for a namespace that is gone or no longer selected.
	Withdrawn = State(streamlinev1.TenantWithdrawn)
	// Idle means that the namespace is selected, and has no resource that names the cluster.
	Idle State = "Idle"
	// Waiting means that the brokers have yet to say whether the namespace's prefix is in use.
	Waiting State = "Waiting"
	// Unrecorded means that the namespace could have its prefix, and that this cannot be stored now.
	Unrecorded State = "Unrecorded"
)

// Tenant is a namespace that a cluster selects, or that owns a prefix.
type Tenant struct {
	UID   string
	State State
	// IsPrefixTaken means that this namespace, or an earlier one of the same name, owns the prefix.
	IsPrefixTaken bool
}

// Tenants are by the namespace's name.
type Tenants map[string]Tenant

// In returns the names of the namespaces that are in a state, in order.
func (t Tenants) In(state State) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t)), func(name string) bool { return t[name].State != state })
}

// HoldBack takes back the admission of each namespace that the stored owners lack.
func (t Tenants) HoldBack(stored Owners) {
	for name, tenant := range t {
		if owner, found := stored[name]; tenant.State == Admitted && (!found || owner.UID != tenant.UID) {
			t[name] = Tenant{UID: tenant.UID, State: Unrecorded, IsPrefixTaken: found}
		}
	}
}

// Use says whether a prefix has topics or rights.
type Use int

const (
	// UseUnknown means that there is no recent list of the brokers' topics.
	UseUnknown Use = iota
	// Unused means that nothing is under the prefix.
	Unused
	// InUse means that the prefix has a topic, or that the cluster's own namespace uses names under the prefix.
	InUse
)

// Inputs are all that the tenants' states depend on.
type Inputs struct {
	// Selected has the UID of each namespace that the cluster's selector matches, by name.
	Selected    map[string]string
	Assignments []streamlinev1.PrefixAssignment
	Owners      Owners
	// HasResources reports whether a namespace has a topic or a user that names the cluster.
	HasResources func(namespace string) bool
	// IsGrantee reports whether a topic has a grant for a namespace.
	IsGrantee func(namespace string) bool
	UseOf     func(namespace string) Use
	Now       time.Time
}

// Admit returns the state of each namespace, and the owners to store. A namespace that the stored owners lack must be
// given nothing before the new owners are stored.
func Admit(in Inputs) (Tenants, Owners) {
	tenants, owners := Tenants{}, Owners{}
	for name, owner := range in.Owners {
		if uid, isSelected := in.Selected[name]; isSelected && uid == owner.UID || in.useOf(name) != Unused {
			if owner.LeftAt.IsZero() { // The next loop clears this for a namespace that is still admitted.
				owner.LeftAt = in.Now.Truncate(time.Second)
			}
			owners[name] = owner
			tenants[name] = Tenant{UID: owner.UID, State: Withdrawn, IsPrefixTaken: true}
		}
	}
	for name, uid := range in.Selected {
		state := in.stateOf(name, uid)
		if state == Admitted {
			owners[name] = Owner{UID: uid, HadCertificates: owners[name].HadCertificates}
		}
		_, isTaken := owners[name]
		tenants[name] = Tenant{UID: uid, State: state, IsPrefixTaken: isTaken}
	}
	return tenants, owners
}

func (in Inputs) stateOf(name, uid string) State {
	if owner, found := in.Owners[name]; found && owner.UID == uid {
		return Admitted
	}
	if !in.HasResources(name) {
		return Idle
	}
	if slices.Contains(in.Assignments, streamlinev1.PrefixAssignment{Namespace: streamlinev1.Namespace(name), UID: uid}) {
		return Admitted
	}
	switch in.useOf(name) {
	case Unused:
		return Admitted
	case InUse:
		return PrefixInUse
	default:
		return Waiting
	}
}

// useOf also counts what an earlier owner leaves behind: its connections, its certificates, and the grants that were
// meant for it.
func (in Inputs) useOf(name string) Use {
	owner, found := in.Owners[name]
	mayBeConnected := owner.LeftAt.IsZero() || in.Now.Before(owner.LeftAt.Add(connectionLifetime))
	if found && (mayBeConnected || owner.HadCertificates || in.IsGrantee(name)) {
		return InUse
	}
	return in.UseOf(name)
}

// Limits are a cluster's limits for each tenant.
type Limits struct{ Topics, Partitions, Users int32 }

// LimitsOf fills in the defaults.
func LimitsOf(tenants *streamlinev1.Tenants) Limits {
	asked := ptr.Deref(tenants, streamlinev1.Tenants{}).Limits
	return Limits{
		Topics: ptr.Deref(asked.Topics, 50), Partitions: ptr.Deref(asked.Partitions, 500), Users: ptr.Deref(asked.Users, 20),
	}
}
