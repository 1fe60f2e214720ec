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

// checkKind refuses an internal kind, and one of Kingpost's in another version or group.
func (r *Release) checkKind(kind schema.GroupVersionKind) error {
	if isInternal(kind.GroupKind()) && r.kind(kind.GroupKind()) != nil {
		return fmt.Errorf("kind: %s is internal, and a change to it is undone; change the Platform", kind.Kind)
	}
	for _, ours := range r.kinds {
		meant := ours.Namespaced || validate.IsNear(ours.Group, kind.Group) || strings.Contains(kind.Group, "kingpost") ||
			kind.Group == ""
		if meant && strings.EqualFold(ours.Kind, kind.Kind) && !isInternal(ours.GroupKind()) &&
			ours.GroupVersion() != kind.GroupVersion() {
			return fmt.Errorf("apiVersion: a %s has %s, not %s; %s",
				ours.Kind, ours.GroupVersion(), kind.GroupVersion(), r.served(ours.Group))
		}
	}
	return nil
}

// isUnknown reports whether a kind is in one of Kingpost's groups, and is not one of its kinds.
func (r *Release) isUnknown(kind schema.GroupKind) bool {
	return r.kind(kind) == nil && (strings.HasSuffix("."+strings.ToLower(kind.Group), ".kingpost.io") ||
		slices.ContainsFunc(r.kinds, func(ours *validate.Kind) bool { return strings.EqualFold(ours.Group, kind.Group) }))
}

// served names the kinds that users may write in a group, or all of them if the group has none.
func (r *Release) served(group string) string {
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
// their own there, so it lets one pass that the cluster serves, or would serve with a CRD among the documents.
func (l Loader) checkUnknownKinds(documents []manifest.Document) error {
	served := sets.New[schema.GroupVersionKind]()
	for _, d := range documents {
		if l.Namespaced != nil && d.GetKind() == definitionKind {
			served.Insert(kindsDefinedBy(d.Unstructured)...)
		}
	}
	for _, d := range documents {
		kind := d.GroupVersionKind()
		if !l.isUnknown(kind.GroupKind()) || served.Has(kind) {
			continue
		}
		refusal := fmt.Sprintf("%s: kind: %s; %s", d.Origin, l.unserved(kind), l.served(kind.Group))
		if l.Namespaced == nil {
			return errors.New(refusal)
		}
		switch _, err := l.Namespaced(d.Unstructured); {
		case meta.IsNoMatchError(err):
			return fmt.Errorf("%s; the cluster does not serve %s in %s", refusal, kind.Kind, kind.GroupVersion())
		case err != nil:
			return fmt.Errorf("%s; the cluster did not say whether it serves %s: %w", refusal, kind.Kind, err)
		}
		served.Insert(kind)
	}
	return nil
}

// unserved tells a slip from what may be another project's kind.
func (r *Release) unserved(kind schema.GroupVersionKind) string {
	for _, ours := range r.kinds {
		if ours.Group == kind.Group && !isInternal(ours.GroupKind()) && validate.IsNear(ours.Kind, kind.Kind) {
			return fmt.Sprintf("%s has no %s (did you mean %s?)", kind.Group, kind.Kind, ours.Kind)
		}
	}
	return fmt.Sprintf("Kingpost does not serve %s in %s", kind.Kind, kind.Group)
}

func kindsDefinedBy(definition object) (defined []schema.GroupVersionKind) {
	var crd apiextensionsv1.CustomResourceDefinition
	if runtime.DefaultUnstructuredConverter.FromUnstructured(definition.Object, &crd) != nil {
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
