package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// cachePlugin is the name of the cache's plugin in the router's file.
const cachePlugin = "semantic-cache"

// exactMode is the mode of that plugin in which only the very same request is a hit.
const exactMode = "exact"

// cachePluginAliases are the names that the router's releases have for that plugin.
var cachePluginAliases = []string{cachePlugin, "semantic_cache", "response_cache", "response-cache"}

// newerCacheKeys are the keys of that plugin that only later releases of the router read.
var newerCacheKeys = []string{
	"allow_request_controls", "control_header", "mode", "personalized", "request_controls", "revision", "scope",
}

// plugin is an entry of a decision's plugins.
type plugin struct {
	Type          string                     `json:"type"`
	Configuration map[string]json.RawMessage `json:"configuration"`
}

func (p plugin) isEnabled() bool { return string(p.Configuration["enabled"]) == "true" }

// offByDefault lists the plugins that do nothing unless their configuration enables them.
var offByDefault = []string{cachePlugin, "hallucination", "rag", "response_jailbreak", "tools"}

func (p plugin) isOn() bool { return p.isEnabled() || !slices.Contains(offByDefault, p.Type) }

// keyLike matches the JSON of a plugin's setting, or of a header's name, that may hold a credential.
var keyLike = regexp.MustCompile(`(?i)"[\w-]*(authorization|key|token|secret|password|cookie)"`)

func (p plugin) mayHoldKey() bool { return keyLike.Match(toJSON(p.Configuration)) }

// word returns the text under a key of the configuration, or "".
func (p plugin) word(key string) string {
	var text string
	_ = json.Unmarshal(p.Configuration[key], &text) // The schema reports a value that is not text.
	return text
}

// forRelease returns plugins, which may be written for a later release of the router, as this release reads them. It
// also returns a note on each setting that had to be left out. field is the path of the list.
func forRelease(field string, plugins []plugin) (translated []plugin, idle []string) {
	for i, p := range plugins {
		if p.Type == "context_compression" {
			idle = append(idle, fmt.Sprintf("%s[%d]: router %s has no plugin %s", field, i, Release, p.Type))
			continue
		}
		if slices.Contains(cachePluginAliases, p.Type) {
			var dropped []string
			p, dropped = cachePluginForRelease(p)
			for _, key := range dropped {
				idle = append(idle, fmt.Sprintf("%s[%d].configuration.%s: router %s does not read it", field, i, key, Release))
			}
		}
		translated = append(translated, p)
	}
	return translated, idle
}

func cachePluginForRelease(p plugin) (translated plugin, droppedKeys []string) {
	settings := map[string]json.RawMessage{}
	maps.Copy(settings, p.Configuration)
	var semantic map[string]json.RawMessage
	if json.Unmarshal(settings["semantic"], &semantic) == nil && semantic["similarity_threshold"] != nil {
		settings["similarity_threshold"] = semantic["similarity_threshold"]
	}
	delete(settings, "semantic")
	if p.word("mode") == "semantic" { // That is what this release does.
		delete(settings, "mode")
	}
	for _, key := range newerCacheKeys {
		// The processor serves exact repeats by itself, so it honours that mode.
		if settings[key] != nil && (key != "mode" || p.word(key) != exactMode) {
			droppedKeys = append(droppedKeys, key)
			delete(settings, key)
		}
	}
	return plugin{Type: cachePlugin, Configuration: settings}, droppedKeys
}

// check finds the keys of a plugin's configuration that the router would ignore, and the values with which it would
// exit. field is the path of the configuration.
func (p plugin) check(field string) error {
	name := p.Type
	if slices.Contains(cachePluginAliases, name) {
		name = cachePlugin
	}
	if err := schemas()["plugins"].fields[name].checkJSON(field, toJSON(p.Configuration)); err != nil {
		return err
	}
	switch {
	case name == "tools" && p.isEnabled():
		return p.checkTools(field)
	case (name == "rag" || name == "image_gen") && p.isEnabled():
		return p.checkBackend(field)
	}
	return nil
}

func (p plugin) checkTools(field string) error {
	var lists struct {
		Allow     []string `json:"allow_tools"`
		Block     []string `json:"block_tools"`
		Retrieval struct {
			Enabled  bool   `json:"enabled"`
			Strategy string `json:"strategy"`
			Window   int    `json:"history_window"`
		} `json:"dynamic_retrieval"`
	}
	if err := json.Unmarshal(toJSON(p.Configuration), &lists); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	if hasLists := len(lists.Allow)+len(lists.Block) > 0; hasLists != (p.word("mode") == "filtered") {
		return fmt.Errorf("%s.mode: filtered needs allow_tools or block_tools, and no other mode takes them", field)
	}
	if r := lists.Retrieval; r.Enabled && r.Strategy == "hybrid_history" && r.Window < 1 {
		return fmt.Errorf("%s.dynamic_retrieval.history_window: must be at least 1 for hybrid_history", field)
	}
	return nil
}

// checkBackend checks backend_config, whose keys depend on the backend.
func (p plugin) checkBackend(field string) error {
	backends := schemas()["pluginBackends"].fields[p.Type].fields
	backend, isKnown := backends[p.word("backend")]
	if !isKnown {
		known := slices.Collect(maps.Keys(backends))
		return fmt.Errorf("%s.backend: %w", field, unknownName("backend", p.word("backend"), known))
	}
	return backend.checkJSON(field+".backend_config", []byte(cmp.Or(string(p.Configuration["backend_config"]), "{}")))
}

// translateOwnPlugins rewrites the plugins of the spec's own decisions for this release of the router. A wrong
// configuration is only named as idle, because release 0.1 of Kingpost accepted any.
func (t *translator) translateOwnPlugins(checker *routingChecker) error {
	if len(checker.Decisions) == 0 {
		return nil
	}
	var inFile []map[string]json.RawMessage
	if err := json.Unmarshal(t.file.Routing.Decisions, &inFile); err != nil {
		return err
	}
	for i, d := range checker.Decisions {
		if len(d.Plugins) == 0 {
			continue
		}
		field := fmt.Sprintf("%s[%d].plugins", checker.decisionsField, i)
		for j, p := range d.Plugins {
			if err := p.check(fmt.Sprintf("%s[%d].configuration", field, j)); err != nil {
				t.out.IdleSettings = append(t.out.IdleSettings, err.Error())
			}
		}
		translated, idle := forRelease(field, d.Plugins)
		t.out.IdleSettings = append(t.out.IdleSettings, idle...)
		checker.Decisions[i].Plugins = translated
		inFile[i]["plugins"] = toJSON(translated)
	}
	t.file.Routing.Decisions = toJSON(inFile)
	return nil
}
