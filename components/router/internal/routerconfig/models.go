package routerconfig

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// modelCard describes one model to the router. It is an entry of routing.modelCards.
type modelCard struct {
	Name          string          `json:"name"`
	Description   string          `json:"description,omitempty"`
	ParamSize     string          `json:"param_size,omitempty"`
	ContextWindow int64           `json:"context_window_size,omitempty"`
	Capabilities  []string        `json:"capabilities,omitempty"`
	LoRAs         []routerv1.LoRA `json:"loras,omitempty"`
	Quality       float64         `json:"quality_score,omitempty"`
	Modality      string          `json:"modality,omitempty"`
	Tags          []string        `json:"tags,omitempty"`

	// adapterNames holds the names in LoRAs.
	adapterNames sets.Set[string]
}

// addAdapters appends the adapters that the card does not list yet.
func (c *modelCard) addAdapters(adapters []routerv1.LoRA) {
	if c.adapterNames == nil {
		c.adapterNames = sets.New[string]()
	}
	for _, adapter := range adapters {
		if !c.adapterNames.Has(string(adapter.Name)) {
			c.LoRAs = append(c.LoRAs, adapter)
			c.adapterNames.Insert(string(adapter.Name))
		}
	}
}

// addModels writes the model cards, the providers and the default model. It returns the cards by model name.
func (t *translator) addModels(specCards []modelCard) (map[string]modelCard, error) {
	cards, names, err := t.mergeCards(specCards)
	if err != nil {
		return nil, err
	}
	if err := t.addPoolAdapters(cards, names); err != nil {
		return nil, err
	}
	providerDefaults := &t.file.Providers.Defaults
	providerDefaults.Effort = t.config.DefaultReasoningEffort
	providerDefaults.Families = maps.Clone(t.config.ReasoningFamilies)
	models := slices.Sorted(maps.Keys(cards))
	for _, model := range models {
		t.file.Routing.ModelCards = append(t.file.Routing.ModelCards, cards[model])
		if err := t.addProvider(cards[model]); err != nil {
			return nil, err
		}
	}

	switch specDefault := string(t.config.DefaultModel); {
	case specDefault != "" && names[specDefault] == "":
		return nil, fmt.Errorf("%sdefault_model: %w", specConfig, unknownName("model", specDefault, models))
	case specDefault != "":
		providerDefaults.Model = specDefault
	case len(t.out.Targets) > 0: // A model that some endpoint serves comes before a model that only has a card.
		providerDefaults.Model = t.out.Targets[0].Name
	case len(models) > 0:
		providerDefaults.Model = models[0]
	}
	return cards, t.usePoolDefault(names)
}

// mergeCards returns the spec's own model cards, plus a card for each endpoint's model that has none. Each card lists
// the adapters of the model's endpoints too.
func (t *translator) mergeCards(specCards []modelCard) (map[string]modelCard, routableNames, error) {
	cards := map[string]modelCard{}
	names := routableNames{}
	for i, card := range specCards {
		field := fmt.Sprintf("%srouting.modelCards[%d]", specConfig, i)
		if _, exists := cards[card.Name]; exists {
			return nil, nil, fmt.Errorf("%s.name: %q has two cards", field, card.Name)
		}
		if err := names.register(field, "name", card.Name, card.LoRAs); err != nil {
			return nil, nil, err
		}
		// Add the card's own adapters anew, to drop duplicates and to fill adapterNames.
		adapters := card.LoRAs
		card.LoRAs = nil
		card.addAdapters(adapters)
		cards[card.Name] = card
		if len(t.endpointsOf(card.Name)) == 0 {
			t.noteIdle(field, "none of spec.vllmEndpoints serves %q, so the prompts for it are refused", card.Name)
		}
	}
	for i, endpoint := range t.Spec.VLLMEndpoints {
		model := string(endpoint.Model)
		if err := names.register(fmt.Sprintf("spec.vllmEndpoints[%d]", i), "model", model, endpoint.LoRAs); err != nil {
			return nil, nil, err
		}
		card := cards[model]
		card.Name = model
		card.addAdapters(endpoint.LoRAs)
		cards[model] = card
	}
	return cards, names, nil
}

// routableNames maps the name of each model and each adapter to its model. A request has only that name, so no
// name may belong to two models.
type routableNames map[string]string

// register adds a model and its adapters. field is the path of the card or endpoint, and modelKey is the key under
// which it names the model.
func (n routableNames) register(field, modelKey, model string, adapters []routerv1.LoRA) error {
	if err := n.add(model, model, false); err != nil {
		return fmt.Errorf("%s.%s: %w", field, modelKey, err)
	}
	for i, adapter := range adapters {
		if err := n.add(string(adapter.Name), model, true); err != nil {
			return fmt.Errorf("%s.loras[%d].name: %w", field, i, err)
		}
	}
	return nil
}

func (n routableNames) add(name, model string, isAdapter bool) error {
	owner := n[name]
	switch {
	case name == "auto" || name == "MoM":
		return fmt.Errorf("clients ask for %q to have the router choose, so no model can have that name", name)
	case owner != "" && owner != model, isAdapter && name == model:
		return fmt.Errorf("%q already stands for the model %q", name, owner)
	}
	n[name] = model
	return nil
}
