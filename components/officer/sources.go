package officer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/descriptor"
	"kingpost.io/kingpost/pkg/follow"
)

const (
	sourcesFlag = "sources"
	// logReader names the ClusterRole that ships with the install, and the only RoleBinding that the manager may write.
	logReader = "kingpost-log-reader"
)

// resolveSources fills in the defaults. An error starts with the path of the field at fault.
func resolveSources(listed []platformv1.LogSource) ([]podlogs.Source, error) {
	if len(listed) == 0 {
		listed = []platformv1.LogSource{{Name: "traefik", Pods: &platformv1.PodLogSource{Namespace: "traefik"}}}
	}
	var sources []podlogs.Source
	for i, s := range listed {
		if s.Pods == nil || s.Pods.Namespace == "" {
			return nil, fmt.Errorf("sources[%d].pods.namespace: required", i)
		}
		selector, err := labels.Parse(cmp.Or(strings.TrimSpace(s.Pods.Selector), "app.kubernetes.io/name=traefik"))
		if err != nil {
			return nil, fmt.Errorf("sources[%d].pods.selector: %w", i, err)
		}
		sources = append(sources, podlogs.Source{Name: s.Name, Namespace: s.Pods.Namespace, Selector: selector.String(), Container: s.Pods.Container})
	}
	return sources, nil
}

func namespaceMetadata() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}}
}

// extend runs in the manager. It passes the sources to the officer, and lets it read logs in each of their namespaces
// that exists.
func extend(ctx context.Context, cluster client.Reader, r descriptor.Resource, home string) (descriptor.Extension, error) {
	officer, ok := r.(*componentsv1.TraefikOfficer)
	if !ok {
		return descriptor.Extension{}, fmt.Errorf("got a %T, not a TraefikOfficer", r)
	}
	sources, err := resolveSources(officer.Spec.Sources)
	if err != nil {
		return descriptor.Extension{Refusal: conditions.Stalled("InvalidSpec", "spec.components.traefikOfficer.%v", err)}, nil
	}

	var extension descriptor.Extension
	if len(officer.Spec.Sources) > 0 {
		encoded, err := json.Marshal(officer.Spec.Sources)
		if err != nil {
			return extension, err
		}
		extension.Args = []string{fmt.Sprintf("--%s=%s", sourcesFlag, encoded)}
	}
	var granted, missing []string
	for _, s := range sources {
		namespace := namespaceMetadata()
		switch err := cluster.Get(ctx, client.ObjectKey{Name: s.Namespace}, namespace); {
		case client.IgnoreNotFound(err) != nil:
			return extension, fmt.Errorf("read Namespace %s: %w", s.Namespace, err)
		case err != nil || namespace.DeletionTimestamp != nil:
			missing = append(missing, fmt.Sprintf("source %s: namespace %s does not exist", s.Name, s.Namespace))
		case !slices.Contains(granted, s.Namespace):
			granted = append(granted, s.Namespace)
			extension.Objects = append(extension.Objects, logAccess(s.Namespace, home))
		}
	}
	found := conditions.Ready("Found", "the namespace of every source exists")
	if len(missing) > 0 {
		found = conditions.Reconciling("NamespaceMissing", "%s", strings.Join(missing, "; "))
	}
	extension.Notes = []descriptor.Note{{Type: "SourcesFound", State: found}}
	return extension, nil
}

func logAccess(namespace, home string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: logReader},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: logReader},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: home, Name: "kingpost-traefik-officer"}},
	}
}

// logAccessWaiter returns what the officer calls to wait, without a request, for the manager to bind logReader in a namespace.
func logAccessWaiter(cluster dynamic.Interface) func(context.Context, string) {
	return func(ctx context.Context, namespace string) {
		ctx, bound := context.WithCancel(ctx)
		defer bound()
		bindings := cluster.Resource(rbacv1.SchemeGroupVersion.WithResource("rolebindings")).Namespace(namespace)
		if _, err := follow.Start(ctx, bindings, follow.Named(logReader), follow.Nothing, bound).Items(ctx); err == nil {
			<-ctx.Done()
		}
	}
}
