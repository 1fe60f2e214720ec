package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/defaults"
	"kingpost.io/kingpost/pkg/lookup"
)

// RestrictedContainer returns the container with settings that pass Pod Security "restricted", and a
// read-only root file system.
func RestrictedContainer(container corev1.Container) corev1.Container {
	container.ImagePullPolicy = cmp.Or(container.ImagePullPolicy, corev1.PullIfNotPresent)
	// After a crash, the resource's status quotes the termination message.
	container.TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError
	container.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: ptr.To(false),
		ReadOnlyRootFilesystem:   ptr.To(true),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
	return container
}

// RestrictedPod returns a pod with one container. The pod passes Pod Security "restricted", runs with id as
// its user and group, and has no API token. It gets no scratch volume, because a plain kubectl drain refuses a pod that
// has an emptyDir.
func RestrictedPod(id int64, container corev1.Container, volumes ...corev1.Volume) corev1.PodSpec {
	return corev1.PodSpec{
		Containers: []corev1.Container{RestrictedContainer(container)},
		Volumes:    volumes,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot:        ptr.To(true),
			RunAsUser:           &id,
			RunAsGroup:          &id,
			FSGroup:             &id,
			FSGroupChangePolicy: ptr.To(corev1.FSGroupChangeOnRootMismatch),
			SeccompProfile:      &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		AutomountServiceAccountToken: ptr.To(false),
		// The environment variables that Kubernetes makes for a Service could shadow the program's own settings.
		EnableServiceLinks: ptr.To(false),
	}
}

// SetSecurityContext overrides the security context of a pod from RestrictedPod with each field that the user's
// spec sets. If the namespace assigns user IDs, the default user and groups are dropped. If the spec or a container
// asks to run as root, the default runAsNonRoot is dropped.
func SetSecurityContext(
	pod *corev1.PodSpec, fromSpec *corev1.PodSecurityContext, namespaceAssignsIDs, containerRunsAsRoot bool,
) {
	base := *pod.SecurityContext
	overrides := ptr.Deref(fromSpec, corev1.PodSecurityContext{})
	if namespaceAssignsIDs {
		base.RunAsUser, base.RunAsGroup, base.FSGroup = nil, nil, nil
	}
	podRunsAsRoot := overrides.RunAsUser != nil && *overrides.RunAsUser == 0
	if containerRunsAsRoot || podRunsAsRoot {
		base.RunAsNonRoot = nil
	}
	pod.SecurityContext = new(defaults.Fill(base, overrides))
}

// AssignsUserIDs reports whether a namespace has its own range of user IDs. OpenShift gives each namespace such a
// range, and refuses a pod that runs as a user outside it.
func AssignsUserIDs(finder lookup.Finder, name string) bool {
	namespace := lookup.Get[corev1.Namespace](finder, corev1.SchemeGroupVersion.WithKind("Namespace"), "", name)
	return namespace != nil && namespace.Annotations["openshift.io/sa.scc.uid-range"] != ""
}
