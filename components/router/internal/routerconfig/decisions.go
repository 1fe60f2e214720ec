package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// decision has the fields of a decision that are checked.
type decision struct {
	Name      string     `json:"name"`
	Rules     rule       `json:"rules"`
	ModelRefs []modelRef `json:"modelRefs"`
	Plugins   []plugin   `json:"plugins"`
	// Algorithm has the algorithm's name under "type", and its settings under that name.
	Algorithm map[string]json.RawMessage `json:"algorithm"`
}

type modelRef struct {
	Model string `json:"model"`
	LoRA  string `json:"lora_name"`
}

func (c *routingChecker) checkDecisions() error {
	c.decisionNames = sets.New[string]()
	for i, d := range c.Decisions {
		field := fmt.Sprintf("%s[%d]", c.decisionsField, i)
		if c.decisionNames.Has(d.Name) {
			return fmt.Errorf("%s.name: %q is taken", field, d.Name)
		}
		c.decisionNames.Insert(d.Name)
		for _, p := range d.Plugins {
			c.uses.recordPlugin(p)
		}
		err := cmp.Or(
			c.checkModelRefs(field+".modelRefs", d.ModelRefs),
			c.checkAlgorithm(field+".algorithm", d.Algorithm),
			c.checkRule(field+".rules", d.Rules),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

// recordPlugin adds a plugin of a decision, unless the plugin is off.
func (u usage) recordPlugin(p plugin) {
	if p.isOn() {
		u.plugins.Insert(p.Type)
	}
}

// checkModelRefs checks that each reference names a model with a card, and an adapter of that model if it names any.
func (c *routingChecker) checkModelRefs(field string, refs []modelRef) error {
	for i, ref := range refs {
		card, exists := c.cards[ref.Model]
		if !exists {
			models := slices.Collect(maps.Keys(c.cards))
			return fmt.Errorf("%s[%d].model: %w", field, i, unknownName("model", ref.Model, models))
		}
		if ref.LoRA != "" && !card.adapterNames.Has(ref.LoRA) {
			adapters := card.adapterNames.UnsortedList()
			return fmt.Errorf("%s[%d].lora_name: %w", field, i, unknownName("adapter", ref.LoRA, adapters))
		}
	}
	return nil
}

func (c *routingChecker) checkAlgorithm(field string, algorithm map[string]json.RawMessage) error {
	var name string
	if json.Unmarshal(algorithm["type"], &name) != nil {
		return nil // The decision has no algorithm.
	}
	c.uses.algorithms.Insert(name)
	for _, key := range slices.Sorted(maps.Keys(algorithm)) {
		if key != "type" && key != "on_error" && key != name {
			return fmt.Errorf("%s.%s: does not belong to the type %s", field, key, name)
		}
	}
	switch {
	case name == "latency_aware" && algorithm[name] == nil:
		return fmt.Errorf("%s.%s: must be given", field, name)
	case c.severalPods && slices.Contains([]string{"elo", "rl_driven", "gmtrouter"}, name):
		return fmt.Errorf("%s.type: %s learns in each pod by itself, so it needs one replica and no autoscaling",
			field, name)
	}
	return nil
}

// algorithmPaths returns the paths of the files that the decisions' algorithms name.
func algorithmPaths(decisions []decision) []string {
	var paths []string
	for _, d := range decisions {
		for _, value := range d.Algorithm {
			var settings struct {
				Storage string `json:"storage_path"`
				Model   string `json:"model_path"`
			}
			if json.Unmarshal(value, &settings) == nil { // This fails for "type", which holds a string.
				paths = append(paths, settings.Storage, settings.Model)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}
