// Package warnings compares resources before and after a preview, and warns of what deletes records, lowers
// replication, opens a port or cuts clients off. "kingpost plan" prints those warnings.
package warnings

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/pkg/dryrun"
)

// Record records the warnings for all that a preview has done to clusters, topics and users, to their claims, and to
// the objects that they name.
func Record(ctx context.Context, c *dryrun.Cluster) error {
	kind, coreKind := streamlinev1.GroupVersion.WithKind, corev1.SchemeGroupVersion.WithKind
	w := warner{
		secrets:    dryrun.EditsOf[corev1.Secret](ctx, c, coreKind("Secret")),
		configMaps: dryrun.EditsOf[corev1.ConfigMap](ctx, c, coreKind("ConfigMap")),
	}
	return errors.Join(
		dryrun.EachResource(ctx, c, kind("StreamlineCluster"), w.warnOfCluster),
		dryrun.EachEdit(ctx, c, coreKind("PersistentVolumeClaim"), warnOfClaim),
		warnOfTopics(ctx, c),
		dryrun.EachResource(ctx, c, kind("StreamlineUser"), w.warnOfUser),
	)
}

// warner compares resources, together with the objects that they name.
type warner struct {
	secrets    dryrun.Edits[corev1.Secret]
	configMaps dryrun.Edits[corev1.ConfigMap]
}

// secretData returns the content of a Secret in a resource's namespace, before and after the edits.
func (w warner) secretData(resource client.Object, name string) (before, after credentials.Data) {
	secret := w.secrets(client.ObjectKey{Namespace: resource.GetNamespace(), Name: name})
	return ptr.Deref(secret.Before, corev1.Secret{}).Data, ptr.Deref(secret.After, corev1.Secret{}).Data
}
