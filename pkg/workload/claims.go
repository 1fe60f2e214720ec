package workload

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// ClaimSpec returns the spec of a ReadWriteOnce PersistentVolumeClaim.
func ClaimSpec(size common.Size, storageClass *string) (corev1.PersistentVolumeClaimSpec, error) {
	quantity, err := resource.ParseQuantity(string(size))
	if err != nil {
		return corev1.PersistentVolumeClaimSpec{}, fmt.Errorf("size %q: %w", size, err)
	}
	return corev1.PersistentVolumeClaimSpec{
		AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		StorageClassName: storageClass,
		Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: quantity}},
	}, nil
}

// HasExplicitClass reports whether a client set the claim's storageClassName. If the API server filled in the cluster's
// default class, no field manager owns that field.
func HasExplicitClass(claim *corev1.PersistentVolumeClaim) bool {
	return slices.ContainsFunc(claim.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.FieldsV1 != nil && strings.Contains(entry.FieldsV1.String(), `"f:storageClassName"`)
	})
}

// KeepAnnotations returns the annotations that stop Argo CD from deleting a claim. Without them, Argo CD might take the
// claim for an object that was removed from Git.
func KeepAnnotations() map[string]string {
	return map[string]string{
		"argocd.argoproj.io/sync-options":    "Prune=false,Delete=false",
		"argocd.argoproj.io/compare-options": "IgnoreExtraneous",
	}
}
