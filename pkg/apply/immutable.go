package apply

import (
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// changesImmutableField reports whether a render that was refused as an update would be accepted for a new object. The
// refusal itself reads like any other. But a dry run of a create then passes validation, and fails only on the name.
func (e *Engine) changesImmutableField(ctx context.Context, t target, refusal error) bool {
	causes := validationCauses(refusal)
	inMetadata := func(c metav1.StatusCause) bool { return strings.HasPrefix(c.Field, "metadata.") }
	switch {
	case len(causes) == 0:
		return false // An admission policy may forbid only updates, and replacing the object would bypass that policy.
	case slices.ContainsFunc(causes, inMetadata):
		return false // Such an error comes from metadata that others added, not from an immutable field.
	case t.requestsClusterIP():
		return false // A dry run does not tell whether the address is free.
	case isRoleBinding(t.ref.kind):
		// Our permission for RoleBindings is limited by name, and so does not allow a plain create, even as a dry run.
		return len(causes) == 1 && causes[0].Field == "roleRef"
	}
	return apierrors.IsAlreadyExists(e.client.Create(ctx, t.desired.DeepCopy(), client.DryRunAll))
}

// requestsClusterIP reports whether the render is a Service that asks for a particular address.
func (t target) requestsClusterIP() bool {
	address, _, _ := unstructured.NestedString(t.desired.Object, "spec", "clusterIP")
	if address != "" {
		return address != corev1.ClusterIPNone
	}
	return len(nestedList(t.desired.Object, "spec", "clusterIPs")) > 0
}

// replace deletes a stateless object and creates it again. An object with data, or a user's Service, is only reported.
// That is no error, so the update is not retried with back-off: a change to the object or its render brings a new try.
func (e *Engine) replace(
	ctx context.Context, owner Owner, t target, live client.Object, refusal error,
) (outcome, error) {
	if why := whyNotReplaceable(owner, t.ref, live); why != "" {
		state := conditions.Stalled(common.ReasonImmutable,
			"%s (it is not replaced, since %s)", stableMessage(refusal), why)
		return outcome{live: live, state: state}, nil
	}
	if err := e.delete(ctx, live); err != nil {
		return outcome{live: live}, err
	}
	log.FromContext(ctx).Info("Replacing", "object", t.ref.String(), "cause", refusal.Error())
	created, err := e.create(ctx, owner, t)
	return outcome{live: created, written: err == nil, repaired: t.wasAppliedTo(live)}, err
}

// whyNotReplaceable says what replacing an object would lose, or returns "" if it would lose nothing.
func whyNotReplaceable(owner Owner, ref objectRef, live client.Object) string {
	if ref.holdsUserData() || isStateful(live) || isKept(owner, live) {
		return "it holds data"
	}
	if _, isService := live.(*corev1.Service); isService && owner.GetNamespace() != "" {
		return "it would lose its addresses; delete it to have it recreated"
	}
	return ""
}

func isStateful(live client.Object) bool {
	switch live := live.(type) {
	case *appsv1.StatefulSet:
		return true
	case *appsv1.Deployment:
		return slices.ContainsFunc(live.Spec.Template.Spec.Volumes, func(v corev1.Volume) bool {
			return v.PersistentVolumeClaim != nil
		})
	}
	return live.GetObjectKind().GroupVersionKind().Kind == "Secret"
}
