package controller

import (
	"bytes"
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
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
)

// finalize holds a user until no broker has its account, or could get it. Then it deletes the generated Secrets.
func (r *userController) finalize(ctx context.Context, u *user) (reconciler.Outcome, error) {
	p, err := r.registry.parentOf(ctx, names.RefOfUser(u))
	if err != nil {
		return reconciler.Outcome{}, err
	}
	if p.clusterInfo == nil {
		return undecided, nil
	}
	if p.cluster != nil {
		if wait, isRemoved := awaitRemoval(u, p); !isRemoved {
			return wait, nil
		}
	}
	// A namespace that is not admitted must not be able to write to the cluster's Secret.
	mayRecord := p.cluster != nil || !names.RefOfUser(u).IsTenant()
	if err := r.deleteGeneratedSecrets(ctx, u, mayRecord); err != nil {
		return reconciler.Outcome{}, err
	}
	return undecided, finalizer.Set(ctx, r.api.Client, u, false)
}

// awaitRemoval reports whether the brokers are rid of a deleted user, and if they are not, what the deletion waits for.
func awaitRemoval(u *user, p parent) (wait reconciler.Outcome, isRemoved bool) {
	name := names.Username(u)
	mayHaveAccount := func(running *access.Policy) bool { return running == nil || running.Account(name) != nil }
	switch holder, isHeld := p.users[name]; {
	case holder.UID == u.UID: // The cluster controller has yet to see the deletion.
		return undecided, false
	case isHeld && holder.Resource != client.ObjectKeyFromObject(u): // A user in another namespace has the name.
		return wait, true
	case p.applied.Account(name) != nil || slices.ContainsFunc(p.running, mayHaveAccount):
		return reconciler.Outcome{State: awaitingRestart(p, "without this user")}, false
	case !p.engine.ChangesUsersLive() || !p.authenticates:
		return wait, true
	case !p.available.IsReady():
		wait.State = conditions.Reconciling(p.available.Reason,
			"the user cannot be removed while the cluster %s is not available", p.cluster.Name)
		return wait, false
	}
	request := worker.UserRequest{Gone: true}
	switch result := p.supervisor.Requests().SubmitUser(name, client.ObjectKeyFromObject(u), request); {
	case result == nil:
		return undecided, false
	case len(result.Differences) > 0:
		revoking := conditions.Reconciling(streamlinev1.ReasonRevoking, "the brokers still have this user")
		wait.State = p.blocked.About("the cluster " + p.cluster.Name).Worst(revoking)
		return wait, false
	}
	return wait, true
}

// deleteGeneratedSecrets ends a deleted user's generated credentials for good. It records them as revoked if
// mayRecord is set, and then deletes their Secrets.
func (r *userController) deleteGeneratedSecrets(ctx context.Context, u *user, mayRecord bool) error {
	credentialKeys := []string{credentials.PasswordKey(u), "password", corev1.TLSPrivateKeyKey}
	usualKeys := slices.Concat(credentialKeys, []string{"username", corev1.TLSCertKey, credentials.RotationKey})
	for _, name := range []string{names.DefaultCredentials(u), names.Certificate(u)} {
		secret, err := r.getOwnedSecret(ctx, name, "StreamlineUser", u)
		if err != nil {
			return err
		}
		if secret == nil {
			continue
		}
		generated := slices.DeleteFunc(slices.Clone(credentialKeys), func(key string) bool {
			return !mayRecord || !isGenerated(secret, key, true)
		})
		if err := r.recordRevoked(ctx, u, secret, generated); err != nil {
			return fmt.Errorf("note the credentials in the Secret %s as revoked: %w", name, err)
		}
		if err := r.deleteGeneratedKeys(ctx, secret, usualKeys); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

// deleteGeneratedKeys deletes a Secret. If somebody else has written to it, only the generated keys are removed.
func (r *userController) deleteGeneratedKeys(ctx context.Context, secret *corev1.Secret, usualKeys []string) error {
	rest := secret.DeepCopy()
	maps.DeleteFunc(rest.Data, func(key string, _ []byte) bool {
		return isGenerated(secret, key, slices.Contains(usualKeys, key))
	})
	switch {
	case len(rest.Data) == 0:
		return r.api.Client.Delete(ctx, secret, client.Preconditions{UID: &secret.UID})
	case len(rest.Data) < len(secret.Data) && secret.Type != corev1.SecretTypeTLS && !ptr.Deref(secret.Immutable, false):
		return patchSecret(ctx, r.api.Client, secret, rest)
	}
	return nil
}

// getOwnedSecret returns nil unless a Secret exists and is marked as an owner's.
func (r *userController) getOwnedSecret(
	ctx context.Context, name, ownerKind string, owner client.Object,
) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	if err := r.api.Uncached.Get(ctx, client.ObjectKey{Namespace: owner.GetNamespace(), Name: name}, secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if kind, key := apply.OwnerOf(secret); kind != ownerKind || key != client.ObjectKeyFromObject(owner) {
		return nil, nil
	}
	return secret, nil
}

// recordRevoked writes to the admin Secret of a user's cluster. That Secret outlives the cluster, which may be gone.
func (r *userController) recordRevoked(ctx context.Context, u *user, secret *corev1.Secret, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	ref := names.RefOfUser(u).Cluster
	c := &cluster{ObjectMeta: metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name}}
	admin, err := r.getOwnedSecret(ctx, names.Admin(c), "StreamlineCluster", c)
	if admin == nil || common.IsPaused(admin) || len(admin.Data) == 0 || ptr.Deref(admin.Immutable, false) {
		return err
	}
	revoked := admin.Data[credentials.RevokedKey]
	for _, key := range keys {
		revoked = credentials.Revoke(revoked, names.Username(u), secret.Data[key])
	}
	if bytes.Equal(revoked, admin.Data[credentials.RevokedKey]) {
		return nil
	}
	want := admin.DeepCopy()
	want.Data[credentials.RevokedKey] = revoked
	return client.IgnoreNotFound(patchSecret(ctx, r.api.Client, admin, want))
}

// isGenerated reports whether nobody but Kingpost has written a key of a Secret. A restore from backup writes every
// key, and shows itself by also having written Kingpost's label. After a restore, a key counts as generated if it
// isUsual: if it is one of the keys that Kingpost writes.
func isGenerated(secret *corev1.Secret, key string, isUsual bool) bool {
	return !slices.ContainsFunc(secret.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		wrote := func(field string) bool { return strings.Contains(entry.FieldsV1.String(), `"f:`+field+`"`) }
		wroteKey := (wrote("data") || wrote("stringData")) && wrote(key)
		isRestore := wrote(common.ManagedByLabel)
		return entry.Manager != string(generator) && wroteKey && (!isUsual || !isRestore)
	})
}
