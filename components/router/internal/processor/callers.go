package processor

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
	"slices"
	"strings"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/limits"
	"kingpost.io/kingpost/components/router/internal/processor/forward"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

const (
	identityPrefix = "X-Authz-"
	userHeader     = identityPrefix + "User-Id"
)

// credentialHeaders are the headers in which the clients of OpenAI, Anthropic and Azure send their keys.
var credentialHeaders = []string{"Authorization", "X-Api-Key", "Api-Key"}

// client is an entry of spec.clients.
type client struct {
	name string
	// models is empty if the client may use all models.
	models []routerv1.ModelName
}

func clientsByDigest(configured []processorconfig.Client) map[string]*client {
	clients := map[string]*client{}
	for _, c := range configured {
		for _, digest := range c.KeyDigests {
			clients[digest] = &client{name: c.Name, models: c.Models}
		}
	}
	return clients
}

// caller is who has sent a request.
type caller struct {
	// client is nil if the router has no clients.
	client *client
	// credential is the digest of the client's key, or else all credentials that the request has. It may be empty.
	credential string
	// identity holds the request's x-authz-* headers, if they are trusted.
	identity http.Header
}

// name returns the client's name, or "".
func (c caller) name() string {
	if c.client == nil {
		return ""
	}
	return c.client.name
}

func (c caller) mayUse(model *forward.Model) bool {
	return c.client == nil || len(c.client.models) == 0 ||
		slices.Contains(c.client.models, routerv1.ModelName(model.Name)) ||
		slices.Contains(c.client.models, routerv1.ModelName(model.Base))
}

// authenticate finds out who the caller is. If the router has clients, it refuses anyone else.
func (c *call) authenticate() *apiError {
	c.caller.identity = http.Header{}
	for key, values := range c.request.Header {
		if c.config.TrustIdentity && strings.HasPrefix(key, identityPrefix) {
			c.caller.identity[key] = values
		}
	}
	keys := keysIn(c.request.Header)
	if len(c.config.Clients) == 0 {
		c.caller.credential = strings.Join(keys, "\n")
		return nil
	}
	// The time that a map takes to look up a digest says nothing of the key.
	for _, key := range keys {
		if digest := processorconfig.KeyDigest(key); c.clients[digest] != nil {
			c.caller.client = c.clients[digest]
			c.caller.credential = digest
			return nil
		}
	}
	return errWrongKey(len(keys) > 0)
}

func keysIn(header http.Header) (keys []string) {
	for _, name := range credentialHeaders {
		key := header.Get(name)
		if scheme, rest, _ := strings.Cut(key, " "); strings.EqualFold(scheme, "Bearer") {
			key = strings.TrimSpace(rest)
		}
		if key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// storeOf returns the settings for the store that holds the clients' counts, or nil if there is no such store.
func storeOf(config *processorconfig.LimitStore) (*limits.Store, error) {
	if config == nil {
		return nil, nil
	}
	store := &limits.Store{
		Address:  config.Address,
		Username: config.Username,
		Password: config.Password,
		Prefix:   config.Prefix,
	}
	if !config.TLS {
		return store, nil
	}
	roots := x509.NewCertPool()
	if system, err := x509.SystemCertPool(); config.ImageCAs && err == nil {
		roots = system
	}
	if config.CAs != "" && !roots.AppendCertsFromPEM([]byte(config.CAs)) {
		return nil, errors.New("limitStore.cas: holds no certificate")
	}
	store.TLS = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
	return store, nil
}
