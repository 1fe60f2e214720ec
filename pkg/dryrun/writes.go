package dryrun

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// plannedObject holds all that the preview has done to one object.
type plannedObject struct {
	// before is the stored object, and after is the object after the writes so far. Each is nil if it does not exist.
	before, after object
	// onlyAppliedBy is the field manager of all writes so far, or "" if any write was not an apply by that manager.
	// A dry run starts from the stored object, so the API server can compute only a repeated apply by itself.
	onlyAppliedBy string
	// written is false until the first write to the object is recorded.
	written bool
	// replaced is true if the stored object was deleted and then created again.
	replaced bool
	// byCaller is true if any write was the caller's own.
	byCaller bool
}

// beginWrite returns what is planned for obj so far, and an unstructured copy of obj.
func (c *Cluster) beginWrite(ctx context.Context, obj runtime.Object) (plannedObject, object, error) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		return plannedObject{}, nil, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject())
	if err != nil {
		return plannedObject{}, nil, err
	}
	want := &unstructured.Unstructured{Object: content}
	want.SetGroupVersionKind(kind)
	if planned := c.planned[RefOf(want)]; planned != nil {
		return *planned, want, nil
	}
	stored, err := c.Lookup(ctx, kind, client.ObjectKeyFromObject(want))
	return plannedObject{before: stored, after: stored}, want, err
}

// commitWrite makes result the object's next state, and copies it into reply. If the API server can check the write,
// commitWrite first calls send, which makes the dry run and overwrites result with the API server's reply.
func (c *Cluster) commitWrite(
	ctx context.Context, planned plannedObject, result object, reply runtime.Object, send func() error,
) error {
	var err error
	if c.CanDryRun(result) && !planned.replaced {
		err = c.sendDryRun(result, planned.before, send)
	} else if c.Admit != nil {
		err = c.Admit(ctx, result, planned.after)
	}
	if err != nil {
		return err
	}
	if err := CheckSize(result); err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	simulateMetadata(result, planned.after)
	simulateStatus(result, planned.after)
	planned.after = result
	c.recordWrite(RefOf(result), planned)
	return copyInto(reply, result)
}

// recordWrite makes a write visible to later reads.
func (c *Cluster) recordWrite(ref Ref, planned plannedObject) {
	if c.planned[ref] == nil {
		c.order = append(c.order, ref)
		if planned.before == nil {
			c.createdKinds[ref.ObjectKey] = append(c.createdKinds[ref.ObjectKey], ref.GroupKind)
		}
	}
	if c.plannedByKind[ref.GroupKind] == nil {
		c.plannedByKind[ref.GroupKind] = newTable()
	}
	c.plannedByKind[ref.GroupKind].put(ref.ObjectKey, planned.after)
	if ref.Kind == crdKind && planned.after != nil {
		c.plannedCRDs[kindDefinedBy(planned.after)] = ref
	}
	planned.written = true
	planned.byCaller = planned.byCaller || c.isCaller
	c.planned[ref] = &planned
	c.writeCount++
}

// Create implements client.Writer.
func (c *Cluster) Create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	return repeatIfUnwritable(func() error { return c.create(ctx, obj, opts...) })
}

func (c *Cluster) create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	planned, want, err := c.beginWrite(ctx, obj)
	if err != nil {
		return err
	}
	send := func() error { return c.Client.Create(ctx, want, opts...) }
	if options := (&client.CreateOptions{}).ApplyOptions(opts); slices.Contains(options.DryRun, metav1.DryRunAll) {
		return c.sendDryRun(want, planned.before, send) // The caller asks for a dry run, so nothing is recorded.
	}
	if planned.after != nil {
		return apierrors.NewAlreadyExists(groupResource(want.GroupVersionKind()), want.GetName())
	}
	planned.replaced = planned.before != nil
	return c.commitWrite(ctx, planned, want, obj, asNewObject(want, send))
}

// asNewObject wraps send so that obj goes out with no UID, resource version or owner references. The API server may not
// serve an owner's kind yet, and would then refuse the object. The owner references are put back afterwards.
func asNewObject(obj object, send func() error) func() error {
	return func() error {
		owners := obj.GetOwnerReferences()
		defer obj.SetOwnerReferences(owners)
		obj.SetOwnerReferences(nil)
		obj.SetUID("")
		obj.SetResourceVersion("")
		return send()
	}
}

// Apply implements client.Writer. It accepts only an unstructured object.
func (c *Cluster) Apply(ctx context.Context, config runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
	return repeatIfUnwritable(func() error { return c.apply(ctx, config, opts...) })
}

func (c *Cluster) apply(ctx context.Context, config runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
	obj, ok := config.(runtime.Unstructured)
	if !ok {
		return fmt.Errorf("a preview cannot apply a %T", config)
	}
	planned, want, err := c.beginWrite(ctx, &unstructured.Unstructured{Object: obj.UnstructuredContent()})
	if err != nil {
		return err
	}
	version := want.GetResourceVersion()
	if planned.after != nil && version != "" && version != planned.after.GetResourceVersion() {
		return apierrors.NewConflict(groupResource(want.GroupVersionKind()), want.GetName(), errors.New("it exists"))
	}
	want.SetResourceVersion("") // A status update may have changed the real object's version since it was read.
	if planned.before != nil && planned.after == nil {
		planned.replaced = true
	}

	manager := (&client.ApplyOptions{}).ApplyOptions(opts).FieldManager
	writtenByOthers := planned.written && planned.onlyAppliedBy != manager
	if writtenByOthers {
		planned.onlyAppliedBy = ""
	}
	send := func() error { return c.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(want), opts...) }
	switch {
	case planned.before == nil && c.CanDryRun(want):
		send = asNewObject(want, send)
	case planned.before == nil:
		empty := &unstructured.Unstructured{}
		empty.SetGroupVersionKind(want.GroupVersionKind())
		want, err = simulateApply(empty, want, manager)
	case planned.replaced: // The old object has the defaults that the new object would get.
		want.SetUID("")
		want, err = simulateApply(planned.before, want, manager)
	case !c.CanDryRun(want) || writtenByOthers:
		want, err = simulateApply(planned.after, want, manager)
		send = func() error { return c.dryRunUpdate(ctx, want) }
	default:
		planned.onlyAppliedBy = manager
	}
	if err != nil {
		return err
	}
	return c.commitWrite(ctx, planned, want, obj, send)
}

// dryRunUpdate has the API server default and validate an object whose content the preview has computed.
func (c *Cluster) dryRunUpdate(ctx context.Context, obj object) error {
	managedFields := obj.GetManagedFields()
	defer obj.SetManagedFields(managedFields)
	live := &metav1.PartialObjectMetadata{}
	live.SetGroupVersionKind(obj.GroupVersionKind())
	if err := c.Client.Get(ctx, client.ObjectKeyFromObject(obj), live); err != nil {
		return err
	}
	obj.SetResourceVersion(live.ResourceVersion)
	return c.Client.Update(ctx, obj)
}

// Update implements client.Writer.
func (c *Cluster) Update(ctx context.Context, obj client.Object, _ ...client.UpdateOption) error {
	planned, want, err := c.beginWrite(ctx, obj)
	if err != nil {
		return err
	}
	return repeatIfUnwritable(func() error { return c.overwrite(ctx, planned, want, obj) })
}

// overwrite replaces an object's whole content with want.
func (c *Cluster) overwrite(ctx context.Context, planned plannedObject, want object, reply client.Object) error {
	planned.onlyAppliedBy = ""
	send := func() error { return c.dryRunUpdate(ctx, want) }
	if planned.before == nil { // The API server has no object to update.
		send = asNewObject(want, func() error { return c.Client.Create(ctx, want) })
	}
	return c.commitWrite(ctx, planned, want, reply, send)
}

// Patch implements client.Writer. It accepts a JSON merge patch or a strategic merge patch.
func (c *Cluster) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	return repeatIfUnwritable(func() error { return c.patch(ctx, obj, patch, opts...) })
}

func (c *Cluster) patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	planned, want, err := c.beginWrite(ctx, obj)
	if err != nil {
		return err
	}
	if planned.after == nil {
		return apierrors.NewNotFound(groupResource(want.GroupVersionKind()), want.GetName())
	}
	body, err := patch.Data(obj)
	if err != nil {
		return err
	}
	if body, err = withoutResourceVersion(body); err != nil {
		return err
	}
	if !planned.written && c.CanDryRun(want) {
		send := func() error { return c.Client.Patch(ctx, want, client.RawPatch(patch.Type(), body), opts...) }
		return c.commitWrite(ctx, planned, want, obj, send)
	}
	patched, err := c.simulatePatch(planned.after, want.GroupVersionKind(), patch.Type(), body)
	if err != nil {
		return err
	}
	if err := want.UnmarshalJSON(patched); err != nil {
		return err
	}
	return c.overwrite(ctx, planned, want, obj)
}

func withoutResourceVersion(patch []byte) ([]byte, error) {
	var fields, metadata map[string]json.RawMessage
	if err := json.Unmarshal(patch, &fields); err != nil {
		return nil, err
	}
	if json.Unmarshal(fields["metadata"], &metadata) != nil {
		return patch, nil // The patch has no metadata.
	}
	delete(metadata, "resourceVersion")
	encoded, err := json.Marshal(metadata)
	if err != nil {
		return nil, err
	}
	fields["metadata"] = encoded
	return json.Marshal(fields)
}

// Delete implements client.Writer. It assumes that the object's finalizers will be removed.
func (c *Cluster) Delete(ctx context.Context, obj client.Object, _ ...client.DeleteOption) error {
	planned, want, err := c.beginWrite(ctx, obj)
	if err != nil {
		return err
	}
	if planned.after == nil {
		return apierrors.NewNotFound(groupResource(want.GroupVersionKind()), want.GetName())
	}
	if planned.before != nil {
		send := func() error { return c.Client.Delete(ctx, want.DeepCopy()) }
		if err := c.sendDryRun(want, planned.before, send); err != nil && !errors.Is(err, errUnwritable) {
			return err
		}
	}
	planned.after = nil
	c.recordWrite(RefOf(want), planned)
	return nil
}

// Status implements client.StatusClient. Status is not part of a preview, so an update of it does nothing, and leaves
// the caller's object as it is.
func (c *Cluster) Status() client.SubResourceWriter {
	return ignoreUpdates{SubResourceWriter: c.Client.Status()}
}

type ignoreUpdates struct{ client.SubResourceWriter }

func (ignoreUpdates) Update(context.Context, client.Object, ...client.SubResourceUpdateOption) error {
	return nil
}
