package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// policy is the part of the routing in which one thing names another. The router's loader checks few of those names,
// and a rule with a wrong one would never match, in silence.
type policy struct {
	Signals     map[string][]signal `json:"signals"`
	Decisions   []decision          `json:"decisions"`
	Projections struct {
		Scores []struct {
			Name   string `json:"name"`
			Inputs []rule `json:"inputs"`
		} `json:"scores"`
		Mappings []struct {
			Source  string   `json:"source"`
			Outputs []signal `json:"outputs"`
		} `json:"mappings"`
	} `json:"projections"`

	decisionsField, complexityField string
	// ownDomains means that the domain classifier is not the usual one, and has labels of its own.
	ownDomains bool
	// names holds, by the type of a condition, those that it can name.
	names map[string]sets.Set[string]
}

type rule struct {
	Type       string `json:"type"`
	Name       string `json:"name"`
	Operator   string `json:"operator"`
	Conditions []rule `json:"conditions"`
}

type decision struct {
	Name      string     `json:"name"`
	Rules     rule       `json:"rules"`
	ModelRefs []modelRef `json:"modelRefs"`
	Plugins   []struct {
		Type          string `json:"type"`
		Configuration struct {
			Enabled json.RawMessage `json:"enabled"`
		} `json:"configuration"`
	} `json:"plugins"`
	Algorithm map[string]json.RawMessage `json:"algorithm"`
}

type modelRef struct {
	Model string `json:"model"`
	LoRA  string `json:"lora_name"`
}

// usage is what a policy has, in the words of the router's file.
type usage struct {
	// signals are those of the declared ones that a rule or a score names.
	declared, signals, plugins, algorithms sets.Set[string]
	decisions, contrastive                 bool
}

// sections maps the type of a condition to the list of signals that it names one of.
var sections = map[string]string{
	"keyword": "keywords", "embedding": "embeddings", "domain": "domains", "fact_check": "fact_check", "user_feedback": "user_feedbacks",
	"reask": "reasks", "preference": "preferences", "language": "language", "context": "context", "structure": "structure",
	"complexity": "complexity", "modality": "modality", "authz": "role_bindings", "jailbreak": "jailbreak", "pii": "pii", "kb": "kb",
	"conversation": "conversation", "event": "events", "projection": "projections",
}

func (p *policy) check(cards map[string]card, severalPods bool) (usage, error) {
	u := usage{declared: sets.New[string](), signals: sets.New[string](), plugins: sets.New[string](), algorithms: sets.New[string](), decisions: len(p.Decisions) > 0}
	return u, cmp.Or(p.checkSignals(cards, &u), p.checkProjections(&u), p.checkDecisions(cards, severalPods, &u))
}

func (p *policy) checkProjections(u *usage) error {
	var scores []string
	for i, score := range p.Projections.Scores {
		scores = append(scores, score.Name)
		for j, input := range score.Inputs {
			u.signals.Insert(sections[input.Type])
			// A score can also take another score, a metric, or a complexity rule with no level.
			if slices.Contains([]string{"projection", "kb_metric", "complexity"}, input.Type) {
				continue
			}
			if err := p.checkName(fmt.Sprintf("%srouting.projections.scores[%d].inputs[%d]", root, i, j), input); err != nil {
				return err
			}
		}
	}
	for i, mapping := range p.Projections.Mappings {
		if !slices.Contains(scores, mapping.Source) {
			return fmt.Errorf("%srouting.projections.mappings[%d].source: %w", root, i, unknown("score", mapping.Source, scores))
		}
	}
	return nil
}

func (p *policy) checkDecisions(cards map[string]card, severalPods bool, u *usage) error {
	seen := sets.New[string]()
	for i, d := range p.Decisions {
		field := fmt.Sprintf("%s[%d]", p.decisionsField, i)
		if seen.Has(d.Name) {
			return fmt.Errorf("%s.name: %q is taken", field, d.Name)
		}
		seen.Insert(d.Name)
		for _, plugin := range d.Plugins {
			name := strings.Replace(plugin.Type, "semantic_cache", "semantic-cache", 1)
			if string(plugin.Configuration.Enabled) == "true" || name != "semantic-cache" && name != "tools" { // These two are off by default.
				u.plugins.Insert(name)
			}
		}
		err := cmp.Or(checkModels(field+".modelRefs", d.ModelRefs, cards), checkAlgorithm(field+".algorithm", d, severalPods, u), p.checkRule(field+".rules", d.Rules, u))
		if err != nil {
			return err
		}
	}
	return nil
}

func checkAlgorithm(field string, d decision, severalPods bool, u *usage) error {
	var name string
	if json.Unmarshal(d.Algorithm["type"], &name) != nil {
		return nil // The decision has none.
	}
	u.algorithms.Insert(name)
	for _, key := range slices.Sorted(maps.Keys(d.Algorithm)) {
		if key != "type" && key != "on_error" && key != name {
			return fmt.Errorf("%s.%s: does not belong to the type %s", field, key, name)
		}
	}
	switch {
	case name == "latency_aware" && d.Algorithm[name] == nil:
		return fmt.Errorf("%s.%s: must be given", field, name)
	case severalPods && slices.Contains([]string{"elo", "rl_driven", "gmtrouter"}, name):
		return fmt.Errorf("%s.type: %s learns in each pod by itself, so it needs one replica and no autoscaling", field, name)
	}
	return nil
}

func checkModels(field string, refs []modelRef, cards map[string]card) error {
	for i, ref := range refs {
		c, ok := cards[ref.Model]
		switch {
		case !ok:
			return fmt.Errorf("%s[%d].model: %w", field, i, unknown("model", ref.Model, slices.Collect(maps.Keys(cards))))
		case ref.LoRA != "" && !c.has(ref.LoRA):
			var known []string
			for _, adapter := range c.LoRAs {
				known = append(known, string(adapter.Name))
			}
			return fmt.Errorf("%s[%d].lora_name: %w", field, i, unknown("adapter", ref.LoRA, known))
		}
	}
	return nil
}

func (p *policy) checkRule(field string, r rule, u *usage) error {
	switch leaf := r.Type != "" || r.Name != ""; {
	case leaf && (r.Operator != "" || len(r.Conditions) > 0):
		return fmt.Errorf("%s: has either a type and a name, or an operator and conditions", field)
	case leaf:
		u.signals.Insert(sections[r.Type])
		return p.checkName(field, r)
	case strings.EqualFold(r.Operator, "NOT") && len(r.Conditions) != 1:
		return fmt.Errorf("%s.conditions: NOT takes exactly one", field)
	case len(r.Conditions) == 0 && !strings.EqualFold(r.Operator, "AND"):
		return fmt.Errorf("%s: has no condition, so it never matches; {operator: AND} alone matches every prompt", field)
	}
	for i, inner := range r.Conditions {
		if err := p.checkRule(fmt.Sprintf("%s.conditions[%d]", field, i), inner, u); err != nil {
			return err
		}
	}
	return nil
}

func (p *policy) checkName(field string, r rule) error {
	if sections[r.Type] == "" {
		return fmt.Errorf("%s.type: %w", field, unknown("type", r.Type, slices.Collect(maps.Keys(sections))))
	}
	known := p.namesOf(r.Type)
	switch {
	case r.Type == "modality":
		return fmt.Errorf("%s.type: the router's modality detector is off, and no field switches it on", field)
	case r.Type == "domain" && len(known) == 0 && p.ownDomains:
		return nil
	case r.Type == "domain" && len(known) == 0: // The router then declares those that are named.
		known = sets.New(subjects...)
	}
	if !known.Has(r.Name) {
		return fmt.Errorf("%s.name: %w", field, unknown(r.Type+" signal", r.Name, known.UnsortedList()))
	}
	return nil
}

// namesOf returns the signals that a condition of a type can name.
func (p *policy) namesOf(kind string) sets.Set[string] {
	if known := p.names[kind]; known != nil {
		return known
	}
	known := sets.New[string]()
	for _, s := range p.Signals[sections[kind]] {
		if kind == "complexity" {
			known.Insert(s.Name+":easy", s.Name+":medium", s.Name+":hard")
		} else {
			known.Insert(cmp.Or(s.Role, s.Name))
		}
	}
	if kind == "projection" {
		for _, mapping := range p.Projections.Mappings {
			for _, output := range mapping.Outputs {
				known.Insert(output.Name)
			}
		}
	}
	p.names = with(p.names, kind, known)
	return known
}
