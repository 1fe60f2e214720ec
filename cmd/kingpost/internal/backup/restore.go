package backup

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/apis/common"
)

// RestoreOptions decide on the tenants whose namespace is not the one that was backed up.
type RestoreOptions struct {
	// AssignedTenants are the same teams as before, and SkippedTenants are left out of the restore.
	AssignedTenants, SkippedTenants []string
}

// restorer holds what one restore works from.
type restorer struct {
	Cluster
	RestoreOptions
	archive *Archive
	known   kinds
	// claims are all that the backup's namespace has before the first write.
	claims []corev1.PersistentVolumeClaim
}

// Restore writes a backup to the namespace that it came from, and waits until its resources are Ready. Each write is
// complete in itself and leaves the backup's ID on its object, so a restore that is run again does only what is left.
func (c Cluster) Restore(ctx context.Context, archive *Archive, options RestoreOptions) error {
	r := &restorer{Cluster: c, RestoreOptions: options, archive: archive, known: kindsOf(c.Components)}
	if err := archive.validate(r.known); err != nil {
		return fmt.Errorf("nothing was restored, because the file is damaged or from a newer release: %w", err)
	}
	work, err := r.findWork(ctx)
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	c.say("The backup %s holds %s. %s", archive.ID, archive.contents(), archive.Promise())
	for _, note := range work.notes {
		c.say("%s", note)
	}
	if work.isEmpty() {
		c.say("Every object is there already, so nothing is written, and no volume goes back to its snapshot.")
	}
	if err := r.write(ctx, work); err != nil {
		return err
	}
	if err := r.awaitReady(ctx, work.awaited); err != nil {
		return fmt.Errorf("every object is restored, but the restore %w", err)
	}
	return r.sayReplacedCredentials(ctx, work.dependencies)
}

func isRestoring(obj *unstructured.Unstructured) bool {
	return obj.GetAnnotations()[common.RestoringAnnotation] != ""
}
