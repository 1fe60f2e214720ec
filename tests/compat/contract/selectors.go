package contract

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// Selectors is the area of rendered objects that select pods or Services. A workload's selector cannot be updated, and
// any other would miss the pods that still run during an upgrade.
var Selectors = Area{Name: "selectors"}

// OfObject adds an object's selector to s, if it has one.
func (s Surface) OfObject(obj *unstructured.Unstructured) {
	for _, field := range []string{"selector", "podSelector"} {
		if selector, found, _ := unstructured.NestedFieldNoCopy(obj.Object, "spec", field); found {
			s[obj.GetKind()+" "+obj.GetName()] = encode(selector)
		}
	}
}
