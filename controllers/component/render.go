package component

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/descriptor"
	"kingpost.io/kingpost/pkg/render"
	"kingpost.io/kingpost/pkg/workload"
)

const versionAnnotation = "kingpost.io/version"

// renderer builds a component's base, and keeps the result for as long as the overlay stays the same.
type renderer struct {
	component descriptor.Component
	release   Release

	overlay render.Overlay
	built   []client.Object
}

func (r *renderer) render(internal descriptor.Resource, extension descriptor.Extension) ([]client.Object, error) {
	overlay := overlayFor(r.release, internal.Settings(), extension.Args)
	if r.built == nil || !reflect.DeepEqual(overlay, r.overlay) {
		objects, err := render.Build(r.component.Manifests, r.component.Name, overlay)
		if err != nil {
			return nil, err
		}
		r.overlay, r.built = overlay, nil
		for _, obj := range objects {
			r.built = append(r.built, obj)
		}
	}
	// The Platform is a second owner, so that deleting the internal resource by hand does not take the controller down.
	var owners []metav1.OwnerReference
	if p := metav1.GetControllerOf(internal); p != nil {
		owners = []metav1.OwnerReference{{APIVersion: p.APIVersion, Kind: p.Kind, Name: p.Name, UID: p.UID}}
	}
	objects := slices.Concat(r.built, extension.Objects)
	for _, obj := range objects {
		obj.SetOwnerReferences(owners)
	}
	return objects, nil
}

// overlayFor holds only what was asked for. The defaults are in the base.
func overlayFor(release Release, settings *platformv1.ComponentSettings, args []string) render.Overlay {
	const container = "/spec/template/spec/containers/0"
	patch := []render.Operation{
		render.Set("/metadata/annotations", map[string]string{versionAnnotation: release.Version}),
		render.Set(container+"/image", release.Image),
	}
	if settings.Replicas != nil {
		patch = append(patch, render.Set("/spec/replicas", *settings.Replicas))
	}
	if resources := workload.Resources(settings.Resources, corev1.ResourceRequirements{}); resources.Size() > 0 {
		patch = append(patch, render.Set(container+"/resources", resources))
	}
	if settings.LogLevel != "" {
		patch = append(patch, render.Set(container+"/args/-", "--log-level="+settings.LogLevel))
	}
	for _, arg := range args {
		patch = append(patch, render.Set(container+"/args/-", arg))
	}
	return render.Overlay{Namespace: release.Namespace, Deployment: patch}
}
