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
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conflict"
)

// target is a rendered object, ready to be applied.
type target struct {
	ref objectRef
	// desired is the render with our label, our annotations and the owner reference added.
	desired *unstructured.Unstructured
	// hash identifies the render. It is the value of common.RenderAnnotation.
	hash string
	// autoscaled means that spec.replicas belongs to an autoscaler. A count in the render is only a starting value.
	autoscaled bool
	// unmanaged means that the object is neither created, changed nor pruned.
	unmanaged bool
	// independent means that the object holds back no other object, and has a state of its own.
	independent bool
	// held means that the live object is only reported on, and that its old configuration stays.
	held bool
	// ignored holds the JSON pointers to the fields that other controllers may set.
	ignored []pointer
}

// wasAppliedTo reports whether live was last written from this render. An annotation says so because managedFields
// cannot: its times are whole seconds, so an apply whose digest was lost, to a conflict or a crash, could pass for the
// apply before it.
func (t target) wasAppliedTo(live client.Object) bool {
	return live.GetAnnotations()[common.RenderAnnotation] == t.hash
}

// ownersAreSetOn reports whether live has every owner reference that the target has.
func (t target) ownersAreSetOn(live client.Object) bool {
	for _, wanted := range t.desired.GetOwnerReferences() {
		isWanted := func(r metav1.OwnerReference) bool { return r.UID == wanted.UID }
		if !slices.ContainsFunc(live.GetOwnerReferences(), isWanted) {
			return false
		}
	}
	return true
}

func (t target) conflictSubject() conflict.Subject {
	return conflict.Subject{Name: t.ref.kind.Kind + "/" + t.ref.name.String(), Version: t.hash}
}

func isRendered(ref objectRef, targets []target) bool {
	return slices.ContainsFunc(targets, func(t target) bool { return t.ref.sameObject(ref) })
}

type unmanagedObject struct{ client.Object }

// LeaveAsIs wraps one of the objects for Sync, which then neither creates, changes nor prunes that object.
func LeaveAsIs(obj client.Object) client.Object { return unmanagedObject{Object: obj} }

// buildTargets returns a target for each object whose kind the cluster serves, and notes the other kinds in result.
func (e *Engine) buildTargets(
	ctx context.Context, owner Owner, objects []client.Object, result *Result,
) ([]target, error) {
	targets := make([]target, 0, len(objects))
	for _, obj := range objects {
		t, err := e.newTarget(owner, obj, objects)
		if err != nil {
			return nil, fmt.Errorf("prepare %s: %w", obj.GetName(), err)
		}
		served, err := e.objects.serves(ctx, owner, t.ref.kind)
		if err != nil {
			return nil, err
		}
		if served {
			targets = append(targets, t)
		} else {
			result.addMissingKind(t.ref)
		}
	}
	return targets, nil
}

// newTarget returns the target for obj, which is one of the rendered objects in all.
func (e *Engine) newTarget(owner Owner, obj client.Object, all []client.Object) (target, error) {
	wrapper, unmanaged := obj.(unmanagedObject)
	if unmanaged {
		obj = wrapper.Object
	}
	inner, independent := obj.(independentObject)
	if independent {
		obj = inner.Object
	}
	waiting, held := obj.(heldObject)
	if held {
		obj = waiting.Object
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
	t := target{
		ref:         objectRef{kind: kind, name: client.ObjectKeyFromObject(obj)},
		desired:     &unstructured.Unstructured{Object: content},
		unmanaged:   unmanaged,
		independent: independent,
		held:        held,
	}
	t.desired.SetGroupVersionKind(kind)
	t.autoscaled = isAutoscaled(t, all)
	e.MarkOwned(owner, t.desired)
	if t.ref.isWorkload() {
		if err := e.markTemplates(owner, t); err != nil {
			return target{}, err
		}
	}

	// The owner references stay out of the hash. A new annotation gives a Deployment a new generation, and so a rollout
	// to wait for.
	owners := t.desired.GetOwnerReferences()
	t.desired.SetOwnerReferences(nil)
	t.hash, err = hashOf(t.desired, t.autoscaled)
	switch {
	case t.ref.isClaim():
		t.desired.SetOwnerReferences(owners)
	case !t.ref.holdsUserData() && !isKept(owner, t.desired):
		t.desired.SetOwnerReferences(append(owners, *metav1.NewControllerRef(owner, e.ownerKind)))
	}
	t.desired.SetAnnotations(withEntry(t.desired.GetAnnotations(), common.RenderAnnotation, t.hash))
	return t, err
}

// markTemplates adds our label and owner annotation to a workload's pod and claim templates, so that the cache holds
// the pods and claims, and their events enqueue the owner. It also adds the pod template's hash.
func (e *Engine) markTemplates(owner Owner, t target) error {
	workload := t.desired.Object
	podTemplate, _, err := unstructured.NestedFieldNoCopy(workload, "spec", "template")
	if err != nil {
		return err
	}
	// A StatefulSet's template that comes with a hash is already running, and a new hash would restart its pods.
	hashPath := []string{"spec", "template", "metadata", "annotations", common.TemplateAnnotation}
	hash, _, _ := unstructured.NestedString(workload, hashPath...)
	if hash == "" || t.ref.kind.Kind != "StatefulSet" {
		if hash, err = hashOf(podTemplate); err != nil {
			return err
		}
	}
	templates := slices.Concat(nestedList(workload, "spec", "volumeClaimTemplates"), []any{podTemplate})
	for _, item := range nestedList(workload, "spec", "template", "spec", "volumes") {
		volume, _ := item.(map[string]any)
		claimTemplate, _, _ := unstructured.NestedFieldNoCopy(volume, "ephemeral", "volumeClaimTemplate")
		templates = append(templates, claimTemplate)
	}
	for _, item := range templates {
		if template, ok := item.(map[string]any); ok {
			e.MarkOwned(owner, &unstructured.Unstructured{Object: template})
		}
	}
	return unstructured.SetNestedField(workload, hash, hashPath...)
}

// nestedList returns the list at path without copying it, or nil.
func nestedList(object map[string]any, path ...string) []any {
	value, _, _ := unstructured.NestedFieldNoCopy(object, path...)
	list, _ := value.([]any)
	return list
}

// withEntry returns a copy of m in which key has value.
func withEntry(m map[string]string, key, value string) map[string]string {
	out := map[string]string{}
	maps.Copy(out, m)
	out[key] = value
	return out
}

// hashOf hashes the JSON of values. Annotations and inventories store the result, so a change here would restart pods.
func hashOf(values ...any) (string, error) {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(values); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)[:8]), nil
}
