package controller

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
)

const (
	// ownersKey in a cluster's Secret of tenants holds the tenancy.Owners as JSON. They are in a Secret because they
	// have to last as long as the records, which outlive the cluster's resource and its status.
	ownersKey = "prefixes.json"
	// maxShownTenants bounds status.tenants.
	maxShownTenants = 1000
	// maxNamespaceBytes is more than Kubernetes allows a namespace's annotations. A query with such a limit does not
	// count toward the limit for all of a cluster's references, which would bound the number of tenants.
	maxNamespaceBytes = 1 << 20
)

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// members says who may use a cluster.
type members struct {
	tenants tenancy.Tenants
	// users are the users that get a login, and refusedUsers the other users of the admitted namespaces.
	users        []*user
	refusedUsers tenancy.Refusals
	grants       tenancy.Grants
	// fault, unless it is ready, says why the tenants are not known. Nobody's login may then change.
	fault conditions.State
	// shortfall, unless it is ready, says why no new tenant can be admitted.
	shortfall conditions.State
	// retryAfter is the time until a prefix may become free, or zero.
	retryAfter time.Duration
}

// memberFinder finds the members of one cluster, in one reconcile.
type memberFinder struct {
	ctx   context.Context
	cache client.Reader
	seen  observedCluster
	plan  engine.Plan
	// last is what the previous reconcile published. It is the zero value after a restart.
	last clusterInfo
	// err is the first failed read. No result can be trusted then.
	err error
}

func (r *clusterController) findMembers(
	ctx context.Context, seen observedCluster, plan engine.Plan, e *entry,
) (members, error) {
	f := &memberFinder{ctx: ctx, cache: r.api.Client, seen: seen, plan: plan}
	if e.info != nil {
		f.last = *e.info
	}
	c := seen.Cluster
	found := members{users: f.usersIn(c.Namespace)}
	if c.Spec.Tenants != nil || len(c.Status.Tenants) > 0 {
		found = f.withTenants(found.users)
	}
	return found, errors.Join(f.err, seen.finder.Err(), seen.secrets.conflict)
}

func (f *memberFinder) withTenants(ownUsers []*user) members {
	c := f.seen.Cluster
	selected, err := f.selectedNamespaces()
	if err != nil {
		return members{tenants: tenantsInStatus(c), fault: conditions.Stalled(common.ReasonInvalidSpec, "%v", err)}
	}
	stored := f.storedOwners()
	allGrants := sync.OnceValue(func() tenancy.Grants { // Only a prefix whose owner has left needs these.
		return tenancy.NewGrants(f.grantingTopics(slices.Collect(maps.Keys(stored))))
	})
	tenants, owners := tenancy.Admit(tenancy.Inputs{
		Selected: selected, Assignments: assignmentsOf(c), Owners: stored, HasResources: f.hasResources,
		IsGrantee: func(namespace string) bool { return allGrants()[namespace] != nil },
		UseOf:     f.prefixUse(ownUsers), Now: f.seen.Now,
	})

	users := slices.Clone(ownUsers)
	for _, namespace := range tenants.In(tenancy.Admitted) {
		users = append(users, f.usersIn(namespace)...)
	}
	noteCertificates(c, users, owners)
	if errors.Join(f.err, f.seen.finder.Err()) != nil {
		return members{}
	}
	found := members{tenants: tenants, retryAfter: owners.NextRelease(f.seen.Now)}
	if err := f.storeOwners(owners); err != nil {
		found.shortfall = credentials.StateOf(streamlinev1.ReasonInvalidSecret, err)
		tenants.HoldBack(stored)
		users = slices.DeleteFunc(users, func(u *user) bool { return tenants[u.Namespace].State == tenancy.Unrecorded })
	}
	found.users, found.refusedUsers = tenants.AdmitUsers(users, tenancy.LimitsOf(c.Spec.Tenants).Users, f.hasLogin)
	if c.Spec.Tenants != nil {
		found.grants = tenancy.NewGrants(f.grantingTopics(tenants.In(tenancy.Admitted)))
	}
	return found
}

// tenantsInStatus returns the tenants as they were when they were last known.
func tenantsInStatus(c *cluster) tenancy.Tenants {
	tenants := tenancy.Tenants{}
	for _, tenant := range c.Status.Tenants {
		tenants[tenant.Namespace] = tenancy.Tenant{UID: tenant.UID, State: tenancy.State(tenant.State), IsPrefixTaken: true}
	}
	return tenants
}

func assignmentsOf(c *cluster) []streamlinev1.PrefixAssignment {
	if c.Spec.Tenants == nil {
		return nil
	}
	return c.Spec.Tenants.Assignments
}

// selectedNamespaces returns the UID of each namespace that the cluster selects, by name.
func (f *memberFinder) selectedNamespaces() (map[string]string, error) {
	c := f.seen.Cluster
	if c.Spec.Tenants == nil {
		return nil, nil
	}
	if !c.Spec.Authentication.Enabled {
		return nil, errors.New("spec.tenants needs spec.authentication.enabled, since only logins keep tenants apart")
	}
	selector, err := metav1.LabelSelectorAsSelector(&c.Spec.Tenants.NamespaceSelector)
	if err != nil {
		return nil, fmt.Errorf("spec.tenants.namespaceSelector: %w", err)
	}
	selected := map[string]string{}
	query := lookup.Query{Kind: namespaceKind, Labels: selector.String(), MaxObjectBytes: maxNamespaceBytes}
	for _, namespace := range f.seen.finder.Find(query) {
		if namespace.GetName() != c.Namespace {
			selected[namespace.GetName()] = string(namespace.GetUID())
		}
	}
	return selected, nil
}

// storedOwners falls back on the cluster's status, so that a deleted Secret ends nobody's login.
func (f *memberFinder) storedOwners() (owners tenancy.Owners) {
	c := f.seen.Cluster
	if secret := f.seen.secrets.Get(names.Tenants(c)); secret != nil && f.seen.secrets.Owns(c, secret) {
		if json.Unmarshal(secret.Data[ownersKey], &owners) == nil {
			return owners
		}
	}
	owners = tenancy.Owners{}
	for _, tenant := range c.Status.Tenants {
		if tenant.State != streamlinev1.TenantPrefixInUse {
			owners[tenant.Namespace] = tenancy.Owner{UID: tenant.UID, HadCertificates: true}
		}
	}
	return owners
}

func (f *memberFinder) storeOwners(owners tenancy.Owners) error {
	c := f.seen.Cluster
	_, err := f.seen.secrets.Ensure(c, names.Tenants(c), func(credentials.Data) (credentials.Data, error) {
		encoded, err := json.Marshal(owners)
		return credentials.Data{ownersKey: encoded}, err
	})
	return err
}

// noteCertificates marks the tenants whose users are about to get a certificate.
func noteCertificates(c *cluster, users []*user, owners tenancy.Owners) {
	for _, u := range users {
		hasCertificate := c.Spec.TLS.MTLSEnabled || access.MethodOf(u.Spec.Authentication.Type) == access.Certificate
		if owner, found := owners[u.Namespace]; found && hasCertificate {
			owner.HadCertificates = true
			owners[u.Namespace] = owner
		}
	}
}

// prefixUse returns a function that says whether a namespace's prefix is in use. It reads the cluster's own topics only
// if it is called.
func (f *memberFinder) prefixUse(ownUsers []*user) func(namespace string) tenancy.Use {
	usedByOwn := sync.OnceValue(func() sets.Set[string] {
		var topicNames []string
		for _, t := range f.topicsIn(f.seen.Cluster.Namespace, byCluster) {
			topicNames = append(topicNames, topics.NameOf(t))
		}
		return tenancy.NamespacesUsedBy(topicNames, ownUsers)
	})
	return func(namespace string) tenancy.Use {
		use := f.plan.PrefixUse(names.Prefix(namespace))
		if use != tenancy.InUse && usedByOwn().Has(namespace) {
			return tenancy.InUse
		}
		return use
	}
}

// hasLogin goes by a user's status only until this process has published its own users.
func (f *memberFinder) hasLogin(u *user) bool {
	if f.last.users == nil {
		return u.Status.Username != ""
	}
	return f.last.users[names.Username(u)].UID == u.UID
}

func (f *memberFinder) hasResources(namespace string) bool {
	return len(f.usersIn(namespace)) > 0 || len(f.topicsIn(namespace, byCluster)) > 0
}

// grantingTopics returns the topics with grants, in the cluster's own namespace and in some others.
func (f *memberFinder) grantingTopics(namespaces []string) []*topic {
	granting := f.topicsIn(f.seen.Cluster.Namespace, byGrantingCluster)
	for _, namespace := range namespaces {
		granting = append(granting, f.topicsIn(namespace, byGrantingCluster)...)
	}
	return granting
}

func (f *memberFinder) usersIn(namespace string) []*user {
	var list streamlinev1.StreamlineUserList
	f.list(&list, namespace, byCluster)
	return pointers(list.Items)
}

func (f *memberFinder) topicsIn(namespace, index string) []*topic {
	var list streamlinev1.StreamlineTopicList
	f.list(&list, namespace, index)
	return pointers(list.Items)
}

func (f *memberFinder) list(into client.ObjectList, namespace, index string) {
	if f.err == nil {
		f.err = listOfCluster(f.ctx, f.cache, f.seen.Cluster, into, namespace, index)
	}
}

var shownStates = []tenancy.State{tenancy.Admitted, tenancy.PrefixInUse, tenancy.Withdrawn}

// reportTenants fills in status.tenants and the condition PrefixInUse.
func reportTenants(c *cluster, found members) {
	if !found.fault.IsReady() {
		return
	}
	c.Status.Tenants = nil
	var assignments []string
	for _, namespace := range slices.Sorted(maps.Keys(found.tenants)) {
		tenant := found.tenants[namespace]
		if tenant.State == tenancy.PrefixInUse {
			assignments = append(assignments, assignmentFor(namespace, tenant))
		}
		if slices.Contains(shownStates, tenant.State) && len(c.Status.Tenants) < maxShownTenants {
			c.Status.Tenants = append(c.Status.Tenants, streamlinev1.TenantStatus{
				Namespace: namespace, UID: tenant.UID, State: streamlinev1.TenantState(tenant.State),
			})
		}
	}
	if len(assignments) == 0 {
		meta.RemoveStatusCondition(&c.Status.Conditions, streamlinev1.ConditionPrefixInUse)
		return
	}
	why := conditions.Stalled(streamlinev1.ReasonPrefixInUse, "these namespaces ask for a prefix that already has "+
		"topics or rights; to hand those over, add to spec.tenants.assignments: %s", conditions.JoinItems(assignments))
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionPrefixInUse, true, why)
}

// assignmentFor returns an entry for spec.tenants.assignments, as YAML.
func assignmentFor(namespace string, tenant tenancy.Tenant) string {
	return fmt.Sprintf("{namespace: %q, uid: %q}", namespace, tenant.UID)
}
