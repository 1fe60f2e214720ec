// Package attribution finds the routing object behind a router's name in Traefik's access log.
//
// A name cannot be split back: a-b-c may be a-b/c or a/b-c. So names are computed forward from every object, measured
// or not, and a name with two owners has none.
package attribution

import (
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
)

const (
	// A line is written when its request ends, so a name outlives the edit that ended it.
	retirement = 15 * time.Minute
	// MaxName is the length of the longest name that is looked up.
	MaxName = 2048
	// maxPrefixWords bounds an entry point's name, which Traefik may put in front, twice if TLS options conflict.
	maxPrefixWords = 9
	hashLength     = 20
)

// usualEntryPoints are those of Traefik's chart and of its defaults.
var usualEntryPoints = []string{"web", "websecure", "http", "https"}

// Index maps router names to objects. It is not safe for concurrent use.
type Index struct {
	objects map[Ref]*Object
	owners  map[key][]Ref
	retired map[key]retiree
}

type retiree struct {
	owners []Ref
	since  time.Time
}

// NewIndex returns an empty Index.
func NewIndex() *Index {
	return &Index{map[Ref]*Object{}, map[key][]Ref{}, map[key]retiree{}}
}

// Get returns an object, or nil.
func (x *Index) Get(ref Ref) *Object { return x.objects[ref] }

// All returns the objects, in order.
func (x *Index) All() []Ref { return slices.SortedFunc(maps.Keys(x.objects), Ref.Compare) }

// Set records an object, or with nil that it has gone. It returns those that share a name with it, or did.
func (x *Index) Set(ref Ref, o *Object, now time.Time) (neighbours []Ref) {
	if old := x.objects[ref]; old != nil {
		var kept sets.Set[key]
		if o != nil {
			kept = sets.New(o.keys...)
		}
		for _, k := range old.keys {
			if kept.Has(k) {
				x.remove(k, ref)
				continue
			}
			if last := x.retired[k].owners; !slices.Contains(last, ref) {
				x.retired[k] = retiree{append(last, ref), now}
			} else {
				x.retired[k] = retiree{last, now}
			}
			neighbours = append(neighbours, x.remove(k, ref)...)
		}
		delete(x.objects, ref)
	}
	if o != nil {
		x.objects[ref] = o
		for _, k := range o.keys {
			neighbours = append(neighbours, x.owners[k]...)
			x.owners[k] = append(x.owners[k], ref)
		}
	}
	return neighbours
}

func (x *Index) remove(k key, ref Ref) (rest []Ref) {
	if x.owners[k] = slices.DeleteFunc(x.owners[k], func(r Ref) bool { return r == ref }); len(x.owners[k]) == 0 {
		delete(x.owners, k)
	}
	return x.owners[k]
}

// Expire forgets the names that ended long ago, and reports whether there were any.
func (x *Index) Expire(now time.Time) bool {
	before := len(x.retired)
	maps.DeleteFunc(x.retired, func(_ key, r retiree) bool { return now.Sub(r.since) > retirement })
	return len(x.retired) < before
}

// Clash returns a name that Traefik's usual providers give to ref and to another object, or "".
func (x *Index) Clash(ref Ref) string {
	if o := x.objects[ref]; o != nil {
		for _, k := range o.keys {
			if k.form == whole && k.provider != nginxProvider && len(x.owners[k]) > 1 {
				return k.text + "@" + k.provider
			}
		}
	}
	return ""
}

// LastInChain returns the router that served a request, of those that a line lists.
func LastInChain(routers string) string {
	if i := strings.LastIndex(routers, " -> "); i >= 0 {
		return routers[i+len(" -> "):]
	}
	return routers
}

// Owners returns the objects that a logged name can belong to, in order. entryPoint is "" if it was not logged.
func (x *Index) Owners(router, entryPoint string) []Ref {
	name, provider, _ := strings.Cut(LastInChain(router), "@")
	if len(name) > MaxName {
		return nil
	}
	names := unprefixed(name, entryPoint)
	for _, keysOf := range []func(provider, name string) []key{wholeKeys, partKeys} {
		var owners []Ref
		for _, name := range names {
			// A namespace may have an entry point's name, and must not get the requests of those behind that entry point.
			// If none was logged, any words in front could be one. The longest name that fits has to do, unless it starts
			// like a usual entry point's.
			owners = append(owners, x.ownersOf(keysOf(provider, name))...)
			if first, _, _ := strings.Cut(name, "-"); len(owners) > 0 && entryPoint == "" && !slices.Contains(usualEntryPoints, first) {
				break
			}
		}
		if len(owners) > 0 {
			return slices.Compact(slices.SortedFunc(slices.Values(owners), Ref.Compare))
		}
	}
	return nil
}

// ownersOf returns the objects that have any of the keys, or else those that had one of late.
func (x *Index) ownersOf(keys []key) []Ref {
	var current, retired []Ref
	for _, k := range keys {
		current, retired = append(current, x.owners[k]...), append(retired, x.retired[k].owners...)
	}
	if len(current) == 0 {
		return retired
	}
	return current
}

// unprefixed returns what a name may be without an entry point in front, the longest first.
func unprefixed(name, entryPoint string) []string {
	names := []string{name}
	if entryPoint != "" {
		for _, prefix := range []string{entryPoint + "-conflicted-", entryPoint + "-"} {
			if rest, ok := strings.CutPrefix(name, prefix); ok {
				name, names = rest, append(names, rest)
			}
		}
		return names
	}
	for ; len(names) <= maxPrefixWords; names = append(names, name) {
		var ok bool
		if _, name, ok = strings.Cut(name, "-"); !ok {
			break
		}
	}
	return names
}

// nginxSuffixes mark the further routers of one path, in the order in which they are cut off.
var nginxSuffixes = []string{"-tls", "-from-to-www-redirect", "-app-root-redirect", "-limit-allowlist", "-non-canary", "-canary", "-tls"}

func wholeKeys(provider, name string) []key {
	if provider == nginxProvider {
		for _, suffix := range nginxSuffixes {
			name = strings.TrimSuffix(name, suffix)
		}
	}
	return []key{{provider, whole, name}}
}

func partKeys(provider, name string) (keys []key) {
	dash := len(name) - hashLength - 1
	if dash < 1 || name[dash] != '-' || strings.Trim(name[dash+1:], "0123456789abcdef") != "" {
		return nil
	}
	if provider != gatewayProvider {
		return []key{{provider, beforeHash, name[:dash]}}
	}
	for i := range dash {
		if name[i] == '-' {
			keys = append(keys, key{provider, beforeEntryPoint, name[:i]})
		}
	}
	return keys
}
