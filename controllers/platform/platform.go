// Package platform fans the Platform out into one internal resource for each component and sums up their status.
// It renders nothing.
package platform

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/descriptor"
	"kingpost.io/kingpost/pkg/fresh"
	"kingpost.io/kingpost/pkg/loop"
)

// Register adds the Platform's loop to mgr. image is the one that the component loops install.
func Register(ctx context.Context, mgr manager.Manager, image string, components []descriptor.Component) error {
	f := &fanOut{
		image:      image,
		components: components,
		client:     mgr.GetClient(),
		reader:     fresh.NewReader(mgr.GetCache(), mgr.GetAPIReader()),
		events:     mgr.GetEventRecorder("kingpost.io/operator"),
	}
	// An internal resource has the Platform's name. Going by owner would miss one whose reference was removed.
	namesake := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
	})
	var sources []source.Source
	for _, c := range components {
		sources = append(sources, source.Kind[client.Object](mgr.GetCache(), c.New(), namesake))
	}
	return loop.Loop[*platformv1.Platform]{
		Name:     "platform",
		New:      func() *platformv1.Platform { return &platformv1.Platform{} },
		Converge: f.converge,
		SetPhase: f.setPhase,
	}.Register(ctx, mgr, sources...)
}

type fanOut struct {
	image      string
	components []descriptor.Component
	client     client.Client
	reader     *fresh.Reader
	events     events.EventRecorder
}

func (f *fanOut) converge(ctx context.Context, p *platformv1.Platform) (loop.Outcome, error) {
	var standings []standing
	var errs []error
	for _, c := range f.components {
		kind, err := f.client.GroupVersionKindFor(c.New())
		if err != nil {
			return loop.Outcome{}, err
		}
		internal, err := f.sync(ctx, p, c, passedOn(p, kind.Kind))
		s := standingOf(c.Name, internal, f.image)
		if err != nil {
			s = failed(s, err)
			errs = append(errs, fmt.Errorf("write %s %s: %w", kind.Kind, p.Name, err))
		}
		s.record(p, kind.Kind, c.Summary(&p.Status.Components))
		standings = append(standings, s)
	}
	return loop.Outcome{State: sum(standings)}, errors.Join(errs...)
}

// sync makes a component's internal resource match the Platform, and returns it, or nil if there is none. Once
// the Platform's spec has been passed on, any difference is someone else's doing, and is reported in an Event.
func (f *fanOut) sync(ctx context.Context, p *platformv1.Platform, c descriptor.Component, passedOn bool) (descriptor.Resource, error) {
	want := c.Desired(&p.Spec)
	if want == nil {
		want = c.New()
		want.Settings().ManagementState = platformv1.Removed
	}
	removed := want.Settings().ManagementState == platformv1.Removed

	live := c.New()
	switch err := f.reader.Get(ctx, client.ObjectKeyFromObject(p), live); {
	case apierrors.IsNotFound(err) && removed && !wasInstalled(c.Summary(&p.Status.Components)):
		return nil, nil
	case apierrors.IsNotFound(err):
		want.SetName(p.Name)
		own(p, want)
		if err := descriptor.Seal(want); err != nil {
			return nil, err
		}
		if err := f.client.Create(ctx, want); err != nil {
			return nil, err
		}
		f.wrote(want, passedOn, "Recreated")
		return want, nil
	case err != nil:
		return nil, err
	case live.GetDeletionTimestamp() != nil:
		return live, nil
	}

	// Everything but the spec comes from the live object, so that the spec is replaced whole.
	live.Metadata().DeepCopyInto(want.Metadata())
	want.GetObjectKind().SetGroupVersionKind(live.GetObjectKind().GroupVersionKind())
	live.ComponentStatus().DeepCopyInto(want.ComponentStatus())
	own(p, want)
	if err := descriptor.Seal(want); err != nil {
		return live, err
	}
	if !equality.Semantic.DeepEqual(want, live) {
		if err := f.client.Update(ctx, want); err != nil {
			return live, err
		}
		f.wrote(want, passedOn, "Reverted")
		return want, nil
	}
	// Removal takes two steps, so that it needs no finalizer: the component's loop prunes and says so, then its
	// resource goes.
	if removed && conditions.Read(live.CommonStatus(), live.GetGeneration()).IsReady() {
		return live, client.IgnoreNotFound(f.client.Delete(ctx, live, client.Preconditions{ResourceVersion: ptr.To(live.GetResourceVersion())}))
	}
	return live, nil
}

func (f *fanOut) wrote(internal descriptor.Resource, undid bool, reason string) {
	f.reader.Wrote(internal)
	if undid {
		f.events.Eventf(internal, nil, corev1.EventTypeWarning, reason, "Sync",
			"This resource is internal, and a change to it was undone. Change Platform %s instead.", platformv1.Name)
	}
}

// own makes p the only owner of an internal resource.
func own(p *platformv1.Platform, internal descriptor.Resource) {
	const managedBy = "app.kubernetes.io/managed-by"
	metadata := internal.Metadata()
	metav1.SetMetaDataLabel(metadata, managedBy, "kingpost")
	metadata.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(p, platformv1.GroupVersion.WithKind("Platform"))}
}
