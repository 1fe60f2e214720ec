// Package platform is the Platform's controller. It writes one internal resource for each component, and sums up the
// status of those resources in the Platform's status. It renders nothing.
package platform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/conflict"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/reconciler"
)

// managedBy is the value of the label app.kubernetes.io/managed-by on internal resources and on components' CRDs.
const managedBy = "kingpost"

// Register adds the Platform's controller to mgr. The components' controllers are installed in namespace, with image.
func Register(
	ctx context.Context, mgr manager.Manager, namespace, image string, components []component.Component,
) error {
	dynamicClient, err := dynamic.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	trigger := &reconciler.Trigger{}
	enqueue := func() { trigger.Enqueue(client.ObjectKey{Name: platformv1.Name}) }
	r := &platformReconciler{
		image:         image,
		managerConfig: clusterconfig.Detect(),
		components:    components,
		client:        mgr.GetClient(),
		apiReader:     mgr.GetAPIReader(),
		reader:        consistentread.NewReader(mgr.GetCache(), mgr.GetAPIReader()),
		events:        mgr.GetEventRecorder("kingpost.io/operator"),
		conflicts:     conflict.NewTracker(clock.RealClock{}),
		prometheus:    newPrometheusChecker(ctx, dynamicClient, namespace, enqueue),
		operands:      newOperandCounter(ctx, dynamicClient, enqueue),
	}

	sources := []source.Source{trigger, r.prometheus.references}
	for _, c := range components {
		byName := handler.EnqueueRequestsFromMapFunc(requestSameName)
		sources = append(sources, source.Kind[client.Object](mgr.GetCache(), c.New(), byName))
	}
	return reconciler.Loop[*platformv1.Platform]{
		Name:     "platform",
		New:      func() *platformv1.Platform { return &platformv1.Platform{} },
		Converge: r.converge,
		SetPhase: r.setPhase,
		Warnings: []string{platformv1.ConditionPrometheusShutOut},
		Gone: func(key client.ObjectKey) {
			r.operands.stopAll()
			r.prometheus.references.Forget(key)
		},
	}.Register(ctx, mgr, sources...)
}

// requestSameName maps an internal resource to the Platform, which has the same name. Mapping by owner would miss an
// internal resource whose owner reference was removed.
func requestSameName(_ context.Context, obj client.Object) []reconcile.Request {
	return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
}

type platformReconciler struct {
	// image is the image that this release installs.
	image string
	// managerConfig comes from the manager's own environment, which is where OLM puts the cluster's proxy.
	managerConfig clusterconfig.Config
	components    []component.Component

	client client.Client
	// apiReader always asks the API server. reader uses the cache, unless the cache lags behind our own last write.
	apiReader client.Reader
	reader    *consistentread.Reader
	events    events.EventRecorder

	conflicts  *conflict.Tracker
	prometheus *prometheusChecker
	operands   *operandCounter
}

func (r *platformReconciler) converge(ctx context.Context, p *platformv1.Platform) (reconciler.Outcome, error) {
	var outcome reconciler.Outcome
	p.Status.ClusterDomain = r.managerConfig.ClusterDomain()
	shared, sharedState := sharedSettings(&p.Spec, r.managerConfig.Proxy)
	if shared != nil {
		outcome.RetryAfter = r.prometheus.check(ctx, p, shared.Monitoring.From)
	}

	var statuses []componentStatus
	var errs []error
	for _, c := range r.components {
		gvk, err := r.client.GroupVersionKindFor(c.New())
		if err != nil {
			return reconciler.Outcome{}, err
		}
		request := syncRequest{
			platform:  p,
			component: c,
			want:      desiredResource(c, &p.Spec),
			shared:    shared,
			isRevert:  specWasPassedOn(p, gvk.Kind),
		}
		status, err := r.convergeComponent(ctx, request, gvk.Kind, &outcome)
		errs = append(errs, err)
		r.countLeftRunning(ctx, &status, gvk.Kind, &outcome)
		status.writeTo(p, gvk.Kind, c.Summary(&p.Status.Components))
		statuses = append(statuses, status)
	}
	outcome.State = sharedState.Worst(platformState(statuses))
	return outcome, errors.Join(errs...)
}

// convergeComponent writes a component's internal resource, which is of the given kind, and returns the component's
// status. It updates outcome's LastProgress and RetryAfter.
func (r *platformReconciler) convergeComponent(
	ctx context.Context, request syncRequest, kind string, outcome *reconciler.Outcome,
) (componentStatus, error) {
	internal, err := r.sync(ctx, request)
	status := componentStatusOf(request.component.Name, internal, r.image)
	if internal != nil && reconciler.LastProgress(internal).After(outcome.LastProgress) {
		outcome.LastProgress = reconciler.LastProgress(internal)
	}

	name := request.platform.Name
	contested, wait := r.conflicts.Contested(request.conflictSubject())
	switch {
	case errors.Is(err, errRevertDelayed) || err == nil && wait > 0:
		restoring := conditions.Reconciling(common.ReasonContested, "is being restored")
		status.state = contested.Worst(restoring).About(kind + " " + name)
		status.phase = platformv1.PhaseUpdating
		// A RetryAfter of zero would ask for no retry at all.
		wait = max(wait, time.Millisecond)
		outcome.RetryAfter = min(wait, cmp.Or(outcome.RetryAfter, time.Minute))
	case err != nil:
		status.setWriteError(err)
		return status, fmt.Errorf("write %s %s: %w", kind, name, err)
	case internal == nil && !request.isRemoval():
		status.state = conditions.Stalled(platformv1.ReasonNotPassedOn, "waits for the shared settings to be corrected")
		status.phase = platformv1.PhaseFailed
	}
	return status, nil
}

// countLeftRunning adds to the status of a Removed component how many users' resources it has left running. If they
// cannot be counted, it makes sure that outcome asks for a retry.
func (r *platformReconciler) countLeftRunning(
	ctx context.Context, status *componentStatus, kind string, outcome *reconciler.Outcome,
) {
	if status.phase != platformv1.PhaseRemoved {
		r.operands.stop(kind)
		return
	}
	counts, err := r.operands.count(ctx, kind)
	if err != nil {
		status.state.Message += fmt.Sprintf("; cannot count what is left running: %v", err)
		outcome.RetryAfter = cmp.Or(outcome.RetryAfter, time.Minute)
		return
	}
	status.setLeftRunning(counts)
}
