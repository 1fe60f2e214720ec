// Package platform is the Platform's controller. It writes one internal resource for each component, and sums up the
// status of those resources in the Platform's status. It also counts users' resources that need attention, and gives
// them their turns to restart. It renders nothing.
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
	"k8s.io/utils/ptr"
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
	"kingpost.io/kingpost/pkg/tracing/exporter"
)

// managedBy is the value of the label app.kubernetes.io/managed-by on internal resources and on components' CRDs.
const managedBy = "kingpost"

// operandDelay is how long changes to users' resources are gathered before a reconcile, so that a thousand of them cost
// only a few status writes.
const operandDelay = time.Second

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
	enqueueSoon := func() { trigger.EnqueueAfter(client.ObjectKey{Name: platformv1.Name}, operandDelay) }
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
		operands:      newOperandWatcher(ctx, dynamicClient, enqueueSoon),
	}

	sources := []source.Source{trigger, r.prometheus.references}
	for _, c := range components {
		byName := handler.EnqueueRequestsFromMapFunc(requestSameName)
		sources = append(sources, source.Kind[client.Object](mgr.GetCache(), c.New(), byName))
	}
	return reconciler.Loop[*platformv1.Platform]{
		Name:       "platform",
		New:        func() *platformv1.Platform { return &platformv1.Platform{} },
		BeforePass: followTracing,
		Converge:   r.converge,
		SetPhase:   r.setPhase,
		Warnings:   []string{platformv1.ConditionPrometheusShutOut, platformv1.ConditionRolloutStopped},
		Gone: func(key client.ObjectKey) {
			exporter.Follow(&platformv1.SharedSettings{})
			r.operands.stopAll()
			rolloutFailedGauge.Reset()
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
	operands   *operandWatcher
}

func (r *platformReconciler) converge(ctx context.Context, p *platformv1.Platform) (reconciler.Outcome, error) {
	var outcome reconciler.Outcome
	p.Status.ClusterDomain = r.managerConfig.ClusterDomain()
	shared, sharedState := sharedSettings(&p.Spec, r.managerConfig.Proxy)
	if shared != nil {
		outcome.RetryAfter = r.prometheus.check(ctx, p, shared.Monitoring.From)
	}

	var statuses []componentStatus
	var operands []*operand
	var errs, operandErrs []error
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
		served, err := r.readOperands(ctx, request, gvk.Kind, &status)
		operands, operandErrs = append(operands, served...), append(operandErrs, err)
		status.writeTo(p, gvk.Kind, c.Summary(&p.Status.Components))
		statuses = append(statuses, status)
	}

	if err := cmp.Or(operandErrs...); err != nil {
		reportUncounted(p, err)
		outcome.RetryAfter = reconciler.Soonest(outcome.RetryAfter, time.Minute)
	} else {
		reportOperands(p, operands)
		outcome.RetryAfter = reconciler.Soonest(outcome.RetryAfter, advanceRollout(p, operands, time.Now()))
	}
	outcome.State = sharedState.Worst(platformState(statuses))
	if outcome.State.IsReady() && p.Status.Rollout != nil {
		outcome.State.Message += "; " + rolloutState(p).Message
	}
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

// readOperands returns the notable resources that a component's controller serves. A component with no controller has
// none, since their status is out of date and they would never take a turn. For a Removed component, it adds to status
// what is left running. kind is that of the internal resource.
func (r *platformReconciler) readOperands(
	ctx context.Context, request syncRequest, kind string, status *componentStatus,
) ([]*operand, error) {
	c := request.component
	operands, err := r.operands.read(ctx, c, kind)
	// The record of the shared service has to outlive the internal resource, or a block with another namespace would
	// start a second service unnoticed.
	recorded := c.Summary(&request.platform.Status.Components).Shared
	if status.shared == nil && recorded != nil && (err != nil || operands.has(recorded)) {
		status.shared = recorded
	}
	switch {
	case status.phase == platformv1.PhaseRemoved && err != nil:
		status.state.Message += fmt.Sprintf("; cannot count what is left running: %v", err)
	case status.phase == platformv1.PhaseRemoved:
		status.setLeftRunning(operands)
	}
	settings := request.want.Settings()
	if request.isRemoval() || settings.ManagementState == platformv1.Managed && ptr.Deref(settings.Replicas, 1) == 0 {
		operands.notable = nil
	}
	if !status.controllerIsCurrent {
		operands.notable = withOldController(operands.notable)
	}
	exportRolloutFailures(c.Name, operands.notable)
	return operands.notable, err
}
