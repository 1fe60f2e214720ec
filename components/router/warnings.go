package router

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/dryrun"
)

// recordWarnings warns of the edits in a preview that open a router's port or cut its clients off.
func recordWarnings(ctx context.Context, c *dryrun.Cluster) error {
	secrets, err := c.EditedSecrets()
	if err == nil && len(secrets) > 0 {
		err = dryrun.Each(ctx, c, &routerv1.SemanticRouterList{}, func(r *routerv1.SemanticRouter) error {
			warnOfKeys(r, secrets, c.WarnAbout(r))
			return nil
		})
	}
	return errors.Join(err,
		dryrun.EachEdit(ctx, c, routerv1.GroupVersion.WithKind("SemanticRouter"), warnOfRouter),
		dryrun.EachEdit(ctx, c, routerv1.GroupVersion.WithKind("IntelligentPool"), warnOfPool),
	)
}

func warnOfRouter(edit dryrun.Edit[routerv1.SemanticRouter], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	if after == nil {
		warn(dryrun.CutsClientsOff, "stops the router")
		return
	}
	hasPolicy := func(r *routerv1.SemanticRouter) bool { return ptr.Deref(r.Spec.NetworkPolicy.Enabled, true) }
	if before == nil {
		warnOfEntrances(nil, after, warn)
		warn.OfNewPolicy(hasPolicy(after), after.Spec.NetworkPolicy.From, len(after.Spec.Clients) > 0, after.Namespace)
		return
	}
	if ptr.Deref(before.Spec.Replicas, 1) > 0 && ptr.Deref(after.Spec.Replicas, 1) == 0 {
		warn(dryrun.CutsClientsOff, "spec.replicas: stops the router")
	}
	if lost := servedNames(before).Difference(servedNames(after)); len(lost) > 0 {
		warn(dryrun.CutsClientsOff, "spec.vllmEndpoints: no endpoint is left for %s", joinNames(lost))
	}
	warnOfClients(before, after, warn)
	warnOfEntrances(before, after, warn)
	warn.OfPolicySwitch(hasPolicy(before), hasPolicy(after))
}

// warnOfPool names the adapters that a pool no longer adds to its routers. A router refuses to lose its whole pool.
func warnOfPool(edit dryrun.Edit[routerv1.IntelligentPool], warn dryrun.Warn) {
	if edit.Before == nil || edit.After == nil {
		return
	}
	adapters := func(pool *routerv1.IntelligentPool) sets.Set[routerv1.ModelName] {
		names := sets.New[routerv1.ModelName]()
		for _, model := range pool.Spec.Models {
			for _, adapter := range model.LoRAs {
				names.Insert(routerv1.ModelName(adapter.Name))
			}
		}
		return names
	}
	if lost := adapters(edit.Before).Difference(adapters(edit.After)); len(lost) > 0 {
		warn(dryrun.CutsClientsOff, "spec.models: clients can no longer ask for %s, unless an endpoint lists it",
			joinNames(lost))
	}
}

// servedNames returns the models and the adapters that a router's endpoints serve.
func servedNames(r *routerv1.SemanticRouter) sets.Set[routerv1.ModelName] {
	names := sets.New[routerv1.ModelName]()
	for _, endpoint := range r.Spec.VLLMEndpoints {
		names.Insert(endpoint.Model)
		for _, adapter := range endpoint.LoRAs {
			names.Insert(adapter.Name)
		}
	}
	return names
}

// allowedNames returns those of a router's models and adapters that may answer a client.
func allowedNames(r *routerv1.SemanticRouter, c routerv1.Client) sets.Set[routerv1.ModelName] {
	if len(c.Models) == 0 {
		return servedNames(r)
	}
	names := sets.New(c.Models...)
	for _, endpoint := range r.Spec.VLLMEndpoints {
		for _, adapter := range endpoint.LoRAs {
			if slices.Contains(c.Models, endpoint.Model) {
				names.Insert(adapter.Name)
			}
		}
	}
	return names
}

func joinNames(names sets.Set[routerv1.ModelName]) string {
	var texts []string
	for _, name := range sets.List(names) {
		texts = append(texts, string(name))
	}
	return strings.Join(texts, ", ")
}

func warnOfClients(before, after *routerv1.SemanticRouter, warn dryrun.Warn) {
	switch hadKeys, hasKeys := len(before.Spec.Clients) > 0, len(after.Spec.Clients) > 0; {
	case hasKeys && !hadKeys:
		warn(dryrun.CutsClientsOff, "spec.clients: requests without a key are refused")
		return
	case hadKeys && !hasKeys:
		warn(dryrun.OpensPort, "spec.clients: the router takes requests without a key")
		return
	}
	remaining, served := map[routerv1.Label]routerv1.Client{}, servedNames(after)
	keys := sets.New[routerv1.RequiredSecretKey]()
	for _, c := range after.Spec.Clients {
		remaining[c.Name] = c
		keys.Insert(resources.KeyRef(after, c))
	}
	for _, old := range before.Spec.Clients {
		// A client that is renamed keeps its key by naming the same Secret.
		if key := resources.KeyRef(before, old); !keys.Has(key) {
			warn(dryrun.CutsClientsOff, "spec.clients[%s]: the key in the Secret %s is no longer accepted",
				old.Name, key.Name)
		}
		if c, remains := remaining[old.Name]; remains {
			if lost := allowedNames(before, old).Difference(allowedNames(after, c)).Intersection(served); len(lost) > 0 {
				warn(dryrun.CutsClientsOff, "spec.clients[%s].models: the client may no longer use %s",
					c.Name, joinNames(lost))
			}
		}
	}
}

// warnOfKeys names the clients that lose a key because its Secret is edited.
func warnOfKeys(r *routerv1.SemanticRouter, secrets dryrun.SecretEdits, warn dryrun.Warn) {
	for _, c := range r.Spec.Clients {
		key := resources.KeyRef(r, c)
		name := client.ObjectKey{Namespace: r.Namespace, Name: string(key.Name)}
		if secrets.LosesValue(name, resources.KeyEntries(key.Key)...) {
			warn(dryrun.CutsClientsOff, "spec.clients[%s]: the Secret %s no longer holds a key that is accepted now",
				c.Name, key.Name)
		}
	}
}

// warnOfEntrances compares the ways in to a router. before is nil for a new router.
func warnOfEntrances(before, after *routerv1.SemanticRouter, warn dryrun.Warn) {
	old := cmp.Or(before, &routerv1.SemanticRouter{})
	from, to := resources.Entrances(old.Spec), resources.Entrances(after.Spec)
	login := "with no key"
	if len(after.Spec.Clients) > 0 {
		login = "with a client's key"
	}
	has := func(all []resources.Entrance, wanted resources.Entrance) bool {
		return slices.ContainsFunc(all, func(e resources.Entrance) bool { return e.Name == wanted.Name })
	}
	for _, entrance := range to {
		switch {
		case has(from, entrance) && before != nil || entrance.IsUsual:
		case entrance.TakesPrompts:
			warn(dryrun.OpensPort, "%s: the router can be reached %s through %s", entrance.Field, login, entrance.Name)
		default:
			warn(dryrun.OpensPort, "%s: the router can be reached with no key through %s", entrance.Field, entrance.Name)
		}
	}
	// The first client closes the gRPC port, which the warning about its key covers.
	getsKeys := len(old.Spec.Clients) == 0 && len(after.Spec.Clients) > 0
	for _, entrance := range from {
		if isCovered := getsKeys && !entrance.TakesPrompts && entrance.IsUsual; before != nil && !isCovered &&
			!has(to, entrance) {
			warn(dryrun.CutsClientsOff, "%s: the router can no longer be reached through %s", entrance.Field, entrance.Name)
		}
	}
}
