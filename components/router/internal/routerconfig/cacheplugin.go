package routerconfig

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// object is a JSON object whose values are passed on unchanged.
type object = map[string]json.RawMessage

// renameCachePlugins turns each plugin response_cache, which only newer routers know, into a plugin semantic-cache.
func (t *translator) renameCachePlugins() error {
	if len(t.file.Routing.Decisions) == 0 {
		return nil
	}
	field := specConfig + "routing.decisions"
	if len(t.config.Decisions) > 0 {
		field = specConfig + "decisions"
	}
	var decisions []object
	err := json.Unmarshal(t.file.Routing.Decisions, &decisions)
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	for i, d := range decisions {
		if d["plugins"] == nil {
			continue
		}
		d["plugins"], err = withOldCachePlugin(fmt.Sprintf("%s[%d].plugins", field, i), d["plugins"])
		if err != nil {
			return err
		}
	}
	t.file.Routing.Decisions, err = json.Marshal(decisions)
	return err
}

// withOldCachePlugin translates one decision's plugins.
func withOldCachePlugin(field string, text json.RawMessage) (json.RawMessage, error) {
	var plugins []struct {
		Type          string `json:"type"`
		Configuration object `json:"configuration"`
	}
	if err := json.Unmarshal(text, &plugins); err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	for i, p := range plugins {
		if p.Type != "response_cache" {
			continue
		}
		plugins[i].Type = "semantic-cache"
		if err := toOldCacheSettings(fmt.Sprintf("%s[%d].configuration", field, i), p.Configuration); err != nil {
			return nil, err
		}
	}
	return json.Marshal(plugins)
}

// toOldCacheSettings rewrites the settings of a plugin response_cache. It refuses those that the router would ignore,
// since most of them narrow down who gets a stored answer.
func toOldCacheSettings(field string, settings object) error {
	const threshold = "similarity_threshold"
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		switch key {
		case "enabled", "ttl_seconds", threshold:
			continue
		case "mode":
			if string(settings[key]) != `"semantic"` {
				return fmt.Errorf("%s.mode: router %s has only the mode semantic", field, Release)
			}
		case "semantic":
			var semantic object
			err := json.Unmarshal(settings[key], &semantic)
			maps.Copy(settings, semantic)
			delete(semantic, threshold)
			if err != nil || len(semantic) > 0 {
				return fmt.Errorf("%s.semantic: must be an object with only the key %s", field, threshold)
			}
		default:
			return fmt.Errorf("%s.%s: the cache of router %s has no such setting; remove it", field, key, Release)
		}
		delete(settings, key)
	}
	return nil
}
