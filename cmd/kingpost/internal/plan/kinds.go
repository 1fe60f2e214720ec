package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/cmd/kingpost/internal/validate"
	"kingpost.io/kingpost/pkg/manifest"
)

// checkKind refuses an internal kind. It also refuses one of Kingpost's kinds with a wrong API group or version.
func (r *Release) checkKind(kind schema.GroupVersionKind) error {
	if isInternal(kind.GroupKind()) && r.ownKind(kind.GroupKind()) != nil {
		return fmt.Errorf("kind: %s is internal, and a change to it is undone; change the Platform", kind.Kind)
	}
	for _, ours := range r.kinds {
		if !isInternal(ours.GroupKind()) && isMeantAs(kind, ours) && ours.GroupVersion() != kind.GroupVersion() {
			return fmt.Errorf("apiVersion: a %s has %s, not %s; %s",
				ours.Kind, ours.GroupVersion(), kind.GroupVersion(), r.listKinds(ours.Group))
		}
	}
	return nil
}

// isMeantAs reports whether the author of a document of a kind surely meant one of Kingpost's kinds.
func isMeantAs(kind schema.GroupVersionKind, ours *validate.Kind) bool {
	if !strings.EqualFold(ours.Kind, kind.Kind) {
		return false
	}
	// The namespaced kinds have distinctive names. Other projects have a Platform too, so there the group decides.
	return ours.Namespaced ||
		kind.Group == "" ||
		strings.Contains(kind.Group, "kingpost") ||
		validate.IsSimilar(ours.Group, kind.Group)
}

// isUnknown reports whether a kind is in one of Kingpost's API groups, but is not one of Kingpost's kinds.
func (r *Release) isUnknown(kind schema.GroupKind) bool {
	inSameGroup := func(ours *validate.Kind) bool { return strings.EqualFold(ours.Group, kind.Group) }
	inOurDomain := strings.HasSuffix("."+strings.ToLower(kind.Group), ".kingpost.io")
	return r.ownKind(kind) == nil && (inOurDomain || slices.ContainsFunc(r.kinds, inSameGroup))
}

// listKinds returns a message with the kinds that users may write in a group, or in all groups if that group has none.
func (r *Release) listKinds(group string) string {
	var all, inGroup []string
	for _, ours := range r.kinds {
		if !isInternal(ours.GroupKind()) {
			all = append(all, ours.Kind+" in "+ours.GroupVersion().String())
			if strings.EqualFold(ours.Group, group) {
				inGroup = append(inGroup, ours.Kind)
				group = ours.Group
			}
		}
	}
	if len(inGroup) == 0 {
		return "Kingpost's kinds are: " + strings.Join(all, ", ")
	}
	return fmt.Sprintf("Kingpost's kinds in %s are: %s", group, strings.Join(inGroup, ", "))
}

// checkUnknownKinds refuses a document of an unknown kind in one of Kingpost's groups. Other projects have kinds of
// their own in those groups, so it accepts a kind that the cluster serves, or whose CRD is among the documents.
func (l Loader) checkUnknownKinds(documents []manifest.Document) error {
	served := sets.New[schema.GroupVersionKind]()
	for _, document := range documents {
		if l.IsNamespaced != nil && document.GetKind() == crdKind {
			served.Insert(kindsDefinedBy(document.Unstructured)...)
		}
	}
	for _, document := range documents {
		kind := document.GroupVersionKind()
		if !l.isUnknown(kind.GroupKind()) || served.Has(kind) {
			continue
		}
		refusal := fmt.Sprintf("%s: kind: %s; %s", document.Origin, l.describeUnknownKind(kind), l.listKinds(kind.Group))
		if l.IsNamespaced == nil {
			return errors.New(refusal)
		}
		switch _, err := l.IsNamespaced(document.Unstructured); {
		case meta.IsNoMatchError(err):
			return fmt.Errorf("%s; the cluster does not serve %s in %s", refusal, kind.Kind, kind.GroupVersion())
		case err != nil:
			return fmt.Errorf("%s; the cluster did not say whether it serves %s: %w", refusal, kind.Kind, err)
		}
		served.Insert(kind)
	}
	return nil
}

// describeUnknownKind returns the message for an unknown kind. If the kind looks like a typo, it suggests a correction.
func (r *Release) describeUnknownKind(kind schema.GroupVersionKind) string {
	for _, ours := range r.kinds {
		if ours.Group == kind.Group && !isInternal(ours.GroupKind()) && validate.IsSimilar(ours.Kind, kind.Kind) {
			return fmt.Sprintf("%s has no %s (did you mean %s?)", kind.Group, kind.Kind, ours.Kind)
		}
	}
	return fmt.Sprintf("Kingpost does not serve %s in %s", kind.Kind, kind.Group)
}

// kindsDefinedBy returns the served versions of the kind that a CRD defines.
func kindsDefinedBy(obj object) (defined []schema.GroupVersionKind) {
	var crd apiextensionsv1.CustomResourceDefinition
	if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &crd) != nil {
		return nil
	}
	for _, version := range crd.Spec.Versions {
		if version.Served {
			kind := schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}
			defined = append(defined, kind.WithVersion(version.Name))
		}
	}
	return defined
}
