package backup

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"
)

// validate returns an error if a restore would write anything but what a backup can hold, or write it elsewhere.
func (a *Archive) validate(known kinds) error {
	if len(validation.IsDNS1123Label(a.ID)) > 0 {
		return fmt.Errorf("id: %q is not the ID of a backup", a.ID)
	}
	for _, namespace := range a.namespaces() {
		if err := namespace.validate(known); err != nil {
			return err
		}
	}
	for i, v := range a.Volumes {
		if v.Claim.Namespace != a.Namespace.Name || v.Claim.Name == "" {
			return fmt.Errorf("volumes[%d].claim: it is not a claim of the namespace %s", i, a.Namespace.Name)
		}
		if v.Snapshot.Driver == "" || v.Snapshot.Handle == "" {
			return fmt.Errorf("volumes[%d].snapshot: it has no driver or no handle", i)
		}
	}
	return nil
}

func (n Namespace) validate(known kinds) error {
	if len(validation.IsDNS1123Label(n.Name)) > 0 {
		return fmt.Errorf("%q is not the name of a namespace", n.Name)
	}
	for _, obj := range n.objects() {
		if obj == nil {
			return errors.New("an object is null")
		}
		if obj.GetNamespace() != n.Name {
			return fmt.Errorf("%s is among the objects of the namespace %s", describe(obj), n.Name)
		}
	}
	for _, obj := range n.Resources {
		if known.position(obj) < 0 {
			return fmt.Errorf("%s has the API version %q, and this release does not know that kind",
				describe(obj), obj.GetAPIVersion())
		}
	}
	for _, obj := range n.Dependencies {
		if kind := obj.GroupVersionKind(); kind != secretKind && kind != configMapKind {
			return fmt.Errorf("%s is neither a Secret nor a ConfigMap", describe(obj))
		}
	}
	return nil
}
