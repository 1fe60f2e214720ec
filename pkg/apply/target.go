package apply

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/conflict"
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
// owner reference for the garbage collector to follow, but for a claim that is rendered with one.
func (r ref) isKept() bool { return r.isDefinition() || r.isClaim() }

// isInReachOf keeps an inventory from leading out of its owner's namespace. The client for metadata would follow a
// name such as ../../other/secrets/name.
func (r ref) isInReachOf(owner Owner) bool {
	return (owner.GetNamespace() == "" || r.name.Namespace == owner.GetNamespace()) && len(rest.IsValidPathSegmentName(r.name.Name)) == 0
}

// isBinding tells the one kind that a confined engine has outside its namespace.
func isBinding(kind schema.GroupVersionKind) bool { return kind.Kind == "RoleBinding" }

// target is a rendered object with the engine's marks on it.
type target struct {
	ref  ref
	want *unstructured.Unstructured
	// autoscaled means that its replicas are at most a starting value.
	autoscaled bool
	left       bool
	// ignored holds the steps of each pointer to fields that belong to whoever sets them.
	ignored [][]string
	hash    string
}

// wasGivenTo reports whether live was last written from this render.
func (t target) wasGivenTo(live client.Object) bool {
	return live.GetAnnotations()[renderAnnotation] == t.hash
}

// ownersAreOn reports whether live has every owner that the target has.
func (t target) ownersAreOn(live client.Object) bool {
	return !slices.ContainsFunc(t.want.GetOwnerReferences(), func(ours metav1.OwnerReference) bool {
		return !slices.ContainsFunc(live.GetOwnerReferences(), func(has metav1.OwnerReference) bool { return has.UID == ours.UID })
	})
}

func (t target) subject() conflict.Subject {
	return conflict.Subject{Name: t.ref.kind.Kind + "/" + t.ref.name.String(), Version: t.hash}
}

type left struct{ client.Object }

// Leave marks an object in a set as one that Sync neither creates, changes nor prunes.
func Leave(obj client.Object) client.Object { return left{obj} }

// prepare returns the targets of the kinds that the cluster serves, and notes the other kinds in result.
func (e *Engine) prepare(ctx context.Context, owner Owner, objects []client.Object, result *Result) ([]target, error) {
	targets := make([]target, 0, len(objects))
	for _, obj := range objects {
		t, err := e.newTarget(owner, obj, objects)
		if err != nil {
			return nil, fmt.Errorf("prepare %s: %w", obj.GetName(), err)
		}
		served, err := e.sight.serves(ctx, owner, t.ref.kind)
		if err != nil {
			return nil, err
		}
		if served {
			targets = append(targets, t)
		} else {
			result.lack(t.ref)
		}
	}
	return targets, nil
}

func (e *Engine) newTarget(owner Owner, obj client.Object, set []client.Object) (target, error) {
	wrapped, isLeft := obj.(left)
	if isLeft {
		obj = wrapped.Object
	}
	kind, err := e.client.GroupVersionKindFor(obj)
	if err != nil {
		return target{}, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject())
	if err != nil {
		return target{}, err
	}
	delete(content, "status")
	t := target{ref: ref{kind, client.ObjectKeyFromObject(obj)}, want: &unstructured.Unstructured{Object: content}, left: isLeft}
	t.want.SetGroupVersionKind(kind)
	t.autoscaled = isAutoscaled(t, set)
	if err := e.markAll(owner, t); err != nil {
		return target{}, err
	}
	// The owners stay out of the hash: a new annotation on a Deployment is a new generation, and so a rollout to wait for.
	owners := t.want.GetOwnerReferences()
	t.want.SetOwnerReferences(nil)
	t.hash, err = hashOf(t.want, t.autoscaled)
	switch {
	case t.ref.isClaim():
		t.want.SetOwnerReferences(owners)
	case !t.ref.isKept():
		t.want.SetOwnerReferences(append(owners, *metav1.NewControllerRef(owner, e.ownerKind)))
	}
	t.want.SetAnnotations(with(t.want.GetAnnotations(), renderAnnotation, t.hash))
	return t, err
}

func (e *Engine) markAll(owner Owner, t target) error {
	e.Mark(owner, t.want)
	if !t.ref.isWorkload() {
		return nil
	}
	// Pods and their claims carry the marks too, so that the cache holds them and their events find the owner.
	template, _, err := unstructured.NestedFieldNoCopy(t.want.Object, "spec", "template")
	if err != nil {
		return err
	}
	// A template that comes with a hash is one that already runs, and a new hash would restart its pods.
	revisionPath := []string{"spec", "template", "metadata", "annotations", health.TemplateAnnotation}
	revision, _, _ := unstructured.NestedString(t.want.Object, revisionPath...)
	if revision == "" || t.ref.kind.Kind != "StatefulSet" {
		if revision, err = hashOf(template); err != nil {
			return err
		}
	}
	templates := append(slices.Clip(listAt(t.want.Object, "spec", "volumeClaimTemplates")), template)
	for _, volume := range listAt(t.want.Object, "spec", "template", "spec", "volumes") {
		volume, _ := volume.(map[string]any)
		claim, _, _ := unstructured.NestedFieldNoCopy(volume, "ephemeral", "volumeClaimTemplate")
		templates = append(templates, claim)
	}
	for _, item := range templates {
		if content, ok := item.(map[string]any); ok {
			e.Mark(owner, &unstructured.Unstructured{Object: content})
		}
	}
	return unstructured.SetNestedField(t.want.Object, revision, revisionPath...)
}

func listAt(object map[string]any, path ...string) []any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, path...)
	list, _ := value.([]any)
	return list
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
