package routerconfig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// routing passes the user's own blocks on as they are.
type routing struct {
	ModelCards  []card                     `json:"modelCards,omitempty"`
	Signals     map[string]json.RawMessage `json:"signals,omitempty"`
	Projections json.RawMessage            `json:"projections,omitempty"`
	Decisions   json.RawMessage            `json:"decisions,omitempty"`
}

type complexityRule struct {
	routerv1.ComplexityRule
	Threshold json.Number `json:"threshold,omitempty"`
}

// routing joins the free-form block, the typed decisions and rules, and the endpoints' models, and checks the whole.
func (t *translation) routing() error {
	var given routing
	var view policy
	whole := shapes()["routing"]
	if raw := t.config.Routing; raw != nil {
		if err := cmp.Or(whole.decode(root+"routing", raw.Raw, &given), json.Unmarshal(raw.Raw, &view)); err != nil {
			return err
		}
	}
	view.decisionsField, view.complexityField = root+"routing.decisions", root+"routing.signals.complexity"
	view.ownDomains = t.config.Classifier.CategoryModel != nil && path.IsAbs(t.config.Classifier.CategoryModel.ModelID)

	if len(t.config.Decisions) > 0 {
		if len(view.Decisions) > 0 {
			t.idle(view.decisionsField, "%sdecisions takes its place", root)
		}
		for i, d := range t.config.Decisions {
			if len(d.PreferredEndpoints) > 0 {
				return fmt.Errorf("%sdecisions[%d].preferred_endpoints: router %s chooses a model, never an endpoint; remove it, and use the endpoints' weights", root, i, Release)
			}
		}
		var err error
		view.decisionsField = root + "decisions"
		if given.Decisions, view.Decisions, err = retyped[decision](whole.fields["decisions"], view.decisionsField, t.config.Decisions); err != nil {
			return err
		}
	}
	if len(t.config.ComplexityRules) > 0 {
		if len(view.Signals["complexity"]) > 0 {
			t.idle(view.complexityField, "%scomplexity_rules takes its place", root)
		}
		var rules []complexityRule
		for _, r := range t.config.ComplexityRules {
			rules = append(rules, complexityRule{r, number(r.Threshold)})
		}
		view.complexityField = root + "complexity_rules"
		text, signals, err := retyped[signal](whole.fields["signals"].fields["complexity"], view.complexityField, rules)
		if err != nil {
			return err
		}
		given.Signals, view.Signals = with(given.Signals, "complexity", text), with(view.Signals, "complexity", signals)
	}

	t.file.Routing = routing{Signals: given.Signals, Projections: given.Projections, Decisions: given.Decisions}
	cards, err := t.models(given.ModelCards)
	if err != nil {
		return err
	}
	if t.uses, err = view.check(cards, t.SeveralPods); err != nil {
		return err
	}
	t.out.Files = view.files()
	return t.weigh()
}

// files returns the paths that the decisions' algorithms name.
func (p *policy) files() (paths []string) {
	for _, d := range p.Decisions {
		for _, raw := range d.Algorithm {
			var settings struct {
				Storage string `json:"storage_path"`
				Model   string `json:"model_path"`
			}
			if json.Unmarshal(raw, &settings) == nil { // The key type holds a name, and no settings.
				paths = append(paths, settings.Storage, settings.Model)
			}
		}
	}
	return slices.DeleteFunc(paths, func(file string) bool { return file == "" })
}

// retyped takes a typed list the same way as a free-form one.
func retyped[View, T any](s shape, field string, list []T) (json.RawMessage, []View, error) {
	text, err := json.Marshal(list)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", field, err)
	}
	var views []View
	err = s.decode(field, text, &views)
	return text, views, err
}

func with[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

// weigh notes what the routing asks of the pod, and what in it can never act.
func (t *translation) weigh() error {
	t.out.CallsModels = t.uses.algorithms.HasAny("confidence", "ratings", "remom")
	t.out.LoadsModels = t.uses.signals.Union(t.uses.declared).HasAny("domains", "fact_check", "user_feedbacks", "jailbreak", "pii") ||
		t.uses.plugins.HasAny("hallucination", "response_jailbreak")
	if t.uses.signals.Has("role_bindings") && !t.Spec.Envoy.TrustIdentityHeaders {
		return errors.New("spec.envoy.trustIdentityHeaders: must be true for an authz signal, with which the router refuses any prompt that has no x-authz-user-id")
	}
	for _, section := range sets.List(t.uses.declared.Difference(t.uses.signals)) {
		t.idle("the "+section+" signals", "no decision or score names one")
	}
	for _, plugin := range []string{"memory", "router_replay"} {
		if t.uses.plugins.Has(plugin) {
			t.idle("the plugin "+plugin, "the router has no store for it, and no field gives it one")
		}
	}
	return nil
}

// embeds reports whether the routing compares texts.
func (u usage) embeds() bool {
	return u.declared.HasAny("embeddings", "reasks", "preferences", "complexity", "kb") || u.contrastive ||
		u.plugins.HasAny("rag", "tool_selection") ||
		u.algorithms.HasAny("router_dc", "hybrid", "knn", "kmeans", "svm", "mlp", "gmtrouter", "session_aware")
}
