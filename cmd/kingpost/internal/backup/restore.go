package backup

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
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
	return nil
}

func stateOf(obj *unstructured.Unstructured) conditions.State {
	return conditions.Read(&reconciler.ReadResource(obj).Status, obj.GetGeneration())
}

func isRestoring(obj *unstructured.Unstructured) bool {
	return obj.GetAnnotations()[common.RestoringAnnotation] != ""
}

// awaitReady waits for each resource that was Ready in the backup to be Ready, and for the others to stop reconciling.
func (r *restorer) awaitReady(ctx context.Context, saved []*unstructured.Unstructured) error {
	// A cluster comes first, because its topics and users only repeat that they wait for it.
	left := slices.Clone(saved)
	slices.Reverse(left)
	return r.await(ctx, func() (first pending, err error) {
		var unready []*unstructured.Unstructured
		isStuck := true
		for i, obj := range left {
			live, err := r.liveCopy(ctx, obj)
			if err != nil {
				return first, err
			}
			if live == nil {
				return first, fmt.Errorf("ended because %s was deleted", describe(obj))
			}
			state := stateOf(live)
			if state.IsReady() || state.IsStalled() && state.Reason != common.ReasonPaused && !stateOf(obj).IsReady() {
				r.sayState(obj, state)
				continue
			}
			if unready = append(unready, obj); len(unready) == 1 {
				first = waitingFor("%s: %s", describe(obj), state.Message)
			}
			if !state.IsStalled() {
				isStuck = false
				unready = append(unready, left[i+1:]...)
				break // The later resources are read once this one is done.
			}
		}
		left, first.isFault = unready, isStuck
		return first, nil
	})
}

func (r *restorer) sayState(obj *unstructured.Unstructured, state conditions.State) {
	if state.IsReady() {
		r.say("%s is Ready.", describe(obj))
		return
	}
	r.say("%s was not Ready in the backup either: %s", describe(obj), state.Message)
}
