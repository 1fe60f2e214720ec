package router

import (
	"context"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/lookup"
)

// keyGenerator is the field manager of generated keys. It differs from the apply engine's, which would remove them.
const keyGenerator = client.FieldOwner("kingpost-generator")

// generatedKeys holds, by client, the Secrets with the keys that Kingpost has generated.
type generatedKeys = map[routerv1.Label]*corev1.Secret

// keyStore reads and writes the clients' generated keys.
type keyStore struct {
	engine *apply.Engine
	writer client.Writer
	// apiReader reads past the cache.
	apiReader client.Reader
	// previewKeys is set in a preview, and holds its keys in place of the Secrets, so that none is ever printed. They are
	// random, so the preview shows what depends on them as unknown.
	previewKeys map[client.ObjectKey][]byte
}

// find returns the keys that exist. It leaves out a Secret that belongs to someone else, which the engine reports.
func (s keyStore) find(r *routerv1.SemanticRouter, finder lookup.Finder) generatedKeys {
	keys := generatedKeys{}
	for _, c := range r.Spec.Clients {
		if c.KeySecretRef != nil {
			continue
		}
		name := resources.GeneratedKeySecret(r, c.Name).Name
		secret := lookup.Get[corev1.Secret](finder, corev1.SchemeGroupVersion.WithKind("Secret"), r.Namespace, name)
		if hasKey(secret) && s.engine.CheckOwnership(r, secret).IsReady() {
			keys[c.Name] = secret
		}
	}
	return keys
}

// complete adds a key for each client that has none yet, and reports whether it has added any.
func (s keyStore) complete(ctx context.Context, r *routerv1.SemanticRouter, keys generatedKeys) (bool, error) {
	if common.IsPaused(r) {
		return false, nil
	}
	found := len(keys)
	for _, c := range r.Spec.Clients {
		if c.KeySecretRef != nil || keys[c.Name] != nil {
			continue
		}
		wanted := resources.GeneratedKeySecret(r, c.Name)
		secret, err := s.generate(ctx, r, wanted)
		if err != nil {
			return false, fmt.Errorf("cannot write the key of the client %s to the Secret %s: %w", c.Name, wanted.Name, err)
		}
		if hasKey(secret) {
			keys[c.Name] = secret
		}
	}
	return len(keys) > found, nil
}

func hasKey(secret *corev1.Secret) bool {
	return secret != nil && len(secret.Data[resources.GeneratedKeyEntry]) > 0
}

// generate writes a new key, unless the Secret turns out to have one that the cache has not seen yet.
func (s keyStore) generate(
	ctx context.Context, r *routerv1.SemanticRouter, wanted *corev1.Secret,
) (*corev1.Secret, error) {
	key := []byte("kp-" + rand.Text() + rand.Text())
	if name := client.ObjectKeyFromObject(wanted); s.previewKeys != nil {
		if s.previewKeys[name] == nil {
			s.previewKeys[name] = key
		}
		wanted.Data = map[string][]byte{resources.GeneratedKeyEntry: s.previewKeys[name]}
		return wanted, nil
	}
	live := &corev1.Secret{}
	switch err := s.apiReader.Get(ctx, client.ObjectKeyFromObject(wanted), live); {
	case apierrors.IsNotFound(err):
		s.engine.MarkOwned(r, wanted)
		owner := metav1.NewControllerRef(r, routerv1.GroupVersion.WithKind("SemanticRouter"))
		wanted.OwnerReferences = []metav1.OwnerReference{*owner}
		wanted.Data = map[string][]byte{resources.GeneratedKeyEntry: key}
		return wanted, s.writer.Create(ctx, wanted, keyGenerator)
	case err != nil || !s.engine.CheckOwnership(r, live).IsReady():
		return nil, err
	case hasKey(live) || common.IsPaused(live):
		return live, nil
	}
	patch := client.MergeFromWithOptions(live.DeepCopy(), client.MergeFromWithOptimisticLock{})
	if live.Data == nil {
		live.Data = map[string][]byte{}
	}
	live.Data[resources.GeneratedKeyEntry] = key
	return live, s.writer.Patch(ctx, live, patch, keyGenerator)
}
