package install

import (
	"context"
	"fmt"
	"io"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
)

// Uninstall removes the Platform, the manager, the controllers and then the rest of the manifests, so that each still
// has what it needs to stop cleanly. It leaves the namespace, the operand CRDs, and users' resources with all their
// objects.
func (m Manifests) Uninstall(
	ctx context.Context, c client.Client, components []component.Component, out io.Writer,
) error {
	if err := m.checkExistingInstall(ctx, c, uninstallAdvice); err != nil {
		return err
	}
	if err := checkPlatformNotFromHelm(ctx, c); err != nil {
		return err
	}
	r := &remover{client: c, out: out}
	platform := newObject(platformv1.GroupVersion.WithKind("Platform"), "", platformv1.Name)
	manager, rest := m.removalOrder()
	if err := r.removeAll(ctx, []object{platform}, anyOwner); err != nil {
		return err
	}
	if err := r.removeAll(ctx, manager, isPartOfKingpost); err != nil {
		return err
	}
	if err := r.removeControllers(ctx, m.namespace, components); err != nil {
		return err
	}
	if err := r.removeAll(ctx, slices.Concat(helmHookObjects(m.namespace), rest), isPartOfKingpost); err != nil {
		return err
	}
	if r.deleted == 0 {
		fmt.Fprintf(out, "Kingpost is not installed in namespace %s.\n", m.namespace)
		return nil
	}
	fmt.Fprintf(out, "Kingpost is removed. Namespace %s stays, "+
		"and so do users' resources, their CRDs, workloads and volumes.\n", m.namespace)
	return nil
}

// removalOrder returns the manager's Deployment, and the other objects of the manifests in the order of their removal.
func (m Manifests) removalOrder() (manager, rest []object) {
	var bindings []object
	for _, rendered := range slices.Backward(m.objects) {
		obj := newObject(rendered.GroupVersionKind(), rendered.GetNamespace(), rendered.GetName())
		switch obj.Kind {
		case "Namespace": // The namespace stays.
		case "Deployment":
			manager = append(manager, obj)
		case "ClusterRoleBinding": // These go last, since a repeated run finds the install by them.
			bindings = append(bindings, obj)
		default:
			rest = append(rest, obj)
		}
	}
	return manager, append(rest, bindings...)
}

func isPartOfKingpost(obj *object) bool { return obj.Labels["app.kubernetes.io/part-of"] == "kingpost" }

const helmHookName = "kingpost-uninstall"

// helmHookObjects returns the objects of the chart's uninstall hook, which stay behind if Helm is interrupted. The
// ClusterRoleBinding comes last, since a repeated run finds the namespace by it.
func helmHookObjects(namespace string) []object {
	rbac := rbacv1.SchemeGroupVersion
	return []object{
		newObject(batchv1.SchemeGroupVersion.WithKind("Job"), namespace, helmHookName),
		newObject(corev1.SchemeGroupVersion.WithKind("ServiceAccount"), namespace, helmHookName),
		newObject(rbac.WithKind("RoleBinding"), namespace, helmHookName),
		newObject(rbac.WithKind("Role"), namespace, helmHookName),
		newObject(rbac.WithKind("ClusterRole"), "", helmHookName),
		newObject(rbac.WithKind("ClusterRoleBinding"), "", helmHookName),
	}
}
