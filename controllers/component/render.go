package component

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/render"
)

// renderInputs holds everything that a render depends on and that can change while the manager runs.
type renderInputs struct {
	settings platformv1.ComponentSettings
	shared   platformv1.SharedSettings
	// sharedResource is the resource of the component's shared service, or nil.
	sharedResource *unstructured.Unstructured

	// args, volumes and mounts come from the component's Extension.
	args    []string
	volumes []corev1.Volume
	mounts  []corev1.VolumeMount
}

// renderResult holds a component's objects, or the reason why they could not be rendered.
type renderResult struct {
	// objects lists each object after the objects that it needs. It includes the PodDisruptionBudget and the monitoring
	// objects even when they will not be applied, so that a patch for one of them is valid either way.
	objects objects
	// sharedResource is the resource of the shared service with its patches, or nil. It is not among the objects.
	sharedResource *unstructured.Unstructured
	// patchedBy maps an object's "Kind name" to the Platform's fields whose patches changed that object.
	patchedBy map[string][]string
	// failure is ready unless the render failed.
	failure conditions.State
}

// renderer renders one component. It keeps the last result for as long as the inputs stay the same.
type renderer struct {
	component component.Component
	release   Release
	// managerConfig comes from the manager's own environment.
	managerConfig clusterconfig.Config

	lastInputs renderInputs
	lastResult *renderResult
}

// render returns the result for inputs, and whether it had to be built anew.
func (r *renderer) render(inputs renderInputs) (result *renderResult, rebuilt bool) {
	if r.lastResult != nil && reflect.DeepEqual(inputs, r.lastInputs) {
		return r.lastResult, false
	}
	r.lastResult = r.build(inputs)
	r.lastInputs = inputs
	return r.lastResult, true
}

func (r *renderer) build(inputs renderInputs) *renderResult {
	config := clusterconfig.Config{
		Namespace:  r.release.Namespace,
		Domain:     r.managerConfig.Domain,
		Images:     inputs.shared.Images,
		Proxy:      inputs.shared.Proxy,
		CABundle:   inputs.shared.TrustedCABundle,
		Monitoring: inputs.shared.Monitoring,
	}
	crds, patchable, err := r.buildUnpatched(inputs, config)
	if err != nil {
		return &renderResult{failure: conditions.Stalled(platformv1.ReasonRenderFailed, "%v", err)}
	}
	var leftOut objects
	if inputs.sharedResource != nil {
		patchable = append(patchable, inputs.sharedResource.DeepCopy())
	} else if service := r.component.Shared; service != nil {
		leftOut = objects{identify(&unstructured.Unstructured{}, service, r.release.Namespace)}
	}
	patched, patchedBy, err := applyPatches(r.component.Name, patchable, leftOut, inputs.settings.Patches)
	if err != nil {
		return &renderResult{failure: conditions.Stalled(platformv1.ReasonInvalidPatch, "%v", err)}
	}

	result := &renderResult{patchedBy: patchedBy}
	if wanted := inputs.sharedResource; wanted != nil {
		index := indexOfKind(patched, wanted.GetKind())
		if index < 0 {
			return &renderResult{failure: conditions.Stalled(platformv1.ReasonInvalidPatch,
				"spec.components.%s.patches: may not delete %s; take %s out instead",
				platformFieldName(r.component.Name), render.Describe(wanted), r.component.Shared.Field)}
		}
		result.sharedResource = patched[index]
		patched = slices.Delete(patched, index, index+1)
	}

	// These two steps follow the patches, which may add containers or replace the annotations.
	deployment := findDeployment(patched)
	mirrorImages(deployment, config)
	setVersion(deployment, r.release.Version)
	result.objects = slices.Concat(crds, patched)
	return result
}

// buildUnpatched builds the component's kustomize base, and applies every setting except the patches. It returns the
// CRDs apart from the other objects, because no patch may change a CRD.
func (r *renderer) buildUnpatched(inputs renderInputs, config clusterconfig.Config) (crds, others objects, err error) {
	base, err := render.Build(r.component.Manifests, r.component.Name, render.Overlay{Namespace: r.release.Namespace})
	if err != nil {
		return nil, nil, err
	}
	crds, others = splitCRDs(base)
	if others, err = r.configureController(others, inputs, config); err != nil {
		return nil, nil, err
	}
	if others, err = admitScrapers(others, config); err != nil {
		return nil, nil, err
	}
	monitoring, err := monitoringObjects(r.component, others, inputs.shared.Monitoring)
	if err != nil {
		return nil, nil, err
	}
	return crds, append(others, monitoring...), nil
}
