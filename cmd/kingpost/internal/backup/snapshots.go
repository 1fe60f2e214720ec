package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

const (
	// deletionSecretPrefix starts the annotations by which a driver finds its credentials to delete a snapshot.
	deletionSecretPrefix = "snapshot.storage.kubernetes.io/deletion-secret-"
	// beingCreatedAnnotation is on a content until its driver has given a final answer.
	beingCreatedAnnotation = "snapshot.storage.kubernetes.io/volumesnapshot-being-created"
)

// newSnapshots are the snapshots of one backup, in the order of its volumes.
type newSnapshots struct {
	Cluster
	archive *Archive
	items   []*snapshotv1.VolumeSnapshot
	// retained has the contents whose deletion policy the backup may have changed.
	retained []string
}

func (a *Archive) snapshotName(volume int) string { return fmt.Sprintf("kingpost-%s-%d", a.ID, volume) }

func (a *Archive) snapshotLabels() map[string]string {
	return map[string]string{common.BackupLabel: a.ID}
}

// prepareSnapshots checks that each volume can get a snapshot, before any broker is stopped. It then deletes the
// snapshots of backups that have not finished.
func (c Cluster) prepareSnapshots(ctx context.Context, archive *Archive, askedClass string) (*newSnapshots, error) {
	classes, err := c.snapshotClasses(ctx, "patch")
	if err != nil {
		return nil, err
	}
	s := &newSnapshots{Cluster: c, archive: archive}
	for i, v := range archive.Volumes {
		driver, err := c.driverOf(ctx, &v.Claim)
		if err != nil {
			return nil, err
		}
		class, err := chooseClass(classes, driver, askedClass)
		if err != nil {
			return nil, fmt.Errorf("the claim %s cannot get a snapshot: %w", v.Claim.Name, err)
		}
		s.items = append(s.items, &snapshotv1.VolumeSnapshot{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: v.Claim.Namespace, Name: archive.snapshotName(i), Labels: archive.snapshotLabels(),
			},
			Spec: snapshotv1.VolumeSnapshotSpec{
				Source:                  snapshotv1.VolumeSnapshotSource{PersistentVolumeClaimName: &v.Claim.Name},
				VolumeSnapshotClassName: &class,
			},
		})
	}
	return s, c.deleteUnfinished(ctx, archive.Namespace.Name)
}

// deleteUnfinished deletes the VolumeSnapshots whose contents no backup has retained. It changes no deletion policy, so
// it cannot harm a finished backup. A backup that is still running fails.
func (c Cluster) deleteUnfinished(ctx context.Context, namespace string) error {
	var snapshots snapshotv1.VolumeSnapshotList
	ofBackups := client.HasLabels{common.BackupLabel}
	if err := c.Client.List(ctx, &snapshots, client.InNamespace(namespace), ofBackups); err != nil {
		return err
	}
	var contents snapshotv1.VolumeSnapshotContentList
	if err := c.Client.List(ctx, &contents, ofBackups); err != nil {
		return err
	}
	isRetained := map[string]bool{}
	for _, content := range contents.Items {
		isRetained[content.Name] = true
	}
	for _, snapshot := range snapshots.Items {
		isRestores := snapshot.Spec.Source.PersistentVolumeClaimName == nil
		if isRestores || isRetained[contentOf(&snapshot)] || snapshot.DeletionTimestamp != nil {
			continue
		}
		c.say("Deleting the VolumeSnapshot %s, of a backup that has not finished.", snapshot.Name)
		if err := c.Client.Delete(ctx, &snapshot); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}

func statusOf(snapshot *snapshotv1.VolumeSnapshot) snapshotv1.VolumeSnapshotStatus {
	return ptr.Deref(snapshot.Status, snapshotv1.VolumeSnapshotStatus{})
}

func contentOf(snapshot *snapshotv1.VolumeSnapshot) string {
	return ptr.Deref(statusOf(snapshot).BoundVolumeSnapshotContentName, "")
}

func messageOf(err *snapshotv1.VolumeSnapshotError) string {
	return ptr.Deref(err.Message, "the driver reports an error with no message")
}

// cut creates the snapshots, and returns once later writes to the volumes can no longer reach them.
func (s *newSnapshots) cut(ctx context.Context) error {
	for _, snapshot := range s.items {
		if err := s.Client.Create(ctx, snapshot); err != nil {
			return err
		}
	}
	isTaken := func(status snapshotv1.VolumeSnapshotStatus) bool { return status.CreationTime != nil }
	return s.awaitEach(ctx, "taken", isTaken)
}

func (s *newSnapshots) awaitEach(
	ctx context.Context, goal string, hasReached func(snapshotv1.VolumeSnapshotStatus) bool,
) error {
	return s.await(ctx, func() (left pending, err error) {
		reached := 0
		for i, snapshot := range s.items {
			claim := s.archive.Volumes[i].Claim.Name
			live := &snapshotv1.VolumeSnapshot{}
			if found, err := s.find(ctx, snapshot.Namespace, snapshot.Name, live); err != nil {
				return left, err
			} else if !found || live.DeletionTimestamp != nil {
				return left, fmt.Errorf("the snapshot of the claim %s was deleted, perhaps by a newer backup", claim)
			}
			s.items[i] = live
			if status := statusOf(live); hasReached(status) {
				reached++
			} else if status.Error != nil {
				return s.afterError(ctx, claim, live)
			}
		}
		if reached < len(s.items) {
			left = waitingFor("the snapshots (%d of %d are %s)", reached, len(s.items), goal)
		}
		return left, nil
	})
}

// afterError takes a snapshot's error for a fault, unless the driver is still at work. The sidecar reports its own
// timeout as an error too, and then asks the driver again.
func (s *newSnapshots) afterError(
	ctx context.Context, claim string, snapshot *snapshotv1.VolumeSnapshot,
) (left pending, err error) {
	left = waitingFor("the snapshot of the claim %s: %s", claim, messageOf(snapshot.Status.Error))
	content := &snapshotv1.VolumeSnapshotContent{}
	if name := contentOf(snapshot); name != "" {
		_, err = s.find(ctx, "", name, content)
	}
	left.isFault = !metav1.HasAnnotation(content.ObjectMeta, beingCreatedAnnotation)
	return left, err
}

// retain waits until the snapshots are ready, makes them outlive their namespace, and records them in the archive.
func (s *newSnapshots) retain(ctx context.Context) error {
	isReady := func(status snapshotv1.VolumeSnapshotStatus) bool { return ptr.Deref(status.ReadyToUse, false) }
	if err := s.awaitEach(ctx, "ready", isReady); err != nil {
		return err
	}
	for i, snapshot := range s.items {
		s.retained = append(s.retained, contentOf(snapshot))
		content, err := s.setPolicy(ctx, contentOf(snapshot), snapshotv1.VolumeSnapshotContentRetain)
		if err != nil {
			return err
		}
		if content.Status == nil || content.Status.SnapshotHandle == nil || content.DeletionTimestamp != nil {
			return fmt.Errorf("VolumeSnapshotContent %s has no handle, or is being deleted", content.Name)
		}
		maps.DeleteFunc(content.Annotations, func(key, _ string) bool {
			return !strings.HasPrefix(key, deletionSecretPrefix)
		})
		s.archive.Volumes[i].Snapshot = Snapshot{
			Content: content.Name, Driver: content.Spec.Driver, Handle: *content.Status.SnapshotHandle,
			Class: ptr.Deref(content.Spec.VolumeSnapshotClassName, ""), Bytes: ptr.Deref(content.Status.RestoreSize, 0),
			Annotations: content.Annotations,
		}
	}
	// A deletion that began before a content was retained may still take its snapshot along.
	return s.awaitEach(ctx, "ready", isReady)
}

func (s *newSnapshots) setPolicy(
	ctx context.Context, name string, policy snapshotv1.DeletionPolicy,
) (*snapshotv1.VolumeSnapshotContent, error) {
	content := &snapshotv1.VolumeSnapshotContent{ObjectMeta: metav1.ObjectMeta{Name: name}}
	patch := fmt.Appendf(nil, `{"metadata":{"labels":{%q:%q}},"spec":{"deletionPolicy":%q}}`,
		common.BackupLabel, s.archive.ID, policy)
	return content, s.Client.Patch(ctx, content, client.RawPatch(types.MergePatchType, patch))
}

// discard deletes the snapshots of a backup that has failed. No file names them, so nobody could use them.
func (s *newSnapshots) discard(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	for _, name := range s.retained {
		_, policyErr := s.setPolicy(ctx, name, snapshotv1.VolumeSnapshotContentDelete)
		err = errors.Join(err, client.IgnoreNotFound(policyErr))
	}
	for _, snapshot := range s.items {
		err = errors.Join(err, client.IgnoreNotFound(s.Client.Delete(ctx, snapshot)))
	}
	if err != nil {
		return fmt.Errorf("the snapshots with the label %s=%s remain: %w", common.BackupLabel, s.archive.ID, err)
	}
	return nil
}
