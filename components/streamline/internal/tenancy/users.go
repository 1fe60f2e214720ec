package tenancy

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

type user = streamlinev1.StreamlineUser

// Refusals say why some users get no login.
type Refusals map[types.NamespacedName]conditions.State

// AdmitUsers returns the users that get a login, out of those in the cluster's own namespace and in the admitted ones.
// A user for which hasLogin is true keeps its name and its place within the limit. Among the others, the oldest wins.
func (t Tenants) AdmitUsers(all []*user, limit int32, hasLogin func(*user) bool) (admitted []*user, refused Refusals) {
	var holders, others []*user
	for _, u := range slices.SortedFunc(slices.Values(all), byAge) {
		switch {
		case u.DeletionTimestamp != nil:
		case hasLogin(u):
			holders = append(holders, u)
		default:
			others = append(others, u)
		}
	}

	refused = Refusals{}
	taken, counts := sets.New[string](), map[string]int32{}
	for i, u := range slices.Concat(holders, others) {
		key, name := types.NamespacedName{Namespace: u.Namespace, Name: u.Name}, names.Username(u)
		isTenant, isNew := names.RefOfUser(u).IsTenant(), i >= len(holders)
		switch tenant := names.NamespaceOfPrefix(name); {
		case isNew && !isTenant && t[tenant].IsPrefixTaken:
			refused[key] = conditions.Stalled(streamlinev1.ReasonPrefixInUse, "metadata.name starts with the prefix of the "+
				"tenant %s, which may have a certificate or a connection under that name; choose another name", tenant)
		case taken.Has(name):
			refused[key] = conditions.Stalled(streamlinev1.ReasonResourceConflict,
				"a StreamlineUser in another namespace already logs in as %s; give this one another name", name)
		case isNew && isTenant && counts[u.Namespace] >= limit:
			refused[key] = conditions.Stalled(streamlinev1.ReasonOverLimit,
				"the namespace may have %d users on this cluster; delete one, "+
					"or ask the cluster's admin to raise spec.tenants.limits.users", limit)
		default:
			taken.Insert(name)
			counts[u.Namespace]++
			admitted = append(admitted, u)
		}
	}
	return admitted, refused
}

func byAge(a, b *user) int {
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// NamespacesUsedBy returns the namespaces under whose prefix the cluster's own topics and users have names. Such a
// prefix is in use even while Kafka has no topic there.
func NamespacesUsedBy(topicNames []string, users []*user) sets.Set[string] {
	used := sets.New[string]()
	for _, name := range topicNames {
		used.Insert(names.NamespaceOfPrefix(name))
	}
	for _, u := range users {
		used.Insert(names.NamespaceOfPrefix(u.Name))
		for _, acl := range u.Spec.ACLs {
			if acl.Namespace == "" { // An ACL that names a namespace is meant for that tenant's names.
				used.Insert(names.NamespaceOfPrefix(string(acl.Name)))
			}
		}
		for _, acl := range u.Spec.Authorization.ACLs {
			used.Insert(names.NamespaceOfPrefix(string(acl.ResourceName)))
		}
	}
	return used
}
