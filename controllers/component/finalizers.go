package component

import (
	"context"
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

	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/finalizer"
	"kingpost.io/kingpost/pkg/watch"
)

// executor releases the finalizers that a component's controller leaves when it stops. It goes by that controller's
// Deployment and pods, since the Platform and the internal resource may both be gone by then.
type executor struct {
	life      context.Context
	mgr       manager.Manager
	component component.Component
	namespace string

	wanted *watch.List[bool]
	// deadlines holds, for each pod, the time by which it has to have stopped, or zero.
	deadlines *watch.List[int64]
}

func registerExecutor(ctx context.Context, mgr manager.Manager, c component.Component, namespace string) error {
	if len(c.Finalized) == 0 {
		return nil
	}
	e := &executor{life: ctx, mgr: mgr, component: c, namespace: namespace}
	loop, err := controller.New(c.Name+"-finalizers", mgr, controller.Options{
		Reconciler: e, RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](100*time.Millisecond, 30*time.Second),
	})
	if err != nil {
		return err
	}
	return loop.Watch(e)
}

// Start implements source.Source.
func (e *executor) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	anyKind, err := dynamic.NewForConfigAndClient(e.mgr.GetConfig(), e.mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	wake := func() { queue.Add(reconcile.Request{}) }
	deployments := anyKind.Resource(appsv1.SchemeGroupVersion.WithResource("deployments")).Namespace(e.namespace)
	e.wanted = watch.Start(e.life, deployments, watch.Named("kingpost-"+e.component.Name), wantsPods, wake)
	pods := anyKind.Resource(corev1.SchemeGroupVersion.WithResource("pods")).Namespace(e.namespace)
	e.deadlines = watch.Start(e.life, pods, watch.Selector{
		Labels: "app.kubernetes.io/name=kingpost,app.kubernetes.io/component=" + e.component.Name, Fields: "status.phase!=Failed,status.phase!=Succeeded",
	}, deadline, wake)
	wake()
	return nil
}

// String names the source in logs.
func (e *executor) String() string { return "the controller of " + e.component.Name }

func wantsPods(deployment *unstructured.Unstructured) bool {
	replicas, _, _ := unstructured.NestedInt64(deployment.Object, "spec", "replicas")
	return replicas > 0 && deployment.GetDeletionTimestamp() == nil
}

func deadline(pod *unstructured.Unstructured) int64 {
	if at := pod.GetDeletionTimestamp(); at != nil {
		return at.Unix()
	}
	return 0
}

func (e *executor) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	wanted, err := e.wanted.Items(ctx)
	if err != nil || len(wanted) > 0 && wanted[0] {
		return reconcile.Result{}, err
	}
	deadlines, err := e.deadlines.Items(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	for _, at := range deadlines {
		// A pod whose node is lost stays for ever, so it is waited for only until its deadline.
		if left := time.Until(time.Unix(at, 0)); at == 0 || left > 0 {
			return reconcile.Result{RequeueAfter: max(left, 0)}, nil
		}
	}
	released, err := finalizer.ReleaseAll(ctx, e.mgr.GetAPIReader(), e.mgr.GetClient(), e.component.Finalized)
	if released > 0 {
		log.FromContext(ctx).Info("Released the finalizers of a controller that has stopped", "count", released)
	}
	return reconcile.Result{}, err
}
