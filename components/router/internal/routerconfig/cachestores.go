package routerconfig

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

// The router has no defaults of its own for the stores that can hold the cache.
var (
	indexDefaults = routerv1.IndexParams{M: new(int32(16)), EfConstruction: new(int32(64))}
	redisDefaults = routerv1.RedisCache{
		Connection: routerv1.RedisConnection{Port: new(int32(6379)), Timeout: new(int32(30))},
		Index: routerv1.RedisIndex{
			Name:        "semantic_cache_idx",
			Prefix:      "doc:",
			IndexType:   "HNSW",
			Params:      indexDefaults,
			VectorField: routerv1.VectorField{Name: "embedding", MetricType: "COSINE"},
		},
		Search:      routerv1.RedisSearch{TopK: new(int32(1))},
		Development: routerv1.RedisDevelopment{AutoCreateIndex: new(true)},
	}
	milvusDefaults = routerv1.MilvusCache{
		Connection: routerv1.MilvusConnection{Port: new(int32(19530)), Timeout: new(int32(30))},
		Collection: routerv1.MilvusCollection{
			Name:        "semantic_cache",
			VectorField: routerv1.VectorField{Name: "embedding", MetricType: "IP"},
			Index:       routerv1.MilvusIndex{Type: "HNSW", Params: indexDefaults},
		},
		Search: routerv1.MilvusSearch{
			Params: routerv1.MilvusSearchParams{Ef: new(int32(64))},
			TopK:   new(int32(10)),
		},
		Development: routerv1.MilvusDevelopment{AutoCreateCollection: new(true)},
	}
	qdrantDefaults = routerv1.QdrantCache{
		Port:           new(int32(6334)),
		CollectionName: "semantic_cache",
		ConnectTimeout: new(int32(10)),
	}
)

// completeStore replaces the block of the cache's store by a copy that has the defaults and the password filled in.
func (t *translator) completeStore(c *routerv1.SemanticCache) error {
	store := c.BackendType
	if store == "hybrid" {
		store = "milvus"
	}
	for _, block := range []struct {
		name  string
		given bool
	}{
		{name: "redis", given: c.Redis != nil},
		{name: "valkey", given: c.Valkey != nil},
		{name: "milvus", given: c.Milvus != nil},
		{name: "qdrant", given: c.Qdrant != nil},
	} {
		if needed := block.name == store; block.given != needed {
			return fmt.Errorf("%s.%s: must be given with that backend_type and with no other, and backend_type is %s",
				t.cacheField(), block.name, c.BackendType)
		}
	}

	field := t.cacheField() + "." + store
	var err error
	switch store {
	case "redis":
		c.Redis, err = t.completeRedis(field, *c.Redis)
	case "valkey":
		c.Valkey, err = t.completeRedis(field, *c.Valkey)
	case "milvus":
		c.Milvus, err = t.completeMilvus(field, *c.Milvus)
	case "qdrant":
		c.Qdrant, err = t.completeQdrant(field, *c.Qdrant)
	}
	return err
}

func (t *translator) completeRedis(field string, spec routerv1.RedisCache) (*routerv1.RedisCache, error) {
	t.noteUnread(field+".development.verbose_errors", ptr.Deref(spec.Development.VerboseErrors, false))
	redis := defaults.Fill(redisDefaults, spec)
	err := t.inlinePassword(field+".connection.password_secret_ref", &redis.Connection.Password)
	return &redis, cmp.Or(refuseTLS(field+".connection.tls", redis.Connection.TLS), err)
}

func (t *translator) completeMilvus(field string, spec routerv1.MilvusCache) (*routerv1.MilvusCache, error) {
	t.noteUnread(field+".connection.auth", spec.Connection.Auth != routerv1.MilvusAuth{})
	t.noteUnread(field+".connection.database", spec.Connection.Database != "")
	t.noteUnread(field+".search.consistency_level", spec.Search.ConsistencyLevel != "")
	t.noteUnread(field+".performance", spec.Performance != routerv1.MilvusPerformance{})
	t.noteUnread(field+".data_management", spec.DataManagement != routerv1.MilvusDataManagement{})
	t.noteUnread(field+".development.verbose_errors", ptr.Deref(spec.Development.VerboseErrors, false))
	milvus := defaults.Fill(milvusDefaults, spec)
	err := t.inlinePassword(field+".connection.auth.password_secret_ref", &milvus.Connection.Auth.Password)
	return &milvus, cmp.Or(refuseTLS(field+".connection.tls", milvus.Connection.TLS), err)
}

func (t *translator) completeQdrant(field string, spec routerv1.QdrantCache) (*routerv1.QdrantCache, error) {
	qdrant := defaults.Fill(qdrantDefaults, spec)
	key := routerv1.Password{Password: qdrant.APIKey, PasswordSecretRef: qdrant.APIKeySecretRef}
	err := t.inlinePassword(field+".api_key_secret_ref", &key)
	qdrant.APIKey = key.Password
	qdrant.APIKeySecretRef = nil
	return &qdrant, err
}

// refuseTLS refuses TLS settings for a store. The router ignores them, and a user who relied on them would be unsafe.
func refuseTLS(field string, tls routerv1.StoreTLS) error {
	if ptr.Deref(tls.Enabled, false) || tls.CertFile != "" || tls.KeyFile != "" || tls.CAFile != "" {
		return fmt.Errorf("%s: router %s would connect in the clear all the same; remove it", field, Release)
	}
	return nil
}

// inlinePassword replaces the reference to a Secret by the Secret's value, since the router takes a password only in
// its file. field is the path of the reference.
func (t *translator) inlinePassword(field string, p *routerv1.Password) error {
	if ref := p.PasswordSecretRef; ref != nil {
		value, salt, err := t.Secret(*ref)
		switch {
		case err != nil && ref.Optional: // The inline password stays, if there is one.
		case err != nil:
			return fmt.Errorf("%s: %w", field, err)
		case !utf8.ValidString(value):
			return fmt.Errorf("%s: the value is not UTF-8 text, which the router's file needs", field)
		default:
			p.Password = value
			t.salts = append(t.salts, salt)
		}
		p.PasswordSecretRef = nil
	}
	if p.Password != "" {
		t.out.HasPassword = true
	}
	return nil
}
