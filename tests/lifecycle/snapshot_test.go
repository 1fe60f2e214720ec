//go:build integration

package lifecycle

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func listAll(kind schema.GroupVersionKind) []unstructured.Unstructured {
	GinkgoHelper()
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(kind)
	Expect(plane.List(ctx, &list)).To(Succeed())
	return list.Items
}

// snapshot returns every object of the kinds that the manager writes, whatever its labels, less what the server makes
// up. It fails on an object whose owner is gone. CRDs show where an inventory lists them.
func snapshot() map[string]any {
	GinkgoHelper()
	all := []schema.GroupVersionKind{platformv1.GroupVersion.WithKind("Platform")}
	for _, internal := range []string{"Router", "TraefikOfficer", "Streamline"} {
		all = append(all, componentsv1.GroupVersion.WithKind(internal))
	}
	objects, living := map[string]any{}, []types.UID{}
	for _, kind := range append(all, componentcontroller.PrunableKinds()...) {
		if kind == optionalapi.PrometheusRule {
			continue // This cluster lacks it.
		}
		for _, obj := range listAll(kind) {
			name := kind.Kind + " " + obj.GetNamespace() + "/" + obj.GetName()
			living = append(living, obj.GetUID())
			for _, owner := range obj.GetOwnerReferences() {
				Expect(living).To(ContainElement(owner.UID), "%s is an orphan", name)
			}
			objects[name+" has"], objects[name] = inventoryOf(&obj), comparableContent(&obj)
		}
	}
	return objects
}

func inventoryOf(obj *unstructured.Unstructured) map[string]any {
	entries, _, _ := unstructured.NestedSlice(obj.Object, "status", "inventory")
	listed := map[string]any{}
	for _, item := range entries {
		entry, _ := item.(map[string]any)
		field := func(key string) string { value, _ := entry[key].(string); return value }
		live := Fetch(plane.Cluster, Untyped(schema.FromAPIVersionAndKind(field("apiVersion"), field("kind")), field("namespace"), field("name")))
		Expect(live.GetUID()).To(BeEquivalentTo(field("uid")))
		listed[field("kind")+" "+field("namespace")+"/"+field("name")] = live.GetLabels()
	}
	return listed
}

func comparableContent(obj *unstructured.Unstructured) map[string]any {
	var owners []string
	for _, owner := range obj.GetOwnerReferences() {
		owners = append(owners, owner.Kind)
	}
	slices.Sort(owners)
	content := obj.DeepCopy().Object
	content["metadata"] = []any{metav1.ObjectMeta{Labels: obj.GetLabels(), Annotations: obj.GetAnnotations(), Finalizers: obj.GetFinalizers()}, owners}
	content["status"], _, _ = unstructured.NestedFieldNoCopy(content, "status", "components")
	for _, name := range []string{"router", "traefikOfficer", "streamline"} {
		unstructured.RemoveNestedField(content, "status", name, "version") // With no replicas, it is the last that ever ran.
	}
	unstructured.RemoveNestedField(content, "spec", "clusterIP")
	unstructured.RemoveNestedField(content, "spec", "clusterIPs")
	return content
}
