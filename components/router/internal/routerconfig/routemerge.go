package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// addRoutes appends the signals and the decisions of the routes to the spec's own, which own has checked. It judges
// every route, so that each of the broken ones gets its error.
func (t *translator) addRoutes(own *routingChecker) error {
	refused := SourceErrors{}
	// The order of spec.routeRefs means nothing, so a change of it does not roll the pods.
	for _, name := range slices.Sorted(slices.Values(t.Spec.RouteRefs)) {
		r := &routeTranslator{route: t.Sources.Routes[string(name)], customDomains: own.customDomains}
		err := r.translate()
		if err == nil {
			err = cmp.Or(t.checkRouteModels(r, own.cards), checkRouteNames(r, own))
		}
		if err != nil {
			refused[routeSource(string(name))] = err
		}
		t.routes = append(t.routes, r)
	}
	if len(refused) > 0 {
		return refused
	}

	var decisions []fileDecision
	for _, r := range t.routes {
		decisions = append(decisions, r.decisions...)
		t.noteIdleIn(routeSource(r.route.Name), r.idle...)
	}
	for _, d := range decisions {
		t.uses.hasDecisions = true
		for _, p := range d.Plugins {
			t.uses.recordPlugin(p)
		}
	}
	list, err := appendJSON(t.file.Routing.Decisions, decisions)
	if err != nil {
		return err
	}
	t.file.Routing.Decisions = list
	return t.addRouteSignals(own)
}

// checkRouteModels checks that some endpoint serves each model and adapter that a route's decisions choose.
func (t *translator) checkRouteModels(r *routeTranslator, cards map[string]modelCard) error {
	for i, d := range r.decisions {
		for j, ref := range d.ModelRefs {
			field := fmt.Sprintf("%s.modelRefs[%d]", decisionField(i), j)
			adapters := cards[ref.Model].adapterNames
			switch {
			case len(t.endpointsOf(ref.Model)) == 0:
				return fmt.Errorf("%s.model: none of the router's spec.vllmEndpoints serves %q", field, ref.Model)
			case ref.LoRAName != "" && !adapters.Has(ref.LoRAName):
				return fmt.Errorf("%s.loraName: %w", field, unknownName("adapter", ref.LoRAName, adapters.UnsortedList()))
			case ref.UseReasoning && !t.hasReasoningFamily(ref.Model):
				r.noteIdle(field+".useReasoning", "neither the pool nor an endpoint gives the model a reasoningFamily")
			}
		}
	}
	return nil
}

func (t *translator) hasReasoningFamily(model string) bool {
	return slices.ContainsFunc(t.file.Providers.Models, func(p provider) bool { return p.Name == model && p.Family != "" })
}

// isLabel reports whether the signals of a type are named after the labels of a classifier. The router's own rules and
// all routes share such a signal.
func isLabel(signalType string) bool { return signalType == "domain" || signalType == "fact_check" }

// checkRouteNames checks that the router's own rules do not use a name that a route has in the router's file.
func checkRouteNames(r *routeTranslator, own *routingChecker) error {
	const taken = "%s.name: the router's own spec.config has the name %q too"
	for _, s := range r.signals {
		for _, part := range s.parts {
			if !isLabel(s.fileType) && own.signalNames(s.fileType).Has(part.Name) {
				return fmt.Errorf(taken, s.field, part.Name)
			}
		}
	}
	for i, d := range r.decisions {
		if own.decisionNames.Has(d.Name) {
			return fmt.Errorf(taken, decisionField(i), d.Name)
		}
	}
	return nil
}

func (t *translator) addRouteSignals(own *routingChecker) error {
	byType := map[string][]fileSignal{}
	for _, r := range t.routes {
		for _, s := range r.signals {
			byType[s.fileType] = append(byType[s.fileType], s.parts...)
		}
	}
	// The router declares the domains that the spec's conditions name only if the file declares no domain at all.
	if len(byType["domain"]) > 0 {
		for _, label := range sets.List(own.undeclaredDomains) {
			byType["domain"] = append(byType["domain"], domain(label, ""))
		}
	}
	for _, signalType := range slices.Sorted(maps.Keys(byType)) {
		declared := own.signalNames(signalType).Clone()
		signals := slices.DeleteFunc(byType[signalType], func(s fileSignal) bool {
			isDuplicate := declared.Has(s.Name)
			declared.Insert(s.Name)
			return isDuplicate
		})
		section := signalSections[signalType]
		list, err := appendJSON(t.file.Routing.Signals[section], signals)
		if err != nil {
			return err
		}
		t.file.Routing.Signals = withEntry(t.file.Routing.Signals, section, list)
		t.uses.signals.Insert(section)
		t.uses.declaredSignals.Insert(section)
	}
	return nil
}

// finishRoutes deals with the routes' settings that depend on the cache and on the embedding models.
func (t *translator) finishRoutes() error {
	isEmbedding := func(s routeSignal) bool { return s.fileType == "embedding" }
	isCache := func(p plugin) bool { return p.Type == cachePlugin && p.isEnabled() }
	for _, r := range t.routes {
		if slices.ContainsFunc(r.signals, isEmbedding) {
			// By default only the most similar embedding signal counts, so one route's would hide another's.
			t.file.Global.ModelCatalog.Embeddings.Semantic.Config.MaxMatches = new(0)
		}
		for i, d := range r.decisions {
			if slices.ContainsFunc(d.Plugins, isCache) && !t.file.Global.Stores.SemanticCache.Enabled {
				t.noteIdleIn(routeSource(r.route.Name), decisionField(i)+".plugins: the router's cache is off")
			}
		}
	}
	return nil
}

// appendJSON appends items to a JSON list, which may be absent.
func appendJSON[T any](list json.RawMessage, items []T) (json.RawMessage, error) {
	if len(items) == 0 {
		return list, nil
	}
	var all []json.RawMessage
	if len(list) > 0 {
		if err := json.Unmarshal(list, &all); err != nil {
			return nil, err
		}
	}
	for _, item := range items {
		all = append(all, toJSON(item))
	}
	return toJSON(all), nil
}

// toJSON encodes a value that holds only what was decoded from JSON, and so cannot fail to be encoded.
func toJSON[T any](value T) json.RawMessage {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
