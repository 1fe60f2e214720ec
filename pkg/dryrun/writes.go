package dryrun

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/optionalapi"
)

// write is all that the preview has done to one object. before and after are nil where it does not exist.
type write struct {
	before, after object
	// applier is the field manager of the applies so far, or "" if there was any other write. A dry run starts from
	// the stored object, so only a repeated apply can be left to the server alone.
	applier  string
	touched  bool
	replaced bool
}

// begin returns the record for obj's name, and obj as untyped content of its own.
func (c *Cluster) begin(ctx context.Context, obj runtime.Object) (write, object, error) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		return write{}, nil, err
	}
	want := &unstructured.Unstructured{}
	if want.Object, err = runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject()); err != nil {
		return write{}, nil, err
	}
	want.SetGroupVersionKind(kind)
	if w := c.planned[RefOf(want)]; w != nil {
		return *w, want, nil
	}
	stored, err := c.Lookup(ctx, kind, client.ObjectKeyFromObject(want))
	return write{before: stored, after: stored}, want, err
}

func (c *Cluster) record(ref Ref, w write) {
	if c.planned[ref] == nil {
		c.order = append(c.order, ref)
		if w.before == nil {
			c.created[ref.ObjectKey] = append(c.created[ref.ObjectKey], ref.GroupKind)
		}
	}
	if c.written[ref.GroupKind] == nil {
		c.written[ref.GroupKind] = newTable()
	}
	c.written[ref.GroupKind].put(ref.ObjectKey, w.after)
	if ref.Kind == "CustomResourceDefinition" && w.after != nil {
		group, _, _ := unstructured.NestedString(w.after.Object, "spec", "group")
		kind, _, _ := unstructured.NestedString(w.after.Object, "spec", "names", "kind")
		c.definitions[schema.GroupKind{Group: group, Kind: kind}] = ref
	}
	w.touched = true
	c.planned[ref] = &w
	c.writes++
}

// commit makes result the object's next state, and gives it to reply. ask, if the server can judge the write, turns
// result into what the server makes of it.
func (c *Cluster) commit(ctx context.Context, w write, result object, reply runtime.Object, ask func() error) error {
	var err error
	if c.Judges(result) && !w.replaced {
		err = c.verdict(result, w.before, ask)
	} else if c.Admit != nil {
		err = c.Admit(ctx, result, w.after)
	}
	if err != nil {
		return err
	} else if err := CheckSize(result); err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	settle(result, w.after)
	w.after = result
	c.record(RefOf(result), w)
	return fill(reply, result)
}

// Create implements client.Writer.
func (c *Cluster) Create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	w, want, err := c.begin(ctx, obj)
	create := func() error { return c.Client.Create(ctx, want, opts...) }
	switch {
	case err != nil:
		return err
	case slices.Contains((&client.CreateOptions{}).ApplyOptions(opts).DryRun, metav1.DryRunAll):
		return c.verdict(want, w.before, create)
	case w.after != nil:
		return apierrors.NewAlreadyExists(optionalapi.Resource(want.GroupVersionKind()).GroupResource(), want.GetName())
	}
	w.replaced = w.before != nil
	return c.commit(ctx, w, want, obj, ownerless(want, create))
}

// ownerless keeps the server from judging owners, whose kind it may not have yet.
func ownerless(obj object, ask func() error) func() error {
	return func() error {
		defer obj.SetOwnerReferences(obj.GetOwnerReferences())
		obj.SetOwnerReferences(nil)
		obj.SetUID("")
		obj.SetResourceVersion("")
		return ask()
	}
}

// Apply implements client.Writer, for an unstructured object.
func (c *Cluster) Apply(ctx context.Context, config runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
	obj, ok := config.(runtime.Unstructured)
	if !ok {
		return fmt.Errorf("a preview cannot apply a %T", config)
	}
	w, want, err := c.begin(ctx, &unstructured.Unstructured{Object: obj.UnstructuredContent()})
	if err != nil {
		return err
	}
	if version := want.GetResourceVersion(); w.after != nil && version != "" && version != w.after.GetResourceVersion() {
		return apierrors.NewConflict(optionalapi.Resource(want.GroupVersionKind()).GroupResource(), want.GetName(), errors.New("it exists"))
	}
	want.SetResourceVersion("") // The real object's status may have moved on.
	manager := (&client.ApplyOptions{}).ApplyOptions(opts).FieldManager
	ask := func() error { return c.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(want), opts...) }
	switch w.replaced = w.replaced || w.before != nil && w.after == nil; {
	case w.before == nil && c.Judges(want):
		ask = ownerless(want, ask)
	case w.before == nil:
		blank := &unstructured.Unstructured{}
		blank.SetGroupVersionKind(want.GroupVersionKind())
		want, err = applyHere(blank, want, manager)
	case w.replaced: // The old object has the defaults that the new one would get.
		want.SetUID("")
		want, err = applyHere(w.before, want, manager)
	case !c.Judges(want) || w.touched && w.applier != manager:
		want, err = applyHere(w.after, want, manager)
		ask = func() error { return c.put(ctx, want) }
	default:
		w.applier = manager
	}
	if err != nil {
		return err
	}
	if w.touched && w.applier != manager {
		w.applier = ""
	}
	return c.commit(ctx, w, want, obj, ask)
}

// put has the server default and judge an object that was worked out here.
func (c *Cluster) put(ctx context.Context, obj object) error {
	defer obj.SetManagedFields(obj.GetManagedFields())
	now := &metav1.PartialObjectMetadata{}
	now.SetGroupVersionKind(obj.GroupVersionKind())
	if err := c.Client.Get(ctx, client.ObjectKeyFromObject(obj), now); err != nil {
		return err
	}
	obj.SetResourceVersion(now.ResourceVersion)
	return c.Client.Update(ctx, obj)
}

// Update implements client.Writer.
func (c *Cluster) Update(ctx context.Context, obj client.Object, _ ...client.UpdateOption) error {
	w, want, err := c.begin(ctx, obj)
	if err != nil {
		return err
	}
	return c.overwrite(ctx, w, want, obj)
}

func (c *Cluster) overwrite(ctx context.Context, w write, want object, reply client.Object) error {
	w.applier = ""
	if w.before == nil {
		return c.commit(ctx, w, want, reply, ownerless(want, func() error { return c.Client.Create(ctx, want) }))
	}
	return c.commit(ctx, w, want, reply, func() error { return c.put(ctx, want) })
}

// Patch implements client.Writer, for merge patches of either sort.
func (c *Cluster) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	w, want, err := c.begin(ctx, obj)
	if err != nil {
		return err
	} else if w.after == nil {
		return apierrors.NewNotFound(optionalapi.Resource(want.GroupVersionKind()).GroupResource(), want.GetName())
	}
	body, err := patch.Data(obj)
	if err == nil {
		body, err = withoutVersion(body)
	}
	if err != nil {
		return err
	}
	if !w.touched && c.Judges(want) {
		return c.commit(ctx, w, want, obj, func() error { return c.Client.Patch(ctx, want, client.RawPatch(patch.Type(), body), opts...) })
	}
	text, err := w.after.MarshalJSON()
	if err == nil && patch.Type() == types.MergePatchType {
		text, err = jsonpatch.MergePatch(text, body)
	} else if err == nil {
		text, err = c.mergeStrategically(want, text, body)
	}
	if err == nil {
		err = want.UnmarshalJSON(text)
	}
	if err != nil {
		return err
	}
	return c.overwrite(ctx, w, want, obj)
}

func withoutVersion(patch []byte) ([]byte, error) {
	var top, metadata map[string]json.RawMessage
	err := json.Unmarshal(patch, &top)
	if err != nil || json.Unmarshal(top["metadata"], &metadata) != nil {
		return patch, err
	}
	delete(metadata, "resourceVersion")
	if top["metadata"], err = json.Marshal(metadata); err != nil {
		return nil, err
	}
	return json.Marshal(top)
}

// Delete implements client.Writer. Finalizers are taken to let go.
func (c *Cluster) Delete(ctx context.Context, obj client.Object, _ ...client.DeleteOption) error {
	w, want, err := c.begin(ctx, obj)
	if err == nil && w.after == nil {
		err = apierrors.NewNotFound(optionalapi.Resource(want.GroupVersionKind()).GroupResource(), want.GetName())
	} else if err == nil && w.before != nil {
		err = c.verdict(want, w.before, func() error { return c.Client.Delete(ctx, want.DeepCopy()) })
	}
	if err == nil {
		w.after = nil
		c.record(RefOf(want), w)
	}
	return err
}

// Status implements client.StatusClient. A status is no part of a preview, so its writer keeps what it has.
func (c *Cluster) Status() client.SubResourceWriter { return unwritten{c.Client.Status()} }

type unwritten struct{ client.SubResourceWriter }

func (unwritten) Update(context.Context, client.Object, ...client.SubResourceUpdateOption) error {
	return nil
}
