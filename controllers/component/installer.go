package component

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/reconciler"
)

// installer reconciles one component's internal resource.
type installer struct {
	component component.Component
	release   Release
	reader    client.Reader
	engine    *apply.Engine
	metrics   componentMetrics
	renderer  renderer

	// beginLookups returns the finder for one pass, and a function that ends the pass.
	beginLookups func(context.Context, servesKind) (lookup.FallibleFinder, func())
	isPreview    bool
}

// servesKind reports whether the cluster serves a kind.
type servesKind = func(schema.GroupVersionKind) (bool, error)

func newInstaller(
	c component.Component, reader client.Reader, engine *apply.Engine, release Release,
	managerConfig clusterconfig.Config,
) *installer {
	return &installer{
		component: c,
		release:   release,
		reader:    reader,
		engine:    engine,
		metrics:   componentMetrics{component: c.Name},
		renderer:  renderer{component: c, release: release, managerConfig: managerConfig},
	}
}

func (i *installer) converge(ctx context.Context, internal component.Resource) (reconciler.Outcome, error) {
	// The Platform is about to revert a hand edit. Acting on the edit would restart the controller twice, for nothing.
	if edited, err := component.SpecEdited(internal); err != nil || edited {
		state := conditions.Reconciling(platformv1.ReasonEdited,
			"its internal resource was edited by hand; waiting for the Platform to revert the edit")
		return reconciler.Outcome{State: state}, err
	}
	if internal.Settings().ManagementState == platformv1.Removed {
		return i.remove(ctx, internal)
	}
	shared, end, err := i.beginShared(ctx, internal)
	defer end()
	switch {
	case err != nil:
		return reconciler.Outcome{}, err
	case internal.Settings().ManagementState == platformv1.Unmanaged:
		return i.observe(ctx, internal, shared)
	default:
		return i.install(ctx, internal, shared)
	}
}

// install renders and applies the objects of a Managed component.
func (i *installer) install(
	ctx context.Context, internal component.Resource, shared *sharedPass,
) (reconciler.Outcome, error) {
	extension, err := i.extension(ctx, internal)
	if err != nil || !extension.Validation.IsReady() {
		return reconciler.Outcome{State: extension.Validation}, err
	}
	sharedResource, err := buildSharedResource(i.component.Shared, internal, i.release.Namespace)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	rendered := i.render(renderInputs{
		settings:       *internal.Settings(),
		shared:         *internal.Shared(),
		sharedResource: sharedResource,
		args:           extension.Args,
		volumes:        extension.Volumes,
		mounts:         extension.Mounts,
	})
	if !rendered.failure.IsReady() {
		return reconciler.Outcome{State: rendered.failure}, nil
	}

	objects := objectsToApply(internal, rendered.objects, extension.Objects)
	objects = append(objects, shared.objectsToApply(ctx, rendered.sharedResource)...)
	result, err := i.engine.Sync(ctx, internal, objects)
	i.metrics.countWrites(result)
	outcome := reconciler.Outcome{State: componentState(result), RetryAfter: result.RetryAfter}
	// If the API server refused a patched object, the patches are the likely cause.
	if patches := rendered.patchedBy[result.RefusedObject]; len(patches) > 0 {
		outcome.State = outcome.State.About("with " + strings.Join(patches, " and "))
	}
	if err != nil {
		return outcome, err
	}
	if wait := waitForNewCRDs(internal, result); wait > 0 {
		return reconciler.Outcome{Undecided: true, RetryAfter: wait}, nil
	}

	report := shared.report(result)
	notes := slices.Concat(extension.Conditions, report.conditions)
	if monitoring := internal.Shared().Monitoring.ManagementState; monitoring == "" || monitoring == platformv1.Managed {
		notes = append(notes, monitoredCondition(result))
	}
	setInstallation(internal, result)
	setExtraConditions(internal, notes)
	return report.addTo(outcome), nil
}

// observe reports the health of an Unmanaged component, and changes none of its objects. It renders with no settings,
// because an object that the current settings would add may never have been installed.
func (i *installer) observe(
	ctx context.Context, internal component.Resource, shared *sharedPass,
) (reconciler.Outcome, error) {
	rendered := i.render(renderInputs{})
	if !rendered.failure.IsReady() {
		return reconciler.Outcome{State: rendered.failure}, nil
	}
	result, err := i.engine.Observe(ctx, internal, essentialObjects(rendered.objects, *internal.Inventory()))
	outcome := reconciler.Outcome{State: componentState(result)}
	if err == nil {
		report := shared.reportUnmanaged()
		setInstallation(internal, result)
		setExtraConditions(internal, report.conditions)
		outcome = report.addTo(outcome)
	}
	outcome.State = outcome.State.About("Unmanaged")
	return outcome, err
}

// remove prunes the objects of a Removed component. It renders nothing, so that no invalid setting can block a removal.
func (i *installer) remove(ctx context.Context, internal component.Resource) (reconciler.Outcome, error) {
	result, err := i.engine.Sync(ctx, internal, nil)
	i.metrics.countWrites(result)
	removed := conditions.Ready(platformv1.ReasonRemoved, "its controller is removed")
	return reconciler.Outcome{State: removed.Worst(result.State)}, err
}

// extension asks the component what it needs beyond its kustomize base.
func (i *installer) extension(ctx context.Context, internal component.Resource) (component.Extension, error) {
	if i.component.Extend == nil {
		return component.Extension{}, nil
	}
	return i.component.Extend(ctx, i.reader, internal, i.release.Namespace)
}

func (i *installer) render(inputs renderInputs) *renderResult {
	rendered, rebuilt := i.renderer.render(inputs)
	if rebuilt {
		i.metrics.countRender()
	}
	return rendered
}
