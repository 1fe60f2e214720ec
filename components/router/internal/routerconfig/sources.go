package routerconfig

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// Sources holds the pool and the routes that a spec names, as far as they exist.
type Sources struct {
	Pool *routerv1.IntelligentPool
	// Routes holds the routes by name.
	Routes map[string]*routerv1.IntelligentRoute
}

// SourceErrors is the error of Render if a pool or a route is missing or wrong. It has the first error of each.
type SourceErrors map[routerv1.RuleSource]error

// Error names each resource before its error.
func (e SourceErrors) Error() string {
	byName := func(a, b routerv1.RuleSource) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
	}
	var messages []string
	for _, source := range slices.SortedFunc(maps.Keys(e), byName) {
		messages = append(messages, fmt.Sprintf("%s %s: %v", source.Kind, source.Name, e[source]))
	}
	return strings.Join(messages, "; ")
}

func poolSource(name routerv1.ObjectName) routerv1.RuleSource {
	return routerv1.RuleSource{Kind: routerv1.KindIntelligentPool, Name: string(name)}
}

func routeSource(name string) routerv1.RuleSource {
	return routerv1.RuleSource{Kind: routerv1.KindIntelligentRoute, Name: name}
}

// checkSourcesExist returns an error that names each missing pool and route.
func checkSourcesExist(in Input) error {
	missing := SourceErrors{}
	if in.Spec.PoolRef != "" && in.Sources.Pool == nil {
		missing[poolSource(in.Spec.PoolRef)] = errors.New("does not exist, but spec.poolRef names it")
	}
	for i, name := range in.Spec.RouteRefs {
		if in.Sources.Routes[string(name)] == nil {
			missing[routeSource(string(name))] = fmt.Errorf("does not exist, but spec.routeRefs[%d] names it", i)
		}
	}
	if len(missing) > 0 {
		return missing
	}
	return nil
}

// noteIdleIn records settings of a pool or a route that have no effect. Each note starts with the path of its field.
func (t *translator) noteIdleIn(source routerv1.RuleSource, notes ...string) {
	for _, note := range notes {
		t.noteIdle(source.Kind+" "+source.Name, "%s", note)
		t.out.IdleBySource = withEntry(t.out.IdleBySource, source, append(t.out.IdleBySource[source], note))
	}
}
