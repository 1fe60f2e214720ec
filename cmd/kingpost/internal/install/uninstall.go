package install

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/finalizer"
)

type object = metav1.PartialObjectMetadata

var platformKind = platformv1.GroupVersion.WithKind("Platform")

// remover deletes by itself all that has to go, so it needs no manager. Each step finds its objects afresh, so a run
// that was interrupted can be repeated.
type remover struct {
	client  client.Client
	out     io.Writer
	deleted int
}

// Uninstall removes the Platform, the controllers and the install, each before what it needs to stop cleanly. The
// namespace stays, and so do the operand CRDs, users' resources and everything of theirs.
func (m Manifests) Uninstall(ctx context.Context, c client.Client, components []component.Component, out io.Writer) error {
	if err := m.refuseOthers(ctx, c, removing); err != nil {
		return err
	}
	if err := refuseHelmsPlatform(ctx, c); err != nil {
		return err
	}
	r := &remover{client: c, out: out}
	var manager, rest, last []object
	for _, obj := range slices.Backward(m.objects) {
		switch shipped := named(obj.GroupVersionKind(), obj.GetNamespace(), obj.GetName()); shipped.Kind {
		case "Namespace":
		case "Deployment":
			manager = append(manager, shipped)
		case "ClusterRoleBinding": // These tell a repeated run where the install is.
			last = append(last, shipped)
		default:
			rest = append(rest, shipped)
		}
	}
	isShipped := func(obj *object) bool { return obj.Labels["app.kubernetes.io/part-of"] == "kingpost" }

	err := inTurn(
		func() error { return r.remove(ctx, []object{named(platformKind, "", platformv1.Name)}, nil) },
		func() error { return r.remove(ctx, manager, isShipped) },
		func() error { return r.removeControllers(ctx, m.namespace, components) },
		func() error { return r.remove(ctx, slices.Concat(hookObjects(m.namespace), rest, last), isShipped) },
	)
	if err != nil {
		return err
	}
	if r.deleted == 0 {
		fmt.Fprintf(out, "Kingpost is not installed in namespace %s.\n", m.namespace)
		return nil
	}
	fmt.Fprintf(out, "Kingpost is removed. Namespace %s stays, and so do users' resources, their CRDs, workloads and volumes.\n", m.namespace)
	return nil
}

const hookName = "kingpost-uninstall"

// hookObjects are those of the chart's uninstall hook, which an interrupted Helm leaves. The last tells where they are.
func hookObjects(namespace string) []object {
	rights := rbacv1.SchemeGroupVersion
	return []object{
		named(batchv1.SchemeGroupVersion.WithKind("Job"), namespace, hookName),
		named(corev1.SchemeGroupVersion.WithKind("ServiceAccount"), namespace, hookName),
		named(rights.WithKind("RoleBinding"), namespace, hookName), named(rights.WithKind("Role"), namespace, hookName),
		named(rights.WithKind("ClusterRole"), "", hookName), named(rights.WithKind("ClusterRoleBinding"), "", hookName),
	}
}

// removeControllers removes all that the manager made, and releases the finalizers. The manager must not be running.
func (r *remover) removeControllers(ctx context.Context, namespace string, components []component.Component) error {
	leases := []object{named(coordinationv1.SchemeGroupVersion.WithKind("Lease"), namespace, managerName)}
	var resources []object
	var finalized []schema.GroupVersionKind
	for _, c := range components {
		finalized = append(finalized, c.Finalized...)
		kind, err := r.client.GroupVersionKindFor(c.New())
		if err != nil {
			return err
		}
		resources = append(resources, named(kind, "", platformv1.Name))
		leases = append(leases, named(leases[0].GroupVersionKind(), namespace, "kingpost-"+c.Name))
	}
	isComponents := func(obj *object) bool {
		owner, _ := apply.OwnerOf(obj)
		return apply.WasApplied(obj) && slices.ContainsFunc(resources, func(internal object) bool { return internal.Kind == owner })
	}
	return inTurn(
		func() error { return r.remove(ctx, resources, nil) },
		func() error { return r.sweep(ctx, namespace, componentcontroller.Kinds(), isComponents) },
		func() error { return r.awaitPods(ctx, namespace) },
		func() error { return r.release(ctx, finalized) },
		func() error { return r.remove(ctx, leases, nil) },
	)
}

func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func named(kind schema.GroupVersionKind, namespace, name string) object {
	obj := object{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	obj.SetGroupVersionKind(kind)
	return obj
}

func isAbsent(err error) bool { return apierrors.IsNotFound(err) || meta.IsNoMatchError(err) }

// remove deletes those of the objects that exist and are ours, one after the other, and waits for each to go.
func (r *remover) remove(ctx context.Context, objects []object, isOurs func(*object) bool) error {
	for _, like := range objects {
		what := like.Kind + " " + like.Name
		err := r.await(ctx, what, func(ctx context.Context) (string, error) {
			live := like.DeepCopy()
			err := r.client.Get(ctx, client.ObjectKeyFromObject(live), live)
			switch {
			case err != nil:
			case isOurs != nil && !isOurs(live):
				fmt.Fprintf(r.out, "Leaving %s, which is not Kingpost's\n", what)
			case live.DeletionTimestamp != nil:
				return fmt.Sprintf("it is held by the finalizers %v", live.Finalizers), nil
			default:
				if err = r.client.Delete(ctx, live, client.Preconditions{UID: &live.UID}, client.PropagationPolicy(metav1.DeletePropagationBackground)); err == nil {
					r.deleted++
					fmt.Fprintf(r.out, "Deleted %s\n", what)
					return "it is being deleted", nil
				}
			}
			if isAbsent(err) {
				err = nil
			}
			return "", err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *remover) sweep(ctx context.Context, namespace string, kinds []schema.GroupVersionKind, isOurs func(*object) bool) error {
	for _, kind := range kinds {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		within := client.InNamespace(namespace)
		if kind.Kind == "RoleBinding" { // One is where the right that it grants applies.
			within = metav1.NamespaceAll
		}
		if err := r.client.List(ctx, &list, within, client.MatchingLabels{apply.ManagedByLabel: "kingpost"}); err != nil && !isAbsent(err) {
			return fmt.Errorf("list the kind %s: %w", kind.Kind, err)
		}
		var found []object
		for i := range list.Items {
			switch obj := &list.Items[i]; {
			case !isOurs(obj):
			case within != metav1.NamespaceAll:
				found = append(found, named(kind, obj.Namespace, obj.Name))
			default:
				obj.SetGroupVersionKind(kind)
				if err := r.dismiss(ctx, obj); err != nil {
					return err
				}
			}
		}
		if err := r.remove(ctx, found, isOurs); err != nil {
			return err
		}
	}
	return nil
}

// dismiss deletes an object that the admin of any namespace could have forged, so neither a refusal nor a finalizer
// holds up the removal.
func (r *remover) dismiss(ctx context.Context, obj *object) error {
	switch err := r.client.Delete(ctx, obj, client.Preconditions{UID: &obj.UID}); {
	case err == nil:
		r.deleted++
		fmt.Fprintf(r.out, "Deleted %s %s\n", obj.Kind, obj.Name)
	case apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) || apierrors.IsInvalid(err) || apierrors.IsConflict(err):
		fmt.Fprintf(r.out, "Leaving %s %s/%s: %v\n", obj.Kind, obj.Namespace, obj.Name, err)
	case !isAbsent(err):
		return fmt.Errorf("remove %s %s/%s: %w", obj.Kind, obj.Namespace, obj.Name, err)
	}
	return nil
}

// awaitPods lets the controllers stop while they still have their rights.
func (r *remover) awaitPods(ctx context.Context, namespace string) error {
	return r.await(ctx, "the controllers' pods", func(ctx context.Context) (string, error) {
		var pods corev1.PodList
		err := r.client.List(ctx, &pods, client.InNamespace(namespace), client.MatchingLabels{"app.kubernetes.io/name": "kingpost"})
		var running []string
		for _, pod := range pods.Items {
			// A pod whose node is lost stays for ever. Once its time to stop has passed, it is not waited for.
			if pod.DeletionTimestamp == nil || time.Now().Before(pod.DeletionTimestamp.Time) {
				running = append(running, pod.Name+" is running")
			}
		}
		return strings.Join(running, ", "), err
	})
}

// release lets users' resources be deleted with no controller left to clean up after them.
func (r *remover) release(ctx context.Context, kinds []schema.GroupVersionKind) error {
	return r.await(ctx, "the finalizers", func(ctx context.Context) (string, error) {
		released, err := finalizer.ReleaseAll(ctx, r.client, r.client, kinds)
		if released > 0 {
			fmt.Fprintf(r.out, "Released the finalizer of %d resources\n", released)
		}
		if apierrors.IsConflict(err) {
			return err.Error(), nil
		}
		return "", err
	})
}

// await polls until obstacle returns "".
func (r *remover) await(ctx context.Context, what string, obstacle func(context.Context) (string, error)) error {
	var last string
	err := wait.PollUntilContextCancel(ctx, pollInterval/5, true, func(ctx context.Context) (bool, error) {
		now, err := obstacle(ctx)
		if err == nil {
			last = now
		}
		return now == "", err
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("gave up waiting for %s to go: %s; run this again to go on", what, cmp.Or(last, "no answer"))
	case err != nil:
		return fmt.Errorf("remove %s: %w", what, err)
	}
	return nil
}
