package controller

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/workload"
)

// generator is the field manager of generated Secrets. It differs from the apply engine's, so that the apply engine
// does not take these Secrets for its own and prune them.
const generator = client.FieldOwner("kingpost-generator")

const (
	refusedSecretRetry = 15 * time.Second
	failedSecretRetry  = 3 * time.Second
)

var secretKind = corev1.SchemeGroupVersion.WithKind("Secret")

// secretStore implements credentials.Secrets for one reconcile. A Secret that it generates has no owner reference:
// after a restore from backup, the garbage collector would delete that Secret, and with it every password.
type secretStore struct {
	ctx    context.Context
	client client.Client
	// uncached is nil in a preview.
	uncached                    client.Reader
	clusterObjects, userObjects *apply.Engine
	cluster                     *cluster
	finder                      lookup.Finder
	known                       map[client.ObjectKey]*corev1.Secret

	// conflict is the error of a write that failed because the reconcile had read an old Secret.
	conflict error
	// retryAfter is when to try again after any other failed write.
	retryAfter time.Duration
}

// newSecretStore reads Kingpost's own Secrets through one watch for the namespace. Any other Secret, or a large one,
// costs a watch of its own.
func (r *clusterController) newSecretStore(ctx context.Context, c *cluster, finder lookup.Finder) *secretStore {
	s := &secretStore{
		ctx: ctx, client: r.api.Client, clusterObjects: r.objects, userObjects: r.userObjects,
		cluster: c, finder: finder, known: map[client.ObjectKey]*corev1.Secret{},
	}
	s.addKnown(lookup.Query{
		Kind: secretKind, Namespace: c.Namespace, MaxObjectBytes: lookup.SmallObjectBytes,
		Labels: common.ManagedByLabel + "=" + managedBy + "," + names.ComponentLabel + "!=connection",
	})
	if c.Spec.Tenants != nil {
		s.watchTenantSecrets()
	}
	if !r.isPreview {
		s.uncached = r.api.Uncached
	}
	return s
}

func (s *secretStore) addKnown(q lookup.Query) {
	for _, secret := range lookup.List[corev1.Secret](s.finder, q) {
		s.known[client.ObjectKeyFromObject(secret)] = secret
	}
}

func (s *secretStore) Get(name string) *corev1.Secret {
	return s.get(client.ObjectKey{Namespace: s.cluster.Namespace, Name: name})
}

func (s *secretStore) GetFor(u *user, name string) *corev1.Secret {
	return s.get(client.ObjectKey{Namespace: u.Namespace, Name: name})
}

// get reads only a small Secret of a tenant, so that no tenant can use up the memory that the cluster's references get.
func (s *secretStore) get(key client.ObjectKey) *corev1.Secret {
	switch {
	case s.known[key] != nil:
	case key.Namespace == s.cluster.Namespace:
		s.known[key] = lookup.Get[corev1.Secret](s.finder, secretKind, key.Namespace, key.Name)
	default:
		s.addKnown(lookup.Query{
			Kind: secretKind, Namespace: key.Namespace, Name: key.Name, MaxObjectBytes: lookup.SmallObjectBytes,
		})
	}
	return s.known[key]
}

func (s *secretStore) objectsOf(owner apply.Owner) *apply.Engine {
	if _, isUser := owner.(*user); isUser {
		return s.userObjects
	}
	return s.clusterObjects
}

func (s *secretStore) Owns(owner apply.Owner, secret *corev1.Secret) bool {
	return s.objectsOf(owner).CheckOwnership(owner, secret).IsReady()
}

// Ensure deals with a conflict on a tenant's Secret by itself, so that no tenant can keep the reconcile from ending.
func (s *secretStore) Ensure(
	owner apply.Owner, name string, renew func(credentials.Data) (credentials.Data, error),
) (credentials.Data, error) {
	key := client.ObjectKey{Namespace: owner.GetNamespace(), Name: name}
	if key.Namespace == s.cluster.Namespace {
		return s.ensure(owner, key, s.get(key), renew)
	}
	earlierConflict := s.conflict
	defer func() { s.conflict = earlierConflict }()
	data, err := s.ensure(owner, key, s.readGenerated(key), renew)
	if isConflict(err) {
		delete(s.known, key)
		data, err = s.ensure(owner, key, s.readGenerated(key), renew)
	}
	if isConflict(err) {
		s.retryAfter = cmp.Or(s.retryAfter, refusedSecretRetry)
		return nil, fmt.Errorf("%w; %w", err, credentials.ErrTransient)
	}
	return data, err
}

// ensure is Ensure for a Secret that has been read. live is nil if it does not exist.
func (s *secretStore) ensure(
	owner apply.Owner, key client.ObjectKey, live *corev1.Secret, renew func(credentials.Data) (credentials.Data, error),
) (credentials.Data, error) {
	name, want := key.Name, s.newSecret(key)
	if live != nil {
		if ownership := s.objectsOf(owner).CheckOwnership(owner, live); !ownership.IsReady() {
			return nil, fmt.Errorf("the Secret %s %s", name, ownership.Message)
		}
		want = live.DeepCopy()
	}
	data, err := renew(want.Data)
	if err != nil {
		return nil, err
	}
	if want.Data == nil {
		want.Data = credentials.Data{}
	}
	maps.Copy(want.Data, data)
	s.objectsOf(owner).MarkOwned(owner, want)
	if key.Namespace != s.cluster.Namespace {
		want.Labels[streamlinev1.TenantOfLabel] = tenantOf(s.cluster)
	}

	switch {
	case live != nil && isSameSecret(live, want):
		return data, nil
	case common.IsPaused(s.cluster) || common.IsPaused(owner) || common.IsPaused(want):
		return nil, credentials.ErrPaused
	case live == nil:
		err = s.client.Create(s.ctx, want, generator)
	default:
		err = patchSecret(s.ctx, s.client, live, want)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the Secret %s: %w", name, s.noteFailure(err))
	}
	s.known[key] = want
	return data, nil
}

func (s *secretStore) newSecret(key client.ObjectKey) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	secret.Labels = names.Labels(s.cluster.Name, "credentials")
	secret.Annotations = workload.KeepAnnotations()
	// Argo CD before 3.0 takes an ownerless object with this label for a part of the application of that name.
	delete(secret.Labels, names.InstanceLabel)
	return secret
}

func isSameSecret(a, b *corev1.Secret) bool {
	return maps.EqualFunc(a.Data, b.Data, bytes.Equal) &&
		maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
}

func patchSecret(ctx context.Context, c client.Client, live, want *corev1.Secret) error {
	return c.Patch(ctx, want, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}), generator)
}

func isConflict(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// noteFailure schedules the retry of a failed write. The reconcile goes on, so that one Secret holds up no change to
// another user.
func (s *secretStore) noteFailure(err error) error {
	switch {
	case isConflict(err):
		s.conflict = err
	case apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err):
		s.retryAfter = cmp.Or(s.retryAfter, refusedSecretRetry)
	default:
		s.retryAfter = failedSecretRetry
		return fmt.Errorf("%w; %w", err, credentials.ErrTransient)
	}
	return err
}
