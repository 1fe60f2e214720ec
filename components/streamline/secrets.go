package streamline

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
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/workload"
)

// generator is not the apply engine's field manager, so that no Sync takes these Secrets for its own and prunes them.
const generator = client.FieldOwner("kingpost-generator")

const refusedSecretRetry, failedSecretRetry = 15 * time.Second, 3 * time.Second

var secretKind = corev1.SchemeGroupVersion.WithKind("Secret")

// secrets is the credentials.Secrets of one pass. What it generates has no owner reference: after a restore from backup,
// the garbage collector would delete it, and with it every password.
type secrets struct {
	clusterLoop
	ctx     context.Context
	cluster *cluster
	finder  lookup.Finder
	known   map[string]*corev1.Secret
	// outdated is a write that failed because the pass saw an old state.
	outdated error
	// retryAfter is when to try again after any failed write.
	retryAfter time.Duration
}

// newSecrets reads Kingpost's own through one watch for the namespace. Any other, or a large one, costs a watch of its own.
func (l clusterLoop) newSecrets(ctx context.Context, c *cluster, finder lookup.Finder) *secrets {
	s := &secrets{clusterLoop: l, ctx: ctx, cluster: c, finder: finder, known: map[string]*corev1.Secret{}}
	ours := lookup.Query{Kind: secretKind, Namespace: c.Namespace, Labels: apply.ManagedByLabel + "=" + managedBy + "," + names.ComponentLabel + "!=connection"}
	ours.Largest = lookup.SmallObject
	for _, secret := range lookup.List[corev1.Secret](finder, ours) {
		s.known[secret.Name] = secret
	}
	return s
}

func (s *secrets) Get(name string) *corev1.Secret {
	if s.known[name] == nil {
		s.known[name] = lookup.Get[corev1.Secret](s.finder, secretKind, s.cluster.Namespace, name)
	}
	return s.known[name]
}

func (s *secrets) engineOf(owner apply.Owner) *apply.Engine {
	if _, isUser := owner.(*user); isUser {
		return s.userObjects
	}
	return s.objects
}

func (s *secrets) Owns(owner apply.Owner, secret *corev1.Secret) bool {
	return s.engineOf(owner).Claim(owner, secret).IsReady()
}

func (s *secrets) Keep(owner apply.Owner, name string, renew func(credentials.Data) (credentials.Data, error)) (credentials.Data, error) {
	live := s.Get(name)
	want := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: s.cluster.Namespace, Name: name, Labels: names.Labels(s.cluster.Name, "credentials"), Annotations: workload.KeepAnnotations(),
	}}
	// Argo CD before 3.0 takes an ownerless object with this label for a part of the application of that name.
	delete(want.Labels, "app.kubernetes.io/instance")
	if live != nil {
		if claim := s.engineOf(owner).Claim(owner, live); !claim.IsReady() {
			return nil, fmt.Errorf("the Secret %s %s", name, claim.Message)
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
	s.engineOf(owner).Mark(owner, want)
	switch {
	case live != nil && maps.EqualFunc(live.Data, want.Data, bytes.Equal) && maps.Equal(live.Labels, want.Labels) && maps.Equal(live.Annotations, want.Annotations):
		return data, nil
	case common.IsPaused(s.cluster) || common.IsPaused(owner) || common.IsPaused(want):
		return nil, credentials.ErrPaused
	case live == nil:
		err = s.client.Create(s.ctx, want, generator)
	default:
		err = s.client.Patch(s.ctx, want, client.MergeFromWithOptions(live, client.MergeFromWithOptimisticLock{}), generator)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the Secret %s: %w", name, s.failed(err))
	}
	s.known[name] = want
	return data, nil
}

// failed notes a write's error. The pass goes on, so that one Secret holds up no change to another user.
func (s *secrets) failed(err error) error {
	switch {
	case apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err):
		s.outdated = err
	case apierrors.IsForbidden(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err):
		s.retryAfter = cmp.Or(s.retryAfter, refusedSecretRetry)
	default:
		s.retryAfter = failedSecretRetry
		return fmt.Errorf("%w; %w", err, credentials.ErrPassing)
	}
	return err
}
