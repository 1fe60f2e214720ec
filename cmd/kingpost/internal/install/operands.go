package install

import (
	"io"
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/render"
)

// ExportOperandCRDs writes the CRDs of the users' kinds, for a tool that has to know them before a Platform exists.
// Each has the values that its component's loop applies, so the two share its fields and neither undoes the other.
func ExportOperandCRDs(out io.Writer, components []component.Component) error {
	scheme, err := cluster.NewScheme()
	if err != nil {
		return err
	}
	var definitions []*unstructured.Unstructured
	for _, component := range components {
		owner, err := apiutil.GVKForObject(component.New(), scheme)
		if err != nil {
			return err
		}
		objects, err := render.Build(component.Manifests, component.Name, render.Overlay{Namespace: cluster.DefaultNamespace})
		if err != nil {
			return err
		}
		for _, obj := range objects {
			if obj.GetKind() == "CustomResourceDefinition" {
				markAsOwned(obj, owner.Kind)
				definitions = append(definitions, obj)
			}
		}
	}
	return export(out, definitions)
}

func markAsOwned(crd *unstructured.Unstructured, ownerKind string) {
	labels := map[string]string{apply.ManagedByLabel: "kingpost"}
	annotations := map[string]string{
		"kingpost.io/owner": ownerKind + "//" + platformv1.Name,
		// Deleting a CRD deletes every resource of its kind, so dropping the file from Git must not.
		"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false",
		"kustomize.toolkit.fluxcd.io/prune": "disabled",
	}
	maps.Copy(labels, crd.GetLabels())
	maps.Copy(annotations, crd.GetAnnotations())
	crd.SetLabels(labels)
	crd.SetAnnotations(annotations)
}
