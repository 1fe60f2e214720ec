package apply

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/health"
)

// renderAnnotation says which render an object was last given. managedFields cannot: its times are whole seconds, so
// an apply whose record was lost, to a conflict or a crash, could pass for the one before it.
const renderAnnotation = "kingpost.io/render"

// ref names one object.
type ref struct {
	kind schema.GroupVersionKind
	name client.ObjectKey
}

func (r ref) String() string { return r.kind.Kind + " " + r.name.Name }

// is ignores the API version: an object rendered at a new version is still the same object.
func (r ref) is(other ref) bool {
	return r.name == other.name && r.kind.GroupKind() == other.kind.GroupKind()
}

func (r ref) isDefinition() bool { return r.kind.Kind == "CustomResourceDefinition" }
func (r ref) isClaim() bool      { return r.kind.Kind == "PersistentVolumeClaim" }
func (r ref) isWorkload() bool   { return r.kind.Kind == "Deployment" || r.kind.Kind == "StatefulSet" }

// isKept reports whether deleting the object would delete users' work. Such an object is never pruned, and has no
// owner reference for the garbage collector to follow.
func (r ref) isKept() bool { return r.isDefinition() || r.isClaim() }

// target is a rendered object with the engine's marks on it.
type target struct {
	ref  ref
	want *unstructured.Unstructured
	// autoscaled means that an autoscaler in the same set aims at it, so its replicas are only a starting value.
	autoscaled bool
	hash       string
}

func (e *Engine) prepare(owner Owner, objects []client.Object) ([]target, error) {
	targets := make([]target, 0, len(objects))
	for _, obj := range objects {
		t, err := e.newTarget(owner, obj, objects)
		if err != nil {
			return nil, fmt.Errorf("prepare %s: %w", obj.GetName(), err)
		}
		targets = append(targets, t)
	}
	return targets, nil
}

func (e *Engine) newTarget(owner Owner, obj client.Object, set []client.Object) (target, error) {
	kind, err := e.client.GroupVersionKindFor(obj)
	if err != nil {
		return target{}, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject())
	if err != nil {
		return target{}, err
	}
	delete(content, "status")
	t := target{ref: ref{kind, client.ObjectKeyFromObject(obj)}, want: &unstructured.Unstructured{Object: content}}
	t.want.SetGroupVersionKind(kind)
	t.autoscaled = isAutoscaled(t.ref, set)
	if err := e.mark(owner, t); err != nil {
		return target{}, err
	}
	t.hash, err = hashOf(t.want, t.autoscaled)
	t.want.SetAnnotations(with(t.want.GetAnnotations(), renderAnnotation, t.hash))
	return t, err
}

func (e *Engine) mark(owner Owner, t target) error {
	e.label(owner, t.want)
	t.want.SetOwnerReferences(append(t.want.GetOwnerReferences(), *metav1.NewControllerRef(owner, e.ownerKind)))
	if t.ref.isKept() {
		t.want.SetOwnerReferences(nil)
	}
	if !t.ref.isWorkload() {
		return nil
	}
	// Pods and their claims carry the marks too, so that the cache holds them and their events find the owner.
	template, _, err := unstructured.NestedFieldNoCopy(t.want.Object, "spec", "template")
	if err != nil {
		return err
	}
	revision, err := hashOf(template)
	if err != nil {
		return err
	}
	claims, _, err := unstructured.NestedFieldNoCopy(t.want.Object, "spec", "volumeClaimTemplates")
	if err != nil {
		return err
	}
	templates, _ := claims.([]any)
	for _, item := range append(slices.Clip(templates), template) {
		if content, ok := item.(map[string]any); ok {
			e.label(owner, &unstructured.Unstructured{Object: content})
		}
	}
	return unstructured.SetNestedField(t.want.Object, revision, "spec", "template", "metadata", "annotations", health.TemplateAnnotation)
}

func (e *Engine) label(owner Owner, obj *unstructured.Unstructured) {
	obj.SetLabels(with(obj.GetLabels(), managedByLabel, e.cache.managedBy))
	obj.SetAnnotations(with(obj.GetAnnotations(), ownerAnnotation, e.marker(owner)))
}

func isAutoscaled(r ref, set []client.Object) bool {
	for _, obj := range set {
		if hpa, ok := obj.(*autoscalingv2.HorizontalPodAutoscaler); ok && hpa.Namespace == r.name.Namespace &&
			hpa.Spec.ScaleTargetRef.Kind == r.kind.Kind && hpa.Spec.ScaleTargetRef.Name == r.name.Name {
			return true
		}
	}
	return false
}

func with(m map[string]string, key, value string) map[string]string {
	out := map[string]string{}
	maps.Copy(out, m)
	out[key] = value
	return out
}

func hashOf(values ...any) (string, error) {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(values); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)[:8]), nil
}
