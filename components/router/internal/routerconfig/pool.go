package routerconfig

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// pricing holds the prices of a million tokens.
type pricing struct {
	Currency    string      `json:"currency,omitempty"`
	Input       json.Number `json:"prompt_per_1m"`
	CachedInput json.Number `json:"cached_input_per_1m"`
	Output      json.Number `json:"completion_per_1m"`
}

const tokensPerPrice = 1e6

// perMillion converts the price of one token. It rounds off the error of the multiplication.
func perMillion(price float64) json.Number {
	return json.Number(strconv.FormatFloat(price*tokensPerPrice, 'g', 12, 64))
}

// CheckPool returns the first error that a pool has in any router. The error starts with the path of the field.
func CheckPool(pool *routerv1.IntelligentPool) error {
	if len(pool.Spec.Models) == 0 {
		return errors.New("spec.models: must be given")
	}
	var models []string
	names := routableNames{}
	for i, model := range pool.Spec.Models {
		field := fmt.Sprintf("spec.models[%d]", i)
		if slices.Contains(models, model.Name) {
			return fmt.Errorf("%s.name: %q is taken", field, model.Name)
		}
		models = append(models, model.Name)
		if err := checkAdapterNames(field, model.LoRAs); err != nil {
			return err
		}
		if err := names.register(field, "name", model.Name, adaptersOf(model)); err != nil {
			return err
		}
		p := model.Pricing
		if p != nil && math.IsInf(max(p.InputTokenPrice, p.CachedInputTokenPrice, p.OutputTokenPrice)*tokensPerPrice, 0) {
			return fmt.Errorf("%s.pricing: has a price that is too high to compute with", field)
		}
	}
	if names[pool.Spec.DefaultModel] == "" { // The default may be an adapter.
		return fmt.Errorf("spec.defaultModel: %w", unknownName("model", pool.Spec.DefaultModel, models))
	}
	return nil
}

// checkAdapterNames holds a pool's adapters to the rule that the CRD has for an endpoint's adapters.
func checkAdapterNames(modelField string, adapters []routerv1.PoolLoRA) error {
	for i, adapter := range adapters {
		if !headerValue.MatchString(adapter.Name) {
			return fmt.Errorf("%s.loras[%d].name: %s", modelField, i, notAHeaderValue)
		}
	}
	return nil
}

func adaptersOf(model routerv1.PoolModel) []routerv1.LoRA {
	var adapters []routerv1.LoRA
	for _, adapter := range model.LoRAs {
		adapters = append(adapters, routerv1.LoRA{Name: routerv1.ModelName(adapter.Name), Description: adapter.Description})
	}
	return adapters
}

// poolError attributes an error to the pool.
func (t *translator) poolError(err error) error { return SourceErrors{poolSource(t.Spec.PoolRef): err} }

func (t *translator) noteIdleInPool(field, format string, args ...any) {
	t.noteIdleIn(poolSource(t.Spec.PoolRef), field+": "+fmt.Sprintf(format, args...))
}

// addPoolAdapters checks the pool, and adds its adapters to the cards of the models that have an endpoint.
func (t *translator) addPoolAdapters(cards map[string]modelCard, names routableNames) error {
	pool := t.Sources.Pool
	if pool == nil {
		return nil
	}
	if err := CheckPool(pool); err != nil {
		return t.poolError(err)
	}
	for i, model := range pool.Spec.Models {
		field := fmt.Sprintf("spec.models[%d]", i)
		if len(t.endpointsOf(model.Name)) == 0 {
			t.noteIdleInPool(field, "none of the router's spec.vllmEndpoints serves %q", model.Name)
			continue
		}
		adapters := adaptersOf(model)
		if err := names.register(field, "name", model.Name, adapters); err != nil {
			return t.poolError(err)
		}
		card := cards[model.Name]
		card.addAdapters(adapters)
		cards[model.Name] = card
	}
	return nil
}

// addPoolSettings gives a provider its prices from the pool, and its reasoning family if the endpoints name none.
func (t *translator) addPoolSettings(p *provider) error {
	if t.Sources.Pool == nil {
		return nil
	}
	models := t.Sources.Pool.Spec.Models
	i := slices.IndexFunc(models, func(model routerv1.PoolModel) bool { return model.Name == p.Name })
	if i < 0 {
		return nil
	}
	field := fmt.Sprintf("spec.models[%d]", i)
	if prices := models[i].Pricing; prices != nil {
		p.Pricing = &pricing{
			Currency:    prices.Currency,
			Input:       perMillion(prices.InputTokenPrice),
			CachedInput: perMillion(prices.CachedInputTokenPrice),
			Output:      perMillion(prices.OutputTokenPrice),
		}
		if prices.CacheWriteTokenPrice != 0 {
			t.noteIdleInPool(field+".pricing.cacheWriteTokenPrice", "router %s does not read it", Release)
		}
	}

	family := models[i].ReasoningFamily
	if family != "" && p.Family != "" && family != p.Family {
		t.noteIdleInPool(field+".reasoningFamily", "the endpoints' own family, %s, takes its place", p.Family)
		return nil
	}
	if err := t.setReasoningFamily(p, family); err != nil {
		return t.poolError(fmt.Errorf("%s.reasoningFamily: %w", field, err))
	}
	return nil
}

// usePoolDefault makes the pool's default model the router's, unless the router's spec names one itself.
func (t *translator) usePoolDefault(names routableNames) error {
	if t.Sources.Pool == nil {
		return nil
	}
	switch own, model := string(t.config.DefaultModel), t.Sources.Pool.Spec.DefaultModel; {
	case own == "" && len(t.endpointsOf(names[model])) == 0:
		return t.poolError(fmt.Errorf("spec.defaultModel: none of the router's spec.vllmEndpoints serves %q", model))
	case own == "":
		t.file.Providers.Defaults.Model = model
	case own != model:
		t.noteIdleInPool("spec.defaultModel", "the router's own %sdefault_model takes its place", specConfig)
	}
	return nil
}
