package resources

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
	"kingpost.io/kingpost/pkg/digest"
)

// addProcessorConfig renders the processor's file. It goes into a Secret if it holds anything from a Secret. The pods
// read no other Secret, so a pod of the last valid spec can restart even after a key's Secret has been deleted.
func (b *builder) addProcessorConfig() error {
	b.processor = processorconfig.Config{
		TimeoutSeconds: b.timeoutSeconds(),
		TrustIdentity:  b.Spec.Envoy.TrustIdentityHeaders,
		Rules:          b.routerConfig.Rules,
	}
	served := b.setTargets()
	for _, step := range []func() error{
		b.setEndpoints,
		func() error { return b.setFallbacks(served) },
		func() error { return b.setClients(served) },
		b.setLimitStore,
		b.setCacheVersion,
	} {
		if err := step(); err != nil {
			return err
		}
	}

	text, err := json.MarshalIndent(b.processor, "", " ")
	if err != nil {
		return err
	}
	addFiles := b.addFilesAsConfigMap
	if len(b.processor.Salts) > 0 || len(b.processor.Clients) > 0 {
		addFiles = b.addFilesAsSecret
	}
	b.processorFiles, err = addFiles("processor-config", map[string]string{processorconfig.File: string(text)})
	if err != nil {
		return fmt.Errorf("spec.vllmEndpoints and spec.clients: %w", err)
	}
	return nil
}

// setTargets says which endpoints serve each model and adapter, and returns the names of all of those.
func (b *builder) setTargets() sets.Set[string] {
	indexes := map[string]int{}
	for i, endpoint := range b.Spec.VLLMEndpoints {
		indexes[endpoint.Name] = i
	}
	served := sets.New[string]()
	for _, routerTarget := range b.routerConfig.Targets {
		target := processorconfig.Target{Names: append([]string{routerTarget.Name}, routerTarget.Adapters...)}
		for _, name := range routerTarget.Endpoints {
			target.Endpoints = append(target.Endpoints, indexes[name])
		}
		b.processor.Targets = append(b.processor.Targets, target)
		served.Insert(target.Names...)
	}
	return served
}

func (b *builder) setEndpoints() error {
	for i, spec := range b.Spec.VLLMEndpoints {
		backend := b.plan.Backends[i]
		endpoint := processorconfig.Endpoint{
			Name:          spec.Name,
			Model:         string(spec.Model),
			ProviderModel: string(cmp.Or(spec.ProviderModel, spec.Model)),
			External:      backend.External,
			Weight:        ptr.Deref(spec.Weight, 1),
		}
		if backend.Address != nil {
			endpoint.Cluster = envoyconfig.Cluster(spec.Name)
			endpoint.Host = cmp.Or(string(ptr.Deref(spec.Backend.TLS, routerv1.BackendTLS{}).ServerName), backend.HostHeader())
			endpoint.PathPrefix = backend.PathPrefix()
		}
		if ref := spec.Backend.APIKeySecretRef; ref != nil {
			var err error
			endpoint.APIKey, err = b.apiKey(*ref)
			if err != nil {
				return fmt.Errorf("%s.apiKeySecretRef: %w", backend.Field, err)
			}
		}
		b.processor.Endpoints = append(b.processor.Endpoints, endpoint)
	}
	return nil
}

func errNotServed(field string, name routerv1.ModelName) error {
	return fmt.Errorf("%s: none of spec.vllmEndpoints serves a model or an adapter %q", field, name)
}

func (b *builder) setFallbacks(served sets.Set[string]) error {
	b.processor.Fallbacks = map[string][]string{}
	for i, fallback := range b.Spec.Fallbacks {
		field, model := fmt.Sprintf("spec.fallbacks[%d]", i), string(fallback.Model)
		if !served.Has(model) {
			return errNotServed(field+".model", fallback.Model)
		}
		for j, to := range fallback.To {
			toField := fmt.Sprintf("%s.to[%d]", field, j)
			switch {
			case !served.Has(string(to)):
				return errNotServed(toField, to)
			case to == fallback.Model || slices.Contains(fallback.To[:j], to):
				return fmt.Errorf("%s: %q has been tried by then", toField, to)
			}
			b.processor.Fallbacks[model] = append(b.processor.Fallbacks[model], string(to))
		}
	}
	return nil
}

func (b *builder) setClients(served sets.Set[string]) error {
	owners := map[string]routerv1.Label{}
	for i, client := range b.Spec.Clients {
		field := fmt.Sprintf("spec.clients[%d]", i)
		for j, model := range client.Models {
			modelField := fmt.Sprintf("%s.models[%d]", field, j)
			if model == "auto" {
				return fmt.Errorf("%s: every client may ask for auto; list the models that may answer it", modelField)
			}
			if !served.Has(string(model)) {
				return errNotServed(modelField, model)
			}
		}
		digests, err := b.clientKeyDigests(client)
		if err != nil {
			return fmt.Errorf("%s.%w", field, err)
		}
		for _, keyDigest := range digests {
			if owner, isTaken := owners[keyDigest]; isTaken {
				return fmt.Errorf("%s: has the same key as the client %s, so the two cannot be told apart", field, owner)
			}
			owners[keyDigest] = client.Name
		}
		b.processor.Clients = append(b.processor.Clients, processorconfig.Client{
			Name:       string(client.Name),
			KeyDigests: digests,
			Models:     client.Models,
			Limits:     client.Limits,
		})
	}
	return nil
}

func (b *builder) setLimitStore() error {
	b.noteLocalLimits()
	spec := b.Spec.LimitStore
	if spec == nil {
		return nil
	}
	host, port, err := net.SplitHostPort(spec.Address)
	if number, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil || number == 0 || host == "" {
		// The address is not quoted, since a URL in its place may hold a password.
		return errors.New("spec.limitStore.address: must be a host and a port, such as valkey:6379, with no scheme")
	}
	store := &processorconfig.LimitStore{
		Address:  spec.Address,
		Username: spec.Username,
		Prefix:   b.Namespace + "/" + b.Name,
	}
	b.processor.LimitStore = store
	switch {
	case spec.PasswordSecretRef != nil:
		store.Password, err = b.password(*spec.PasswordSecretRef)
		if err != nil {
			return fmt.Errorf("spec.limitStore.passwordSecretRef: %w", err)
		}
	case spec.Username != "":
		return errors.New("spec.limitStore.username: needs passwordSecretRef")
	}

	store.TLS = spec.TLS != nil
	switch {
	case !store.TLS:
	case spec.TLS.CASecretRef == nil:
		store.CAs = b.ClusterConfig.CABundle
		store.ImageCAs = true
	default:
		ref := routerv1.SecretKey{Name: spec.TLS.CASecretRef.Name, Key: spec.TLS.CASecretRef.Key}
		store.CAs, err = b.backendCAs(&ref, host)
		if err != nil {
			return fmt.Errorf("spec.limitStore.tls.caSecretRef: %w", err)
		}
	}
	return nil
}

// noteLocalLimits names the limits that do not hold as they are written, and a store that has nothing to count.
func (b *builder) noteLocalLimits() {
	var hasLimit, hasDailyLimit bool
	for _, client := range b.Spec.Clients {
		hasLimit = hasLimit || client.Limits != routerv1.ClientLimits{}
		hasDailyLimit = hasDailyLimit || client.Limits.RequestsPerDay+client.Limits.TokensPerDay > 0
	}
	switch hasStore := b.Spec.LimitStore != nil; {
	case hasStore && !hasLimit:
		b.noteIdle("spec.limitStore: no client has a limit")
	case !hasStore && hasLimit && b.scale.Max > 1:
		b.noteIdle("spec.clients[].limits: without spec.limitStore, each pod allows the whole of each limit, " +
			"and a new pod counts from zero")
	case !hasStore && hasDailyLimit:
		b.noteIdle("spec.clients[].limits: without spec.limitStore, a day's count starts again with each new pod")
	}
}

// setCacheVersion ties the cached answers to the rules, and to the models behind the names.
func (b *builder) setCacheVersion() error {
	cache := b.processor.Rules.Cache
	if cache == nil {
		return nil
	}
	inputs := []string{b.Namespace, b.Name, string(b.routerConfig.Config)}
	for _, endpoint := range b.processor.Endpoints {
		inputs = append(inputs, endpoint.ProviderModel)
	}
	var err error
	cache.Version, err = digest.Of(inputs, 8)
	return err
}
