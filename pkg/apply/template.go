package apply

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
)

// TemplateHash returns the value of common.TemplateAnnotation that Sync gives a pod template which has none.
func TemplateHash(template *corev1.PodTemplateSpec) (string, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(template)
	if err != nil {
		return "", err
	}
	return hashOf(content)
}

// AppliedTemplate returns a StatefulSet's pod template without the labels and annotations that others added to it.
// Rendering that template restarts no pod. The result is nil if someone else has changed the template's hash, or a
// field of the pod's spec that owner does not ignore.
func AppliedTemplate(set *appsv1.StatefulSet, owner metav1.Object) (*corev1.PodTemplateSpec, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(set)
	if err != nil {
		return nil, err
	}
	userIgnored, _ := parseIgnoreFields(owner, nil) // If the annotation is invalid, Sync says so and changes nothing.
	f, err := readFieldOwners(set, target{
		desired: &unstructured.Unstructured{Object: content},
		ignored: pointersFor("StatefulSet", slices.Concat(alwaysIgnored, userIgnored)),
	})
	if err != nil {
		return nil, err
	}
	foreign := fieldpath.NewSet()
	if !f.ours.Empty() { // After a restore from backup, the restoring program owns every field, and none is foreign.
		for _, other := range f.others {
			foreign = foreign.Union(other.fields.Leaves().Difference(f.ours))
		}
	}

	template := set.Spec.Template.DeepCopy()
	deleteForeignKeys(template.Labels, "labels", foreign)
	deleteForeignKeys(template.Annotations, "annotations", foreign)
	podSpecChanged := slices.ContainsFunc(pathsIn(foreign), func(path fieldpath.Path) bool {
		return hasPrefix(path, podSpecPath) && !f.ownsFieldBelow(path) && !f.ignored.Has(path)
	})
	if podSpecChanged || template.Annotations[common.TemplateAnnotation] == "" {
		return nil, nil
	}
	return template, nil
}

// deleteForeignKeys deletes the foreign keys from values, which is the named field of a pod template's metadata.
func deleteForeignKeys(values map[string]string, field string, foreign *fieldpath.Set) {
	maps.DeleteFunc(values, func(key, _ string) bool {
		return foreign.Has(fieldpath.MakePathOrDie("spec", "template", "metadata", field, key))
	})
}
