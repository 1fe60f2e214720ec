package backup

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

func stateOf(obj *unstructured.Unstructured) conditions.State {
	return conditions.Read(&reconciler.ReadResource(obj).Status, obj.GetGeneration())
}

func isAvailable(obj *unstructured.Unstructured) bool {
	return meta.IsStatusConditionTrue(reconciler.ReadResource(obj).Status.Conditions, common.ConditionAvailable)
}

// isAsInBackup reports whether a resource that is not Ready has only the fault that it had in the backup. A cluster
// that is still changing may yet turn out to have lost records.
func (r *restorer) isAsInBackup(saved, live *unstructured.Unstructured) bool {
	before, now := stateOf(saved), stateOf(live)
	switch {
	case before.IsReady() || before.Reason != now.Reason || isAvailable(saved) && !isAvailable(live):
		return false
	case r.known.of(saved).Change != nil:
		return now.IsStalled() && now.Message == before.Message
	}
	return true
}

// awaitReady waits until each resource is Ready, or as it was in the backup.
func (r *restorer) awaitReady(ctx context.Context, saved []*unstructured.Unstructured) error {
	// A cluster comes first, because its topics and users only repeat that they wait for it.
	left := slices.Clone(saved)
	slices.Reverse(left)
	return r.await(ctx, func() (first pending, err error) {
		var unready []*unstructured.Unstructured
		isStuck := true
		for i, obj := range left {
			state, isDone, err := r.checkReady(ctx, obj)
			if err != nil {
				return first, err
			}
			if isDone {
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

func (r *restorer) checkReady(
	ctx context.Context, saved *unstructured.Unstructured,
) (state conditions.State, isDone bool, err error) {
	live, err := r.liveCopy(ctx, saved)
	if err != nil {
		return state, false, err
	}
	if live == nil {
		return state, false, fmt.Errorf("ended because %s was deleted", describe(saved))
	}
	switch state = stateOf(live); {
	case state.IsReady():
		r.say("%s is Ready.", describe(saved))
	case r.isAsInBackup(saved, live):
		r.say("%s was not Ready in the backup either: %s", describe(saved), state.Message)
	default:
		return state, false, nil
	}
	return state, true, nil
}

// sayReplacedCredentials names each user's Secret that a controller has changed since it was restored. A living cluster
// never takes back the password of a user that was deleted.
func (r *restorer) sayReplacedCredentials(ctx context.Context, restored []*unstructured.Unstructured) error {
	for _, saved := range restored {
		isHostedOwner := func(kind component.BackupKind) bool {
			return kind.Host != nil && kind.Kind.Kind == ownerOf(saved).kind
		}
		if !slices.ContainsFunc(r.known, isHostedOwner) {
			continue
		}
		live, err := r.liveCopy(ctx, saved)
		if err != nil {
			return err
		}
		if live != nil && !hasSameData(saved, live) {
			r.say("%s has been renewed since it was restored, so its clients need its new contents.", describe(saved))
		}
	}
	return nil
}
