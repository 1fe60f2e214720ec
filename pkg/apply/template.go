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

	"kingpost.io/kingpost/pkg/health"
)

var podSpecPath = fieldpath.MakePathOrDie("spec", "template", "spec")

// TemplateHash returns the value of health.TemplateAnnotation that Sync gives a pod template which has none.
func TemplateHash(template *corev1.PodTemplateSpec) (string, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(template)
	if err != nil {
		return "", err
	}
	return hashOf(content)
}

// AppliedTemplate returns a StatefulSet's pod template without the labels and annotations that others added to it.
// Rendering that template changes no pod. The result is nil if someone else has changed the pod's spec or its hash,
// in a field that owner does not leave to them.
func AppliedTemplate(set *appsv1.StatefulSet, owner metav1.Object) (*corev1.PodTemplateSpec, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(set)
	if err != nil {
		return nil, err
	}
	asked, _ := ignoredFields(owner, nil) // Sync reports a mistake there, and changes nothing.
	f, err := readFields(set, target{
		want: &unstructured.Unstructured{Object: content}, ignored: stepsOf("StatefulSet", slices.Concat(neighbours, asked)),
	})
	if err != nil {
		return nil, err
	}
	foreign := fieldpath.NewSet()
	if !f.ours.Empty() { // After a restore from backup, every field is the restoring program's.
		for _, other := range f.others {
			foreign = foreign.Union(other.set.Leaves().Difference(f.ours))
		}
	}
	template := set.Spec.Template.DeepCopy()
	for field, values := range map[string]map[string]string{"labels": template.Labels, "annotations": template.Annotations} {
		maps.DeleteFunc(values, func(key, _ string) bool {
			return foreign.Has(fieldpath.MakePathOrDie("spec", "template", "metadata", field, key))
		})
	}
	changed := slices.ContainsFunc(pathsIn(foreign), func(path fieldpath.Path) bool {
		return startsWith(path, podSpecPath) && !f.ownsBelow(path) && !f.ignored.Has(path)
	})
	if changed || template.Annotations[health.TemplateAnnotation] == "" {
		return nil, nil
	}
	return template, nil
}
