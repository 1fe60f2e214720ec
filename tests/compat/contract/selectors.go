package contract

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// Selectors is the area of rendered objects that select pods or Services. A workload's selector cannot be updated, and
// a changed selector of any other object would miss the pods that still run during an upgrade.
var Selectors = Area{Name: "selectors"}

// AddSelector adds an object's selector to s, if it has one.
func (s Surface) AddSelector(obj *unstructured.Unstructured) {
	for _, field := range []string{"selector", "podSelector"} {
		if selector, found, _ := unstructured.NestedFieldNoCopy(obj.Object, "spec", field); found {
			s[obj.GetKind()+" "+obj.GetName()] = encode(selector)
		}
	}
}
