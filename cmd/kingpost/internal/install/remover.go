package install

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/printable"
)

const removalPollInterval = 50 * time.Millisecond

type object = metav1.PartialObjectMetadata

func newObject(kind schema.GroupVersionKind, namespace, name string) object {
	obj := object{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	obj.SetGroupVersionKind(kind)
	return obj
}

// ownerCheck reports whether an object in the cluster is Kingpost's, and so may be deleted.
type ownerCheck func(*object) bool

func anyOwner(*object) bool { return true }

// remover deletes every object itself, so it needs no running manager. Each step looks its objects up again, so a run
// that was interrupted can be repeated.
type remover struct {
	client client.Client
	out    io.Writer
	// isDryRun means that client makes only dry runs. Nothing is then waited for.
	isDryRun bool
	// deleted counts the objects that were deleted.
	deleted int
}

// Removal says how to remove Kingpost.
type Removal struct {
	Client     client.Client
	Components []component.Component
	// Out gets a line for each step.
	Out io.Writer
	// DryRun has the API server check each step, and changes nothing.
	DryRun bool
}

func (r Removal) newRemover() *remover {
	if r.DryRun {
		return &remover{client: client.NewDryRunClient(r.Client), out: r.Out, isDryRun: true}
	}
	return &remover{client: r.Client, out: r.Out}
}

// say prints done, or in a dry run planned. Both are formats for args.
func (r *remover) say(done, planned string, args ...any) {
	format := done
	if r.isDryRun {
		format = planned
	}
	r.print(format, args...)
}

// print writes one line. A tenant chooses the names of its RoleBindings, and those may hold any character.
func (r *remover) print(format string, args ...any) {
	fmt.Fprintln(r.out, printable.OneLine(fmt.Sprintf(format, args...)))
}

func (r *remover) recordDeletion(kind, name string) {
	r.deleted++
	r.say("Deleted %s %s", "Would delete %s %s", kind, name)
}

// removeControllers removes all that the manager has created, and then Kingpost's finalizer from users' resources. The
// manager must not be running.
func (r *remover) removeControllers(ctx context.Context, namespace string, components []component.Component) error {
	leaseKind := coordinationv1.SchemeGroupVersion.WithKind("Lease")
	leases := []object{newObject(leaseKind, namespace, cluster.ManagerName)}
	var internalResources []object
	internalKinds := sets.New[string]()
	var finalizedKinds []schema.GroupVersionKind
	for _, c := range components {
		kind, err := r.client.GroupVersionKindFor(c.New())
		if err != nil {
			return err
		}
		internalResources = append(internalResources, newObject(kind, "", platformv1.Name))
		internalKinds.Insert(kind.Kind)
		finalizedKinds = append(finalizedKinds, c.Finalized...)
		leases = append(leases, newObject(leaseKind, namespace, cluster.ControllerName(c.Name)))
	}
	belongsToComponent := func(obj *object) bool {
		ownerKind, _ := apply.OwnerOf(obj)
		return apply.WasApplied(obj) && internalKinds.Has(ownerKind)
	}

	if err := r.removeAll(ctx, internalResources, anyOwner); err != nil {
		return err
	}
	for _, kind := range componentcontroller.PrunableKinds() {
		if err := r.removeKind(ctx, namespace, kind, belongsToComponent); err != nil {
			return err
		}
	}
	if err := r.waitForPods(ctx, namespace); err != nil {
		return err
	}
	if err := r.releaseFinalizers(ctx, finalizedKinds); err != nil {
		return err
	}
	return r.removeAll(ctx, leases, anyOwner)
}

// removeAll deletes each of the objects that exists and is ours, and waits for it to go before it deletes the next.
func (r *remover) removeAll(ctx context.Context, objects []object, isOurs ownerCheck) error {
	for _, obj := range objects {
		err := waitUntilGone(ctx, obj.Kind+" "+obj.Name, func(ctx context.Context) (string, error) {
			return r.tryRemove(ctx, obj, isOurs)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// tryRemove deletes an object if that is still to be done. It returns what to wait for, or "" if there is nothing.
func (r *remover) tryRemove(ctx context.Context, obj object, isOurs ownerCheck) (waitingFor string, err error) {
	live := obj.DeepCopy()
	if err := r.client.Get(ctx, client.ObjectKeyFromObject(live), live); err != nil {
		return "", ignoreAbsent(err)
	}
	if !isOurs(live) {
		r.print("Leaving %s %s, which is not Kingpost's", obj.Kind, obj.Name)
		return "", nil
	}
	if live.DeletionTimestamp != nil && !r.isDryRun {
		return fmt.Sprintf("it is held by the finalizers %v", live.Finalizers), nil
	}
	inBackground := client.PropagationPolicy(metav1.DeletePropagationBackground)
	if err := r.client.Delete(ctx, live, client.Preconditions{UID: &live.UID}, inBackground); err != nil {
		return "", ignoreAbsent(err)
	}
	r.recordDeletion(obj.Kind, obj.Name)
	if r.isDryRun {
		return "", nil
	}
	return "it is being deleted", nil
}

// removeKind removes our objects of one kind from Kingpost's namespace. It removes RoleBindings from all namespaces,
// since a RoleBinding is in the namespace in which it grants permissions.
func (r *remover) removeKind(
	ctx context.Context, namespace string, kind schema.GroupVersionKind, isOurs ownerCheck,
) error {
	if kind.Kind == "RoleBinding" {
		namespace = metav1.NamespaceAll
	}
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	managed := client.MatchingLabels{common.ManagedByLabel: "kingpost"}
	if err := r.client.List(ctx, &list, client.InNamespace(namespace), managed); ignoreAbsent(err) != nil {
		return fmt.Errorf("list the kind %s: %w", kind.Kind, err)
	}
	var inOwnNamespace []object
	for _, obj := range list.Items {
		switch {
		case !isOurs(&obj):
		case namespace == metav1.NamespaceAll:
			obj.SetGroupVersionKind(kind)
			if err := r.deleteBestEffort(ctx, &obj); err != nil {
				return err
			}
		default:
			inOwnNamespace = append(inOwnNamespace, newObject(kind, obj.Namespace, obj.Name))
		}
	}
	return r.removeAll(ctx, inOwnNamespace, isOurs)
}

// deleteBestEffort deletes an object, but does not wait for it to go, and only prints a refusal. The admin of any
// namespace could have forged the object, and must not be able to block the uninstall with a policy or a finalizer.
func (r *remover) deleteBestEffort(ctx context.Context, obj *object) error {
	err := r.client.Delete(ctx, obj, client.Preconditions{UID: &obj.UID})
	switch {
	case err == nil:
		r.recordDeletion(obj.Kind, obj.Namespace+"/"+obj.Name)
	case apierrors.IsForbidden(err), apierrors.IsBadRequest(err), apierrors.IsInvalid(err), apierrors.IsConflict(err):
		r.print("Leaving %s %s/%s: %v", obj.Kind, obj.Namespace, obj.Name, err)
	case !isAbsent(err):
		return fmt.Errorf("remove %s %s/%s: %w", obj.Kind, obj.Namespace, obj.Name, err)
	}
	return nil
}

// waitForPods waits for the controllers' pods to end, so that they stop while they still have their permissions.
func (r *remover) waitForPods(ctx context.Context, namespace string) error {
	if r.isDryRun {
		return nil
	}
	ours := client.MatchingLabels{"app.kubernetes.io/name": "kingpost"}
	return waitUntilGone(ctx, "the controllers' pods", func(ctx context.Context) (string, error) {
		var pods corev1.PodList
		err := r.client.List(ctx, &pods, client.InNamespace(namespace), ours)
		var running []string
		for _, pod := range pods.Items {
			// A pod on a lost node never goes away, so a pod is not waited for after its grace period.
			if pod.DeletionTimestamp == nil || time.Now().Before(pod.DeletionTimestamp.Time) {
				running = append(running, pod.Name+" is running")
			}
		}
		return strings.Join(running, ", "), err
	})
}

// releaseFinalizers removes Kingpost's finalizer from users' resources. No controller is left to remove it, so those
// resources could otherwise never be deleted.
func (r *remover) releaseFinalizers(ctx context.Context, kinds []schema.GroupVersionKind) error {
	return waitUntilGone(ctx, "the finalizers", func(ctx context.Context) (string, error) {
		released, err := finalizer.RemoveFromAll(ctx, r.client, r.client, kinds)
		if released > 0 {
			r.say("Released the finalizer of %d resources", "Would release the finalizer of %d resources", released)
		}
		if apierrors.IsConflict(err) {
			return err.Error(), nil
		}
		return "", err
	})
}

// waitUntilGone calls attempt until that has nothing left to wait for. subject names what is being removed.
func waitUntilGone(
	ctx context.Context, subject string, attempt func(context.Context) (waitingFor string, err error),
) error {
	var lastCause string
	err := wait.PollUntilContextCancel(ctx, removalPollInterval, true, func(ctx context.Context) (bool, error) {
		waitingFor, err := attempt(ctx)
		if err == nil {
			lastCause = waitingFor
		}
		return waitingFor == "", err
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("gave up waiting for %s to go: %s; run this command again to continue",
			subject, cmp.Or(lastCause, "no answer"))
	case err != nil:
		return fmt.Errorf("remove %s: %w", subject, err)
	}
	return nil
}
