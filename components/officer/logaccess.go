package officer

import (
	"context"
	"fmt"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/otlpsecret"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/watch"
)

// logReaderRole is the name of the ClusterRole that allows reading pod logs. It ships with the install, as does the
// role otlpsecret.Name. The manager may write only RoleBindings with the names of these two.
const logReaderRole = "kingpost-log-reader"

// grant is a role that the officer needs in a namespace, for a source.
type grant struct{ source, role, namespace string }

func grantsFor(sources logSources, operatorNamespace string) (grants []grant) {
	for _, s := range sources.pods {
		grants = append(grants, grant{source: s.Name, role: logReaderRole, namespace: s.Namespace})
	}
	for _, s := range sources.pushed {
		grants = append(grants,
			grant{source: s.name, role: otlpsecret.Name, namespace: operatorNamespace},
			grant{source: s.name, role: otlpsecret.Name, namespace: s.namespace})
	}
	return grants
}

// grantAccess adds the RoleBindings that the officer needs for its sources. It reports the namespaces that do not exist
// in the SourcesFound condition. It runs in the manager.
func grantAccess(
	ctx context.Context, cluster client.Reader, extension *component.Extension,
	sources logSources, operatorNamespace string,
) error {
	var missing []string
	bound := map[client.ObjectKey]bool{}
	for _, g := range grantsFor(sources, operatorNamespace) {
		namespace := namespaceMetadata()
		err := cluster.Get(ctx, client.ObjectKey{Name: g.namespace}, namespace)
		binding := client.ObjectKey{Namespace: g.namespace, Name: g.role}
		switch {
		case client.IgnoreNotFound(err) != nil:
			return fmt.Errorf("read Namespace %s: %w", g.namespace, err)
		case err != nil || namespace.DeletionTimestamp != nil:
			missing = append(missing, fmt.Sprintf("source %s: namespace %s does not exist", g.source, g.namespace))
		case !bound[binding]:
			bound[binding] = true
			extension.Objects = append(extension.Objects, g.binding(operatorNamespace))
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

func (g grant) binding(operatorNamespace string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: g.namespace, Name: g.role},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: g.role},
		Subjects: []rbacv1.Subject{{
			Kind:      rbacv1.ServiceAccountKind,
			Namespace: operatorNamespace,
			Name:      officerName,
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
