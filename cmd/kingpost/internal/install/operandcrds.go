package install

import (
	"io"
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/render"
)

// ExportOperandCRDs writes the CRDs of the users' kinds, for a tool that has to know them before a Platform exists.
// Each CRD has the values that the manager applies, so the tool and the manager share its fields, and neither undoes
// the other's writes.
func ExportOperandCRDs(out io.Writer, components []component.Component) error {
	scheme, err := cluster.NewScheme()
	if err != nil {
		return err
	}
	var crds []*unstructured.Unstructured
	for _, component := range components {
		owner, err := apiutil.GVKForObject(component.New(), scheme)
		if err != nil {
			return err
		}
		overlay := render.Overlay{Namespace: cluster.DefaultNamespace}
		objects, err := render.Build(component.Manifests, component.Name, overlay)
		if err != nil {
			return err
		}
		for _, obj := range objects {
			if obj.GetKind() == crdKind {
				markAsOwned(obj, owner.Kind)
				crds = append(crds, obj)
			}
		}
	}
	return writeYAML(out, crds)
}

// markAsOwned marks a CRD as belonging to a component's internal resource, so that the manager may update it.
func markAsOwned(crd *unstructured.Unstructured, ownerKind string) {
	labels := map[string]string{common.ManagedByLabel: "kingpost"}
	annotations := map[string]string{
		common.OwnerAnnotation: ownerKind + "//" + platformv1.Name,
		// Deleting a CRD deletes every resource of its kind, so removing its file from Git must not delete it.
		"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false",
		"kustomize.toolkit.fluxcd.io/prune": "disabled",
	}
	maps.Copy(labels, crd.GetLabels())
	maps.Copy(annotations, crd.GetAnnotations())
	crd.SetLabels(labels)
	crd.SetAnnotations(annotations)
}
