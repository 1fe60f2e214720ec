package router

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/dryrun"
)

// recordWarnings warns of the edits in a preview that open a router's port or cut its clients off.
func recordWarnings(ctx context.Context, c *dryrun.Cluster) error {
	w := warner{
		secrets: dryrun.EditsOf[corev1.Secret](ctx, c, corev1.SchemeGroupVersion.WithKind("Secret")),
		pools:   dryrun.EditsOf[routerv1.IntelligentPool](ctx, c, routerv1.GroupVersion.WithKind("IntelligentPool")),
	}
	return dryrun.EachResource(ctx, c, routerv1.GroupVersion.WithKind("SemanticRouter"), w.warnOfRouter)
}

// warner compares routers, together with the objects that they name.
type warner struct {
	secrets dryrun.Edits[corev1.Secret]
	pools   dryrun.Edits[routerv1.IntelligentPool]
}

func (w warner) warnOfRouter(edit dryrun.Edit[routerv1.SemanticRouter], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	if after == nil {
		warn(dryrun.CutsClientsOff, "stops the router")
		return
	}
	hasPolicy := func(r *routerv1.SemanticRouter) bool { return ptr.Deref(r.Spec.NetworkPolicy.Enabled, true) }
	if before == nil {
		warnOfNewEntrances(nil, after, warn)
		warn.OfNewPolicy(hasPolicy(after), after.Spec.NetworkPolicy.From, len(after.Spec.Clients) > 0, after.Namespace)
		return
	}
	if ptr.Deref(before.Spec.Replicas, 1) > 0 && ptr.Deref(after.Spec.Replicas, 1) == 0 {
		warn(dryrun.CutsClientsOff, "spec.replicas: stops the router")
	}
	if after.Spec.Envoy.TrustIdentityHeaders && !before.Spec.Envoy.TrustIdentityHeaders {
		warn(dryrun.OpensPort, "spec.envoy.trustIdentityHeaders: whoever reaches the router can name any user or group")
	}
	from, to := w.servedNames(before, after)
	warnOfModels(from, to, warn)
	w.warnOfClients(before, after, from, to, warn)
	warnOfNewEntrances(resources.Entrances(before), after, warn)
	warnOfLostEntrances(before, after, warn)
	warn.OfPolicySwitch(hasPolicy(before), hasPolicy(after))
}

// served maps each model and each adapter that a router serves to its model.
type served map[string]string

// servedNames returns what a router serves before and after the edits.
func (w warner) servedNames(before, after *routerv1.SemanticRouter) (from, to served) {
	poolOf := func(r *routerv1.SemanticRouter) dryrun.Edit[routerv1.IntelligentPool] {
		return w.pools(client.ObjectKey{Namespace: r.Namespace, Name: string(r.Spec.PoolRef)})
	}
	oldPool, pool := poolOf(before).Before, poolOf(after).After
	if pool == nil && after.Spec.PoolRef != "" { // A router whose pool is missing keeps its pods.
		pool = oldPool
	}
	return servedBy(before, oldPool), servedBy(after, pool)
}

// servedBy returns the endpoints' models, with the adapters that an endpoint, a model card or the pool lists for them.
// pool may be nil.
func servedBy(r *routerv1.SemanticRouter, pool *routerv1.IntelligentPool) served {
	names := served{}
	for _, endpoint := range r.Spec.VLLMEndpoints {
		names[string(endpoint.Model)] = string(endpoint.Model)
		for _, adapter := range endpoint.LoRAs {
			names[string(adapter.Name)] = string(endpoint.Model)
		}
	}
	var routing struct {
		Cards []routerv1.PoolModel `json:"modelCards"` // A card has its name and its adapters under the same keys.
	}
	if given := r.Spec.Config.Routing; given != nil {
		_ = json.Unmarshal(given.Raw, &routing) // The controller refuses cards of another form.
	}
	for _, model := range slices.Concat(routing.Cards, ptr.Deref(pool, routerv1.IntelligentPool{}).Spec.Models) {
		for _, adapter := range model.LoRAs {
			if names[model.Name] == model.Name {
				names[adapter.Name] = model.Name
			}
		}
	}
	return names
}

// allows reports whether a router serves a name to a client.
func (s served) allows(c routerv1.Client, name string) bool {
	lists := func(name string) bool { return slices.Contains(c.Models, routerv1.ModelName(name)) }
	return s[name] != "" && (len(c.Models) == 0 || lists(name) || lists(s[name]))
}

// where lists, for a message, the names that pass a test.
func (s served) where(test func(name string) bool) string {
	passed := slices.DeleteFunc(sets.List(sets.KeySet(s)), func(name string) bool { return !test(name) })
	return strings.Join(passed, ", ")
}

func warnOfModels(from, to served, warn dryrun.Warn) {
	if lost := from.where(func(name string) bool { return to[name] == "" && to[from[name]] == "" }); lost != "" {
		warn(dryrun.CutsClientsOff, "spec.vllmEndpoints: no endpoint is left for %s", lost)
	}
	if lost := from.where(func(name string) bool { return to[name] == "" && to[from[name]] != "" }); lost != "" {
		warn(dryrun.CutsClientsOff, "no endpoint, model card or pool lists these adapters any more: %s", lost)
	}
}

// warnOfClients follows each present key to the client that then has it, whatever its name and its Secret are.
func (w warner) warnOfClients(before, after *routerv1.SemanticRouter, from, to served, warn dryrun.Warn) {
	switch hadKeys, hasKeys := len(before.Spec.Clients) > 0, len(after.Spec.Clients) > 0; {
	case hasKeys && !hadKeys:
		warn(dryrun.CutsClientsOff, "spec.clients: requests without a key are refused")
		return
	case hadKeys && !hasKeys:
		warn(dryrun.OpensPort, "spec.clients: the router takes requests without a key")
		return
	}
	holders := map[string]routerv1.Client{}
	for _, c := range after.Spec.Clients {
		_, keys := w.keysOf(after, c)
		for _, key := range keys {
			holders[key] = c
		}
	}
	for _, old := range before.Spec.Clients {
		keys, _ := w.keysOf(before, old)
		for _, key := range keys {
			c, isAccepted := holders[key]
			isLost := func(name string) bool { return from.allows(old, name) && to[name] != "" && !to.allows(c, name) }
			if !isAccepted {
				warn(dryrun.CutsClientsOff, "spec.clients[%s]: a key that the Secret %s holds now is no longer accepted",
					old.Name, resources.KeyRef(before, old).Name)
			} else if lost := from.where(isLost); lost != "" {
				warn(dryrun.CutsClientsOff, "spec.clients[%s].models: the client may no longer use %s", c.Name, lost)
			}
		}
	}
}

// keysOf returns the keys that a client's Secret holds before and after the edits.
func (w warner) keysOf(r *routerv1.SemanticRouter, c routerv1.Client) (before, after []string) {
	ref := resources.KeyRef(r, c)
	secret := w.secrets(client.ObjectKey{Namespace: r.Namespace, Name: string(ref.Name)})
	return resources.KeysIn(secret.Before, ref.Key), resources.KeysIn(secret.After, ref.Key)
}

// beyond returns the entrances that none of some others includes.
func beyond(entrances, others []resources.Entrance) []resources.Entrance {
	same := sets.New(others...)
	return slices.DeleteFunc(entrances, func(e resources.Entrance) bool {
		return same.Has(e) || slices.ContainsFunc(others, func(other resources.Entrance) bool { return other.Includes(e) })
	})
}

func warnOfNewEntrances(present []resources.Entrance, after *routerv1.SemanticRouter, warn dryrun.Warn) {
	for _, entrance := range beyond(resources.Entrances(after), present) {
		login := "with no key"
		if entrance.TakesPrompts && len(after.Spec.Clients) > 0 {
			login = "with a client's key"
		}
		if !entrance.IsUsual {
			warn(dryrun.OpensPort, "%s: the router can be reached %s through %s", entrance.Field, login, entrance.Name)
		}
	}
}

func warnOfLostEntrances(before, after *routerv1.SemanticRouter, warn dryrun.Warn) {
	getsKeys := len(before.Spec.Clients) == 0 && len(after.Spec.Clients) > 0
	for _, entrance := range beyond(resources.Entrances(before), resources.Entrances(after)) {
		// The first client closes the gRPC port, which the warning about its key covers.
		if isCovered := getsKeys && !entrance.TakesPrompts && entrance.IsUsual; !isCovered {
			warn(dryrun.CutsClientsOff, "%s: the router can no longer be reached through %s", entrance.Field, entrance.Name)
		}
	}
}
