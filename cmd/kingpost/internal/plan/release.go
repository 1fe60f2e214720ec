package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/validate"
	"kingpost.io/kingpost/config"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/dryrun"
)

type object = *unstructured.Unstructured

const crdKind = "CustomResourceDefinition"

var platformRef = dryrun.Ref{
	GroupKind: platformv1.GroupVersion.WithKind("Platform").GroupKind(),
	ObjectKey: client.ObjectKey{Name: platformv1.Name},
}

// Release holds the components and the CRDs that this binary installs.
type Release struct {
	Version string
	// Scheme has Kubernetes' built-in kinds and Kingpost's kinds.
	Scheme *runtime.Scheme

	components []component.Component
	kinds      []*validate.Kind
	// componentOf maps each kind to the component that installs its CRD. It has "" for the manager's own kinds.
	componentOf map[schema.GroupKind]string
}

// NewRelease reads the CRDs of the install and of each component.
func NewRelease(version string, components []component.Component) (*Release, error) {
	scheme, err := cluster.NewScheme()
	if err != nil {
		return nil, err
	}
	r := &Release{
		Version:     version,
		Scheme:      scheme,
		components:  components,
		componentOf: map[schema.GroupKind]string{},
	}
	err = r.addKinds(config.FS, "crd", "")
	for _, c := range components {
		err = errors.Join(err, r.addKinds(c.Manifests, c.Name, c.Name), c.AddToScheme(scheme))
	}
	return r, err
}

// addKinds reads the CRDs of a kustomize base. It finds them by their generated file names, GROUP_PLURAL.yaml, because
// building the base would take longer than the whole plan.
func (r *Release) addKinds(files fs.FS, base, componentName string) error {
	names, err := fs.Glob(files, base+"/*_*.yaml")
	if err != nil {
		return err
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		kind, err := validate.NewKind(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		r.kinds = append(r.kinds, kind)
		r.componentOf[kind.GroupKind()] = componentName
	}
	return nil
}

// ownKind returns the validator of one of Kingpost's kinds, or nil for any other kind.
func (r *Release) ownKind(kind schema.GroupKind) *validate.Kind {
	if i := slices.IndexFunc(r.kinds, func(k *validate.Kind) bool { return k.GroupKind() == kind }); i >= 0 {
		return r.kinds[i]
	}
	return nil
}

// isInternal reports whether a kind is in the API group of the components' internal resources.
func isInternal(kind schema.GroupKind) bool { return kind.Group == componentsv1.GroupVersion.Group }

// isOperand reports whether a kind is one whose CRD a component installs, and whose resources users write.
func (r *Release) isOperand(kind schema.GroupKind) bool { return r.componentOf[kind] != "" }

// ownerOf returns the resource that a changed object's owner annotation names, or the zero Ref. Of Kingpost's own
// resources, only those of the shared services have such an owner.
func (r *Release) ownerOf(change dryrun.Change) dryrun.Ref {
	ownerKind, ownerName := apply.OwnerOf(cmp.Or(change.After, change.Before))
	for _, kind := range r.kinds {
		if kind.Kind == ownerKind && (r.ownKind(change.GroupKind) == nil || isInternal(kind.GroupKind())) {
			return dryrun.Ref{GroupKind: kind.GroupKind(), ObjectKey: ownerName}
		}
	}
	return dryrun.Ref{}
}

// admit defaults and validates a resource of one of Kingpost's kinds, as the API server would. It accepts any other
// object as it is.
func (r *Release) admit(ctx context.Context, obj, old object) error {
	kind := r.ownKind(obj.GroupVersionKind().GroupKind())
	if kind == nil {
		return nil
	}
	status, hasStatus := obj.Object["status"]
	delete(obj.Object, "status")
	if err := kind.Admit(ctx, obj, old); err != nil {
		return apierrors.NewBadRequest(fmt.Sprintf("is invalid: %v", err))
	}
	if hasStatus {
		obj.Object["status"] = status
	}
	return nil
}
