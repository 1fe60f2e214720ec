package report

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
)

// ErrNoResources is the error for a user who may list none of the kinds that users create.
var ErrNoResources = errors.New("you may not list Kingpost's resources")

// object is an object of the report.
type object struct {
	*unstructured.Unstructured
	// isResource is true for Kingpost's own kinds, whose specs people write.
	isResource bool
}

// pageSize bounds the memory that the objects which are left out take.
const pageSize = 100

// each calls visit for each object of a kind in a namespace, or in the whole cluster if the namespace is empty.
func (r *reporter) each(
	ctx context.Context, kind schema.GroupVersionKind, namespace string, visit func(*unstructured.Unstructured) error,
) error {
	for next := ""; ; {
		var page unstructured.UnstructuredList
		page.SetGroupVersionKind(kind)
		err := r.List(ctx, &page, client.InNamespace(namespace), client.Limit(pageSize), client.Continue(next))
		if err != nil {
			return err
		}
		for _, item := range page.Items {
			if err := visit(&item); err != nil {
				return err
			}
		}
		if next = page.GetContinue(); next == "" {
			return nil
		}
	}
}

// eachCore is like each for a kind of the core API group, whose Go type is T.
func eachCore[T any](ctx context.Context, r *reporter, kind, namespace string, visit func(*T)) error {
	return r.each(ctx, corev1.SchemeGroupVersion.WithKind(kind), namespace, func(obj *unstructured.Unstructured) error {
		typed := new(T)
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed)
		if err == nil {
			visit(typed)
		}
		return err
	})
}

// readObjects reads everything but the Secrets and the logs.
func (r *reporter) readObjects(ctx context.Context) error {
	if r.Namespace != "" {
		// Any other failure shows again when the resources are listed.
		if err := r.Get(ctx, client.ObjectKey{Name: r.Namespace}, &corev1.Namespace{}); apierrors.IsNotFound(err) {
			return fmt.Errorf("the namespace %s does not exist", r.Namespace)
		}
	}
	if err := r.readUsersResources(ctx); err != nil {
		return err
	}
	home := r.readPlatform(ctx)
	resources := map[string][]object{}
	for _, obj := range r.objects {
		resources[obj.GetNamespace()] = append(resources[obj.GetNamespace()], obj)
	}
	for _, name := range sets.List(sets.KeySet(resources).Insert(r.Namespace, home).Delete("")) {
		r.readNamespace(ctx, name, resources[name])
	}
	r.readNodes(ctx)
	r.readClusterEvents(ctx)
	return ctx.Err()
}

// readResources reads the resources of one of Kingpost's kinds.
func (r *reporter) readResources(ctx context.Context, kind schema.GroupVersionKind, namespace string) error {
	return r.each(ctx, kind, namespace, func(obj *unstructured.Unstructured) error {
		r.objects = append(r.objects, object{Unstructured: obj, isResource: true})
		return nil
	})
}

func (r *reporter) readUsersResources(ctx context.Context) error {
	served, refused := 0, 0
	for _, kind := range r.Kinds() {
		err := r.readResources(ctx, kind.GroupVersionKind, r.Namespace)
		if meta.IsNoMatchError(err) {
			continue // The component is not installed.
		}
		served++
		if apierrors.IsForbidden(err) {
			refused++
		}
		r.summary.noteFailure(objectsOf(kind.Kind, r.Namespace), err)
	}
	if refused > 0 && refused == served {
		return ErrNoResources
	}
	return nil
}

// readPlatform reads the Platform and the internal resources, and returns the controllers' namespace or "".
func (r *reporter) readPlatform(ctx context.Context) string {
	r.summary.noteFailure("the Platform", r.readResources(ctx, platformv1.GroupVersion.WithKind("Platform"), ""))
	for _, c := range r.Components {
		kind, err := r.GroupVersionKindFor(c.New())
		if err == nil {
			err = r.readResources(ctx, kind, "")
		}
		r.summary.noteFailure("the internal resource of "+c.Name, err)
	}
	home, err := install.NamespaceToUninstall(ctx, r.Client, r.Components)
	if err == nil && home == "" {
		err = errors.New("no install of Kingpost was found")
	}
	r.summary.noteFailure("the controllers and their logs", err)
	return home
}
