package streamline

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/apply"
)

// deleteGenerated ends a deleted user's generated credentials for good. It notes them as revoked, and then deletes their
// Secrets. Of a Secret that somebody else has written to, it takes out only what was generated.
func (l userLoop) deleteGenerated(ctx context.Context, u *user) error {
	passwordKey := cmp.Or(u.Spec.Authentication.Credentials.Key, "password")
	credentialKeys := []string{passwordKey, "password", corev1.TLSPrivateKeyKey}
	for _, name := range []string{names.DefaultCredentials(u), names.Certificate(u)} {
		secret, err := l.ownSecret(ctx, name, "StreamlineUser", u)
		if err != nil {
			return err
		} else if secret == nil {
			continue
		}
		generated := slices.DeleteFunc(slices.Clone(credentialKeys), func(key string) bool { return !isGenerated(secret, key, true) })
		if err := l.noteRevoked(ctx, u, secret, generated); err != nil {
			return fmt.Errorf("note the credentials in the Secret %s as revoked: %w", name, err)
		}
		rest := secret.DeepCopy()
		maps.DeleteFunc(rest.Data, func(key string, _ []byte) bool {
			return isGenerated(secret, key, slices.Contains(credentialKeys, key) || key == "username" || key == corev1.TLSCertKey)
		})
		if len(rest.Data) == 0 {
			err = l.client.Delete(ctx, secret, client.Preconditions{UID: &secret.UID})
		} else if len(rest.Data) < len(secret.Data) && secret.Type != corev1.SecretTypeTLS && !ptr.Deref(secret.Immutable, false) {
			err = l.patchSecret(ctx, secret, rest)
		}
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

// ownSecret returns nil unless a Secret exists and is marked as an owner's.
func (l userLoop) ownSecret(ctx context.Context, name, ownerKind string, owner client.Object) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	if err := l.server.Get(ctx, client.ObjectKey{Namespace: owner.GetNamespace(), Name: name}, secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if kind, key := apply.OwnerOf(secret); kind != ownerKind || key != client.ObjectKeyFromObject(owner) {
		return nil, nil
	}
	return secret, nil
}

func (l userLoop) patchSecret(ctx context.Context, live, want *corev1.Secret) error {
	return l.client.Patch(ctx, want, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}), generator)
}

// noteRevoked writes to the admin Secret of a user's cluster. That outlives the cluster, which may be gone already.
func (l userLoop) noteRevoked(ctx context.Context, u *user, secret *corev1.Secret, keys []string) error {
	c := &cluster{ObjectMeta: metav1.ObjectMeta{Namespace: u.Namespace, Name: string(u.Spec.ClusterRef)}}
	admin, err := l.ownSecret(ctx, names.Admin(c), "StreamlineCluster", c)
	if admin == nil || common.IsPaused(admin) || len(admin.Data) == 0 || ptr.Deref(admin.Immutable, false) {
		return err
	}
	want := admin.DeepCopy()
	for _, key := range keys {
		want.Data[credentials.RevokedKey] = credentials.Revoke(want.Data[credentials.RevokedKey], u.Name, secret.Data[key])
	}
	if bytes.Equal(want.Data[credentials.RevokedKey], admin.Data[credentials.RevokedKey]) {
		return nil
	}
	return client.IgnoreNotFound(l.patchSecret(ctx, admin, want))
}

// isGenerated reports whether nobody but Kingpost has written a key of a Secret. A restore from backup writes them all,
// and is told by its having written Kingpost's label too. Then the usual keys, those that Kingpost writes, count as its own.
func isGenerated(secret *corev1.Secret, key string, usual bool) bool {
	return !slices.ContainsFunc(secret.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		wrote := func(field string) bool { return strings.Contains(entry.FieldsV1.String(), `"f:`+field+`"`) }
		return entry.Manager != string(generator) && (wrote("data") || wrote("stringData")) && wrote(key) && (!usual || !wrote(apply.ManagedByLabel))
	})
}
