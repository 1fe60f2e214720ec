package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"kingpost.io/kingpost/pkg/render"
)

// install is config/default, split into the parts that the CSV declares and the files that lie beside the CSV.
type install struct {
	namespace corev1.Namespace
	manager   appsv1.Deployment
	// permissions are the cluster-wide rights. Roles are shipped as files instead, because OLM would widen a CSV's
	// namespaced permissions to the whole cluster.
	permissions []olm.StrategyDeploymentPermissions
	crds        []apiextensionsv1.CustomResourceDefinition
	files       []*unstructured.Unstructured
}

func readInstall(root string) (*install, error) {
	objects, err := render.Build(os.DirFS(filepath.Join(root, "config")), "default", render.Overlay{})
	if err != nil {
		return nil, err
	}
	in := &install{}
	var bindings []rbacv1.ClusterRoleBinding
	for _, obj := range objects {
		obj.SetNamespace("")
		switch obj.GetKind() {
		case "Namespace":
			err = convert(obj, &in.namespace)
		case "Deployment":
			err = convert(obj, &in.manager)
		case "ClusterRoleBinding":
			var binding rbacv1.ClusterRoleBinding
			err = convert(obj, &binding)
			bindings = append(bindings, binding)
		case "ServiceAccount": // OLM creates each account that has permissions.
		case "NetworkPolicy": // An OLM from before 2025 fails the whole install if the bundle has one.
		case "CustomResourceDefinition":
			var crd apiextensionsv1.CustomResourceDefinition
			err = convert(obj, &crd)
			in.crds = append(in.crds, crd)
			in.files = append(in.files, obj)
		case "RoleBinding":
			err = in.addRoleBinding(obj)
		case "ClusterRole", "Role", "Service":
			in.files = append(in.files, obj)
		default:
			err = errors.New("the bundle has no place for this kind")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", render.Describe(obj), err)
		}
	}
	for _, binding := range bindings {
		if err := in.addClusterPermissions(binding); err != nil {
			return nil, fmt.Errorf("ClusterRoleBinding %s: %w", binding.Name, err)
		}
	}
	return in, nil
}

func convert[T any](obj *unstructured.Unstructured, into *T) error {
	return runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, into)
}

// addRoleBinding adds a RoleBinding whose subjects have no namespace. OLM leaves subjects as they are, and Kubernetes
// looks for an account with no namespace in the binding's own namespace.
func (in *install) addRoleBinding(obj *unstructured.Unstructured) (err error) {
	var binding rbacv1.RoleBinding
	if err := convert(obj, &binding); err != nil {
		return err
	}
	for i := range binding.Subjects {
		binding.Subjects[i].Namespace = ""
	}
	obj.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(&binding)
	in.files = append(in.files, obj)
	return err
}

// addClusterPermissions moves a bound ClusterRole into the CSV, since a ClusterRoleBinding in a file could not know the
// account's namespace. The roles that remain as files keep their names.
func (in *install) addClusterPermissions(binding rbacv1.ClusterRoleBinding) error {
	index := slices.IndexFunc(in.files, func(obj *unstructured.Unstructured) bool {
		return obj.GetKind() == "ClusterRole" && obj.GetName() == binding.RoleRef.Name
	})
	if index < 0 {
		return fmt.Errorf("the install has no ClusterRole %s of its own", binding.RoleRef.Name)
	}
	var role rbacv1.ClusterRole
	if err := convert(in.files[index], &role); err != nil {
		return err
	}
	for _, subject := range binding.Subjects {
		in.permissions = append(in.permissions, olm.StrategyDeploymentPermissions{
			ServiceAccountName: subject.Name,
			Rules:              role.Rules,
		})
	}
	in.files = slices.Delete(in.files, index, index+1)
	return nil
}
