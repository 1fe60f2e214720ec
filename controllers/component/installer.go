package component

import (
	"context"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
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
}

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
	switch internal.Settings().ManagementState {
	case platformv1.Removed:
		return i.remove(ctx, internal)
	case platformv1.Unmanaged:
		return i.observe(ctx, internal)
	default:
		return i.install(ctx, internal)
	}
}

// install renders and applies the objects of a Managed component.
func (i *installer) install(ctx context.Context, internal component.Resource) (reconciler.Outcome, error) {
	extension, err := i.extension(ctx, internal)
	if err != nil || !extension.Validation.IsReady() {
		return reconciler.Outcome{State: extension.Validation}, err
	}
	rendered := i.render(renderInputs{
		settings: *internal.Settings(),
		shared:   *internal.Shared(),
		args:     extension.Args,
		volumes:  extension.Volumes,
		mounts:   extension.Mounts,
	})
	if !rendered.failure.IsReady() {
		return reconciler.Outcome{State: rendered.failure}, nil
	}

	result, err := i.engine.Sync(ctx, internal, objectsToApply(internal, rendered.objects, extension.Objects))
	i.metrics.countWrites(result)
	if err == nil {
		if wait := waitForNewCRDs(internal, result); wait > 0 {
			return reconciler.Outcome{Undecided: true, RetryAfter: wait}, nil
		}
		notes := extension.Conditions
		if monitoring := internal.Shared().Monitoring.ManagementState; monitoring == "" || monitoring == platformv1.Managed {
			notes = append(notes, monitoredCondition(result))
		}
		setInstallation(internal, result)
		setExtraConditions(internal, notes)
	}

	state := componentState(result)
	// If the API server refused a patched object, the patches are the likely cause.
	if patches := rendered.patchedBy[result.RefusedObject]; len(patches) > 0 {
		state = state.About("with " + strings.Join(patches, " and "))
	}
	return reconciler.Outcome{State: state, RetryAfter: result.RetryAfter}, err
}

// observe reports the health of an Unmanaged component, and changes none of its objects. It renders with no settings,
// because an object that the current settings would add may never have been installed.
func (i *installer) observe(ctx context.Context, internal component.Resource) (reconciler.Outcome, error) {
	rendered := i.render(renderInputs{})
	if !rendered.failure.IsReady() {
		return reconciler.Outcome{State: rendered.failure}, nil
	}
	result, err := i.engine.Observe(ctx, internal, essentialObjects(rendered.objects, *internal.Inventory()))
	if err == nil {
		setInstallation(internal, result)
		setExtraConditions(internal, nil)
	}
	return reconciler.Outcome{State: componentState(result).About("Unmanaged")}, err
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
