// Package platform fans the Platform out into one internal resource for each component and sums up their status.
// It renders nothing.
package platform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/conflict"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Register adds the Platform's loop to mgr. image is the one that the component loops install, in namespace.
func Register(ctx context.Context, mgr manager.Manager, namespace, image string, components []component.Component) error {
	anyKind, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	f := &fanOut{
		image:      image,
		managers:   clusterconfig.OwnSite(),
		scrapers:   newScrapers(ctx, anyKind, namespace),
		components: components,
		client:     mgr.GetClient(),
		server:     mgr.GetAPIReader(),
		census:     newCensus(ctx, anyKind),
		reader:     consistentread.NewReader(mgr.GetCache(), mgr.GetAPIReader()),
		fights:     conflict.NewTracker(clock.RealClock{}),
		events:     mgr.GetEventRecorder("kingpost.io/operator"),
	}
	// An internal resource has the Platform's name. Going by owner would miss one whose reference was removed.
	namesake := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
	})
	sources := []source.Source{f.census, f.scrapers.references, &f.scrapers.kindsBell}
	for _, c := range components {
		sources = append(sources, source.Kind[client.Object](mgr.GetCache(), c.New(), namesake))
	}
	return reconciler.Loop[*platformv1.Platform]{
		Name:     "platform",
		New:      func() *platformv1.Platform { return &platformv1.Platform{} },
		Converge: f.converge,
		SetPhase: f.setPhase,
		Warnings: []string{platformv1.ConditionPrometheusShutOut},
		Gone: func(key client.ObjectKey) {
			f.census.rest()
			f.scrapers.references.Forget(key)
		},
	}.Register(ctx, mgr, sources...)
}

type fanOut struct {
	image string
	// managers is what the manager's own environment says, which is where OLM puts the cluster's proxy.
	managers   clusterconfig.Config
	scrapers   *scrapers
	components []component.Component
	client     client.Client
	server     client.Reader
	reader     *consistentread.Reader
	census     *census
	fights     *conflict.Tracker
	events     events.EventRecorder
}

func (f *fanOut) converge(ctx context.Context, p *platformv1.Platform) (reconciler.Outcome, error) {
	var outcome reconciler.Outcome
	var standings []standing
	var errs []error
	shared, refusal := sharedSettings(&p.Spec, f.managers.Proxy)
	if p.Status.ClusterDomain = f.managers.ClusterDomain(); shared != nil {
		outcome.RetryAfter = f.scrapers.report(ctx, p, shared.Monitoring.From)
	}
	for _, c := range f.components {
		kind, err := f.client.GroupVersionKindFor(c.New())
		if err != nil {
			return reconciler.Outcome{}, err
		}
		want := desired(c, &p.Spec)
		internal, err := f.sync(ctx, p, c, want, shared, passedOn(p, kind.Kind))
		s := standingOf(c.Name, internal, f.image)
		if internal != nil && reconciler.LastProgress(internal).After(outcome.LastProgress) {
			outcome.LastProgress = reconciler.LastProgress(internal)
		}
		contested, wait := f.fights.Standing(subjectOf(p, c))
		switch {
		case errors.Is(err, errHeld) || err == nil && wait > 0:
			s.state, s.phase = contested.Or(conditions.Reconciling(common.ReasonContested, "is being restored")).In(kind.Kind+" "+p.Name), platformv1.PhaseUpdating
			outcome.RetryAfter = min(max(wait, time.Millisecond), cmp.Or(outcome.RetryAfter, time.Minute))
		case err != nil:
			s = failed(s, err)
			errs = append(errs, fmt.Errorf("write %s %s: %w", kind.Kind, p.Name, err))
		case internal == nil && want.Settings().ManagementState != platformv1.Removed:
			s.state, s.phase = conditions.Stalled(reasonNotPassedOn, "waits for the shared settings to be corrected"), platformv1.PhaseFailed
		}
		if s.phase != platformv1.PhaseRemoved {
			f.census.skip(kind.Kind)
		} else if s = s.leaving(f.census.count(ctx, kind.Kind)); s.uncounted {
			outcome.RetryAfter = cmp.Or(outcome.RetryAfter, time.Minute)
		}
		s.record(p, kind.Kind, c.Summary(&p.Status.Components))
		standings = append(standings, s)
	}
	outcome.State = refusal.Or(sum(standings))
	return outcome, errors.Join(errs...)
}

// sync makes a component's internal resource match want, and returns it, or nil if there is none. shared is nil if
// the Platform's shared settings are refused; the component then keeps those that it has. Once the Platform's spec
// has been passed on, any difference is someone else's doing, and is reported in an Event.
func (f *fanOut) sync(ctx context.Context, p *platformv1.Platform, c component.Component, want component.Resource, shared *platformv1.SharedSettings, passedOn bool) (component.Resource, error) {
	removed := want.Settings().ManagementState == platformv1.Removed
	if removed {
		shared = &platformv1.SharedSettings{}
	}
	live := c.New()
	switch err := f.reader.Get(ctx, client.ObjectKeyFromObject(p), live); {
	case apierrors.IsNotFound(err) && (shared == nil || removed && !wasInstalled(c.Summary(&p.Status.Components))):
		return nil, nil
	case apierrors.IsNotFound(err):
		want.SetName(p.Name)
		if err := complete(want, p, shared); err != nil {
			return nil, err
		}
		if passedOn {
			if err := cmp.Or(f.confirm(ctx, p), f.brake(p, c, "keeps being deleted")); err != nil {
				return nil, err
			}
		}
		if err := f.client.Create(ctx, want, fieldOwner); err != nil {
			return nil, err
		}
		f.wrote(p, c, want, passedOn, "Recreated")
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
	if err := complete(want, p, cmp.Or(shared, live.Shared())); err != nil {
		return live, err
	}
	if !metav1.IsControlledBy(live, p) {
		if err := f.confirm(ctx, p); err != nil {
			return live, err
		}
	}
	if !equality.Semantic.DeepEqual(want, live) {
		if passedOn {
			if err := f.brake(p, c, f.rival(ctx, c, live)); err != nil {
				return live, err
			}
		}
		if err := f.client.Update(ctx, want, fieldOwner); err != nil {
			return live, err
		}
		f.wrote(p, c, want, passedOn, "Reverted")
		return want, nil
	}
	// Removal takes two steps, so that it needs no finalizer: the component's loop prunes and says so, then its
	// resource goes.
	if removed && conditions.Read(live.CommonStatus(), live.GetGeneration()).IsReady() {
		return live, client.IgnoreNotFound(f.client.Delete(ctx, live, client.Preconditions{ResourceVersion: ptr.To(live.GetResourceVersion())}))
	}
	return live, nil
}

// confirm fails unless the Platform is still there. The garbage collector's work on an internal resource can show in
// the cache before the Platform's deletion does, and undoing it would turn an orphaning delete into a cascading one.
func (f *fanOut) confirm(ctx context.Context, p *platformv1.Platform) error {
	var now platformv1.Platform
	if err := f.server.Get(ctx, client.ObjectKeyFromObject(p), &now); client.IgnoreNotFound(err) != nil {
		return err
	}
	if now.UID != p.UID || now.DeletionTimestamp != nil {
		return apierrors.NewConflict(platformv1.GroupVersion.WithResource("platforms").GroupResource(), p.Name, errors.New("it has been deleted"))
	}
	return nil
}

// complete gives an internal resource the shared settings, makes p its only owner, and seals it.
func complete(internal component.Resource, p *platformv1.Platform, shared *platformv1.SharedSettings) error {
	shared.DeepCopyInto(internal.Shared())
	metadata := internal.Metadata()
	metav1.SetMetaDataLabel(metadata, apply.ManagedByLabel, "kingpost")
	delete(metadata.Annotations, common.PausedAnnotation) // Unmanaged is the way to pause a component.
	metadata.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(p, platformv1.GroupVersion.WithKind("Platform"))}
	return component.Seal(internal)
}
