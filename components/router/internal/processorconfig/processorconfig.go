// Package processorconfig defines the file and the ports through which the controller configures the processor.
package processorconfig

import (
	"crypto/sha256"
	"encoding/hex"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

const (
	// Command is the subcommand of kingpost that runs the processor.
	Command = "router-processor"
	// File is the name of the file that holds a Config as JSON.
	File = "processor.json"
	// TLSPort takes requests over TLS.
	TLSPort = 8443
	// StatusPort serves /ready and /metrics, unless the spec gives that number to another port.
	StatusPort = 9192
	// CallbackPort is the port to which the router, by default, sends the prompts that it makes itself.
	CallbackPort = 8899
	// MaxBodyMiB is the size of the largest request that the processor takes.
	MaxBodyMiB = 32
)

// Config is all that the processor knows of a SemanticRouter. It does not change while a pod runs.
type Config struct {
	// Salts keep the file's hash, which is public in the name of its Secret, from giving a weak key away.
	Salts []string `json:"salts,omitempty"`
	// TimeoutSeconds is how long a request may be idle.
	TimeoutSeconds int32 `json:"timeoutSeconds"`
	// TrustIdentity keeps the callers' x-authz-* headers, which are otherwise removed.
	TrustIdentity bool `json:"trustIdentity,omitempty"`

	Endpoints []Endpoint `json:"endpoints,omitempty"`
	Targets   []Target   `json:"targets,omitempty"`
	// Fallbacks maps a model or an adapter to those that answer in its place, in order.
	Fallbacks  map[string][]string `json:"fallbacks,omitempty"`
	Clients    []Client            `json:"clients,omitempty"`
	LimitStore *LimitStore         `json:"limitStore,omitempty"`
	Rules      Rules               `json:"rules,omitzero"`
}

// Endpoint is one model server.
type Endpoint struct {
	Name  string `json:"name"`
	Model string `json:"model"`
	// ProviderModel is the name under which the server knows Model.
	ProviderModel string `json:"providerModel"`
	// Cluster names the endpoint to Envoy. It is empty while the server's address is not known.
	Cluster string `json:"cluster,omitempty"`
	// Host is sent in the Host header.
	Host string `json:"host,omitempty"`
	// PathPrefix takes the place of /v1. It has no slash at its end.
	PathPrefix string `json:"pathPrefix"`
	APIKey     string `json:"apiKey,omitempty"`
	// External means that the server is outside the cluster.
	External bool  `json:"external,omitempty"`
	Weight   int32 `json:"weight"`
}

// Target is a set of names, of one model or of its adapters, that exactly the same endpoints serve.
type Target struct {
	Names []string `json:"names"`
	// Endpoints are indexes into Config.Endpoints.
	Endpoints []int `json:"endpoints"`
}

// Client is a caller with a key.
type Client struct {
	Name string `json:"name"`
	// KeyDigests has the KeyDigest of each key that is accepted.
	KeyDigests []string `json:"keyDigests,omitempty"`
	// Models is empty if the client may use all models.
	Models []routerv1.ModelName  `json:"models,omitempty"`
	Limits routerv1.ClientLimits `json:"limits,omitzero"`
}

// KeyDigest returns the form in which a Config holds a client's key.
func KeyDigest(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:])
}

// LimitStore says how to reach the server that holds the counts for the clients' limits.
type LimitStore struct {
	Address  string `json:"address"`
	Username string `json:"username,omitempty"`
	Password string `json:"password,omitempty"`
	// Prefix sets this router's counts apart from those of other routers.
	Prefix string `json:"prefix"`
	TLS    bool   `json:"tls,omitempty"`
	// CAs holds the CA certificates to trust, as PEM.
	CAs string `json:"cas,omitempty"`
	// ImageCAs means that the CAs of the processor's image are trusted too.
	ImageCAs bool `json:"imageCAs,omitempty"`
}

// Rules is what the processor needs to know of the rules in the router's own file.
type Rules struct {
	// Decisions holds, by name, the decisions that concern the processor. The name "" stands for no decision.
	Decisions map[string]Decision `json:"decisions,omitempty"`
	// ReadsIdentity means that the rules depend on who the caller is.
	ReadsIdentity bool `json:"readsIdentity,omitempty"`
	// MayRefuse means that some rule can keep a prompt from reaching a model.
	MayRefuse bool `json:"mayRefuse,omitempty"`
	// CallsModels means that the router sends prompts itself, to CallbackPort.
	CallsModels bool `json:"callsModels,omitempty"`
	// Cache is nil if the cache is off.
	Cache *Cache `json:"cache,omitempty"`
}

// HasRequestParams reports whether any decision has the plugin request_params.
func (r Rules) HasRequestParams() bool {
	return r.hasDecision(func(d Decision) bool { return d.RequestParams != nil })
}

// InspectsAnswers reports whether the router has to see the answers for any decision.
func (r Rules) InspectsAnswers() bool {
	return r.hasDecision(func(d Decision) bool { return d.InspectsAnswers })
}

// Caches reports whether any answers are cached.
func (r Rules) Caches() bool {
	return r.hasDecision(func(d Decision) bool { return d.Caches })
}

func (r Rules) hasDecision(matches func(Decision) bool) bool {
	for _, d := range r.Decisions {
		if matches(d) {
			return true
		}
	}
	return false
}

// Decision is what the processor does for the prompts that one decision matches.
type Decision struct {
	RequestParams *RequestParams `json:"requestParams,omitempty"`
	// InspectsAnswers means that the router has to see the text of an answer before the client does.
	InspectsAnswers bool `json:"inspectsAnswers,omitempty"`
	// Caches means that answers are cached, for TTLSeconds or, if that is 0, until they are evicted.
	Caches     bool  `json:"caches,omitempty"`
	TTLSeconds int64 `json:"ttlSeconds,omitempty"`
}

// RequestParams is the configuration of the plugin request_params, under the router's own keys.
type RequestParams struct {
	Blocked      []string `json:"blocked_params,omitempty"`
	MaxTokens    *int64   `json:"max_tokens_limit,omitempty"`
	MaxN         *int64   `json:"max_n,omitempty"`
	StripUnknown bool     `json:"strip_unknown,omitempty"`
}

// Cache configures the processor's part of the cache.
type Cache struct {
	// Shared lets callers get each other's answers.
	Shared     bool `json:"shared,omitempty"`
	MaxEntries int  `json:"maxEntries"`
	// Version changes with the rules and the models, so that an answer in a shared store does not outlive them.
	Version string `json:"version"`
}
