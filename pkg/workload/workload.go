// Package workload holds the pieces that the pods and claims of all operands share.
package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/apis/common"
)

// Restricted makes a container pass Pod Security "restricted", with a root file system that it can only read.
func Restricted(container corev1.Container) corev1.Container {
	container.ImagePullPolicy = cmp.Or(container.ImagePullPolicy, corev1.PullIfNotPresent)
	container.TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError // Status quotes it after a crash.
	container.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: ptr.To(false),
		ReadOnlyRootFilesystem:   ptr.To(true),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
	return container
}

// Pod returns a pod around container that passes Pod Security "restricted", runs as the given user and group, and
// holds no API token. It adds no scratch volume, because a plain kubectl drain refuses a pod that has an emptyDir.
func Pod(id int64, container corev1.Container, volumes ...corev1.Volume) corev1.PodSpec {
	return corev1.PodSpec{
		Containers: []corev1.Container{Restricted(container)},
		Volumes:    volumes,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: ptr.To(true), RunAsUser: &id, RunAsGroup: &id, FSGroup: &id,
			FSGroupChangePolicy: ptr.To(corev1.FSGroupChangeOnRootMismatch),
			SeccompProfile:      &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		AutomountServiceAccountToken: ptr.To(false),
		// The variables made for a Service could shadow those that configure the program.
		EnableServiceLinks: ptr.To(false),
	}
}

// Resources returns what was asked for, or fallback if nothing was.
func Resources(asked common.Resources, fallback corev1.ResourceRequirements) corev1.ResourceRequirements {
	if len(asked.Requests) == 0 && len(asked.Limits) == 0 {
		return fallback
	}
	return corev1.ResourceRequirements{Requests: asked.Requests, Limits: asked.Limits}
}

// Claim returns the spec of a claim for one node.
func Claim(size common.Size, class *string) (corev1.PersistentVolumeClaimSpec, error) {
	quantity, err := resource.ParseQuantity(string(size))
	if err != nil {
		return corev1.PersistentVolumeClaimSpec{}, fmt.Errorf("size %q: %w", size, err)
	}
	return corev1.PersistentVolumeClaimSpec{
		AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		StorageClassName: class,
		Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: quantity}},
	}, nil
}

// OwnsClass tells a class that was asked for from the cluster's default, which nobody manages.
func OwnsClass(claim *corev1.PersistentVolumeClaim) bool {
	return slices.ContainsFunc(claim.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.FieldsV1 != nil && strings.Contains(entry.FieldsV1.String(), `"f:storageClassName"`)
	})
}

// KeepAnnotations tell Argo CD to leave alone a claim that it might mistake for one removed from Git.
func KeepAnnotations() map[string]string {
	return map[string]string{
		"argocd.argoproj.io/sync-options":    "Prune=false,Delete=false",
		"argocd.argoproj.io/compare-options": "IgnoreExtraneous",
	}
}

// ServicePorts publishes container ports under their own names and numbers.
func ServicePorts(ports ...corev1.ContainerPort) []corev1.ServicePort {
	var out []corev1.ServicePort
	for _, p := range ports {
		out = append(out, corev1.ServicePort{Name: p.Name, Protocol: p.Protocol, Port: p.ContainerPort, TargetPort: intstr.FromString(p.Name)})
	}
	return out
}

// Listening returns a probe that connects to a port.
func Listening(port corev1.ContainerPort, periodSeconds, failures int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString(port.Name)}},
		PeriodSeconds: periodSeconds, TimeoutSeconds: 5, FailureThreshold: failures,
	}
}
