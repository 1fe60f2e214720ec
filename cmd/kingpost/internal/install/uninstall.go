package install

import (
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
)

// Uninstall removes the Platform, the manager, the controllers and then the rest of the manifests, so that each still
// has what it needs to stop cleanly. It leaves the namespace, the operand CRDs, and users' resources with all their
// objects.
func (m Manifests) Uninstall(ctx context.Context, how Removal) (deleted int, err error) {
	c := how.Client
	if err := m.checkExistingInstall(ctx, c, uninstallAdvice); err != nil {
		return 0, err
	}
	if err := checkPlatformNotFromHelm(ctx, c); err != nil {
		return 0, err
	}
	r := how.newRemover()
	platform := newObject(platformv1.GroupVersion.WithKind("Platform"), "", platformv1.Name)
	manager, rest := m.removalOrder()
	if err := r.removeAll(ctx, []object{platform}, anyOwner); err != nil {
		return r.deleted, err
	}
	if err := r.removeAll(ctx, manager, isPartOfKingpost); err != nil {
		return r.deleted, err
	}
	if err := r.removeAll(ctx, sharedWithoutData(m.namespace, how.Components), wasAppliedByManager); err != nil {
		return r.deleted, err
	}
	if err := r.removeControllers(ctx, m.namespace, how.Components); err != nil {
		return r.deleted, err
	}
	if err := r.removeAll(ctx, slices.Concat(helmHookObjects(m.namespace), rest), isPartOfKingpost); err != nil {
		return r.deleted, err
	}
	if r.deleted == 0 {
		fmt.Fprintf(how.Out, "Kingpost is not installed in namespace %s.\n", m.namespace)
		return r.deleted, nil
	}
	const kept = "users' resources, their CRDs, workloads and volumes."
	r.say("Kingpost is removed. Namespace %s stays, and so do "+kept,
		"Nothing has been removed. Namespace %s would stay, and so would "+kept, m.namespace)
	return r.deleted, nil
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

// sharedWithoutData returns the resources of the shared services that go with the Platform. The garbage collector would
// delete them too, but a dry run would then not list them.
func sharedWithoutData(namespace string, components []component.Component) (resources []object) {
	for _, c := range components {
		if c.Shared != nil && !c.Shared.HasData {
			resources = append(resources, newObject(c.Shared.Kind, namespace, c.Shared.Name))
		}
	}
	return resources
}

func wasAppliedByManager(obj *object) bool { return apply.WasApplied(obj) }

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
