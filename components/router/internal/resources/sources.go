package resources

import (
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/lookup"
)

// FindSources looks up the pool and the routes that a router names. It is apart from Build, so that the router's status
// can tell of exactly the generations from which the plan was built.
func FindSources(r *routerv1.SemanticRouter, finder lookup.Finder) routerconfig.Sources {
	poolKind := routerv1.GroupVersion.WithKind(routerv1.KindIntelligentPool)
	routeKind := routerv1.GroupVersion.WithKind(routerv1.KindIntelligentRoute)
	sources := routerconfig.Sources{
		Pool:   lookup.Get[routerv1.IntelligentPool](finder, poolKind, r.Namespace, r.Spec.PoolRef),
		Routes: map[string]*routerv1.IntelligentRoute{},
	}
	for _, name := range r.Spec.RouteRefs {
		if route := lookup.Get[routerv1.IntelligentRoute](finder, routeKind, r.Namespace, name); route != nil {
			sources.Routes[string(name)] = route
		}
	}
	return sources
}
