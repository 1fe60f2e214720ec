package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
)

const defaultClassAnnotation = "snapshot.storage.kubernetes.io/is-default-class"

// snapshotClasses returns the cluster's classes, after checking that it has the snapshot API and that the user may
// write VolumeSnapshotContents with the verb.
func (c Cluster) snapshotClasses(ctx context.Context, verb string) ([]snapshotv1.VolumeSnapshotClass, error) {
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Verb: verb, Group: snapshotv1.GroupName, Resource: "volumesnapshotcontents",
	}
	if err := c.Client.Create(ctx, review); err != nil {
		return nil, err
	}
	if !review.Status.Allowed {
		return nil, fmt.Errorf("you may not %s VolumeSnapshotContents, which let a snapshot outlive its namespace; "+
			"ask a cluster admin", verb)
	}
	var classes snapshotv1.VolumeSnapshotClassList
	err := c.Client.List(ctx, &classes)
	if meta.IsNoMatchError(err) {
		err = errors.New("the cluster has no VolumeSnapshots; it needs a CSI driver that takes snapshots, " +
			"and the snapshot controller with its CRDs")
	}
	return classes.Items, err
}

// driverOf returns the driver of a claim's volume. A volume that is not in CSI's form goes by its storage class.
func (c Cluster) driverOf(ctx context.Context, claim *corev1.PersistentVolumeClaim) (string, error) {
	volume, class := &corev1.PersistentVolume{}, &storagev1.StorageClass{}
	if _, err := c.find(ctx, "", claim.Spec.VolumeName, volume); err != nil {
		return "", err
	}
	if volume.Spec.CSI != nil {
		return volume.Spec.CSI.Driver, nil
	}
	if name := ptr.Deref(claim.Spec.StorageClassName, ""); name != "" {
		if _, err := c.find(ctx, "", name, class); err != nil {
			return "", err
		}
	}
	return class.Provisioner, nil
}

// chooseClass returns the class that was asked for, or else the driver's only class, or else its only default class.
func chooseClass(all []snapshotv1.VolumeSnapshotClass, driver, asked string) (string, error) {
	var names, defaults []string
	for _, class := range all {
		if class.Driver != driver {
			continue
		}
		names = append(names, class.Name)
		if class.Annotations[defaultClassAnnotation] == "true" {
			defaults = append(defaults, class.Name)
		}
	}
	switch {
	case len(names) == 0:
		return "", fmt.Errorf("no VolumeSnapshotClass is for its driver %q", driver)
	case slices.Contains(names, asked):
		return asked, nil
	case asked != "":
		return "", fmt.Errorf("--snapshot-class is %q, but its driver %q has only the classes %v", asked, driver, names)
	case len(names) == 1:
		return names[0], nil
	case len(defaults) == 1:
		return defaults[0], nil
	}
	return "", fmt.Errorf("its driver %q has the VolumeSnapshotClasses %v; choose one with --snapshot-class",
		driver, names)
}
