package component

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/render"
)

type objects = []*unstructured.Unstructured

// inputs is all that a render depends on, beside the release.
type inputs struct {
	settings platformv1.ComponentSettings
	shared   platformv1.SharedSettings
	args     []string
	volumes  []corev1.Volume
	mounts   []corev1.VolumeMount
}

// rendering holds a component's objects, each after those that it needs, or why there are none. It has the disruption
// budget and the monitors even when they are not wanted, so that a patch for one is valid either way.
type rendering struct {
	objects objects
	refusal conditions.State
	// patchedBy names the Platform's fields whose patches changed an object, by its kind and name.
	patchedBy map[string][]string
}

// renderer keeps the last rendering for as long as the inputs stay the same.
type renderer struct {
	component component.Component
	release   Release
	// managers is what the manager's own environment says.
	managers clusterconfig.Config

	inputs inputs
	last   *rendering
}

func (r *renderer) render(in inputs) (_ *rendering, fresh bool) {
	if r.last != nil && reflect.DeepEqual(in, r.inputs) {
		return r.last, false
	}
	next := &rendering{patchedBy: map[string][]string{}}
	if err := r.build(in, next); err != nil {
		next = &rendering{refusal: conditions.Stalled(platformv1.ReasonRenderFailed, "%v", err)}
	}
	r.inputs, r.last = in, next
	return next, true
}

func (r *renderer) build(in inputs, out *rendering) error {
	base, err := render.Build(r.component.Manifests, r.component.Name, render.Overlay{Namespace: r.release.Namespace})
	if err != nil {
		return err
	}
	definitions, rest := split(base, "CustomResourceDefinition")
	s := clusterconfig.Config{
		Namespace: r.release.Namespace, Domain: r.managers.Domain,
		Images: in.shared.Images, Proxy: in.shared.Proxy, Bundle: in.shared.TrustedCABundle, Monitoring: in.shared.Monitoring,
	}
	if r.component.RunsPods {
		in.args = slices.Concat(in.args, s.Args())
	}
	if r.component.RunsSidecars {
		in.args = slices.Concat(in.args, []string{"--image=" + r.release.Image})
	}
	if rest, err = configure(rest, r.release.Image, s, in, r.replacedImages()); err != nil {
		return err
	}
	if rest, err = admitScrapers(rest, s); err != nil {
		return err
	}
	monitors, err := monitorsFor(r.component, rest, in.shared.Monitoring)
	if err != nil {
		return err
	}
	rest = append(rest, monitors...)

	for i, patch := range in.settings.Patches {
		field := fmt.Sprintf("spec.components.%s.patches[%d]", fieldName(r.component.Name), i)
		patched, err := render.Patch(rest, patch)
		if err == nil {
			err = checkPatched(rest, patched)
		}
		if err != nil {
			out.refusal = conditions.Stalled(platformv1.ReasonInvalidPatch, "%s: %v", field, err)
			return nil
		}
		for _, obj := range patched {
			if !slices.ContainsFunc(rest, func(old *unstructured.Unstructured) bool { return reflect.DeepEqual(old, obj) }) {
				out.patchedBy[render.Describe(obj)] = append(out.patchedBy[render.Describe(obj)], field)
			}
		}
		rest = patched
	}
	finish(controllerIn(rest), s, r.release.Version)
	out.objects = slices.Concat(definitions, rest)
	return nil
}

// replacedImages returns the variables that give the controller other images than its defaults.
func (r *renderer) replacedImages() (env []corev1.EnvVar) {
	for _, image := range r.component.Images {
		if chosen := r.managers.Chosen(image); chosen != image.Default {
			env = append(env, corev1.EnvVar{Name: image.Variable(), Value: chosen})
		}
	}
	return env
}

// fieldName turns a component's name into that of its block in the Platform.
func fieldName(component string) string {
	words := strings.Split(component, "-")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

func split(all objects, kind string) (matching, rest objects) {
	for _, obj := range all {
		if obj.GetKind() == kind {
			matching = append(matching, obj)
		} else {
			rest = append(rest, obj)
		}
	}
	return matching, rest
}

// controllerIn returns the component's one Deployment, or nil.
func controllerIn(all objects) *unstructured.Unstructured {
	if deployments, _ := split(all, "Deployment"); len(deployments) > 0 {
		return deployments[0]
	}
	return nil
}

// checkPatched refuses what would take a running controller away.
func checkPatched(before, after objects) error {
	for _, old := range before {
		needed := old.GetKind() == "Deployment" || old.GetKind() == "ConfigMap" && !isMonitor(old)
		if needed && !slices.ContainsFunc(after, func(obj *unstructured.Unstructured) bool { return render.Describe(obj) == render.Describe(old) }) {
			return fmt.Errorf("may not delete %s; managementState: Removed removes the controller", render.Describe(old))
		}
	}
	selector := func(all objects) any {
		value, _, _ := unstructured.NestedFieldNoCopy(controllerIn(all).Object, "spec", "selector")
		return value
	}
	if !reflect.DeepEqual(selector(before), selector(after)) {
		return errors.New("may not change the Deployment's spec.selector")
	}
	return nil
}

// arrange returns what the engine is to apply. The monitors come last, so that they hold nothing back.
func arrange(internal component.Resource, rendered objects, extension []client.Object) []client.Object {
	// The Platform is a second owner, so that deleting the internal resource by hand does not take the controller down.
	var owners []metav1.OwnerReference
	if p := metav1.GetControllerOf(internal); p != nil {
		owners = []metav1.OwnerReference{{APIVersion: p.APIVersion, Kind: p.Kind, Name: p.Name, UID: p.UID}}
	}
	// With no count of ours, an autoscaler may run several pods.
	replicas, counted, _ := unstructured.NestedInt64(controllerIn(rendered).Object, "spec", "replicas")
	var wanted, monitors []client.Object
	for _, obj := range rendered {
		obj.SetOwnerReferences(owners)
		switch kind, monitoring := obj.GroupVersionKind(), internal.Shared().Monitoring.ManagementState; {
		case kind.Kind == "PodDisruptionBudget" && counted && replicas <= 1:
		case !isMonitor(obj):
			wanted = append(wanted, obj)
		case monitoring == platformv1.Unmanaged:
			monitors = append(monitors, apply.Leave(obj))
		case monitoring != platformv1.Removed:
			monitors = append(monitors, obj)
		}
	}
	for _, obj := range extension {
		obj.SetOwnerReferences(owners)
	}
	return slices.Concat(wanted, extension, monitors)
}

// essentials returns the objects without which a component does not work. A patch may have deleted the Service.
func essentials(rendered objects, inventory []common.InventoryEntry) []client.Object {
	hasService := slices.ContainsFunc(inventory, func(entry common.InventoryEntry) bool { return entry.Kind == "Service" })
	var needed []client.Object
	for _, obj := range rendered {
		if kind := obj.GetKind(); kind == "CustomResourceDefinition" || kind == "Service" && (hasService || len(inventory) == 0) || kind == "Deployment" {
			needed = append(needed, obj)
		}
	}
	return needed
}
