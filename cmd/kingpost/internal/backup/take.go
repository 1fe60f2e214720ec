package backup

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// cleanupTimeout limits each step that undoes a part of a backup after its context has ended.
const cleanupTimeout = 20 * time.Second

// TakeOptions describe one backup.
type TakeOptions struct {
	Namespace string
	// Cold stops the brokers until the snapshots are cut.
	Cold bool
	// MaxDowntime limits the time from the stop to the cut.
	MaxDowntime time.Duration
	// SkippedTenants are left out.
	SkippedTenants []string
	// SnapshotClass is the VolumeSnapshotClass for all claims. If it is empty, each claim gets that of its driver.
	SnapshotClass string
	// Release is the version of the command.
	Release string
	// Save stores the finished backup.
	Save func(*Archive) error
}

// Take backs up a namespace. It calls options.Save only once every snapshot is ready and retained.
func (c Cluster) Take(ctx context.Context, options TakeOptions) error {
	namespace := &corev1.Namespace{}
	if found, err := c.find(ctx, "", options.Namespace, namespace); err != nil {
		return err
	} else if !found || namespace.DeletionTimestamp != nil {
		return fmt.Errorf("the namespace %s does not exist, or is being deleted", options.Namespace)
	}
	if err := c.startStoppedBrokers(ctx, namespace.Name); err != nil {
		return err
	}
	var before restingState
	var err error
	if !options.Cold {
		if before, err = c.awaitRest(ctx, namespace.Name); err != nil {
			return err
		}
	}
	archive := &Archive{Header: Header{Kind: archiveKind, Format: format, Release: options.Release}, Cold: options.Cold}
	if err := c.collect(ctx, namespace, options.SkippedTenants, archive); err != nil {
		return err
	}
	if _, err := archive.encode(); err != nil { // A backup that is too large is to cost no snapshot.
		return err
	}
	archive.Began = time.Now().UTC().Truncate(time.Second)
	archive.ID = archive.Began.Format("20060102-150405-") + rand.String(5)
	c.sayContents(archive)
	if len(archive.Volumes) == 0 {
		return options.Save(archive)
	}
	return c.takeSnapshots(ctx, options, archive, before)
}

func (c Cluster) takeSnapshots(ctx context.Context, options TakeOptions, archive *Archive, before restingState) error {
	snapshots, err := c.prepareSnapshots(ctx, archive, options.SnapshotClass)
	if err != nil {
		return err
	}
	var stopped []brokers
	if options.Cold {
		stopped, err = c.whileStopped(ctx, options.Namespace, options.MaxDowntime, snapshots.cut)
	} else if err = snapshots.cut(ctx); err == nil {
		err = c.checkStillResting(ctx, options.Namespace, before)
	}
	if err == nil {
		err = c.checkNoNewVolume(ctx, archive)
	}
	if err == nil {
		err = snapshots.retain(ctx)
	}
	if err == nil {
		err = options.Save(archive)
	}
	if err != nil {
		return errors.Join(err, snapshots.discard(ctx))
	}
	if err := c.awaitBrokers(ctx, stopped); err != nil {
		return fmt.Errorf("the backup is complete, but its brokers are not all back: %w", err)
	}
	return nil
}

// checkNoNewVolume fails if a resource in the backup has got another volume since its claims were read.
func (c Cluster) checkNoNewVolume(ctx context.Context, archive *Archive) error {
	var claims corev1.PersistentVolumeClaimList
	if err := c.Client.List(ctx, &claims, client.InNamespace(archive.Namespace.Name)); err != nil {
		return err
	}
	saved, owners := sets.New[types.UID](), sets.New[objectID]()
	for _, v := range archive.Volumes {
		saved.Insert(v.Claim.UID)
	}
	for _, resource := range archive.Namespace.Resources {
		owners.Insert(idOf(resource))
	}
	for _, claim := range claims.Items {
		if claim.Status.Phase == corev1.ClaimBound && owners.Has(ownerOf(&claim)) && !isEphemeral(&claim) &&
			!saved.Has(claim.UID) {
			return fmt.Errorf("the claim %s got a volume while the snapshots were taken; run the backup again", claim.Name)
		}
	}
	return nil
}

// sayContents also names the namespaces that hold data which the backup lacks.
func (c Cluster) sayContents(archive *Archive) {
	c.say("Backing up %s.", archive.contents())
	known, named := kindsOf(c.Components), sets.New[client.ObjectKey]()
	for _, resource := range archive.Namespace.Resources {
		hostOf := known.of(resource).Host
		if hostOf == nil {
			continue
		}
		if host := hostOf(resource); host.Namespace != archive.Namespace.Name && !named.Has(host) {
			named.Insert(host)
			c.say("The records on the cluster %s are not in this backup. A backup of the namespace %s has them.",
				host, host.Namespace)
		}
	}
}

// contents counts what a backup holds.
func (a *Archive) contents() string {
	var resources, dependencies int
	for _, namespace := range a.namespaces() {
		resources += len(namespace.Resources)
		dependencies += len(namespace.Dependencies)
	}
	return fmt.Sprintf("the namespace %s (resources: %d, Secrets and ConfigMaps: %d, volumes: %d, tenants: %d)",
		a.Namespace.Name, resources, dependencies, len(a.Volumes), len(a.Tenants))
}

// Promise says in one sentence which records a restore of the backup gives.
func (a *Archive) Promise() string {
	switch {
	case len(a.Volumes) == 0:
		return "It holds no volume, and so no record."
	case a.Cold:
		return "It holds all that the brokers had when they stopped."
	}
	return fmt.Sprintf("It holds every record that was acknowledged before %s.", a.Began.Format(time.RFC3339))
}
