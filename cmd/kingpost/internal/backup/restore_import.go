package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// snapshotImport makes a snapshot usable for one new claim. A VolumeSnapshotContent belongs to one VolumeSnapshot for
// good, so a restore adds a new content with the same handle. That also works in another cluster.
type snapshotImport struct {
	Volume
	// name is that of the VolumeSnapshot from which the claim is made.
	name string
	// content is nil until it exists.
	content     *snapshotv1.VolumeSnapshotContent
	hasSnapshot bool
	// hasClass means that this cluster has the snapshot's class, from which some drivers take their credentials.
	hasClass bool
}

// checkImports refuses what is known to fail, and finds what an interrupted restore has made.
func (r *restorer) checkImports(ctx context.Context, imports []*snapshotImport) error {
	if len(imports) == 0 {
		return nil
	}
	classes, err := r.snapshotClasses(ctx, "create")
	if err != nil {
		return err
	}
	var contents snapshotv1.VolumeSnapshotContentList
	if err := r.Client.List(ctx, &contents, client.MatchingLabels(r.archive.snapshotLabels())); err != nil {
		return err
	}
	for _, im := range imports {
		im.hasClass = slices.ContainsFunc(classes, func(class snapshotv1.VolumeSnapshotClass) bool {
			return class.Name == im.Snapshot.Class && class.Driver == im.Snapshot.Driver
		})
		if err := errors.Join(im.checkOriginal(contents.Items), r.checkStorageClass(ctx, &im.Claim)); err != nil {
			return err
		}
		if err := r.findImported(ctx, im, contents.Items); err != nil {
			return err
		}
	}
	return nil
}

// checkOriginal asks the content that the backup retained, if this cluster has it.
func (im *snapshotImport) checkOriginal(contents []snapshotv1.VolumeSnapshotContent) error {
	for _, content := range contents {
		if content.Name != im.Snapshot.Content {
			continue
		}
		isDoomed := content.DeletionTimestamp != nil && content.Spec.DeletionPolicy != snapshotv1.VolumeSnapshotContentRetain
		if isDoomed {
			return fmt.Errorf("the snapshot of the claim %s is being deleted", im.Claim.Name)
		}
		if isReady, why := readiness(&content); !isReady {
			return fmt.Errorf("the snapshot of the claim %s is not ready: VolumeSnapshotContent %s: %s",
				im.Claim.Name, content.Name, why)
		}
	}
	return nil
}

func readiness(content *snapshotv1.VolumeSnapshotContent) (isReady bool, why string) {
	status := ptr.Deref(content.Status, snapshotv1.VolumeSnapshotContentStatus{})
	if status.Error != nil {
		return ptr.Deref(status.ReadyToUse, false), messageOf(status.Error)
	}
	return ptr.Deref(status.ReadyToUse, false), fmt.Sprintf("the driver %s has not found it ready", content.Spec.Driver)
}

func (r *restorer) checkStorageClass(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	name := ptr.Deref(claim.Spec.StorageClassName, "")
	if name == "" {
		return fmt.Errorf("the claim %s has no storage class, so nothing would make a volume from its snapshot; "+
			"set its spec.storageClassName in the file", claim.Name)
	}
	found, err := r.find(ctx, "", name, &storagev1.StorageClass{})
	if err == nil && !found {
		return fmt.Errorf("the claim %s needs the StorageClass %s, which this cluster lacks", claim.Name, name)
	}
	return err
}

func (r *restorer) findImported(
	ctx context.Context, im *snapshotImport, contents []snapshotv1.VolumeSnapshotContent,
) (err error) {
	snapshot := &snapshotv1.VolumeSnapshot{}
	im.hasSnapshot, err = r.find(ctx, im.Claim.Namespace, im.name, snapshot)
	if err != nil {
		return err
	}
	for _, content := range contents {
		ref := content.Spec.VolumeSnapshotRef
		isFree := ref.UID == "" && !im.hasSnapshot
		isNamed := ptr.Deref(snapshot.Spec.Source.VolumeSnapshotContentName, "") == content.Name
		if (isFree || isNamed) && ref.Namespace == im.Claim.Namespace && ref.Name == im.name &&
			content.DeletionTimestamp == nil && ptr.Deref(content.Spec.Source.SnapshotHandle, "") == im.Snapshot.Handle {
			im.content = &content
		}
	}
	if im.hasSnapshot && (im.content == nil || snapshot.DeletionTimestamp != nil) {
		return fmt.Errorf("the VolumeSnapshot %s exists, and does not lead to the snapshot of the claim %s; delete it",
			im.name, im.Claim.Name)
	}
	return nil
}

// importContents has the driver confirm each snapshot, before anything is written to a namespace. If one is not ready,
// it deletes the contents that nothing uses yet. They have the policy Retain, so their snapshots stay.
func (r *restorer) importContents(ctx context.Context, imports []*snapshotImport) error {
	err := r.createContents(ctx, imports)
	if err == nil {
		err = r.await(ctx, func() (pending, error) { return r.unreadyContent(ctx, imports) })
	}
	if err == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	for _, im := range imports {
		if im.content != nil && !im.hasSnapshot {
			err = errors.Join(err, client.IgnoreNotFound(r.Client.Delete(ctx, im.content)))
		}
	}
	return fmt.Errorf("nothing was restored: %w", err)
}

func (r *restorer) createContents(ctx context.Context, imports []*snapshotImport) error {
	for _, im := range imports {
		if im.content != nil {
			continue
		}
		content := &snapshotv1.VolumeSnapshotContent{
			ObjectMeta: metav1.ObjectMeta{
				GenerateName: im.name + "-", Labels: r.archive.snapshotLabels(), Annotations: im.Snapshot.Annotations,
			},
			Spec: snapshotv1.VolumeSnapshotContentSpec{
				Driver: im.Snapshot.Driver, DeletionPolicy: snapshotv1.VolumeSnapshotContentRetain,
				Source:            snapshotv1.VolumeSnapshotContentSource{SnapshotHandle: &im.Snapshot.Handle},
				SourceVolumeMode:  im.Claim.Spec.VolumeMode,
				VolumeSnapshotRef: corev1.ObjectReference{Namespace: im.Claim.Namespace, Name: im.name},
			},
		}
		if im.hasClass {
			content.Spec.VolumeSnapshotClassName = &im.Snapshot.Class
		}
		if err := r.Client.Create(ctx, content); err != nil {
			return err
		}
		im.content = content
	}
	return nil
}

func (r *restorer) unreadyContent(ctx context.Context, imports []*snapshotImport) (pending, error) {
	for _, im := range imports {
		live := &snapshotv1.VolumeSnapshotContent{}
		if err := r.Client.Get(ctx, client.ObjectKeyFromObject(im.content), live); err != nil {
			return pending{}, err
		}
		if isReady, why := readiness(live); !isReady {
			left := waitingFor("the snapshot of the claim %s: %s", im.Claim.Name, why)
			left.isFault = live.Status != nil && live.Status.Error != nil
			return left, nil
		}
	}
	return pending{}, nil
}

// createClaim creates the VolumeSnapshot and the claim. It does not wait for the volume, which many storage classes
// make only for a pod.
func (r *restorer) createClaim(ctx context.Context, im *snapshotImport) error {
	if !im.hasSnapshot {
		snapshot := &snapshotv1.VolumeSnapshot{
			ObjectMeta: metav1.ObjectMeta{Namespace: im.Claim.Namespace, Name: im.name, Labels: r.archive.snapshotLabels()},
		}
		snapshot.Spec.Source.VolumeSnapshotContentName = &im.content.Name
		if err := r.Client.Create(ctx, snapshot); err != nil {
			return err
		}
	}
	claim := im.Claim.DeepCopy()
	r.makeNew(claim)
	claim.Status = corev1.PersistentVolumeClaimStatus{}
	claim.Spec.VolumeName, claim.Spec.Selector, claim.Spec.DataSourceRef = "", nil, nil
	claim.Spec.DataSource = &corev1.TypedLocalObjectReference{
		APIGroup: new(snapshotv1.GroupName), Kind: "VolumeSnapshot", Name: im.name,
	}
	// A driver may have rounded the old volume's size up, and refuses a claim that is smaller than the snapshot.
	least := resource.NewQuantity(im.Snapshot.Bytes, resource.BinarySI)
	if least.Cmp(*claim.Spec.Resources.Requests.Storage()) > 0 {
		claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: *least}
		r.say("The claim %s asks for %s, the size of its snapshot. Raise the size in its resource to that.",
			claim.Name, least)
	}
	if err := r.Client.Create(ctx, claim); err != nil {
		return err
	}
	r.say("Restored the claim %s from its snapshot.", claim.Name)
	return nil
}
