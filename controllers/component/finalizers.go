package component

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/tracing"
	"kingpost.io/kingpost/pkg/watch"
)

// finalizerReleaser removes Kingpost's finalizer from users' resources once the component's controller has stopped,
// so that they can still be deleted. It watches the controller's Deployment and pods, because the Platform and the
// internal resource may both be gone by then.
type finalizerReleaser struct {
	mgr       manager.Manager
	component component.Component
	namespace string

	// deploymentWantsPods has one item while the controller's Deployment exists.
	deploymentWantsPods *watch.List[bool]
	// podDeadlines holds the stopDeadline of each pod of the controller that has not finished.
	podDeadlines *watch.List[int64]
}

func registerFinalizerReleaser(
	ctx context.Context, mgr manager.Manager, c component.Component, namespace string,
) error {
	if len(c.Finalized) == 0 {
		return nil
	}
	releaser := &finalizerReleaser{mgr: mgr, component: c, namespace: namespace}
	const firstRetry, longestRetry = 100 * time.Millisecond, 30 * time.Second
	loop, err := controller.New(c.Name+"-finalizers", mgr, controller.Options{
		Reconciler:  reconciler.Traced("release finalizers", tracing.SubjectOf(c.New()).Kind, releaser),
		RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, longestRetry),
	})
	if err != nil {
		return err
	}
	return loop.Watch(source.Func(
		func(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
			return releaser.startWatches(ctx, func() { queue.Add(reconcile.Request{}) })
		}))
}

// startWatches watches the controller's Deployment and pods until ctx ends. It calls enqueue at once, and again on
// each change.
func (r *finalizerReleaser) startWatches(ctx context.Context, enqueue func()) error {
	dynamicClient, err := dynamic.NewForConfigAndClient(r.mgr.GetConfig(), r.mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	deployments := dynamicClient.Resource(appsv1.SchemeGroupVersion.WithResource("deployments")).Namespace(r.namespace)
	byName := watch.Named(controllerName(r.component.Name))
	r.deploymentWantsPods = watch.Start(ctx, deployments, byName, wantsPods, enqueue)

	pods := dynamicClient.Resource(corev1.SchemeGroupVersion.WithResource("pods")).Namespace(r.namespace)
	unfinished := watch.Selector{
		Labels: "app.kubernetes.io/name=kingpost," + componentLabel + "=" + r.component.Name,
		Fields: "status.phase!=Failed,status.phase!=Succeeded",
	}
	r.podDeadlines = watch.Start(ctx, pods, unfinished, stopDeadline, enqueue)
	enqueue()
	return nil
}

// Reconcile releases the finalizers unless the controller runs, or is meant to run.
func (r *finalizerReleaser) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	wanted, err := r.deploymentWantsPods.Items(ctx)
	if err != nil || slices.Contains(wanted, true) {
		return reconcile.Result{}, err
	}
	deadlines, err := r.podDeadlines.Items(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	if running, recheckAfter := anyPodMayRun(deadlines, time.Now()); running {
		return reconcile.Result{RequeueAfter: recheckAfter}, nil
	}
	released, err := finalizer.RemoveFromAll(ctx, r.mgr.GetAPIReader(), r.mgr.GetClient(), r.component.Finalized)
	if released > 0 {
		log.FromContext(ctx).Info("Released the finalizers of a controller that has stopped", "count", released)
	}
	return reconcile.Result{}, err
}

func wantsPods(deployment *unstructured.Unstructured) bool {
	replicas, _, _ := unstructured.NestedInt64(deployment.Object, "spec", "replicas")
	return replicas > 0 && deployment.GetDeletionTimestamp() == nil
}

// stopDeadline returns the Unix time by which a pod has to have stopped, or zero if the pod is not being deleted.
func stopDeadline(pod *unstructured.Unstructured) int64 {
	if deadline := pod.GetDeletionTimestamp(); deadline != nil {
		return deadline.Unix()
	}
	return 0
}

// anyPodMayRun reports whether a pod may still be running and, if that pod is being deleted, when to check again.
// A pod on a lost node never goes away, so a pod counts as stopped once its deadline has passed.
func anyPodMayRun(deadlines []int64, now time.Time) (running bool, recheckAfter time.Duration) {
	for _, deadline := range deadlines {
		if deadline == 0 {
			return true, 0
		}
		if left := time.Unix(deadline, 0).Sub(now); left > 0 {
			return true, left
		}
	}
	return false, 0
}
