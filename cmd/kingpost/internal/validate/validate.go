// Package validate checks objects as the API server would, with the API server's own code and no cluster.
package validate

import (
	"context"
	"encoding/base64"
	"encoding/json"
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
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/conditions"
)

// Kind checks the resources of one CRD. The CRD must have exactly one version.
type Kind struct {
	schema.GroupVersionKind
	Namespaced bool

	structure *structuralschema.Structural
	values    limitedValidator
	// celRules compiles the CEL rules when they are first needed.
	celRules func() *cel.Validator
}

// NewKind returns the Kind for a CRD that is given as YAML.
func NewKind(crdYAML []byte) (*Kind, error) {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(crdYAML, &crd); err != nil {
		return nil, err
	}
	if len(crd.Spec.Versions) != 1 {
		return nil, fmt.Errorf("the CRD %s has %d versions, not one", crd.Name, len(crd.Spec.Versions))
	}
	version := crd.Spec.Versions[0]
	var props apiextensions.JSONSchemaProps
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(
		version.Schema.OpenAPIV3Schema, &props, nil)
	if err != nil {
		return nil, err
	}
	structure, err := structuralschema.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	_, openAPISchema, err := validation.NewSchemaValidator(&props)
	if err != nil {
		return nil, err
	}
	kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
	return &Kind{
		GroupVersionKind: kind,
		Namespaced:       crd.Spec.Scope == apiextensionsv1.NamespaceScoped,
		structure:        structure,
		values:           limitedValidator{schema: openAPISchema},
		celRules: sync.OnceValue(func() *cel.Validator {
			return cel.NewValidator(structure, true, celconfig.PerCallLimit)
		}),
	}, nil
}

// Admit sets the defaults in obj, and returns an error that names each invalid or unknown field. old is the stored
// resource, or nil for a new resource.
func (k *Kind) Admit(ctx context.Context, obj, old *unstructured.Unstructured) error {
	unknownFields, err := k.pruneUnknownFields(obj)
	if err != nil {
		return err
	}
	var problems []string
	for _, path := range unknownFields {
		problems = append(problems, path+": unknown field"+suggestField(k.structure, path))
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(obj.Object, k.structure)
	defaulting.Default(obj.Object, k.structure)

	metadata := field.NewPath("metadata")
	invalid := slices.Concat(
		metavalidation.ValidateObjectMetaAccessor(obj, k.Namespaced, metavalidation.NameIsDNSSubdomain, metadata),
		validation.ValidateCustomResource(nil, obj.Object, k.values),
		listtype.ValidateListSetsAndMaps(nil, k.structure, obj.Object),
	)
	if len(problems) == 0 && len(invalid) == 0 { // The CEL rules assume that the object fits the schema.
		var oldContent any
		if old != nil {
			oldContent = old.Object
		}
		invalid, _ = k.celRules().Validate(ctx, nil, k.structure, obj.Object, oldContent, celconfig.RuntimeCELCostBudget)
	}
	for _, fieldErr := range invalid {
		problems = append(problems, describeFieldError(fieldErr))
	}
	if len(problems) == 0 {
		return nil
	}
	slices.Sort(problems)
	return errors.New(conditions.JoinItems(slices.Compact(problems)))
}

// pruneUnknownFields returns the paths of all unknown fields, and removes those outside metadata from obj.
func (k *Kind) pruneUnknownFields(obj *unstructured.Unstructured) ([]string, error) {
	metadataOptions := objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true}
	_, _, inMetadata, err := objectmeta.GetObjectMetaWithOptions(obj.Object, metadataOptions)
	if err != nil {
		return nil, describeTypeError("metadata.", err)
	}
	pruneOptions := structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	return append(inMetadata, pruning.PruneWithOptions(obj.Object, k.structure, true, pruneOptions)...), nil
}

// BuiltIn checks the field names and the value types of an object of a built-in kind. typed is an empty object of that
// kind's Go type, which BuiltIn overwrites.
func BuiltIn(obj *unstructured.Unstructured, typed runtime.Object) error {
	text, err := json.Marshal(obj.Object)
	if err != nil {
		return err
	}
	unknownFields, err := strictjson.UnmarshalStrict(text, typed, strictjson.DisallowUnknownFields)
	_, isBadBase64 := errors.AsType[base64.CorruptInputError](err)
	switch {
	case err != nil && jsonTypeError.MatchString(err.Error()):
		return describeTypeError("", err)
	case isBadBase64 && obj.GetKind() == "Secret":
		return errors.New("data: a value is not base64; plain text goes under stringData")
	case err == nil && len(unknownFields) > 0:
		return unknownFields[0]
	}
	return err
}
