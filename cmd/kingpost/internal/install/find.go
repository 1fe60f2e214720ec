package install

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/component"
)

// installation describes the Kingpost that is installed in a cluster. The zero value means that there is none.
type installation struct {
	namespace string
	// binding is the manager's ClusterRoleBinding, and manager is its Deployment, which may be missing.
	binding, manager metav1.ObjectMeta
}

// findInstallation finds the install by the ClusterRoleBinding that gives the manager its permissions. The Deployment
// alone proves nothing, since any tenant can give a Deployment the manager's name.
func findInstallation(ctx context.Context, c client.Client) (installation, error) {
	var bindings rbacv1.ClusterRoleBindingList
	if err := c.List(ctx, &bindings); err != nil {
		return installation{}, fmt.Errorf("look for an install: %w", err)
	}
	var withOtherName installation
	for _, binding := range bindings.Items {
		for _, subject := range binding.Subjects {
			if subject.Kind != rbacv1.ServiceAccountKind || subject.Name != cluster.ManagerName {
				continue
			}
			manager, err := readManager(ctx, c, subject.Namespace)
			found := installation{namespace: subject.Namespace, binding: binding.ObjectMeta, manager: manager}
			if err != nil || binding.Name == cluster.ManagerName {
				return found, err
			}
			// OLM generates the names of its bindings. A binding with another name counts only if its manager exists,
			// since it may also be one that an admin made for an earlier install.
			if manager.Name != "" {
				withOtherName = found
			}
		}
	}
	return withOtherName, nil
}

// readManager returns the metadata of the manager's Deployment, which is empty if there is none.
func readManager(ctx context.Context, c client.Client, namespace string) (metav1.ObjectMeta, error) {
	var manager appsv1.Deployment
	err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: cluster.ManagerName}, &manager)
	if client.IgnoreNotFound(err) != nil {
		return metav1.ObjectMeta{}, fmt.Errorf("look for the manager: %w", err)
	}
	return manager.ObjectMeta, nil
}

// Namespace returns the namespace that Kingpost is installed in, or "".
func Namespace(ctx context.Context, c client.Client) (string, error) {
	found, err := findInstallation(ctx, c)
	return found.namespace, err
}

// NamespaceToUninstall is like Namespace, but also finds an install that is partly removed: by the controllers that
// the Platform's status reports, or by what an interrupted uninstall hook of the Helm chart has left.
func NamespaceToUninstall(ctx context.Context, c client.Client, components []component.Component) (string, error) {
	if namespace, err := Namespace(ctx, c); namespace != "" || err != nil {
		return namespace, err
	}
	if namespace, err := reportedNamespace(ctx, c, components); namespace != "" || err != nil {
		return namespace, err
	}
	var hook rbacv1.ClusterRoleBinding
	if err := c.Get(ctx, client.ObjectKey{Name: helmHookName}, &hook); err != nil || len(hook.Subjects) == 0 {
		return "", client.IgnoreNotFound(err)
	}
	return hook.Subjects[0].Namespace, nil
}

// reportedNamespace returns the controllers' namespace according to the Platform's status, or "".
func reportedNamespace(ctx context.Context, c client.Client, components []component.Component) (string, error) {
	platform, err := readPlatform(ctx, c)
	if err != nil {
		return "", err
	}
	for _, component := range components {
		if namespace := component.Summary(&platform.Status.Components).Namespace; namespace != "" {
			return namespace, nil
		}
	}
	return "", nil
}

// readPlatform returns the Platform, or an empty Platform if there is none.
func readPlatform(ctx context.Context, c client.Client) (*platformv1.Platform, error) {
	platform := &platformv1.Platform{}
	if err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, platform); ignoreAbsent(err) != nil {
		return platform, fmt.Errorf("read the Platform: %w", err)
	}
	return platform, nil
}

// isAbsent reports whether err says that an object does not exist, or that the cluster does not serve its kind.
func isAbsent(err error) bool { return apierrors.IsNotFound(err) || meta.IsNoMatchError(err) }

func ignoreAbsent(err error) error {
	if isAbsent(err) {
		return nil
	}
	return err
}
