package routerconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// finalDecision has the fields of a decision in the router's file that concern the processor.
type finalDecision struct {
	Name      string   `json:"name"`
	Plugins   []plugin `json:"plugins"`
	Algorithm struct {
		Type       string `json:"type"`
		Confidence struct {
			Method string `json:"confidence_method"`
		} `json:"confidence"`
	} `json:"algorithm"`
	Emits []struct {
		Retention struct {
			Drop bool `json:"drop"`
		} `json:"retention"`
	} `json:"emits"`
}

// plugin returns the configuration of the decision's first plugin of some types that is on, or nil.
func (d finalDecision) plugin(types ...string) json.RawMessage {
	for _, p := range d.Plugins {
		if slices.Contains(types, p.Type) && p.isOn() {
			return toJSON(p.Configuration)
		}
	}
	return nil
}

// addProcessorRules fills in Output.Rules from the finished file. It also takes the cache's plugin from each decision
// for which the router's cache cannot be used safely.
func (t *translator) addProcessorRules() error {
	var decisions []finalDecision
	if raw := t.file.Routing.Decisions; raw != nil {
		if err := json.Unmarshal(raw, &decisions); err != nil {
			return fmt.Errorf("%srouting.decisions: %w", specConfig, err)
		}
	}
	hasIdentity := t.Spec.Envoy.TrustIdentityHeaders || len(t.Spec.Clients) > 0
	hasRoles := t.uses.signals.Has("role_bindings")
	t.out.Rules = processorconfig.Rules{
		Decisions:     map[string]processorconfig.Decision{},
		ReadsIdentity: hasIdentity && (hasRoles || t.uses.algorithms.HasAny("rl_driven", "gmtrouter", "session_aware")),
		MayRefuse:     hasRoles || t.uses.plugins.Has("fast_response"),
		CallsModels:   t.out.CallsModels,
	}
	t.addCacheRules(len(decisions) > 0)

	var withoutCache []int
	for i, d := range decisions {
		rule, err := t.ruleFor(d)
		if err != nil {
			return fmt.Errorf("the decision %q: %w", d.Name, err)
		}
		t.out.HasPluginKey = t.out.HasPluginKey || slices.ContainsFunc(d.Plugins, plugin.mayHoldKey)
		if !t.setCaching(d, &rule) {
			withoutCache = append(withoutCache, i)
		}
		if rule != (processorconfig.Decision{}) {
			t.out.Rules.Decisions[d.Name] = rule
		}
	}
	t.noteCacheScope()
	t.noteProcessorLimits()
	return t.removeCachePlugins(withoutCache)
}

func (t *translator) ruleFor(d finalDecision) (processorconfig.Decision, error) {
	rule := processorconfig.Decision{InspectsAnswers: d.plugin("hallucination", "response_jailbreak") != nil}
	if d.Algorithm.Confidence.Method == "self_verify" && len(t.Spec.Clients) > 0 {
		return rule, errors.New("confidence_method: self_verify cannot be used with spec.clients, " +
			"since the router does not say for which client it asks")
	}
	if raw := d.plugin("request_params"); raw != nil {
		rule.RequestParams = &processorconfig.RequestParams{}
		if err := json.Unmarshal(raw, rule.RequestParams); err != nil {
			return rule, fmt.Errorf("the plugin request_params: %w", err)
		}
	}
	return rule, nil
}

// addCacheRules configures the processor's part of the cache. Without decisions, every prompt uses the cache.
func (t *translator) addCacheRules(hasDecisions bool) {
	cache := &t.file.Global.Stores.SemanticCache
	if !cache.Enabled {
		return
	}
	t.out.Rules.Cache = &processorconfig.Cache{Shared: cache.Scope == "Shared", MaxEntries: int(*cache.MaxEntries)}
	cache.Scope = "" // The router has no such key.
	if !hasDecisions {
		t.out.Rules.Decisions[""] = processorconfig.Decision{Caches: true, TTLSeconds: int64(*cache.TTLSeconds)}
	}
}

// noteProcessorLimits names the settings that do not work as written while the router sees only summaries.
func (t *translator) noteProcessorLimits() {
	if t.out.Rules.HasRequestParams() && t.config.Observability.Tracing.Enabled {
		t.noteIdle(specConfig+"observability.tracing",
			"beside the plugin request_params, the span for the backend's request has neither its time nor its status")
	}
	if bytes.Contains(t.file.Routing.Signals["complexity"], []byte(`"image_candidates"`)) {
		t.noteIdle("the complexity signals' image_candidates", "the router is shown no images")
	}
	if t.out.HasPluginKey && t.Spec.Service.API != nil {
		t.noteIdle("spec.service.api", "the API has no authentication, and shows any key in a plugin's configuration")
	}
}

// noteCacheScope says which requests the cache does not serve, so that it can keep callers apart.
func (t *translator) noteCacheScope() {
	rules := t.out.Rules
	if !rules.Caches() {
		return
	}
	t.out.Remarks = append(t.out.Remarks, fmt.Sprintf("router %s finds only the nearest stored question, so a similar "+
		"question is not served from the cache if that one came from another caller, model or context", Release))
	if !rules.Cache.Shared && len(t.Spec.Clients) == 0 {
		t.noteIdle("the cache", "without spec.clients, only a request's own API key or a trusted x-authz-user-id "+
			"tells callers apart, and a request that has neither is not cached")
	}
}

// setCaching decides whether a decision's answers are cached, and reports whether the router may keep its plugin.
func (t *translator) setCaching(d finalDecision, rule *processorconfig.Decision) (routerMayCache bool) {
	var settings struct {
		TTLSeconds *int64 `json:"ttl_seconds"`
		Mode       string `json:"mode"`
	}
	cache := t.file.Global.Stores.SemanticCache
	if !cache.Enabled || json.Unmarshal(d.plugin(cachePlugin), &settings) != nil {
		return true
	}
	field := fmt.Sprintf("the cache of the decision %q", d.Name)
	switch {
	case ptr.Deref(settings.TTLSeconds, 1) == 0 || d.dropsAnswers():
		return false // The decision itself asks for nothing to be stored.
	case d.plugin("rag", "image_gen") != nil:
		t.noteIdle(field, "an answer that depends on another service is not cached")
		return false
	case slices.Contains([]string{"confidence", "ratings", "remom"}, d.Algorithm.Type):
		t.noteIdle(field, "an answer for which the router asks several models is not cached")
		return false
	}

	rule.Caches = true
	rule.TTLSeconds = int64(*cache.TTLSeconds)
	if ptr.Deref(settings.TTLSeconds, 0) > 0 {
		rule.TTLSeconds = *settings.TTLSeconds
	}
	const onlyRepeats = "it serves only exact repeats, since router %s cannot keep callers apart %s"
	switch {
	case settings.Mode == exactMode:
	case t.out.Rules.ReadsIdentity:
		t.noteIdle(field, onlyRepeats, Release, "while the rules read who the caller is")
	case rule.InspectsAnswers || d.plugin("tools", "tool_selection") != nil:
		t.noteIdle(field, onlyRepeats, Release, "for a decision that selects tools or inspects answers")
	default:
		return true
	}
	return false
}

func (d finalDecision) dropsAnswers() bool {
	for _, emit := range d.Emits {
		if emit.Retention.Drop {
			return true
		}
	}
	return false
}

// removeCachePlugins takes the cache's plugin from the decisions at some indexes, and leaves their other keys alone.
func (t *translator) removeCachePlugins(indexes []int) error {
	if len(indexes) == 0 {
		return nil
	}
	var decisions []map[string]json.RawMessage
	if err := json.Unmarshal(t.file.Routing.Decisions, &decisions); err != nil {
		return err
	}
	for _, i := range indexes {
		var plugins []plugin
		if err := json.Unmarshal(decisions[i]["plugins"], &plugins); err != nil {
			return err
		}
		decisions[i]["plugins"] = toJSON(slices.DeleteFunc(plugins, func(p plugin) bool { return p.Type == cachePlugin }))
	}
	t.file.Routing.Decisions = toJSON(decisions)
	return nil
}
