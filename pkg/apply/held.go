package apply

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

type heldObject struct{ client.Object }

// Held wraps a workload among the objects for Sync, whose new render has to wait. Sync reports on the live workload and
// does not change it. It applies the other objects, and keeps the old ones that the running pods may need.
func Held(workload client.Object) client.Object { return heldObject{Object: workload} }

// HasDrifted reports whether someone has changed an object since it was last applied, whatever its render was then.
// obj is its present render, and one of all. ignored is as for Sync.
func (e *Engine) HasDrifted(
	ctx context.Context, owner Owner, obj client.Object, all []client.Object, ignored ...IgnoredField,
) (bool, error) {
	t, err := e.newTarget(owner, obj, all)
	if err != nil {
		return false, err
	}
	live, err := e.readOwned(ctx, owner, t.ref)
	entry := inventoryEntry(owner, t.ref)
	if live == nil || entry == nil {
		return true, err
	}
	t.hash = live.GetAnnotations()[common.RenderAnnotation]
	userIgnored, _ := parseIgnoreFields(owner, nil) // If the annotation is invalid, Sync says so and changes nothing.
	t.ignore(slices.Concat(alwaysIgnored, ignored, userIgnored))
	f, err := readFieldOwners(live, t)
	if err != nil {
		return false, err
	}
	isUnchanged, err := f.isAsRecorded(entry.Digest)
	return !isUnchanged, err
}
