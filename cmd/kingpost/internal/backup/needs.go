package backup

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
)

// kindsByFieldWord gives the kind that a field refers to, by a word in the field's name. Every API of Kingpost and of
// Kubernetes names such fields in this way, so a new field is backed up without a change here.
var kindsByFieldWord = map[string]string{
	"secret": secretKind.Kind, "configmap": configMapKind.Kind, "claim": claimKind.Kind,
}

// needs tells which Secrets, ConfigMaps and claims some resources of one namespace own or name.
type needs struct{ owners, named sets.Set[objectID] }

func needsOf(resources []*unstructured.Unstructured) needs {
	n := needs{owners: sets.New[objectID](), named: sets.New[objectID]()}
	for _, resource := range resources {
		n.owners.Insert(idOf(resource))
		n.addNames(resource.GetNamespace(), "", resource.Object["spec"])
		// The status names the Secrets that a spec leaves to a default.
		n.addNames(resource.GetNamespace(), "", resource.Object["status"])
	}
	return n
}

// addNames walks a JSON value. A reference is a string, or an object with a name, or a list of either.
func (n needs) addNames(namespace, field string, value any) {
	switch value := value.(type) {
	case string:
		for word, kind := range kindsByFieldWord {
			if strings.Contains(strings.ToLower(field), word) {
				n.named.Insert(objectID{kind, namespace, value})
			}
		}
	case []any:
		for _, item := range value {
			n.addNames(namespace, field, item)
		}
	case map[string]any:
		for key, item := range value {
			if key == "name" {
				key = field
			}
			n.addNames(namespace, key, item)
		}
	}
}

func (n needs) has(kind string, obj metav1.Object) bool {
	return n.owners.Has(ownerOf(obj)) || n.named.Has(objectID{kind, obj.GetNamespace(), obj.GetName()})
}
