package apply

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/optionalapi"
)

const (
	reasonImmutable = "Immutable"

	firstBlockedWait   = 250 * time.Millisecond
	longestBlockedWait = 30 * time.Second
)

// fieldCauses returns what the server's own validation found, and nothing for a refusal by admission.
func fieldCauses(err error) []metav1.StatusCause {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || status.ErrStatus.Details == nil || strings.HasPrefix(status.ErrStatus.Message, "admission webhook") {
		return nil
	}
	if causes := status.ErrStatus.Details.Causes; !slices.ContainsFunc(causes, func(c metav1.StatusCause) bool { return c.Field == "" }) {
		return causes
	}
	return nil
}

// isVanishing reports whether a request failed because an optional kind is just coming or going.
func isVanishing(r ref, err error) bool {
	return err != nil && optionalapi.IsOptional(r.kind) && (errors.Is(err, errNotServed) || meta.IsNoMatchError(err) || apierrors.IsNotFound(err) ||
		strings.Contains(err.Error(), "custom resource definition is terminating"))
}

// blockedWait says when to look again at something outside the cache, whose going no event tells of. It waits as long
// as it has waited so far.
func (e *Engine) blockedWait(r ref) time.Duration {
	stored, _ := e.blocked.Get(r)
	since, ok := stored.(time.Time)
	if !ok {
		since = time.Now()
	}
	wait := min(max(time.Since(since), firstBlockedWait), longestBlockedWait)
	e.blocked.Set(r, since, 2*wait+time.Second)
	return wait
}

// isImmutable reports whether a refused render would be accepted for a new object. The refusal itself reads like any
// other, but a dry run of a create gets past validation and fails on the name.
func (e *Engine) isImmutable(ctx context.Context, t target, refusal error) bool {
	causes := fieldCauses(refusal)
	if len(causes) == 0 {
		return false // A policy may forbid only updates, and deleting the object would be a way round it.
	}
	if slices.ContainsFunc(causes, func(c metav1.StatusCause) bool { return strings.HasPrefix(c.Field, "metadata.") }) {
		return false // That comes of what others have put there, and no field of it is immutable.
	}
	if address, _, _ := unstructured.NestedString(t.want.Object, "spec", "clusterIP"); address != "" && address != corev1.ClusterIPNone ||
		address == "" && len(listAt(t.want.Object, "spec", "clusterIPs")) > 0 {
		return false // A dry run does not tell whether the address is free.
	}
	if t.ref.kind.Kind == "RoleBinding" { // A right that is limited by name does not allow a plain create.
		return len(causes) == 1 && causes[0].Field == "roleRef"
	}
	return apierrors.IsAlreadyExists(e.client.Create(ctx, t.want.DeepCopy(), client.DryRunAll))
}

// replace makes a stateless object anew. Any other, and a user's Service, is reported, and not tried again until it or
// its render changes.
func (e *Engine) replace(ctx context.Context, owner Owner, t target, live client.Object, refusal error) (outcome, error) {
	if t.ref.isKept() || holdsState(live) {
		return outcome{live: live, state: conditions.Stalled(reasonImmutable, "%s (it is not replaced, since it holds data)", sorted(refusal))}, nil
	}
	if _, isService := live.(*corev1.Service); isService && owner.GetNamespace() != "" {
		return outcome{live: live, state: conditions.Stalled(reasonImmutable,
			"%s (it is not replaced, since it would lose its addresses; delete it to have it made anew)", sorted(refusal))}, nil
	}
	if err := e.delete(ctx, live); err != nil {
		return outcome{live: live}, err
	}
	log.FromContext(ctx).Info("Replacing", "object", t.ref.String(), "cause", refusal.Error())
	created, err := e.create(ctx, owner, t)
	return outcome{live: created, written: err == nil, repaired: t.wasGivenTo(live)}, err
}

func holdsState(live client.Object) bool {
	switch live := live.(type) {
	case *appsv1.StatefulSet:
		return true
	case *appsv1.Deployment:
		return slices.ContainsFunc(live.Spec.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	}
	return live.GetObjectKind().GroupVersionKind().Kind == "Secret"
}
