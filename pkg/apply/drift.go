package apply

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// contentFields lists the top-level fields under which others may add nothing.
var contentFields = []string{"spec", "data", "binaryData"}

// systemManagers lists the controllers of Kubernetes and OpenShift. The fields that they fill in are not drift.
var systemManagers = []string{
	"kube-controller-manager",
	"kube-scheduler",
	"cloud-controller-manager",
	"openshift-controller-manager",
	"service-ca-operator",
}

// isProtected reports whether it is drift for another manager to set the field at path.
func (f *fieldOwners) isProtected(path fieldpath.Path) bool {
	switch {
	case len(path) < 2 || path[0].FieldName == nil || !slices.Contains(contentFields, *path[0].FieldName):
		return false
	case f.ignored.Has(path):
		return false
	case hasPrefix(path, podMetadataPath):
		return false // Anyone may add metadata. kubectl rollout restart adds it to the pod template.
	case ptr.Deref(path[len(path)-1].FieldName, "") == "caBundle":
		return false // A CA injector maintains this field.
	}
	return !f.target.autoscaled || !path.Equals(replicasPath)
}

// isWrongOwnerReference reports whether path leads into an owner reference that the object must not have. There are two
// cases. The server refuses a second controller. And a restore from backup leaves a reference to an earlier resource
// with an owner's name, for which the garbage collector would delete the object.
func (f *fieldOwners) isWrongOwnerReference(path fieldpath.Path) bool {
	depth := len(ownerReferencesPath)
	if len(path) <= depth || !hasPrefix(path, ownerReferencesPath) || f.target.renders(path[:depth+1]) {
		return false
	}
	return slices.ContainsFunc(f.live.GetOwnerReferences(), func(other metav1.OwnerReference) bool {
		if !selectsItem(path[depth], map[string]any{"uid": string(other.UID)}) {
			return false
		}
		isSecondController := !f.target.ref.holdsUserData() && ptr.Deref(other.Controller, false)
		return isSecondController || f.target.hasOwnerNamedLike(other)
	})
}

func (t target) hasOwnerNamedLike(other metav1.OwnerReference) bool {
	return slices.ContainsFunc(t.desired.GetOwnerReferences(), func(ours metav1.OwnerReference) bool {
		return ours.APIVersion == other.APIVersion && ours.Kind == other.Kind && ours.Name == other.Name
	})
}

// additions returns the protected fields that other managers own and the render lacks, and any wrong owner references.
// An apply alone would leave them in place.
func (f *fieldOwners) additions() *fieldpath.Set {
	added := fieldpath.NewSet()
	if f.target.ref.isClaim() {
		return added // Kubernetes fills in a claim's spec as it binds the claim, and refuses changes after that.
	}
	for _, other := range f.others {
		exempt := f.isExempt(other)
		for _, path := range pathsIn(other.fields) {
			isAddition := !exempt && f.isProtected(path) && !f.target.renders(path)
			if isAddition || f.isWrongOwnerReference(path) {
				added.Insert(path)
			}
		}
	}
	return added
}

// isExempt reports whether a manager may keep the fields that it added.
func (f *fieldOwners) isExempt(other managerEntry) bool {
	// A path that was recorded at another API version may not mean the same thing at ours.
	otherVersion := other.APIVersion != f.target.desired.GetAPIVersion()
	return other.Subresource != "" || otherVersion || slices.Contains(systemManagers, other.Manager)
}

// hasForeignContent reports whether other managers own protected fields that we do not own as well. The values of such
// fields may differ from the render.
func (f *fieldOwners) hasForeignContent() bool {
	if !f.additions().Empty() {
		return true
	}
	for _, other := range f.others {
		for _, path := range pathsIn(other.fields.Leaves().Difference(f.ours)) {
			if f.isProtected(path) && f.target.renders(path) && !f.ownsFieldBelow(path) {
				return true
			}
		}
	}
	return false
}

// describeDrift returns a message that names one drifted field and the manager that changed it. ownedBefore holds our
// fields after the last repair, and may be nil. A client that removes a field leaves no entry, so it cannot be named.
func (f *fieldOwners) describeDrift(ownedBefore *fieldpath.Set) string {
	lost := fieldpath.NewSet()
	if ownedBefore != nil {
		lost = ownedBefore.Difference(f.ours)
	}
	drifted := pathsIn(lost.Union(f.additions()).Leaves())
	for _, path := range drifted {
		for _, other := range f.others {
			if other.fields.Has(path) {
				return fmt.Sprintf("%s keeps changing %s", other.Manager, displayPath(path))
			}
		}
	}
	if len(drifted) > 0 {
		return "something keeps removing " + displayPath(drifted[0])
	}
	return "keeps being changed by someone else"
}

// displayPath returns a path without its leading dot, such as spec.replicas.
func displayPath(path fieldpath.Path) string { return path.String()[1:] }
