// Package attribution finds the routing object behind a router's name in Traefik's access log.
//
// A router name cannot be split back into a namespace and a name: a-b-c may be a-b/c or a/b-c. The package therefore
// computes the router names of every routing object, measured or not, and looks the logged name up. A name that fits
// two objects is attributed to neither.
package attribution

import (
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	// retiredNameTTL is how long a router name stays known after an edit has removed it. Traefik logs a request when it
	// ends, which can be long after the edit.
	retiredNameTTL = 15 * time.Minute
	// MaxName is the length of the longest router name that is looked up.
	MaxName = 2048
	// maxPrefixWords limits the dash-separated words that are tried as a prefix. Traefik may put the name of an entry
	// point in front of a router name, and does so twice if TLS options conflict.
	maxPrefixWords = 9
	// hashLength is the number of hex digits in the hash that ends some router names.
	hashLength = 20
)

// usualEntryPoints are the entry points of Traefik's Helm chart and of Traefik's defaults.
var usualEntryPoints = []string{"web", "websecure", "http", "https"}

// Index maps router names to objects. It is not safe for concurrent use.
type Index struct {
	objects     map[Ref]*Object
	byNamespace map[string]map[Ref]*Object
	owners      map[routerKey][]Ref
	retired     map[routerKey]retiredName
}

// retiredName records the objects that used to have a router name, and when the last of them lost it.
type retiredName struct {
	owners []Ref
	since  time.Time
}

// NewIndex returns an empty Index.
func NewIndex() *Index {
	return &Index{
		objects:     map[Ref]*Object{},
		byNamespace: map[string]map[Ref]*Object{},
		owners:      map[routerKey][]Ref{},
		retired:     map[routerKey]retiredName{},
	}
}

// Get returns an object, or nil.
func (x *Index) Get(ref Ref) *Object { return x.objects[ref] }

// All returns the references of all objects, sorted.
func (x *Index) All() []Ref { return slices.SortedFunc(maps.Keys(x.objects), Ref.Compare) }

// Len returns the number of objects.
func (x *Index) Len() int { return len(x.objects) }

// InNamespace returns the objects of a namespace, in no particular order.
func (x *Index) InNamespace(namespace string) []*Object {
	return slices.Collect(maps.Values(x.byNamespace[namespace]))
}

// Set records an object, or removes it if o is nil. It returns the other objects that share a router name with the
// object, or shared one until now.
func (x *Index) Set(ref Ref, o *Object, now time.Time) (affected []Ref) {
	if old := x.objects[ref]; old != nil {
		var kept sets.Set[routerKey]
		if o != nil {
			kept = sets.New(o.keys...)
		}
		for _, k := range old.keys {
			x.removeOwner(k, ref)
			if !kept.Has(k) {
				x.retire(k, ref, now)
				affected = append(affected, x.owners[k]...)
			}
		}
		delete(x.objects, ref)
		delete(x.byNamespace[ref.Namespace], ref)
		if len(x.byNamespace[ref.Namespace]) == 0 {
			delete(x.byNamespace, ref.Namespace)
		}
	}
	if o != nil {
		x.objects[ref] = o
		if x.byNamespace[ref.Namespace] == nil {
			x.byNamespace[ref.Namespace] = map[Ref]*Object{}
		}
		x.byNamespace[ref.Namespace][ref] = o
		for _, k := range o.keys {
			affected = append(affected, x.owners[k]...)
			x.owners[k] = append(x.owners[k], ref)
		}
	}
	return affected
}

func (x *Index) removeOwner(k routerKey, ref Ref) {
	x.owners[k] = slices.DeleteFunc(x.owners[k], func(r Ref) bool { return r == ref })
	if len(x.owners[k]) == 0 {
		delete(x.owners, k)
	}
}

// retire records that an object had a router name until now.
func (x *Index) retire(k routerKey, ref Ref, now time.Time) {
	owners := x.retired[k].owners
	if !slices.Contains(owners, ref) {
		owners = append(owners, ref)
	}
	x.retired[k] = retiredName{owners: owners, since: now}
}

// Expire forgets the router names that were retired more than retiredNameTTL ago, and reports whether there were any.
func (x *Index) Expire(now time.Time) bool {
	before := len(x.retired)
	maps.DeleteFunc(x.retired, func(_ routerKey, r retiredName) bool { return now.Sub(r.since) > retiredNameTTL })
	return len(x.retired) < before
}

// SharedName returns a router name that both ref and another object have, or "". It leaves out the names of the nginx
// provider, which is not one of Traefik's usual providers.
func (x *Index) SharedName(ref Ref) string {
	if o := x.objects[ref]; o != nil {
		for _, k := range o.keys {
			if k.form == wholeName && k.provider != nginxProvider && len(x.owners[k]) > 1 {
				return k.text + "@" + k.provider
			}
		}
	}
	return ""
}

// LastInChain returns the router that served a request. A line may list a chain of routers, as "parent -> child".
func LastInChain(routers string) string {
	if i := strings.LastIndex(routers, " -> "); i >= 0 {
		return routers[i+len(" -> "):]
	}
	return routers
}

// Owners returns the objects that a logged router name can belong to, sorted. entryPoint is "" if it was not logged.
func (x *Index) Owners(router, entryPoint string) []Ref {
	name, provider, _ := strings.Cut(LastInChain(router), "@")
	if len(name) > MaxName {
		return nil
	}
	names := readings(name, entryPoint)
	for _, keysOf := range []func(provider, name string) []routerKey{wholeKeys, prefixKeys} {
		var owners []Ref
		for _, name := range names {
			owners = append(owners, x.ownersOf(keysOf(provider, name))...)
			// A namespace may be named like an entry point, and must not get the requests of other namespaces that come
			// through that entry point. So every reading of the name counts. But if no entry point was logged, any
			// leading words could be one. Then the longest name that fits wins, unless it starts with a usual entry
			// point.
			firstWord, _, _ := strings.Cut(name, "-")
			if len(owners) > 0 && entryPoint == "" && !slices.Contains(usualEntryPoints, firstWord) {
				break
			}
		}
		if len(owners) > 0 {
			return slices.Compact(slices.SortedFunc(slices.Values(owners), Ref.Compare))
		}
	}
	return nil
}

// ownersOf returns the objects that have any of the keys. If there are none, it returns the objects that recently had
// one of the keys.
func (x *Index) ownersOf(keys []routerKey) []Ref {
	var current, retired []Ref
	for _, k := range keys {
		current = append(current, x.owners[k]...)
		retired = append(retired, x.retired[k].owners...)
	}
	if len(current) == 0 {
		return retired
	}
	return current
}

// readings returns the name itself, and what remains of it after each possible entry point prefix is removed.
// The longest name comes first.
func readings(name, entryPoint string) []string {
	names := []string{name}
	if entryPoint != "" {
		for _, prefix := range []string{entryPoint + "-conflicted-", entryPoint + "-"} {
			if rest, ok := strings.CutPrefix(name, prefix); ok {
				name = rest
				names = append(names, name)
			}
		}
		return names
	}
	for len(names) <= maxPrefixWords {
		_, rest, ok := strings.Cut(name, "-")
		if !ok {
			break
		}
		name = rest
		names = append(names, name)
	}
	return names
}

// WithoutEntryPoint returns a logged router name without the name of an entry point in front. If no entry point was
// logged, it removes only one of the usual ones.
func WithoutEntryPoint(router, entryPoint string) string {
	if first, _, _ := strings.Cut(router, "-"); entryPoint == "" && slices.Contains(usualEntryPoints, first) {
		entryPoint = first
	}
	if entryPoint == "" {
		return router
	}
	names := readings(router, entryPoint)
	return names[len(names)-1]
}

// nginxSuffixes end the names of the additional routers that the nginx provider creates for one path. They are listed
// in the order in which they are removed.
var nginxSuffixes = []string{
	"-tls", "-from-to-www-redirect", "-app-root-redirect", "-limit-allowlist", "-non-canary", "-canary", "-tls",
}

// wholeKeys returns the key that matches a logged name in full.
func wholeKeys(provider, name string) []routerKey {
	if provider == nginxProvider {
		for _, suffix := range nginxSuffixes {
			name = strings.TrimSuffix(name, suffix)
		}
	}
	return []routerKey{{provider: provider, form: wholeName, text: name}}
}

// prefixKeys returns the keys that match the start of a logged name that ends in a hash. It returns nil for any other
// name.
func prefixKeys(provider, name string) (keys []routerKey) {
	dash := len(name) - hashLength - 1
	if dash < 1 || name[dash] != '-' || strings.Trim(name[dash+1:], "0123456789abcdef") != "" {
		return nil
	}
	if provider != gatewayProvider {
		return []routerKey{{provider: provider, form: beforeHash, text: name[:dash]}}
	}
	for i := range dash {
		if name[i] == '-' {
			keys = append(keys, routerKey{provider: provider, form: beforeEntryPoint, text: name[:i]})
		}
	}
	return keys
}
