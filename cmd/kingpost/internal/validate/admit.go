// Package validate checks a custom resource as the API server would, with the API server's own code and no cluster.
package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/conditions"
)

// Kind checks the resources of one CRD, at its only version.
type Kind struct {
	schema.GroupVersionKind
	Namespaced bool

	structure *structuralschema.Structural
	values    valueChecker
	rules     func() *cel.Validator
}

// NewKind reads a CRD's YAML.
func NewKind(definition []byte) (*Kind, error) {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(definition, &crd); err != nil {
		return nil, err
	} else if len(crd.Spec.Versions) != 1 {
		return nil, fmt.Errorf("the CRD %s has %d versions, not one", crd.Name, len(crd.Spec.Versions))
	}
	version := crd.Spec.Versions[0]
	k := &Kind{
		GroupVersionKind: schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind},
		Namespaced:       crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
	}
	var props apiextensions.JSONSchemaProps
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil)
	if err == nil {
		k.structure, err = structuralschema.NewStructural(&props)
	}
	if err == nil {
		_, k.values.schema, err = validation.NewSchemaValidator(&props)
	}
	k.rules = sync.OnceValue(func() *cel.Validator { return cel.NewValidator(k.structure, true, celconfig.PerCallLimit) })
	return k, err
}

// Admit gives obj its defaults, and names each field that is wrong. old is the stored resource, or nil.
func (k *Kind) Admit(ctx context.Context, obj, old *unstructured.Unstructured) error {
	_, _, unknown, err := objectmeta.GetObjectMetaWithOptions(obj.Object, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return mistyped("metadata.", err)
	}
	unknown = append(unknown, pruning.PruneWithOptions(obj.Object, k.structure, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	var faults []string
	for _, path := range unknown {
		faults = append(faults, path+": unknown field"+suggest(k.structure, path))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(obj.Object, k.structure)
	defaulting.Default(obj.Object, k.structure)

	invalid := slices.Concat(
		metavalidation.ValidateObjectMetaAccessor(obj, k.Namespaced, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, obj.Object, k.values),
		listtype.ValidateListSetsAndMaps(nil, k.structure, obj.Object),
	)
	if len(faults)+len(invalid) == 0 { // The rules take the schema for granted.
		var before any
		if old != nil {
			before = old.Object
		}
		invalid, _ = k.rules().Validate(ctx, nil, k.structure, obj.Object, before, celconfig.RuntimeCELCostBudget)
	}
	for _, fault := range invalid {
		faults = append(faults, describe(fault))
	}
	if len(faults) == 0 {
		return nil
	}
	slices.Sort(faults)
	return errors.New(conditions.List(slices.Compact(faults)))
}

// describe leaves out the value, which may be a password.
func describe(fault *field.Error) string {
	cause := cmp.Or(withoutSubject(fault.Detail), fault.Type.String())
	if fault.Field == "" || fault.Field == "<nil>" {
		return cause
	}
	return fault.Field + ": " + cause
}
