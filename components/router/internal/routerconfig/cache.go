package routerconfig

import (
	"encoding/json"
	"fmt"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

// useResponseCache takes spec.config.response_cache for spec.config.semantic_cache, whose newer name it is.
func (t *translator) useResponseCache() error {
	if t.config.ResponseCache == nil {
		return nil
	}
	if t.config.SemanticCache != nil {
		return fmt.Errorf("%s: is another name for %ssemantic_cache; give only one of them", t.cacheField(), specConfig)
	}
	t.config.SemanticCache = t.config.ResponseCache
	return nil
}

// cacheField returns the path of the cache's block, by the name that the spec gives it.
func (t *translator) cacheField() string {
	if t.config.ResponseCache != nil {
		return specConfig + "response_cache"
	}
	return specConfig + "semantic_cache"
}

// cache is the API type, except that enabled is written even if false, and the threshold is a number.
type cache struct {
	routerv1.SemanticCache
	Enabled             bool        `json:"enabled"`
	SimilarityThreshold json.Number `json:"similarity_threshold,omitempty"`
}

// addCache translates spec.config.semantic_cache.
func (t *translator) addCache() error {
	spec, cacheField := t.config.SemanticCache, t.cacheField()
	hasPlugin := t.uses.plugins.Has("semantic-cache")
	switch {
	case spec == nil || !ptr.Deref(spec.Enabled, true):
		if hasPlugin {
			t.noteIdle("the plugin semantic-cache", "%s is off", cacheField)
		}
		return nil
	case spec.HNSW != nil:
		return fmt.Errorf("%s.hnsw: the file of router %s has no such setting; remove it", cacheField, Release)
	case t.uses.hasDecisions && !hasPlugin:
		t.noteIdle(cacheField, "once there are decisions, only those with the semantic-cache plugin enabled use it, "+
			"and no decision enables that plugin")
	}

	cacheDefaults := routerv1.SemanticCache{
		BackendType:         "memory",
		EmbeddingModel:      "mmbert",
		SimilarityThreshold: "0.8",
		MaxEntries:          new(int32(1000)),
		TTLSeconds:          new(int32(3600)),
		EvictionPolicy:      "fifo",
	}
	if t.config.BertModel != nil {
		cacheDefaults.EmbeddingModel = "bert"
	}
	settings := defaults.Fill(cacheDefaults, *spec)
	if err := t.completeStore(&settings); err != nil {
		return err
	}
	t.file.Global.Stores.SemanticCache = cache{
		SemanticCache:       settings,
		Enabled:             true,
		SimilarityThreshold: number(settings.SimilarityThreshold),
	}
	return nil
}
