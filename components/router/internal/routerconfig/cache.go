package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

const cacheField = root + "semantic_cache"

type cache struct {
	routerv1.SemanticCache
	Enabled             bool        `json:"enabled"`
	SimilarityThreshold json.Number `json:"similarity_threshold,omitempty"`
}

// The router has no defaults for a store's block.
var (
	indexDefaults = routerv1.IndexParams{M: new(int32(16)), EfConstruction: new(int32(64))}
	redisDefaults = routerv1.RedisCache{
		Connection: routerv1.RedisConnection{Port: new(int32(6379)), Timeout: new(int32(30))},
		Index: routerv1.RedisIndex{
			Name: "semantic_cache_idx", Prefix: "doc:", IndexType: "HNSW", Params: indexDefaults,
			VectorField: routerv1.VectorField{Name: "embedding", MetricType: "COSINE"},
		},
		Search:      routerv1.RedisSearch{TopK: new(int32(1))},
		Development: routerv1.RedisDevelopment{AutoCreateIndex: new(true)},
	}
	milvusDefaults = routerv1.MilvusCache{
		Connection: routerv1.MilvusConnection{Port: new(int32(19530)), Timeout: new(int32(30))},
		Collection: routerv1.MilvusCollection{
			Name: "semantic_cache", VectorField: routerv1.VectorField{Name: "embedding", MetricType: "IP"},
			Index: routerv1.MilvusIndex{Type: "HNSW", Params: indexDefaults},
		},
		Search:      routerv1.MilvusSearch{Params: routerv1.MilvusSearchParams{Ef: new(int32(64))}, TopK: new(int32(10))},
		Development: routerv1.MilvusDevelopment{AutoCreateCollection: new(true)},
	}
	qdrantDefaults = routerv1.QdrantCache{Port: new(int32(6334)), CollectionName: "semantic_cache", ConnectTimeout: new(int32(10))}
)

func (t *translation) cache() error {
	asked, plugged := t.config.SemanticCache, t.uses.plugins.Has("semantic-cache")
	switch {
	case asked == nil || !ptr.Deref(asked.Enabled, true):
		if plugged {
			t.idle("the plugin semantic-cache", "%s is off", cacheField)
		}
		return nil
	case asked.HNSW != nil:
		return fmt.Errorf("%s.hnsw: the file of router %s has no such setting; remove it", cacheField, Release)
	case t.uses.decisions && !plugged:
		t.idle(cacheField, "once there are decisions, only those with the semantic-cache plugin enabled use it, and none has")
	}
	preset := routerv1.SemanticCache{
		BackendType: "memory", EmbeddingModel: "mmbert", SimilarityThreshold: "0.8", MaxEntries: new(int32(1000)), TTLSeconds: new(int32(3600)), EvictionPolicy: "fifo",
	}
	if t.config.BertModel != nil {
		preset.EmbeddingModel = "bert"
	}
	c := defaults.On(preset, *asked)
	if err := t.store(&c); err != nil {
		return err
	}
	t.file.Global.Stores.SemanticCache = cache{c, true, number(c.SimilarityThreshold)}
	return nil
}

// store completes the block of the cache's backend.
func (t *translation) store(c *routerv1.SemanticCache) (err error) {
	needed := c.BackendType
	if needed == "hybrid" {
		needed = "milvus"
	}
	for _, block := range []struct {
		name  string
		given bool
	}{{"redis", c.Redis != nil}, {"valkey", c.Valkey != nil}, {"milvus", c.Milvus != nil}, {"qdrant", c.Qdrant != nil}} {
		if block.given != (block.name == needed) {
			return fmt.Errorf("%s.%s: must be given with that backend_type and with no other, and backend_type is %s", cacheField, block.name, c.BackendType)
		}
	}
	switch field := cacheField + "." + needed; needed {
	case "redis":
		c.Redis, err = t.redis(field, *c.Redis)
	case "valkey":
		c.Valkey, err = t.redis(field, *c.Valkey)
	case "milvus":
		c.Milvus, err = t.milvus(field, *c.Milvus)
	case "qdrant":
		c.Qdrant = new(defaults.On(qdrantDefaults, *c.Qdrant))
		err = t.reveal(field+".api_key_secret_ref", &c.Qdrant.APIKey, &c.Qdrant.APIKeySecretRef)
	}
	return err
}

func (t *translation) redis(field string, asked routerv1.RedisCache) (*routerv1.RedisCache, error) {
	t.unread(field+".development.verbose_errors", ptr.Deref(asked.Development.VerboseErrors, false))
	r := defaults.On(redisDefaults, asked)
	return &r, cmp.Or(plain(field+".connection.tls", r.Connection.TLS),
		t.reveal(field+".connection.password_secret_ref", &r.Connection.Password.Password, &r.Connection.PasswordSecretRef))
}

func (t *translation) milvus(field string, asked routerv1.MilvusCache) (*routerv1.MilvusCache, error) {
	t.unread(field+".connection.auth", asked.Connection.Auth != routerv1.MilvusAuth{})
	t.unread(field+".connection.database", asked.Connection.Database != "")
	t.unread(field+".search.consistency_level", asked.Search.ConsistencyLevel != "")
	t.unread(field+".performance", asked.Performance != routerv1.MilvusPerformance{})
	t.unread(field+".data_management", asked.DataManagement != routerv1.MilvusDataManagement{})
	t.unread(field+".development.verbose_errors", ptr.Deref(asked.Development.VerboseErrors, false))
	m := defaults.On(milvusDefaults, asked)
	return &m, cmp.Or(plain(field+".connection.tls", m.Connection.TLS),
		t.reveal(field+".connection.auth.password_secret_ref", &m.Connection.Auth.Password.Password, &m.Connection.Auth.PasswordSecretRef))
}

// unread notes a key that the router's loader takes and its code never looks at.
func (t *translation) unread(field string, given bool) {
	if given {
		t.idle(field, "router %s does not read it", Release)
	}
}

// plain refuses TLS, which is such a key too, but one that it would be unsafe to believe in.
func plain(field string, tls routerv1.StoreTLS) error {
	if ptr.Deref(tls.Enabled, false) || tls.CertFile+tls.KeyFile+tls.CAFile != "" {
		return fmt.Errorf("%s: router %s would connect in the clear all the same; remove it", field, Release)
	}
	return nil
}

// reveal puts a Secret's value in the place of the reference to it. The router takes a password only inline.
func (t *translation) reveal(field string, value *string, ref **routerv1.SecretKey) error {
	if *ref != nil {
		secret, salt, err := t.Secret(**ref)
		switch {
		case err != nil && (*ref).Optional:
		case err != nil:
			return fmt.Errorf("%s: %w", field, err)
		case !utf8.ValidString(secret):
			return fmt.Errorf("%s: the value is not UTF-8 text, which the router's file needs", field)
		default:
			*value, t.salts = secret, append(t.salts, salt)
		}
		*ref = nil
	}
	t.out.Confidential = t.out.Confidential || *value != ""
	return nil
}
