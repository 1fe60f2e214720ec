package main

import (
	"errors"
	"fmt"

	olmv1 "github.com/operator-framework/api/pkg/operators/v1"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// addSubscription adds the objects that offer the catalog to OLM v0, and the objects that the console's Install
// button would create.
func (o options) addSubscription(out *output, csv *olm.ClusterServiceVersion, namespace *corev1.Namespace) error {
	if _, err := parseImage("-catalog-image", o.catalogImage); err != nil {
		return err
	}
	if len(validation.IsDNS1123Label(o.catalogNamespace)) > 0 {
		return fmt.Errorf("-catalog-namespace: %q is not a namespace's name", o.catalogNamespace)
	}
	source := &olm.CatalogSource{
		TypeMeta:   metav1.TypeMeta{APIVersion: olm.SchemeGroupVersion.String(), Kind: olm.CatalogSourceKind},
		ObjectMeta: metav1.ObjectMeta{Namespace: o.catalogNamespace, Name: packageName},
		Spec: olm.CatalogSourceSpec{
			SourceType:    olm.SourceTypeGrpc,
			Image:         o.catalogImage,
			DisplayName:   csv.Spec.DisplayName,
			Publisher:     csv.Spec.Provider.Name,
			Icon:          csv.Spec.Icon[0],
			GrpcPodConfig: &olm.GrpcPodConfig{SecurityContextConfig: olm.Restricted},
		},
	}
	metadata := metav1.ObjectMeta{Namespace: namespace.Name, Name: packageName}
	// An OperatorGroup with no targets covers all namespaces.
	group := &olmv1.OperatorGroup{
		TypeMeta:   metav1.TypeMeta{APIVersion: olmv1.SchemeGroupVersion.String(), Kind: olmv1.OperatorGroupKind},
		ObjectMeta: metadata,
	}
	subscription := &olm.Subscription{
		TypeMeta:   metav1.TypeMeta{APIVersion: olm.SchemeGroupVersion.String(), Kind: olm.SubscriptionKind},
		ObjectMeta: metadata,
		Spec: &olm.SubscriptionSpec{
			CatalogSource:          source.Name,
			CatalogSourceNamespace: source.Namespace,
			Package:                packageName,
			Channel:                channel,
			InstallPlanApproval:    olm.ApprovalAutomatic,
		},
	}
	return errors.Join(
		out.add("catalog/catalogsource.yaml", source),
		out.add("catalog/subscription.yaml", namespace, group, subscription))
}
