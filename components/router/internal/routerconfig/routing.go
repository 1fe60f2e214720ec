package routerconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"

	"k8s.io/apimachinery/pkg/util/sets"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// routing is the routing section of the router's file. Apart from the cards, its blocks stay encoded.
type routing struct {
	ModelCards  []modelCard                `json:"modelCards,omitempty"`
	Signals     map[string]json.RawMessage `json:"signals,omitempty"`
	Projections json.RawMessage            `json:"projections,omitempty"`
	Decisions   json.RawMessage            `json:"decisions,omitempty"`
}

// complexityRule is the API type, with a number in place of its threshold.
type complexityRule struct {
	routerv1.ComplexityRule
	Threshold json.Number `json:"threshold,omitempty"`
}

// addRouting merges the free-form spec.config.routing, the typed decisions and complexity rules, the endpoints'
// models, the pool and the routes. It checks the result, and records in t.uses which features the routing uses.
func (t *translator) addRouting() error {
	// The routing is decoded twice: raw goes into the file, and parsed has the parts that are checked.
	var raw routing
	var parsed parsedRouting
	if spec := t.config.Routing; spec != nil {
		if err := schemas()["routing"].decode(specConfig+"routing", spec.Raw, &raw); err != nil {
			return err
		}
		if err := json.Unmarshal(spec.Raw, &parsed); err != nil {
			return err
		}
	}
	domainModel := t.config.Classifier.CategoryModel
	checker := &routingChecker{
		parsedRouting:   parsed,
		decisionsField:  specConfig + "routing.decisions",
		complexityField: specConfig + "routing.signals.complexity",
		customDomains:   domainModel != nil && path.IsAbs(domainModel.ModelID),
		severalPods:     t.SeveralPods,
	}
	if err := t.useTypedDecisions(&raw, checker); err != nil {
		return err
	}
	if err := t.useTypedComplexityRules(&raw, checker); err != nil {
		return err
	}

	t.file.Routing = routing{Signals: raw.Signals, Projections: raw.Projections, Decisions: raw.Decisions}
	var err error
	checker.cards, err = t.addModels(raw.ModelCards)
	if err != nil {
		return err
	}
	if err := t.translateOwnPlugins(checker); err != nil {
		return err
	}
	t.uses, err = checker.check()
	if err != nil {
		return err
	}
	if err := t.repairKeywords(checker.Signals["keywords"]); err != nil {
		return err
	}
	if err := t.addRoutes(checker); err != nil {
		return err
	}
	t.out.AlgorithmPaths = algorithmPaths(checker.Decisions)
	t.out.CallsModels = t.uses.callsModels()
	t.out.LoadsModels = t.uses.needsClassifiers()
	if t.uses.signals.Has("role_bindings") && !t.Spec.Envoy.TrustIdentityHeaders && len(t.Spec.Clients) == 0 {
		return errors.New("spec.envoy.trustIdentityHeaders: must be true for an authz signal, unless spec.clients " +
			"names the callers, since the router then refuses any prompt whose caller it does not know")
	}
	t.noteIdleRouting()
	return nil
}

// useTypedDecisions replaces routing.decisions by spec.config.decisions, if the spec has any.
func (t *translator) useTypedDecisions(raw *routing, checker *routingChecker) error {
	const field = specConfig + "decisions"
	if len(t.config.Decisions) == 0 {
		return nil
	}
	if len(checker.Decisions) > 0 {
		t.noteIdle(checker.decisionsField, "%s takes its place", field)
	}
	for i, d := range t.config.Decisions {
		if len(d.PreferredEndpoints) > 0 {
			return fmt.Errorf("%s[%d].preferred_endpoints: router %s chooses a model, never an endpoint; "+
				"remove it, and use the endpoints' weights", field, i, Release)
		}
	}
	text, decisions, err := asFreeForm[decision](schemas()["routing"].fields["decisions"], field, t.config.Decisions)
	if err != nil {
		return err
	}
	raw.Decisions = text
	checker.Decisions = decisions
	checker.decisionsField = field
	return nil
}

// useTypedComplexityRules replaces routing.signals.complexity by spec.config.complexity_rules, if the spec has any.
func (t *translator) useTypedComplexityRules(raw *routing, checker *routingChecker) error {
	const field = specConfig + "complexity_rules"
	if len(t.config.ComplexityRules) == 0 {
		return nil
	}
	if len(checker.Signals["complexity"]) > 0 {
		t.noteIdle(checker.complexityField, "%s takes its place", field)
	}
	var rules []complexityRule
	for _, r := range t.config.ComplexityRules {
		rules = append(rules, complexityRule{ComplexityRule: r, Threshold: number(r.Threshold)})
	}
	text, signals, err := asFreeForm[signal](schemas()["routing"].fields["signals"].fields["complexity"], field, rules)
	if err != nil {
		return err
	}
	raw.Signals = withEntry(raw.Signals, "complexity", text)
	checker.Signals = withEntry(checker.Signals, "complexity", signals)
	checker.complexityField = field
	return nil
}

// asFreeForm encodes a typed list as JSON, and then checks and parses the JSON as if it were a free-form list.
func asFreeForm[Parsed, Typed any](s schema, field string, list []Typed) (json.RawMessage, []Parsed, error) {
	text, err := json.Marshal(list)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", field, err)
	}
	var parsed []Parsed
	err = s.decode(field, text, &parsed)
	return text, parsed, err
}

// noteIdleRouting records the signals and the plugins that can never have an effect.
func (t *translator) noteIdleRouting() {
	for _, section := range sets.List(t.uses.declaredSignals.Difference(t.uses.signals)) {
		t.noteIdle("the "+section+" signals", "no decision or score names one")
	}
	for _, plugin := range []string{"memory", "router_replay"} {
		if t.uses.plugins.Has(plugin) {
			t.noteIdle("the plugin "+plugin, "it needs a store, and no field of the spec configures one")
		}
	}
}

// withEntry sets a key in a map that may be nil, and returns the map.
func withEntry[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}
