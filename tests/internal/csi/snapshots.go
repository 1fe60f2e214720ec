package csi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"github.com/kubernetes-csi/external-snapshotter/v8/pkg/utils"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// serveContents plays the snapshotter sidecar. It takes one snapshot after the other, so they differ in age.
func (d *Driver) serveContents(ctx context.Context) error {
	var contents snapshotv1.VolumeSnapshotContentList
	err := d.List(ctx, &contents)
	for _, content := range contents.Items {
		if content.Spec.Driver == driverName {
			err = errors.Join(err, d.serveContent(ctx, &content))
		}
	}
	return err
}

func (d *Driver) serveContent(ctx context.Context, content *snapshotv1.VolumeSnapshotContent) error {
	status := ptr.Deref(content.Status, snapshotv1.VolumeSnapshotContentStatus{})
	switch {
	case content.DeletionTimestamp != nil:
		return d.deleteContent(ctx, content)
	case ptr.Deref(status.ReadyToUse, false):
		return nil // Like a real sidecar, it never looks at a ready snapshot again.
	case content.Spec.Source.SnapshotHandle != nil:
		status = d.describe(*content.Spec.Source.SnapshotHandle)
	case status.SnapshotHandle == nil:
		handle := "snapshot-" + string(content.UID)
		size, err := d.copyVolume(ctx, *content.Spec.Source.VolumeHandle, handle)
		if err != nil {
			return err
		}
		status = snapshotv1.VolumeSnapshotContentStatus{
			SnapshotHandle: &handle, CreationTime: new(time.Now().UnixNano()), RestoreSize: &size, ReadyToUse: new(false),
		}
	default:
		status.ReadyToUse = new(!d.IsSlow.Load())
	}
	before := content.DeepCopy()
	content.Status = &status
	return d.Status().Patch(ctx, content, client.MergeFrom(before))
}

// describe returns the status of a snapshot that was taken earlier.
func (d *Driver) describe(handle string) snapshotv1.VolumeSnapshotContentStatus {
	info, err := os.Stat(d.SnapshotPath(handle))
	if err != nil {
		failure := &snapshotv1.VolumeSnapshotError{Message: new("can not find snapshot for snapshotID " + handle)}
		return snapshotv1.VolumeSnapshotContentStatus{ReadyToUse: new(false), Error: failure}
	}
	return snapshotv1.VolumeSnapshotContentStatus{
		SnapshotHandle: &handle, CreationTime: new(info.ModTime().UnixNano()), ReadyToUse: new(true),
	}
}

// copyVolume returns the volume's size. A file that grows meanwhile is cut off anywhere, as by a power cut.
func (d *Driver) copyVolume(ctx context.Context, volumeName, handle string) (int64, error) {
	volume := &corev1.PersistentVolume{}
	if err := d.Get(ctx, client.ObjectKey{Name: volumeName}, volume); err != nil {
		return 0, err
	}
	var complaints bytes.Buffer
	cmd := d.onNode(nodeOf(volume), fmt.Sprintf("tar -cS --numeric-owner -C %q . || (($? == 1))", volume.Spec.Local.Path))
	cmd.Stderr = &complaints
	files, err := cmd.Output()
	if err != nil || bytes.Contains(complaints.Bytes(), []byte("removed")) { // A renamed file would be missing.
		return 0, fmt.Errorf("copy %s: %w", volumeName, errors.Join(err, errors.New(complaints.String())))
	}
	return volume.Spec.Capacity.Storage().Value(), os.WriteFile(d.SnapshotPath(handle), files, 0o600)
}

// deleteContent lets a content go once it has no VolumeSnapshot.
func (d *Driver) deleteContent(ctx context.Context, content *snapshotv1.VolumeSnapshotContent) error {
	isUnbound := content.Spec.Source.SnapshotHandle != nil && content.Spec.VolumeSnapshotRef.UID == ""
	if !isUnbound && !metav1.HasAnnotation(content.ObjectMeta, utils.AnnVolumeSnapshotBeingDeleted) {
		return nil
	}
	hasHandle := content.Status != nil && content.Status.SnapshotHandle != nil
	if hasHandle && content.Spec.DeletionPolicy == snapshotv1.VolumeSnapshotContentDelete {
		if err := os.RemoveAll(d.SnapshotPath(*content.Status.SnapshotHandle)); err != nil {
			return err
		}
	}
	controllerutil.RemoveFinalizer(content, utils.VolumeSnapshotContentFinalizer)
	return client.IgnoreNotFound(d.Update(ctx, content))
}
