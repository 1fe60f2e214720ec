package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

const listPageSize = 200

// checkCRDUpdate returns an outcome that is not ready if live is a CRD whose render could not read everything that
// users have stored.
func (e *Engine) checkCRDUpdate(ctx context.Context, t target, live client.Object) (outcome, error) {
	o := outcome{live: live}
	crd, isCRD := live.(*apiextensionsv1.CustomResourceDefinition)
	if !isCRD || len(crd.Status.StoredVersions) == 1 && t.wasAppliedTo(live) {
		return o, nil
	}
	var desired apiextensionsv1.CustomResourceDefinition
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(t.desired.Object, &desired); err != nil {
		return o, err
	}
	for _, stored := range crd.Status.StoredVersions {
		i := slices.IndexFunc(desired.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return v.Name == stored
		})
		if i < 0 {
			o.state = conditions.Stalled(common.ReasonStoredVersion,
				"status.storedVersions has %s, which this release lacks, so the CRD is left as it is; "+
					"run a release that has it, or migrate the resources and take it off that list", stored)
			return o, nil
		}
		if t.wasAppliedTo(live) {
			continue
		}
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: stored, Kind: crd.Spec.Names.Kind}
		state, err := e.checkStoredFields(ctx, kind, desired.Spec.Versions[i].Schema.OpenAPIV3Schema)
		if err != nil {
			return o, err
		}
		if !state.IsReady() {
			return outcome{live: live, state: state, retryAfter: e.blockedRetryDelay(t.ref)}, nil
		}
	}
	return o, nil
}

// checkStoredFields names the first stored resource that has a field which newSchema lacks. The server would silently
// drop that field.
func (e *Engine) checkStoredFields(
	ctx context.Context, kind schema.GroupVersionKind, newSchema *apiextensionsv1.JSONSchemaProps,
) (conditions.State, error) {
	structural, err := toStructural(newSchema)
	if err != nil {
		return conditions.State{}, err
	}
	continueToken := ""
	for {
		var page unstructured.UnstructuredList
		page.SetGroupVersionKind(kind)
		err := e.apiReader.List(ctx, &page, client.Limit(listPageSize), client.Continue(continueToken))
		if meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
			return conditions.State{}, nil // The kind is not served.
		}
		if err != nil {
			return conditions.State{}, fmt.Errorf("check the stored resources: %w", err)
		}
		for _, obj := range page.Items {
			if unknown := pruneUnknownFields(obj.Object, structural); len(unknown) > 0 {
				return conditions.Stalled(common.ReasonStoredFields,
					"%s %s has %s, which this release lacks and would erase, so the CRD is left as it is; "+
						"run a release that has it, or export the resource and remove the setting",
					kind.Kind, client.ObjectKeyFromObject(&obj), strings.Join(unknown, ", ")), nil
			}
		}
		continueToken = page.GetContinue()
		if continueToken == "" {
			return conditions.State{}, nil
		}
	}
}

func toStructural(external *apiextensionsv1.JSONSchemaProps) (*structuralschema.Structural, error) {
	var internal apiextensions.JSONSchemaProps
	err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(external, &internal, nil)
	if err != nil {
		return nil, err
	}
	return structuralschema.NewStructural(&internal)
}

// pruneUnknownFields removes the fields that a schema lacks, as the server would, and returns their paths. The status
// is not checked.
func pruneUnknownFields(resource map[string]any, structural *structuralschema.Structural) []string {
	delete(resource, "status")
	options := structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	return pruning.PruneWithOptions(resource, structural, true, options)
}
