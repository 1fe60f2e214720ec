package officer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/watch"
)

const (
	logFolder = "/var/log/traefik"
	// logReader names the ClusterRole that ships with the install, and the only RoleBinding that the manager may write.
	logReader = "kingpost-log-reader"
)

// sources are the places to read, with the defaults filled in.
type sources struct {
	pods  []podlogs.Source
	files []fileSource
}

type fileSource struct{ name, claim, path string }

// resolveSources returns an error that starts with the path of the field at fault.
func resolveSources(listed []platformv1.LogSource) (all sources, _ error) {
	if len(listed) == 0 {
		listed = []platformv1.LogSource{{Name: "traefik", Pods: &platformv1.PodLogSource{Namespace: "traefik"}}}
	}
	for i, s := range listed {
		if s.File != nil {
			file := fileSource{s.Name, s.File.ClaimName, path.Clean(strings.TrimLeft(s.File.Path, "/"))}
			if !filepath.IsLocal(file.path) || file.path == "." {
				return all, fmt.Errorf("sources[%d].file.path: %q is not a file within the volume", i, s.File.Path)
			}
			if slices.ContainsFunc(all.files, func(other fileSource) bool { return other.claim == file.claim && other.path == file.path }) {
				return all, fmt.Errorf("sources[%d].file: another source has this file, whose lines would count twice", i)
			}
			all.files = append(all.files, file)
			continue
		}
		if s.Pods == nil || s.Pods.Namespace == "" {
			return all, fmt.Errorf("sources[%d].pods.namespace: required", i)
		}
		selector, err := labels.Parse(cmp.Or(strings.TrimSpace(s.Pods.Selector), "app.kubernetes.io/name=traefik"))
		if err != nil {
			return all, fmt.Errorf("sources[%d].pods.selector: %w", i, err)
		}
		all.pods = append(all.pods, podlogs.Source{Name: s.Name, Namespace: s.Pods.Namespace, Selector: selector.String(), Container: s.Pods.Container})
	}
	return all, nil
}

// mount gives the officer each claim once, in a folder of the claim's name: a pod that lists one twice never starts.
func mount(files []fileSource, extension *component.Extension) {
	var claims []string
	for _, file := range files {
		if slices.Contains(claims, file.claim) {
			continue
		}
		claims = append(claims, file.claim)
		name := fmt.Sprint("logs-", len(claims))
		extension.Mounts = append(extension.Mounts, corev1.VolumeMount{Name: name, MountPath: logFolder + "/" + file.claim, ReadOnly: true})
		extension.Volumes = append(extension.Volumes, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: file.claim, ReadOnly: true},
		}})
	}
}

func namespaceMetadata() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}}
}

// extend runs in the manager. It passes the settings to the officer, and lets it read logs in each source's namespace
// that exists.
func extend(ctx context.Context, cluster client.Reader, r component.Resource, home string) (component.Extension, error) {
	officer, ok := r.(*componentsv1.TraefikOfficer)
	if !ok {
		return component.Extension{}, fmt.Errorf("got a %T, not a TraefikOfficer", r)
	}
	sources, err := resolveSources(officer.Spec.Sources)
	if err != nil {
		return component.Extension{Refusal: conditions.Stalled(common.ReasonInvalidSpec, "spec.components.traefikOfficer.%v", err)}, nil
	}

	var extension component.Extension
	if len(officer.Spec.Sources) > 0 {
		encoded, err := json.Marshal(officer.Spec.Sources)
		if err != nil {
			return extension, err
		}
		extension.Args = []string{fmt.Sprintf("--%s=%s", sourcesFlag, strings.ReplaceAll(string(encoded), "$", `\u0024`))} // The kubelet expands $(NAME).
	}
	if officer.Spec.Window != "" {
		extension.Args = append(extension.Args, fmt.Sprintf("--%s=%s", windowFlag, officer.Spec.Window))
	}
	if from := officer.Spec.CrossNamespaceFrom; len(from) > 0 {
		extension.Args = append(extension.Args, fmt.Sprintf("--%s=%s", crossFlag, strings.Join(from, ",")))
	}
	mount(sources.files, &extension)
	var granted, missing []string
	for _, s := range sources.pods {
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
	found := conditions.Ready(officerv1.ReasonFound, "the namespace of every source exists")
	if len(missing) > 0 {
		found = conditions.Reconciling(officerv1.ReasonNamespaceMissing, "%s", strings.Join(missing, "; "))
	}
	extension.Notes = []component.Note{{Type: "SourcesFound", State: found}}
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
		if _, err := watch.Start(ctx, bindings, watch.Named(logReader), watch.Nothing, bound).Items(ctx); err == nil {
			<-ctx.Done()
		}
	}
}
