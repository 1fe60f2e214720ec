package apply

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"kingpost.io/kingpost/apis/common"
)

const shopOwnerID = "Shop/team/shop"

// shop is the owner in these tests.
type shop struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		common.Status `json:",inline"`
		Inventory     []common.InventoryEntry `json:"inventory,omitempty"`
	} `json:"status"`
}

func (s *shop) CommonStatus() *common.Status        { return &s.Status.Status }
func (s *shop) Inventory() *[]common.InventoryEntry { return &s.Status.Inventory }

func (s *shop) DeepCopyObject() runtime.Object {
	out := &shop{TypeMeta: s.TypeMeta, ObjectMeta: *s.DeepCopy()}
	out.Status.Status = *s.Status.DeepCopy()
	out.Status.Inventory = slices.Clone(s.Status.Inventory)
	return out
}

// fixture is an uncached Engine on a fake client. The fake serves reads and deletes. An apply or a create is only
// recorded, because only a real API server has their true semantics.
type fixture struct {
	*testing.T
	engine *Engine
	owner  *shop
	// writes lists the write requests so far, each as a verb and a name.
	writes []string
	// failures holds the error to return for an entry of writes.
	failures map[string]error
}

func newFixture(t *testing.T, existing ...client.Object) *fixture {
	f := &fixture{T: t, owner: &shop{ObjectMeta: named("shop")}, failures: map[string]error{}}
	f.owner.UID = "shop-uid"
	scheme := runtime.NewScheme()
	require.NoError(t, clientgoscheme.AddToScheme(scheme))
	require.NoError(t, apiextensionsv1.AddToScheme(scheme))
	scheme.AddKnownTypeWithName(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Shop"}, &shop{})
	for _, obj := range existing {
		obj.SetUID(cmp.Or(obj.GetUID(), "other-uid")) // The fake client assigns none.
	}
	c := fake.NewClientBuilder().WithScheme(scheme).WithReturnManagedFields().
		WithObjects(append(existing, f.owner)...).WithInterceptorFuncs(f.interceptors()).Build()
	var err error
	f.engine, err = NewUncachedEngine(c, "tests", "", f.owner, corev1.SchemeGroupVersion.WithKind("ConfigMap"))
	require.NoError(t, err)
	return f
}

func (f *fixture) interceptors() interceptor.Funcs {
	record := func(write string) error {
		f.writes = append(f.writes, write)
		return f.failures[write]
	}
	return interceptor.Funcs{
		Apply: func(_ context.Context, _ client.WithWatch, obj runtime.ApplyConfiguration, _ ...client.ApplyOption) error {
			var sent metav1.PartialObjectMetadata
			require.NoError(f, json.Unmarshal([]byte(toJSON(f.T, obj)), &sent))
			if sent.ResourceVersion == createOnlyVersion {
				return record("create " + sent.Name)
			}
			return record("apply " + sent.Name)
		},
		Create: func(_ context.Context, _ client.WithWatch, obj client.Object, _ ...client.CreateOption) error {
			return record("dry-run " + obj.GetName())
		},
		Delete: func(ctx context.Context, c client.WithWatch, obj client.Object, opts ...client.DeleteOption) error {
			if err := record("delete " + obj.GetName()); err != nil {
				return err
			}
			return c.Delete(ctx, obj, opts...)
		},
		SubResourceUpdate: func(context.Context, client.Client, string, client.Object, ...client.SubResourceUpdateOption) error {
			return record("store inventory")
		},
	}
}

func (f *fixture) sync(objects ...client.Object) Result {
	f.Helper()
	result, err := f.engine.Sync(f.Context(), f.owner, objects)
	require.NoError(f, err)
	return result
}

// target returns the target for the first of the rendered objects, with the fields that its owner ignores.
func (f *fixture) target(rendered ...client.Object) target {
	f.Helper()
	t, err := f.engine.newTarget(f.owner, rendered[0], rendered)
	require.NoError(f, err)
	targets := []target{t}
	require.Zero(f, f.engine.setIgnoredFields(f.owner, targets, nil, &Result{}))
	return targets[0]
}

// fieldOwners decodes the managedFields of a copy of live that has the given entries.
func (f *fixture) fieldOwners(t target, live client.Object, entries ...metav1.ManagedFieldsEntry) *fieldOwners {
	f.Helper()
	live, _ = live.DeepCopyObject().(client.Object)
	live.SetManagedFields(entries)
	owners, err := readFieldOwners(live, t)
	require.NoError(f, err)
	return owners
}

// list adds objects to the owner's inventory.
func (f *fixture) list(objects ...client.Object) {
	for _, obj := range objects {
		kind, err := f.engine.client.GroupVersionKindFor(obj)
		require.NoError(f, err)
		f.owner.Status.Inventory = append(f.owner.Status.Inventory, common.InventoryEntry{
			APIVersion: kind.GroupVersion().String(), Kind: kind.Kind,
			Namespace: obj.GetNamespace(), Name: obj.GetName(), UID: obj.GetUID(),
		})
	}
}

func (f *fixture) inventory() (names []string) {
	for _, entry := range f.owner.Status.Inventory {
		names = append(names, entry.Name)
	}
	return names
}

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: "team", Name: name} }

func configMap(name string) *corev1.ConfigMap { return &corev1.ConfigMap{ObjectMeta: named(name)} }
func service(name string) *corev1.Service     { return &corev1.Service{ObjectMeta: named(name)} }

func claim(name string) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: named(name)}
}

func deployment(name string) *appsv1.Deployment {
	d := &appsv1.Deployment{ObjectMeta: named(name)}
	d.Spec.Replicas = new(int32(2))
	d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: "app:1"}}
	return d
}

func annotated[T client.Object](obj T, key, value string) T {
	obj.SetAnnotations(withEntry(obj.GetAnnotations(), key, value))
	return obj
}

// owned makes obj look like a live object of the fixture's owner.
func owned[T client.Object](obj T) T {
	obj.SetUID(types.UID(obj.GetName() + "-uid"))
	obj.SetLabels(map[string]string{common.ManagedByLabel: "tests"})
	return annotated(obj, common.OwnerAnnotation, shopOwnerID)
}

// path is short for a field path, in which a map stands for a list item's key.
func path(steps ...any) fieldpath.Path {
	for i, step := range steps {
		if key, ok := step.(map[string]string); ok {
			for field, value := range key {
				steps[i] = fieldpath.KeyByFields(field, value)
			}
		}
	}
	return fieldpath.MakePathOrDie(steps...)
}

func item(name string) map[string]string { return map[string]string{"name": name} }

func inContainer(name string, steps ...any) fieldpath.Path {
	return path(append([]any{"spec", "template", "spec", "containers", item(name)}, steps...)...)
}

// updatedBy returns a managedFields entry for a Deployment or a StatefulSet.
func updatedBy(manager string, paths ...fieldpath.Path) metav1.ManagedFieldsEntry {
	encoded, _ := fieldpath.NewSet(paths...).ToJSON()
	return metav1.ManagedFieldsEntry{
		Manager: manager, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: "apps/v1",
		FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(string(encoded)),
	}
}

func appliedByUs(paths ...fieldpath.Path) metav1.ManagedFieldsEntry {
	entry := updatedBy(fieldManager, paths...)
	entry.Operation = metav1.ManagedFieldsOperationApply
	entry.Time = new(metav1.Unix(1e9, 0))
	return entry
}

func toJSON(t *testing.T, value any) string {
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return string(encoded)
}
