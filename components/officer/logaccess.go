package officer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/watch"
)

// logReaderRole is the name of the ClusterRole that allows reading pod logs, which ships with the install. It is also
// the name of the only RoleBinding that the manager may write.
const logReaderRole = "kingpost-log-reader"

// grantLogAccess adds a RoleBinding that lets the officer read pod logs in the namespace of each source. It reports the
// namespaces that do not exist in the SourcesFound condition. It runs in the manager.
func grantLogAccess(
	ctx context.Context, cluster client.Reader, extension *component.Extension,
	sources []podlogs.Source, operatorNamespace string,
) error {
	var granted, missing []string
	for _, s := range sources {
		namespace := namespaceMetadata()
		err := cluster.Get(ctx, client.ObjectKey{Name: s.Namespace}, namespace)
		switch {
		case client.IgnoreNotFound(err) != nil:
			return fmt.Errorf("read Namespace %s: %w", s.Namespace, err)
		case err != nil || namespace.DeletionTimestamp != nil:
			missing = append(missing, fmt.Sprintf("source %s: namespace %s does not exist", s.Name, s.Namespace))
		case !slices.Contains(granted, s.Namespace):
			granted = append(granted, s.Namespace)
			extension.Objects = append(extension.Objects, logReaderBinding(s.Namespace, operatorNamespace))
		}
	}
	state := conditions.Ready(officerv1.ReasonFound, "the namespace of every source exists")
	if len(missing) > 0 {
		state = conditions.Reconciling(officerv1.ReasonNamespaceMissing, "%s", strings.Join(missing, "; "))
	}
	extension.Conditions = []component.ExtraCondition{{Type: officerv1.ConditionSourcesFound, State: state}}
	return nil
}

// namespaceMetadata returns an empty object for reading only the metadata of a Namespace.
func namespaceMetadata() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}}
}

func logReaderBinding(namespace, operatorNamespace string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: logReaderRole},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: logReaderRole},
		Subjects: []rbacv1.Subject{{
			Kind:      rbacv1.ServiceAccountKind,
			Namespace: operatorNamespace,
			Name:      "kingpost-traefik-officer",
		}},
	}
}

// logAccessWaiter returns a function that waits until the manager has written the RoleBinding in a namespace. The
// officer calls it when it is forbidden to list pods. It uses a watch, so it makes no requests while it waits.
func logAccessWaiter(cluster dynamic.Interface) func(ctx context.Context, namespace string) {
	return func(ctx context.Context, namespace string) {
		ctx, stopWaiting := context.WithCancel(ctx)
		defer stopWaiting()
		bindings := cluster.Resource(rbacv1.SchemeGroupVersion.WithResource("rolebindings")).Namespace(namespace)
		// The watch calls stopWaiting as soon as it sees the RoleBinding.
		list := watch.Start(ctx, bindings, watch.Named(logReaderRole), watch.NoSummary, stopWaiting)
		if _, err := list.Items(ctx); err == nil {
			<-ctx.Done()
		}
	}
}
