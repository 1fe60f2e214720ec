package routerconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

type providers struct {
	Defaults struct {
		Model    string                              `json:"default_model,omitempty"`
		Families map[string]routerv1.ReasoningFamily `json:"reasoning_families,omitempty"`
		Effort   string                              `json:"default_reasoning_effort,omitempty"`
	} `json:"defaults,omitzero"`
	Models []provider `json:"models,omitempty"`
}

type provider struct {
	Name     string       `json:"name"`
	Family   string       `json:"reasoning_family,omitempty"`
	Backends []backendRef `json:"backend_refs,omitempty"`
}

type backendRef struct {
	Name     string `json:"name"`
	Endpoint string `json:"endpoint"`
	Protocol string `json:"protocol"`
	Weight   int32  `json:"weight"`
}

type card struct {
	Name          string          `json:"name"`
	Description   string          `json:"description,omitempty"`
	ParamSize     string          `json:"param_size,omitempty"`
	ContextWindow int64           `json:"context_window_size,omitempty"`
	Capabilities  []string        `json:"capabilities,omitempty"`
	LoRAs         []routerv1.LoRA `json:"loras,omitempty"`
	Quality       float64         `json:"quality_score,omitempty"`
	Modality      string          `json:"modality,omitempty"`
	Tags          []string        `json:"tags,omitempty"`

	// adapters holds the names in LoRAs.
	adapters sets.Set[string]
}

func (c *card) has(adapter string) bool { return c.adapters.Has(adapter) }

// add lists those of some adapters that the card lacks.
func (c *card) add(adapters []routerv1.LoRA) {
	if c.adapters == nil {
		c.adapters = sets.New[string]()
	}
	for _, adapter := range adapters {
		if !c.has(string(adapter.Name)) {
			c.LoRAs = append(c.LoRAs, adapter)
			c.adapters.Insert(string(adapter.Name))
		}
	}
}

// The router has no families of its own, yet most examples name these.
var commonFamilies = map[string]routerv1.ReasoningFamily{
	"qwen3":    {Type: "chat_template_kwargs", Parameter: "enable_thinking"},
	"deepseek": {Type: "chat_template_kwargs", Parameter: "thinking"},
	"gpt":      {Type: "reasoning_effort", Parameter: "reasoning_effort"},
	"gpt-oss":  {Type: "reasoning_effort", Parameter: "reasoning_effort"},
}

// models gives each endpoint's model a card, beside the user's own cards, and returns them all by name.
func (t *translation) models(given []card) (map[string]card, error) {
	cards, owners := map[string]card{}, names{}
	for i, c := range given {
		field := fmt.Sprintf("%srouting.modelCards[%d]", root, i)
		if _, twice := cards[c.Name]; twice {
			return nil, fmt.Errorf("%s.name: %q has two cards", field, c.Name)
		}
		if err := owners.claim(field, "name", c.Name, c.LoRAs); err != nil {
			return nil, err
		}
		listed := c.LoRAs
		c.LoRAs = nil
		c.add(listed)
		if cards[c.Name] = c; len(t.serving(c.Name)) == 0 {
			t.idle(field, "none of spec.vllmEndpoints serves %q, so Envoy refuses the prompts for it", c.Name)
		}
	}
	for i, e := range t.Spec.VLLMEndpoints {
		c := cards[string(e.Model)]
		c.Name = string(e.Model)
		if err := owners.claim(fmt.Sprintf("spec.vllmEndpoints[%d]", i), "model", c.Name, e.LoRAs); err != nil {
			return nil, err
		}
		c.add(e.LoRAs)
		cards[c.Name] = c
	}

	defaults, sorted := &t.file.Providers.Defaults, slices.Sorted(maps.Keys(cards))
	defaults.Effort, defaults.Families = t.config.DefaultReasoningEffort, maps.Clone(t.config.ReasoningFamilies)
	for _, name := range sorted {
		t.file.Routing.ModelCards = append(t.file.Routing.ModelCards, cards[name])
		if err := t.provide(cards[name]); err != nil {
			return nil, err
		}
	}
	switch asked := string(t.config.DefaultModel); {
	case asked != "" && owners[asked] == "":
		return nil, fmt.Errorf("%sdefault_model: %w", root, unknown("model", asked, sorted))
	case asked != "":
		defaults.Model = asked
	case len(t.out.Targets) > 0:
		defaults.Model = t.out.Targets[0].Name
	case len(sorted) > 0:
		defaults.Model = sorted[0]
	}
	return cards, nil
}

// names maps each name that a prompt can be routed by to its model.
type names map[string]string

func (n names) claim(field, key, model string, adapters []routerv1.LoRA) error {
	take := func(field, name string, adapter bool) error {
		switch owner := n[name]; {
		case name == "auto" || name == "MoM":
			return fmt.Errorf("%s: clients ask for %q to have the router choose", field, name)
		case owner != "" && owner != model || adapter && name == model:
			return fmt.Errorf("%s: %q already stands for the model %q", field, name, owner)
		}
		n[name] = model
		return nil
	}
	err := take(field+"."+key, model, false)
	for i, adapter := range adapters {
		err = cmp.Or(err, take(fmt.Sprintf("%s.loras[%d].name", field, i), string(adapter.Name), true))
	}
	return err
}

// serving returns a model's endpoints.
func (t *translation) serving(model string) (found []routerv1.Endpoint) {
	for _, e := range t.Spec.VLLMEndpoints {
		if string(e.Model) == model {
			found = append(found, e)
		}
	}
	return found
}

// targetsOf returns a model's Target, and one for each other set of its endpoints that serves some adapter.
func targetsOf(c card, endpoints []routerv1.Endpoint) []Target {
	targets, listing := []Target{{Name: c.Name}}, map[routerv1.ModelName][]string{}
	for _, e := range endpoints {
		targets[0].Endpoints = append(targets[0].Endpoints, e.Name)
		for _, adapter := range e.LoRAs {
			listing[adapter.Name] = append(listing[adapter.Name], e.Name)
		}
	}
	// An adapter that only the card has is served by all.
	index := map[string]int{"[]": 0, fmt.Sprintf("%q", targets[0].Endpoints): 0}
	for _, adapter := range c.LoRAs {
		name, own := string(adapter.Name), listing[adapter.Name]
		key := fmt.Sprintf("%q", own)
		if i, known := index[key]; known {
			targets[i].Adapters = append(targets[i].Adapters, name)
		} else {
			index[key], targets = len(targets), append(targets, Target{Name: name, Endpoints: own})
		}
	}
	return targets
}

// provide records where a model and its adapters are served.
func (t *translation) provide(c card) error {
	endpoints := t.serving(c.Name)
	if len(endpoints) == 0 {
		return nil
	}
	t.out.Targets = append(t.out.Targets, targetsOf(c, endpoints)...)
	p := provider{Name: c.Name}
	for i, e := range t.Spec.VLLMEndpoints {
		if string(e.Model) != c.Name {
			continue
		}
		if err := t.join(&p, e.ReasoningFamily); err != nil {
			return fmt.Errorf("spec.vllmEndpoints[%d].reasoningFamily: %w", i, err)
		}
		if address := t.Addresses[e.Name]; address != nil {
			p.Backends = append(p.Backends, backendRef{e.Name, address.Host, address.Scheme, ptr.Deref(e.Weight, 1)})
		}
	}
	if p.Family != "" || len(p.Backends) > 0 { // The loader refuses an entry with neither.
		t.file.Providers.Models = append(t.file.Providers.Models, p)
	}
	return nil
}

// join puts a model in a reasoning family.
func (t *translation) join(p *provider, family string) error {
	known := maps.Clone(commonFamilies)
	maps.Copy(known, t.config.ReasoningFamilies)
	definition, defined := known[family]
	switch {
	case family == "":
		return nil
	case !defined:
		return unknown("family", family, slices.Collect(maps.Keys(known)))
	case p.Family != "" && p.Family != family:
		return fmt.Errorf("another endpoint of %q has %q", p.Name, p.Family)
	}
	defaults := &t.file.Providers.Defaults
	if defaults.Families == nil {
		defaults.Families = map[string]routerv1.ReasoningFamily{}
	}
	p.Family, defaults.Families[family] = family, definition
	return nil
}
