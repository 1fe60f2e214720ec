// Package attribution finds the Ingress behind a line of Traefik's access log.
//
// A router's name cannot be split back: a-b-c may be a-b/c or a/b-c. So names are computed forward from every Ingress,
// measured or not, and a name with two owners has none.
package attribution

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
)

// clashSuffix ends the names of two paths of one Ingress that would otherwise be the same. What is hashed varies with
// Traefik's version and settings, so any hash is accepted.
var clashSuffix = regexp.MustCompile(`-[0-9a-f]{20}$`)

// Index maps router names to Ingresses. The zero Index is empty. It is not safe for concurrent use.
type Index struct {
	owners map[string][]types.NamespacedName
	names  map[types.NamespacedName][]string
}

// Set adds an Ingress, or replaces what was known of it.
func (x *Index) Set(ingress *networkingv1.Ingress) {
	if x.owners == nil {
		x.owners, x.names = map[string][]types.NamespacedName{}, map[types.NamespacedName][]string{}
	}
	owner := types.NamespacedName{Namespace: ingress.Namespace, Name: ingress.Name}
	x.Delete(owner)
	x.names[owner] = routerNames(ingress)
	for _, name := range x.names[owner] {
		x.owners[name] = append(x.owners[name], owner)
	}
}

// Delete forgets an Ingress.
func (x *Index) Delete(owner types.NamespacedName) {
	for _, name := range x.names[owner] {
		x.owners[name] = slices.DeleteFunc(x.owners[name], func(o types.NamespacedName) bool { return o == owner })
		if len(x.owners[name]) == 0 {
			delete(x.owners, name)
		}
	}
	delete(x.names, owner)
}

// Owner returns the Ingress that served a request, if exactly one can have.
func (x *Index) Owner(entry accesslog.Entry) (types.NamespacedName, bool) {
	if entry.IngressName != "" && entry.IngressNamespace != "" {
		return types.NamespacedName{Namespace: entry.IngressNamespace, Name: entry.IngressName}, true
	}
	name, ok := strings.CutSuffix(entry.Router, "@kubernetes")
	// Traefik may put an entry point's name in front, which can itself hold dashes. The longest known name wins.
	for ok {
		owners := x.owners[name]
		if len(owners) == 0 {
			owners = x.owners[clashSuffix.ReplaceAllString(name, "")]
		}
		if len(owners) > 0 {
			return owners[0], len(owners) == 1
		}
		_, name, ok = strings.Cut(name, "-")
	}
	return types.NamespacedName{}, false
}

// routerNames returns the names that Traefik 2.8.2 and later give an Ingress's routers, each once.
func routerNames(ingress *networkingv1.Ingress) []string {
	if len(ingress.Spec.Rules) == 0 && ingress.Spec.DefaultBackend != nil {
		return []string{"default-router"}
	}
	var names []string
	for _, rule := range ingress.Spec.Rules {
		if rule.HTTP == nil {
			continue
		}
		for _, path := range rule.HTTP.Paths {
			words := strings.FieldsFunc(ingress.Namespace+"-"+ingress.Name+"-"+rule.Host+path.Path, func(r rune) bool {
				return !unicode.IsLetter(r) && !unicode.IsNumber(r)
			})
			names = append(names, strings.Join(words, "-"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
