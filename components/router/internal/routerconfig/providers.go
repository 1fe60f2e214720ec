package routerconfig

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// providers is the section of the router's file that says where each model is served.
type providers struct {
	Defaults struct {
		Model    string                              `json:"default_model,omitempty"`
		Families map[string]routerv1.ReasoningFamily `json:"reasoning_families,omitempty"`
		Effort   string                              `json:"default_reasoning_effort,omitempty"`
	} `json:"defaults,omitzero"`
	Models []provider `json:"models,omitempty"`
}

// provider is one model, with its reasoning family and its servers.
type provider struct {
	Name     string       `json:"name"`
	Family   string       `json:"reasoning_family,omitempty"`
	Pricing  *pricing     `json:"pricing,omitempty"`
	Backends []backendRef `json:"backend_refs,omitempty"`
}

type backendRef struct {
	Name     string `json:"name"`
	Endpoint string `json:"endpoint"`
	Protocol string `json:"protocol"`
	Weight   int32  `json:"weight"`
}

// builtInFamilies are the reasoning families that a spec can name without defining them. The router has no families
// of its own, but most of its examples name these.
var builtInFamilies = map[string]routerv1.ReasoningFamily{
	"qwen3":    {Type: "chat_template_kwargs", Parameter: "enable_thinking"},
	"deepseek": {Type: "chat_template_kwargs", Parameter: "thinking"},
	"gpt":      {Type: "reasoning_effort", Parameter: "reasoning_effort"},
	"gpt-oss":  {Type: "reasoning_effort", Parameter: "reasoning_effort"},
}

// addProvider records where a model and its adapters are served, both in the file and in Output.Targets.
func (t *translator) addProvider(card modelCard) error {
	endpoints := t.endpointsOf(card.Name)
	if len(endpoints) == 0 {
		return nil
	}
	t.out.Targets = append(t.out.Targets, targetsOf(card, endpoints)...)

	p := provider{Name: card.Name}
	for i, endpoint := range t.Spec.VLLMEndpoints {
		if string(endpoint.Model) != card.Name {
			continue
		}
		if err := t.setReasoningFamily(&p, endpoint.ReasoningFamily); err != nil {
			return fmt.Errorf("spec.vllmEndpoints[%d].reasoningFamily: %w", i, err)
		}
		if address := t.Addresses[endpoint.Name]; address != nil {
			p.Backends = append(p.Backends, backendRef{
				Name:     endpoint.Name,
				Endpoint: address.Host,
				Protocol: address.Scheme,
				Weight:   ptr.Deref(endpoint.Weight, 1),
			})
		}
	}
	if err := t.addPoolSettings(&p); err != nil {
		return err
	}
	if p.Family != "" || p.Pricing != nil || len(p.Backends) > 0 { // The router's loader refuses an empty provider.
		t.file.Providers.Models = append(t.file.Providers.Models, p)
	}
	return nil
}

// endpointsOf returns the endpoints that serve a model.
func (t *translator) endpointsOf(model string) []routerv1.Endpoint {
	var found []routerv1.Endpoint
	for _, endpoint := range t.Spec.VLLMEndpoints {
		if string(endpoint.Model) == model {
			found = append(found, endpoint)
		}
	}
	return found
}

// targetsOf returns the model's own Target first. One more Target follows for each smaller set of the model's
// endpoints that serves some adapter.
func targetsOf(card modelCard, endpoints []routerv1.Endpoint) []Target {
	var allEndpoints []string
	adapterEndpoints := map[routerv1.ModelName][]string{}
	for _, endpoint := range endpoints {
		allEndpoints = append(allEndpoints, endpoint.Name)
		for _, adapter := range endpoint.LoRAs {
			adapterEndpoints[adapter.Name] = append(adapterEndpoints[adapter.Name], endpoint.Name)
		}
	}

	keyOf := func(endpoints []string) string { return fmt.Sprintf("%q", endpoints) }
	targets := []Target{{Name: card.Name, Endpoints: allEndpoints}}
	indexByEndpoints := map[string]int{keyOf(allEndpoints): 0}
	for _, adapter := range card.LoRAs {
		servedBy := adapterEndpoints[adapter.Name]
		if len(servedBy) == 0 { // An adapter that only the card lists is served by all of the model's endpoints.
			servedBy = allEndpoints
		}
		key := keyOf(servedBy)
		if i, exists := indexByEndpoints[key]; exists {
			targets[i].Adapters = append(targets[i].Adapters, string(adapter.Name))
			continue
		}
		indexByEndpoints[key] = len(targets)
		targets = append(targets, Target{Name: string(adapter.Name), Endpoints: servedBy})
	}
	return targets
}

// setReasoningFamily puts a model in a reasoning family, and adds the family's definition to the file.
func (t *translator) setReasoningFamily(p *provider, family string) error {
	if family == "" {
		return nil
	}
	known := maps.Clone(builtInFamilies)
	maps.Copy(known, t.config.ReasoningFamilies)
	definition, isKnown := known[family]
	if !isKnown {
		return unknownName("family", family, slices.Collect(maps.Keys(known)))
	}
	if p.Family != "" && p.Family != family {
		return fmt.Errorf("another endpoint of the model %q has the family %q", p.Name, p.Family)
	}
	p.Family = family
	t.file.Providers.Defaults.Families = withEntry(t.file.Providers.Defaults.Families, family, definition)
	return nil
}
