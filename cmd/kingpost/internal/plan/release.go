// Package plan works out what some files would do to a cluster, or what they yield with none. It runs the controllers'
// own code in a preview.
package plan

import (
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
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/dryrun"
)

type object = *unstructured.Unstructured

const definitionKind = "CustomResourceDefinition"

var (
	platformKind = platformv1.GroupVersion.WithKind("Platform")
	platformRef  = dryrun.Ref{GroupKind: platformKind.GroupKind(), ObjectKey: client.ObjectKey{Name: platformv1.Name}}
)

// Release is what this binary installs.
type Release struct {
	Version string
	// Scheme has Kubernetes' kinds and Kingpost's.
	Scheme *runtime.Scheme

	components []component.Component
	kinds      []*validate.Kind
	// servedBy names the component of each operand kind.
	servedBy map[schema.GroupKind]string
}

// NewRelease reads the CRDs of the install and of each component.
func NewRelease(version string, components []component.Component) (*Release, error) {
	scheme, err := cluster.NewScheme()
	if err != nil {
		return nil, err
	}
	r := &Release{Version: version, Scheme: scheme, components: components, servedBy: map[schema.GroupKind]string{}}
	err = r.addKinds(config.FS, "crd", "")
	for _, c := range components {
		err = errors.Join(err, r.addKinds(c.Manifests, c.Name, c.Name), c.AddToScheme(scheme))
	}
	return r, err
}

// addKinds finds a base's CRDs by their generated names, GROUP_PLURAL.yaml. Building the base would take longer than the plan.
func (r *Release) addKinds(files fs.FS, base, component string) error {
	names, err := fs.Glob(files, base+"/*_*.yaml")
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		kind, err := validate.NewKind(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		r.kinds, r.servedBy[kind.GroupKind()] = append(r.kinds, kind), component
	}
	return err
}

// kind returns one of Kingpost's, or nil.
func (r *Release) kind(kind schema.GroupKind) *validate.Kind {
	if i := slices.IndexFunc(r.kinds, func(k *validate.Kind) bool { return k.GroupKind() == kind }); i >= 0 {
		return r.kinds[i]
	}
	return nil
}

func isInternal(kind schema.GroupKind) bool { return kind.Group == componentsv1.GroupVersion.Group }

// isOperand reports whether a kind is one that a component installs.
func (r *Release) isOperand(kind schema.GroupKind) bool { return r.servedBy[kind] != "" }

// admit stands in for the API server, for Kingpost's own kinds.
func (r *Release) admit(ctx context.Context, obj, old object) error {
	kind := r.kind(obj.GroupVersionKind().GroupKind())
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
