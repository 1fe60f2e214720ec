package main

import (
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	extensionFile    = "catalog/clusterextension.yaml"
	extensionGroup   = "olm.operatorframework.io"
	installerAccount = packageName + "-installer"
)

// The types below are the parts of OLM v1's API that are used here. Its own types are in the module of its controllers.

type extensionObject[Spec any] struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            Spec              `json:"spec"`
}

type clusterCatalogSpec struct {
	Source struct {
		Type  string `json:"type"`
		Image struct {
			Ref string `json:"ref"`
		} `json:"image"`
	} `json:"source"`
}

type clusterExtensionSpec struct {
	Namespace      string                      `json:"namespace"`
	ServiceAccount corev1.LocalObjectReference `json:"serviceAccount"`
	Source         struct {
		SourceType string `json:"sourceType"`
		Catalog    struct {
			PackageName string               `json:"packageName"`
			Version     string               `json:"version"`
			Selector    metav1.LabelSelector `json:"selector"`
		} `json:"catalog"`
	} `json:"source"`
}

func newExtensionObject[Spec any](kind string, spec Spec) extensionObject[Spec] {
	return extensionObject[Spec]{
		TypeMeta: metav1.TypeMeta{APIVersion: extensionGroup + "/v1", Kind: kind},
		Metadata: metav1.ObjectMeta{Name: packageName},
		Spec:     spec,
	}
}

// addExtension adds the objects with which OLM v1 installs this release, and no other: the installer's rights fit only
// this bundle.
func (o options) addExtension(out *output, csv *olm.ClusterServiceVersion, namespace *corev1.Namespace) error {
	rights, err := readInstallerRights(o.root, csv)
	if err != nil {
		return err
	}
	var catalog clusterCatalogSpec
	catalog.Source.Type = "Image"
	catalog.Source.Image.Ref = o.catalogImage

	extension := clusterExtensionSpec{Namespace: namespace.Name}
	extension.ServiceAccount.Name = installerAccount
	extension.Source.SourceType = "Catalog"
	extension.Source.Catalog.PackageName = packageName
	extension.Source.Catalog.Version = o.version
	extension.Source.Catalog.Selector.MatchLabels = map[string]string{extensionGroup + "/metadata.name": packageName}

	objects := append([]any{namespace}, o.installer(namespace.Name, rights)...)
	objects = append(objects, newExtensionObject("ClusterCatalog", catalog))
	return out.add(extensionFile, append(objects, newExtensionObject("ClusterExtension", extension))...)
}

// installer returns the account with its roles and bindings. Their names hold the version, so that the next release's
// file leaves them in place: an upgrade needs both sets of rights, since it deletes what the earlier release had.
func (o options) installer(namespace string, rights *installerRights) []any {
	rbacType := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	name := installerAccount + ".v" + o.version
	clusterWide := metav1.ObjectMeta{Name: name}
	namespaced := metav1.ObjectMeta{Name: name, Namespace: namespace}
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: installerAccount}}
	return []any{
		&corev1.ServiceAccount{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: rbacv1.ServiceAccountKind},
			ObjectMeta: metav1.ObjectMeta{Name: installerAccount, Namespace: namespace},
		},
		&rbacv1.ClusterRole{TypeMeta: rbacType("ClusterRole"), ObjectMeta: clusterWide, Rules: rights.clusterWide},
		&rbacv1.ClusterRoleBinding{
			TypeMeta:   rbacType("ClusterRoleBinding"),
			ObjectMeta: clusterWide,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name},
			Subjects:   subjects,
		},
		&rbacv1.Role{TypeMeta: rbacType("Role"), ObjectMeta: namespaced, Rules: rights.namespaced},
		&rbacv1.RoleBinding{
			TypeMeta:   rbacType("RoleBinding"),
			ObjectMeta: namespaced,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: name},
			Subjects:   subjects,
		},
	}
}
