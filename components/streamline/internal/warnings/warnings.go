// Package warnings compares resources before and after a preview, and warns of what deletes records, lowers
// replication, opens a port or cuts clients off. "kingpost plan" prints those warnings.
package warnings

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
)

// Record records the warnings for all that a preview has done to clusters, topics and users, and to their claims and
// passwords.
func Record(ctx context.Context, c *dryrun.Cluster) error {
	kind := streamlinev1.GroupVersion.WithKind
	secrets, err := c.EditedSecrets()
	if err == nil && len(secrets) > 0 {
		err = dryrun.Each(ctx, c, &streamlinev1.StreamlineUserList{}, func(u *user) error {
			warnOfPassword(u, secrets, c.WarnAbout(u))
			return nil
		})
	}
	return errors.Join(err,
		dryrun.EachEdit(ctx, c, kind("StreamlineCluster"), warnOfCluster),
		dryrun.EachEdit(ctx, c, corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"), warnOfClaim),
		dryrun.EachEdit(ctx, c, kind("StreamlineTopic"), warnOfTopic),
		dryrun.EachEdit(ctx, c, kind("StreamlineUser"), warnOfUser),
	)
}
