package install

import (
	"cmp"
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
)

// found is an install in a cluster. With none, all of it is empty.
type found struct {
	namespace        string
	binding, manager metav1.ObjectMeta
}

// find goes by the binding that gives the manager its rights, since a tenant could name a Deployment like ours.
func find(ctx context.Context, c client.Client) (found, error) {
	var bindings rbacv1.ClusterRoleBindingList
	if err := c.List(ctx, &bindings); err != nil {
		return found{}, fmt.Errorf("look for an install: %w", err)
	}
	var generated found
	for _, binding := range bindings.Items {
		for _, subject := range binding.Subjects {
			if subject.Kind != rbacv1.ServiceAccountKind || subject.Name != managerName {
				continue
			}
			manager, err := managerIn(ctx, c, subject.Namespace)
			install := found{subject.Namespace, binding.ObjectMeta, manager}
			if err != nil || binding.Name == managerName {
				return install, err
			}
			// OLM makes up its bindings' names. One with no manager may be an admin's, left from an earlier install.
			if manager.Name != "" {
				generated = install
			}
		}
	}
	return generated, nil
}

// managerIn returns the metadata of the manager's Deployment, which is empty if there is none.
func managerIn(ctx context.Context, c client.Client, namespace string) (metav1.ObjectMeta, error) {
	var manager appsv1.Deployment
	if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: managerName}, &manager); client.IgnoreNotFound(err) != nil {
		return metav1.ObjectMeta{}, fmt.Errorf("look for the manager: %w", err)
	}
	return manager.ObjectMeta, nil
}

// Namespace returns the namespace that Kingpost is installed in, or "".
func Namespace(ctx context.Context, c client.Client) (string, error) {
	install, err := find(ctx, c)
	return install.namespace, err
}

// LastNamespace is Namespace, but also finds the controllers that a removed manager has left, and an interrupted hook.
func LastNamespace(ctx context.Context, c client.Client, components []component.Component) (string, error) {
	if namespace, err := Namespace(ctx, c); namespace != "" || err != nil {
		return namespace, err
	}
	if namespace, err := reportedNamespace(ctx, c, components); namespace != "" || err != nil {
		return namespace, err
	}
	var hook rbacv1.ClusterRoleBinding
	if err := c.Get(ctx, client.ObjectKey{Name: hookName}, &hook); err != nil || len(hook.Subjects) == 0 {
		return "", client.IgnoreNotFound(err)
	}
	return hook.Subjects[0].Namespace, nil
}

// reportedNamespace returns where the Platform last saw its controllers, or "".
func reportedNamespace(ctx context.Context, c client.Client, components []component.Component) (namespace string, err error) {
	p, err := readPlatform(ctx, c)
	for _, component := range components {
		namespace = cmp.Or(namespace, component.Summary(&p.Status.Components).Namespace)
	}
	return namespace, err
}

// readPlatform returns an empty Platform if there is none.
func readPlatform(ctx context.Context, c client.Client) (*platformv1.Platform, error) {
	p := &platformv1.Platform{}
	if err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, p); err != nil && !isAbsent(err) {
		return p, fmt.Errorf("read the Platform: %w", err)
	}
	return p, nil
}
