package main

import (
	"encoding/json"
	"errors"
	"fmt"

	olmv1 "github.com/operator-framework/api/pkg/operators/v1"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// addSubscription adds the objects that offer the catalog to a cluster, and the objects that the console's Install
// button would create.
func (o options) addSubscription(out *output, csv *olm.ClusterServiceVersion) error {
	if _, err := parseImage("-catalog-image", o.catalogImage); err != nil {
		return err
	}
	if len(validation.IsDNS1123Label(o.catalogNamespace)) > 0 {
		return fmt.Errorf("-catalog-namespace: %q is not a namespace's name", o.catalogNamespace)
	}
	namespace := &corev1.Namespace{}
	if err := json.Unmarshal([]byte(csv.Annotations[namespaceTemplate]), namespace); err != nil {
		return fmt.Errorf("%s: %s: %w", csvFile, namespaceTemplate, err)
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
