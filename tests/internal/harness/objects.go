package harness

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// untabbed lets a YAML literal be indented like the Go around it.
func untabbed(text string) []byte { return []byte(strings.ReplaceAll(text, "\t", " ")) }

// Objects parses a YAML stream.
func Objects(stream string) []*unstructured.Unstructured {
	GinkgoHelper()
	var objects []*unstructured.Unstructured
	for document := range strings.SplitSeq(strings.TrimPrefix(stream, "---\n"), "\n---\n") {
		obj := &unstructured.Unstructured{}
		Expect(yaml.Unmarshal(untabbed(document), obj)).To(Succeed())
		objects = append(objects, obj)
	}
	return objects
}

// File returns the content of a file in the checkout.
func File(path string) string {
	GinkgoHelper()
	content, err := os.ReadFile(filepath.Join(Root, path))
	Expect(err).NotTo(HaveOccurred())
	return string(content)
}

// JSON encodes a value.
func JSON(value any) string {
	GinkgoHelper()
	encoded, err := json.Marshal(value)
	Expect(err).NotTo(HaveOccurred())
	return string(encoded)
}

// Pointer is the pointer type of an API object.
type Pointer[T any] interface {
	*T
	client.Object
}

// Named returns an empty object with a name.
func Named[T any, P Pointer[T]](namespace, name string) P {
	obj := P(new(T))
	obj.SetNamespace(namespace)
	obj.SetName(name)
	return obj
}

// Platform returns an empty Platform with the only name that one may have.
func Platform() *platformv1.Platform { return Named[platformv1.Platform]("", platformv1.Name) }

// Untyped returns an empty object of any kind, with a name.
func Untyped(kind schema.GroupVersionKind, namespace, name string) *unstructured.Unstructured {
	obj := Named[unstructured.Unstructured](namespace, name)
	obj.SetGroupVersionKind(kind)
	return obj
}
