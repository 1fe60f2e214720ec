package harness

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/reconciler"
)

// Record writes a file for tests/compat to replay: Kingpost's resources, the objects that it manages, and any other
// object that include selects. The file's first line names command as its source.
func (c *Cluster) Record(path, command string, include func(*unstructured.Unstructured) bool) {
	GinkgoHelper()
	Expect(path).NotTo(BeAnExistingFile(), "a recording never changes; give the new one another name")
	// Objects of these kinds only inherit the owner's marker, or come with the release that replays the file.
	leftOut := []string{"CustomResourceDefinition", "Pod", "ReplicaSet", "ControllerRevision"}
	text := fmt.Sprintf("# Recorded by %s. Do not edit.\n", command)
	for _, obj := range listAllObjects(c) {
		blank, _ := c.Scheme().New(obj.GroupVersionKind())
		_, isResource := blank.(reconciler.Object)
		isManaged := obj.GetAnnotations()["kingpost.io/owner"] != "" && !slices.Contains(leftOut, obj.GetKind())
		if isResource {
			Expect(obj.GetGeneration()).To(BeEquivalentTo(1),
				"a replay could not give %s %s its generation", obj.GetKind(), obj.GetName())
		} else {
			delete(obj.Object, "status") // It is not Kingpost that writes it.
		}
		if isResource || isManaged || include(obj) {
			text += "---\n" + asYAML(obj)
		}
	}
	Expect(os.WriteFile(path, []byte(text), 0o644)).To(Succeed())
}

// listAllObjects returns each object in the cluster, with namespaces first and owners before what they own.
func listAllObjects(c *Cluster) (all []*unstructured.Unstructured) {
	groups, err := discovery.NewDiscoveryClientForConfigOrDie(c.Config).ServerPreferredResources()
	Expect(err).NotTo(HaveOccurred())
	storable := discovery.SupportsAllVerbs{Verbs: []string{"list", "create"}}
	for _, group := range discovery.FilteredBy(storable, groups) {
		for _, resource := range group.APIResources {
			var list unstructured.UnstructuredList
			list.SetGroupVersionKind(schema.FromAPIVersionAndKind(group.GroupVersion, resource.Kind+"List"))
			Expect(c.List(context.Background(), &list)).To(Succeed())
			for i := range list.Items {
				all = append(all, &list.Items[i])
			}
		}
	}
	sortKey := func(obj *unstructured.Unstructured) string {
		return fmt.Sprint(obj.GetKind() != "Namespace", obj.GetNamespace() != "", obj.GetNamespace(),
			len(obj.GetOwnerReferences()), obj.GetKind(), obj.GetName())
	}
	slices.SortFunc(all, func(a, b *unstructured.Unstructured) int { return strings.Compare(sortKey(a), sortKey(b)) })
	return all
}

// asYAML leaves out the fields that a server assigns, except the UID, to which other objects refer. It writes
// managedFields on one line.
func asYAML(obj *unstructured.Unstructured) string {
	GinkgoHelper()
	for _, field := range []string{"resourceVersion", "generation", "creationTimestamp"} {
		unstructured.RemoveNestedField(obj.Object, "metadata", field)
	}
	if address, _, _ := unstructured.NestedString(obj.Object, "spec", "clusterIP"); address != "None" {
		unstructured.RemoveNestedField(obj.Object, "spec", "clusterIP")
		unstructured.RemoveNestedField(obj.Object, "spec", "clusterIPs")
	}
	managers := JSON(obj.GetManagedFields())
	Expect(unstructured.SetNestedField(obj.Object, "MANAGERS", "metadata", "managedFields")).To(Succeed())
	text, err := yaml.Marshal(obj.Object)
	Expect(err).NotTo(HaveOccurred())
	return strings.Replace(string(text), "managedFields: MANAGERS", "managedFields: "+managers, 1)
}
