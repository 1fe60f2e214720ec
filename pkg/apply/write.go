package apply

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	fieldManager = "kingpost"
	// createOnlyVersion is a resourceVersion that makes an apply create an object or fail with a conflict, but never take
	// over an existing object. "0" and "" give no such protection.
	createOnlyVersion = "1"
)

func (e *Engine) create(ctx context.Context, owner Owner, t target) (client.Object, error) {
	desired := t.desired.DeepCopy()
	desired.SetResourceVersion(createOnlyVersion)
	return e.serverSideApply(ctx, owner, t, desired)
}

// update makes an existing object match its render, with nothing else under spec or data. The top of additions.go
// explains the two ways to remove what others added.
func (e *Engine) update(ctx context.Context, owner Owner, f *fieldOwners) (client.Object, error) {
	t := f.target
	sameRender := t.wasAppliedTo(f.live) && t.ownersAreSetOn(f.live)
	var err error
	if sameRender && !f.additions().Empty() {
		var repaired bool
		f, repaired, err = e.tryRepairPatch(ctx, f)
		if err != nil {
			return nil, err
		}
		if repaired {
			return f.live, e.recordWrite(ctx, owner, f)
		}
	}
	// A new render may drop a field that a repair patch wrote, and an apply removes only fields of our Apply entry.
	if added := f.additions(); !added.Empty() || f.hasUpdateEntry && !sameRender {
		f, err = e.takeOverFields(ctx, f, added)
		if err != nil {
			return nil, err
		}
	}
	desired, err := f.objectToWrite()
	if err != nil {
		return nil, err
	}
	return e.serverSideApply(ctx, owner, t, desired)
}

// objectToWrite returns the render, less the fields that other controllers may keep.
func (f *fieldOwners) objectToWrite() (*unstructured.Unstructured, error) {
	desired := f.target.desired.DeepCopy()
	desired.SetUID(f.live.GetUID()) // The write must fail if another object has taken the name meanwhile.
	for _, path := range pathsIn(f.cededFields()) {
		removePath(desired.Object, path)
	}
	return desired, f.yieldReplicas(desired)
}

// serverSideApply applies desired, which it overwrites with the server's reply.
func (e *Engine) serverSideApply(
	ctx context.Context, owner Owner, t target, desired *unstructured.Unstructured,
) (client.Object, error) {
	configuration := client.ApplyConfigurationFromUnstructured(desired)
	if err := e.client.Apply(ctx, configuration, client.FieldOwner(fieldManager), client.ForceOwnership); err != nil {
		return nil, err
	}
	f, err := e.readReply(t, desired)
	if err != nil {
		return nil, err
	}
	return f.live, e.recordWrite(ctx, owner, f)
}

// patch sends content as a patch to a target's object, and returns the server's reply.
func (e *Engine) patch(
	ctx context.Context, t target, patchType types.PatchType, content any,
) (*unstructured.Unstructured, error) {
	body, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	reply := t.desired.DeepCopy()
	return reply, e.client.Patch(ctx, reply, client.RawPatch(patchType, body), client.FieldOwner(fieldManager))
}

// readReply decodes the server's reply to a write, and makes sure that no later read is older than that reply.
func (e *Engine) readReply(t target, reply *unstructured.Unstructured) (*fieldOwners, error) {
	live := emptyObject(t.ref.kind)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(reply.Object, live); err != nil {
		return nil, err
	}
	e.reader.RecordWrite(live)
	return readFieldOwners(live, t)
}

// recordWrite notes in the inventory that an object matches its render. The digest is of the server's reply, not of the
// render, so that changes by admission do not look like drift.
func (e *Engine) recordWrite(ctx context.Context, owner Owner, reply *fieldOwners) (err error) {
	t := reply.target
	log.FromContext(ctx).Info("Applied", "object", t.ref.String())
	e.conflicts.RecordWrite(t.conflictSubject(), reply.ours)
	entry := inventoryEntry(owner, t.ref)
	entry.UID = reply.live.GetUID()
	entry.Digest, err = reply.digest()
	return err
}

// delete deletes live, and never another object that has taken its name.
func (e *Engine) delete(ctx context.Context, live client.Object) error {
	sameObject := client.Preconditions{UID: new(live.GetUID())}
	err := e.client.Delete(ctx, live, sameObject, client.PropagationPolicy(metav1.DeletePropagationBackground))
	return client.IgnoreNotFound(err)
}
