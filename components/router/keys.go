package router

import (
	"context"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
)

// keyGenerator is the field manager of generated keys. It differs from the apply engine's, which would remove them.
const keyGenerator = client.FieldOwner("kingpost-generator")

// keyStore writes the clients' generated keys.
type keyStore struct {
	engine *apply.Engine
	writer client.Writer
	// apiReader reads past the cache.
	apiReader client.Reader
}

// ensure returns the Secret of each client whose key Kingpost generates, and generates the keys that are missing. A
// client is left out while nothing may be written, or if its Secret belongs to someone else. The apply engine reports
// both cases.
func (s keyStore) ensure(ctx context.Context, r *routerv1.SemanticRouter) (map[routerv1.Label]*corev1.Secret, error) {
	secrets := map[routerv1.Label]*corev1.Secret{}
	for _, c := range r.Spec.Clients {
		if c.KeySecretRef != nil {
			continue
		}
		wanted := resources.GeneratedKeySecret(r, c)
		secret, err := apply.Get(ctx, s.engine, r, wanted)
		if err == nil && !hasKey(secret) {
			secret, err = s.generate(ctx, r, wanted)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot write the key of the client %s to the Secret %s: %w", c.Name, wanted.Name, err)
		}
		if hasKey(secret) {
			secrets[c.Name] = secret
		}
	}
	return secrets, nil
}

func hasKey(secret *corev1.Secret) bool {
	return secret != nil && len(secret.Data[resources.GeneratedKeyEntry]) > 0
}

// generate writes a new key, unless the Secret turns out to have one that the cache has not seen yet.
func (s keyStore) generate(
	ctx context.Context, r *routerv1.SemanticRouter, wanted *corev1.Secret,
) (*corev1.Secret, error) {
	key := []byte("kp-" + rand.Text() + rand.Text())
	live := &corev1.Secret{}
	switch err := s.apiReader.Get(ctx, client.ObjectKeyFromObject(wanted), live); {
	case apierrors.IsNotFound(err) && common.IsPaused(r):
		return nil, nil
	case apierrors.IsNotFound(err):
		s.engine.MarkOwned(r, wanted)
		wanted.Data = map[string][]byte{resources.GeneratedKeyEntry: key}
		return wanted, s.writer.Create(ctx, wanted, keyGenerator)
	case err != nil || !s.engine.CheckOwnership(r, live).IsReady():
		return nil, err
	case hasKey(live) || common.IsPaused(r) || common.IsPaused(live):
		return live, nil
	}
	patch := client.MergeFromWithOptions(live.DeepCopy(), client.MergeFromWithOptimisticLock{})
	if live.Data == nil {
		live.Data = map[string][]byte{}
	}
	live.Data[resources.GeneratedKeyEntry] = key
	return live, s.writer.Patch(ctx, live, patch, keyGenerator)
}
