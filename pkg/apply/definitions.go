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

const pageSize = 200

// guardStored stops a CRD from being replaced by one that could not read all that users have stored.
func (e *Engine) guardStored(ctx context.Context, t target, live client.Object) (outcome, error) {
	o := outcome{live: live}
	crd, ok := live.(*apiextensionsv1.CustomResourceDefinition)
	if !ok || len(crd.Status.StoredVersions) == 1 && t.wasGivenTo(live) {
		return o, nil
	}
	var want apiextensionsv1.CustomResourceDefinition
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(t.want.Object, &want)
	for _, stored := range crd.Status.StoredVersions {
		if err != nil || !o.state.IsReady() {
			break
		}
		i := slices.IndexFunc(want.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == stored })
		if i < 0 {
			o.state = conditions.Stalled(common.ReasonStoredVersion, "status.storedVersions has %s, which this release lacks, so the CRD is left as it is; "+
				"run a release that has it, or migrate the resources and take it off that list", stored)
		} else if !t.wasGivenTo(live) {
			kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: stored, Kind: crd.Spec.Names.Kind}
			if o.state, err = e.erasure(ctx, kind, want.Spec.Versions[i].Schema); !o.state.IsReady() {
				o.retryAfter = e.blockedWait(t.ref)
			}
		}
	}
	return o, err
}

// erasure names the first stored resource with a setting that a schema lacks. The server would drop it without a word.
func (e *Engine) erasure(ctx context.Context, kind schema.GroupVersionKind, validation *apiextensionsv1.CustomResourceValidation) (conditions.State, error) {
	var props apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(validation.OpenAPIV3Schema, &props, nil); err != nil {
		return conditions.State{}, err
	}
	structure, err := structuralschema.NewStructural(&props)
	if err != nil {
		return conditions.State{}, err
	}
	for next := ""; ; {
		var page unstructured.UnstructuredList
		page.SetGroupVersionKind(kind)
		if err := e.server.List(ctx, &page, client.Limit(pageSize), client.Continue(next)); meta.IsNoMatchError(err) || apierrors.IsNotFound(err) {
			return conditions.State{}, nil // The kind is not served.
		} else if err != nil {
			return conditions.State{}, fmt.Errorf("check the stored resources: %w", err)
		}
		for _, obj := range page.Items {
			delete(obj.Object, "status")
			if lost := pruning.PruneWithOptions(obj.Object, structure, true, structuralschema.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}); len(lost) > 0 {
				return conditions.Stalled(common.ReasonStoredFields, "%s %s has %s, which this release lacks and would erase, so the CRD is left as it is; "+
					"run a release that has it, or export the resource and remove the setting", kind.Kind, client.ObjectKeyFromObject(&obj), strings.Join(lost, ", ")), nil
			}
		}
		if next = page.GetContinue(); next == "" {
			return conditions.State{}, nil
		}
	}
}
