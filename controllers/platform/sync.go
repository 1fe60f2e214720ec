package platform

import (
	"cmp"
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/tracing"
)

// fieldOwner is the field manager under which the Platform's controller writes an internal resource.
const fieldOwner = client.FieldOwner("kingpost-operator")

// syncRequest says what one component's internal resource should be.
type syncRequest struct {
	platform  *platformv1.Platform
	component component.Component
	// want holds the component's own settings. sync fills in the rest of it.
	want component.Resource
	// shared is nil if the Platform's shared settings are invalid. The component then keeps the settings that it has.
	shared *platformv1.SharedSettings
	// isRevert is true if the Platform's current spec was written to the internal resource before. Any difference is
	// then someone else's change, and undoing it is reported in an Event.
	isRevert bool
}

func (s syncRequest) isRemoval() bool { return s.want.Settings().ManagementState == platformv1.Removed }

// sync makes a component's internal resource match the request. It returns that resource, or nil if there is none.
func (r *platformReconciler) sync(ctx context.Context, request syncRequest) (component.Resource, error) {
	if request.isRemoval() {
		// A removal needs no shared settings, so invalid ones do not block it.
		request.shared = &platformv1.SharedSettings{}
	}
	live := request.component.New()
	err := r.reader.Get(ctx, client.ObjectKeyFromObject(request.platform), live)
	switch {
	case apierrors.IsNotFound(err):
		return r.create(ctx, request)
	case err != nil:
		return nil, err
	case live.GetDeletionTimestamp() != nil:
		return live, nil
	default:
		return r.update(ctx, request, live)
	}
}

// create creates a missing internal resource, unless the shared settings are invalid or there is nothing to remove.
func (r *platformReconciler) create(ctx context.Context, request syncRequest) (component.Resource, error) {
	p, want := request.platform, request.want
	nothingToRemove := request.isRemoval() && !mayHaveObjects(request.component.Summary(&p.Status.Components))
	if request.shared == nil || nothingToRemove {
		return nil, nil
	}
	want.SetName(p.Name)
	if err := completeResource(want, p, request.shared); err != nil {
		return nil, err
	}
	if request.isRevert {
		deletedErr := r.checkPlatformExists(ctx, p)
		delayErr := r.delayRevert(request, "keeps being deleted")
		if err := cmp.Or(deletedErr, delayErr); err != nil {
			return nil, err
		}
	}
	tracing.HandOver(ctx, want)
	if err := r.client.Create(ctx, want, fieldOwner); err != nil {
		return nil, err
	}
	r.recordWrite(request, platformv1.ReasonRecreated)
	return want, nil
}

// update replaces the spec of an existing internal resource if it differs, and deletes the resource when the
// component's removal is complete.
func (r *platformReconciler) update(
	ctx context.Context, request syncRequest, live component.Resource,
) (component.Resource, error) {
	p, want := request.platform, request.want
	// Everything but the spec comes from the live object, so that the spec is replaced whole.
	live.Metadata().DeepCopyInto(want.Metadata())
	want.GetObjectKind().SetGroupVersionKind(live.GetObjectKind().GroupVersionKind())
	live.ComponentStatus().DeepCopyInto(want.ComponentStatus())
	if err := completeResource(want, p, cmp.Or(request.shared, live.Shared())); err != nil {
		return live, err
	}
	if !metav1.IsControlledBy(live, p) {
		if err := r.checkPlatformExists(ctx, p); err != nil {
			return live, err
		}
	}
	if equality.Semantic.DeepEqual(want, live) {
		return live, r.deleteIfRemoved(ctx, live)
	}
	if request.isRevert {
		if err := r.delayRevert(request, r.describeEdit(ctx, request.component, live)); err != nil {
			return live, err
		}
	}
	tracing.HandOver(ctx, want)
	if err := r.client.Update(ctx, want, fieldOwner); err != nil {
		return live, err
	}
	r.recordWrite(request, platformv1.ReasonReverted)
	return want, nil
}

// deleteIfRemoved is the second step of a removal. In the first step, the component's controller prunes its objects
// and reports Ready. With these two steps, the internal resource needs no finalizer.
func (r *platformReconciler) deleteIfRemoved(ctx context.Context, internal component.Resource) error {
	removed := internal.Settings().ManagementState == platformv1.Removed
	if !removed || !conditions.Read(internal.CommonStatus(), internal.GetGeneration()).IsReady() {
		return nil
	}
	unchanged := client.Preconditions{ResourceVersion: new(internal.GetResourceVersion())}
	return client.IgnoreNotFound(r.client.Delete(ctx, internal, unchanged))
}

// checkPlatformExists asks the API server, and returns a conflict if the Platform has been deleted. The garbage
// collector's changes to an internal resource can reach the cache before the Platform's deletion does. Undoing those
// changes would turn an orphaning delete into a cascading one.
func (r *platformReconciler) checkPlatformExists(ctx context.Context, p *platformv1.Platform) error {
	var current platformv1.Platform
	if err := r.apiReader.Get(ctx, client.ObjectKeyFromObject(p), &current); client.IgnoreNotFound(err) != nil {
		return err
	}
	if current.UID != p.UID || current.DeletionTimestamp != nil {
		platforms := platformv1.GroupVersion.WithResource("platforms").GroupResource()
		return apierrors.NewConflict(platforms, p.Name, errors.New("the Platform has been deleted"))
	}
	return nil
}

// completeResource gives an internal resource the shared settings, makes p its only owner, and records the hash of its
// spec, by which the component's controller notices an edit.
func completeResource(internal component.Resource, p *platformv1.Platform, shared *platformv1.SharedSettings) error {
	shared.DeepCopyInto(internal.Shared())
	metadata := internal.Metadata()
	metav1.SetMetaDataLabel(metadata, common.ManagedByLabel, managedBy)
	// A component is paused with managementState: Unmanaged, not with the annotation.
	delete(metadata.Annotations, common.PausedAnnotation)
	owner := metav1.NewControllerRef(p, platformv1.GroupVersion.WithKind("Platform"))
	metadata.OwnerReferences = []metav1.OwnerReference{*owner}
	return component.RecordSpecHash(internal)
}
