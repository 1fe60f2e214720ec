package csi

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const selectedNodeAnnotation = "volume.kubernetes.io/selected-node"

func nodeOf(volume *corev1.PersistentVolume) string {
	return volume.Spec.NodeAffinity.Required.NodeSelectorTerms[0].MatchExpressions[0].Values[0]
}

// serveClaims plays the provisioner sidecar.
func (d *Driver) serveClaims(ctx context.Context) error {
	var claims corev1.PersistentVolumeClaimList
	err := d.List(ctx, &claims)
	for _, claim := range claims.Items {
		isPlaced := claim.Annotations[selectedNodeAnnotation] != "" || !d.hasNodes
		if ptr.Deref(claim.Spec.StorageClassName, "") == Class && claim.Status.Phase == corev1.ClaimPending && isPlaced {
			err = errors.Join(err, d.provision(ctx, &claim))
		}
	}
	return err
}

func (d *Driver) provision(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	volume := d.volumeFor(claim)
	err := d.Get(ctx, client.ObjectKeyFromObject(volume), &corev1.PersistentVolume{})
	if apierrors.IsNotFound(err) {
		if err = d.fill(ctx, claim, volume); err == nil {
			err = d.Create(ctx, volume)
		}
	}
	if err != nil || d.hasNodes {
		return err
	}
	claim.Spec.VolumeName = volume.Name
	if err := d.Update(ctx, claim); err != nil {
		return err
	}
	claim.Status = corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimBound, Capacity: volume.Spec.Capacity}
	return d.Status().Update(ctx, claim)
}

func (d *Driver) volumeFor(claim *corev1.PersistentVolumeClaim) *corev1.PersistentVolume {
	name := "pvc-" + string(claim.UID)
	onNode := corev1.NodeSelectorRequirement{
		Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn,
		Values: []string{cmp.Or(claim.Annotations[selectedNodeAnnotation], "none")},
	}
	return &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Annotations: map[string]string{"pv.kubernetes.io/provisioned-by": driverName},
		},
		Spec: corev1.PersistentVolumeSpec{
			StorageClassName: Class, AccessModes: claim.Spec.AccessModes, Capacity: claim.Spec.Resources.Requests,
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			PersistentVolumeSource: corev1.PersistentVolumeSource{
				Local: &corev1.LocalVolumeSource{Path: path.Join(d.volumes, name)},
			},
			ClaimRef: &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{
				NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{onNode}}},
			}},
		},
	}
}

// fill makes a volume's folder, with the files of the claim's snapshot if it names one.
func (d *Driver) fill(ctx context.Context, claim *corev1.PersistentVolumeClaim, volume *corev1.PersistentVolume) error {
	script := fmt.Sprintf("mkdir -p %q", volume.Spec.Local.Path)
	var files []byte
	if source := claim.Spec.DataSource; source != nil {
		var err error
		if files, err = d.readSnapshot(ctx, client.ObjectKey{Namespace: claim.Namespace, Name: source.Name}); err != nil {
			return fmt.Errorf("provision %s: %w", claim.Name, err)
		}
		script += fmt.Sprintf(" && tar -xp --numeric-owner -C %q", volume.Spec.Local.Path)
	}
	cmd := d.onNode(nodeOf(volume), script)
	cmd.Stdin = bytes.NewReader(files)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("provision %s: %w: %s", claim.Name, err, output)
	}
	return nil
}

func (d *Driver) readSnapshot(ctx context.Context, key client.ObjectKey) ([]byte, error) {
	snapshot, content := &snapshotv1.VolumeSnapshot{}, &snapshotv1.VolumeSnapshotContent{}
	if err := d.Get(ctx, key, snapshot); err != nil {
		return nil, err
	}
	if snapshot.Status == nil || !ptr.Deref(snapshot.Status.ReadyToUse, false) {
		return nil, fmt.Errorf("snapshot %s is not Ready", key.Name)
	}
	if err := d.Get(ctx, client.ObjectKey{Name: *snapshot.Status.BoundVolumeSnapshotContentName}, content); err != nil {
		return nil, err
	}
	return os.ReadFile(d.SnapshotPath(*content.Status.SnapshotHandle))
}

// deleteVolumes deletes each volume whose claim is gone, with its files.
func (d *Driver) deleteVolumes(ctx context.Context) error {
	var volumes corev1.PersistentVolumeList
	err := d.List(ctx, &volumes)
	for _, volume := range volumes.Items {
		if volume.Spec.StorageClassName != Class || volume.Status.Phase != corev1.VolumeReleased {
			continue
		}
		folder := volume.Spec.Local.Path
		script := fmt.Sprintf("rm -rf %q && { rmdir %q || true; }", folder, path.Dir(folder))
		err = errors.Join(err, d.onNode(nodeOf(&volume), script).Run(), client.IgnoreNotFound(d.Delete(ctx, &volume)))
	}
	return err
}
