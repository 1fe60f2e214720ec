// Package routerconfig translates a SemanticRouter's spec.config into the file that router v0.3.0 reads.
//
// The router merges the file key by key over its own defaults, so a zero value that is written overrides one. Those
// defaults also assume a Docker Compose stack with Redis, Postgres and Jaeger, so each such feature is switched off
// unless it was asked for.
package routerconfig

import (
	"cmp"
	"fmt"
	"strconv"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

type file struct {
	Version string `json:"version"`
	Global  struct {
		Services struct {
			ResponseAPI   toggle `json:"response_api"`
			RouterReplay  toggle `json:"router_replay"`
			Observability struct {
				Tracing tracing `json:"tracing"`
			} `json:"observability"`
		} `json:"services"`
		Stores struct {
			SemanticCache cache `json:"semantic_cache"`
		} `json:"stores"`
		ModelCatalog *catalog `json:"model_catalog,omitempty"`
	} `json:"global"`
}

type toggle struct {
	Enabled bool `json:"enabled"`
}

type tracing struct {
	Enabled  bool   `json:"enabled"`
	Provider string `json:"provider,omitempty"`
	Exporter struct {
		Type     string `json:"type"`
		Endpoint string `json:"endpoint"`
		Insecure bool   `json:"insecure"`
	} `json:"exporter,omitzero"`
	Sampling struct {
		Type string `json:"type"`
	} `json:"sampling,omitzero"`
	Resource struct {
		ServiceName string `json:"service_name"`
	} `json:"resource,omitzero"`
}

type cache struct {
	Enabled             bool     `json:"enabled"`
	BackendType         string   `json:"backend_type,omitempty"`
	EmbeddingModel      string   `json:"embedding_model,omitempty"`
	SimilarityThreshold *float64 `json:"similarity_threshold,omitempty"`
	MaxEntries          *int32   `json:"max_entries,omitempty"`
	TTLSeconds          *int32   `json:"ttl_seconds,omitempty"`
	EvictionPolicy      string   `json:"eviction_policy,omitempty"`
}

type catalog struct {
	Embeddings struct {
		Semantic struct {
			ModelPath string `json:"mmbert_model_path"`
		} `json:"semantic"`
	} `json:"embeddings"`
}

// Render returns the file for the router with the given name.
func Render(name string, config routerv1.Config) ([]byte, error) {
	f := file{Version: "v0.3"}
	f.Global.Services.Observability.Tracing = tracingFor(name, config.Observability.Tracing)
	var err error
	if f.Global.Stores.SemanticCache, err = cacheFor(config.SemanticCache); err != nil {
		return nil, err
	}
	if !f.Global.Stores.SemanticCache.Enabled {
		f.Global.ModelCatalog = &catalog{} // Only the cache needs the embedding model; an empty path spares the download.
	}
	return yaml.Marshal(f)
}

func tracingFor(name string, asked routerv1.Tracing) tracing {
	if !asked.Enabled {
		return tracing{}
	}
	t := tracing{Enabled: true, Provider: "opentelemetry"}
	t.Exporter.Type = "otlp"
	t.Exporter.Endpoint = cmp.Or(asked.Exporter.Endpoint, "jaeger:4317")
	t.Exporter.Insecure = ptr.Deref(asked.Exporter.Insecure, true)
	t.Sampling.Type = "always_on"
	t.Resource.ServiceName = name
	return t
}

func cacheFor(asked *routerv1.SemanticCache) (cache, error) {
	if asked == nil || !ptr.Deref(asked.Enabled, true) {
		return cache{}, nil
	}
	// The resource holds a fraction as a string, and the router refuses a quoted one.
	threshold, err := strconv.ParseFloat(string(cmp.Or(asked.SimilarityThreshold, "0.8")), 64)
	if err != nil {
		return cache{}, fmt.Errorf("spec.config.semantic_cache.similarity_threshold: %w", err)
	}
	return cache{
		Enabled: true, BackendType: "memory", EmbeddingModel: "mmbert",
		SimilarityThreshold: &threshold,
		MaxEntries:          cmp.Or(asked.MaxEntries, ptr.To[int32](1000)),
		TTLSeconds:          cmp.Or(asked.TTLSeconds, ptr.To[int32](3600)),
		EvictionPolicy:      cmp.Or(asked.EvictionPolicy, "fifo"),
	}, nil
}
