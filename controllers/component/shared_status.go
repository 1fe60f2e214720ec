package component

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// sharedReport is a shared service's part in its component's status. It is zero if there is no such service.
type sharedReport struct {
	// outcome counts toward the component's readiness.
	outcome    reconciler.Outcome
	conditions []component.ExtraCondition
}

// addTo returns the component's outcome, given that of its controller.
func (r sharedReport) addTo(outcome reconciler.Outcome) reconciler.Outcome {
	if outcome.State.IsReady() {
		outcome.LastProgress = r.outcome.LastProgress
	}
	if !r.outcome.State.IsReady() {
		outcome.State = outcome.State.Worst(r.outcome.State)
	}
	outcome.RetryAfter = reconciler.Soonest(outcome.RetryAfter, r.outcome.RetryAfter)
	return outcome
}

// report records the service in the internal resource's status, after the component's objects were applied.
func (p *sharedPass) report(result apply.Result) sharedReport {
	switch {
	case p == nil:
		return sharedReport{}
	case p.wanted == nil:
		return p.reportLeftRunning()
	case !p.obstacle.IsReady():
		return p.reportState(p.obstacle)
	}
	isTheService := func(obj client.Object) bool { return obj.GetObjectKind().GroupVersionKind() == p.service.Kind }
	refusal := result.StateOfIndependent(p.service.Kind.Kind, p.service.Name)
	index := slices.IndexFunc(result.Live, isTheService)
	if index < 0 {
		p.internal.ComponentStatus().Shared = nil
	}
	switch {
	case !refusal.IsReady():
		return p.reportState(refusal.About(p.service.Field + " in the namespace " + p.wanted.GetNamespace()))
	case p.isPreview:
		return sharedReport{} // Its readiness depends on pods.
	}

	// The watch may be behind the write, and its old status must not pass for that of the new spec.
	applied, live := result.Live[index], p.find(p.wanted.GetNamespace())
	if p.finder.Err() != nil {
		return p.reportState(p.lookupFailure())
	}
	if live == nil || live.GetUID() != applied.GetUID() {
		live = p.wanted
	}
	return p.reportLive(live, applied.GetGeneration())
}

// reportUnmanaged reports on the service of an Unmanaged component, which is whatever the status has recorded.
func (p *sharedPass) reportUnmanaged() sharedReport {
	if p == nil {
		return sharedReport{}
	}
	recorded := p.internal.ComponentStatus().Shared
	if recorded == nil || recorded.LeftRunning {
		return p.reportLeftRunning()
	}
	live := p.find(recorded.Namespace)
	switch {
	case p.finder.Err() != nil:
		return p.reportState(p.lookupFailure())
	case live == nil:
		return p.reportState(conditions.Stalled(common.ReasonMissing, "%s does not exist", recorded.Describe()))
	}
	return p.reportLive(live, live.GetGeneration())
}

// reportLive passes on the state of the service's resource, whose spec has the given generation.
func (p *sharedPass) reportLive(live *unstructured.Unstructured, generation int64) sharedReport {
	service := p.record(live)
	resource := reconciler.ReadResource(live)
	resource.Generation = generation
	state := conditions.Read(&resource.Status, generation)
	if state.IsReady() {
		state.Message = describeAddress(service) + "; " + state.Message
	} else {
		state = state.About(service.Describe())
		recordSharedProgress(p.internal.CommonStatus(), resource.Status.LastProgress.Time)
	}

	report := p.reportState(state)
	report.outcome.LastProgress = reconciler.LastProgress(resource)
	for _, conditionType := range p.service.Conditions {
		if c := meta.FindStatusCondition(resource.Status.Conditions, conditionType); c != nil {
			copied := conditions.Ready(c.Reason, "%s", c.Message)
			if c.Status != metav1.ConditionTrue {
				copied.Level = conditions.LevelReconciling
			}
			report.conditions = append(report.conditions, component.ExtraCondition{Type: conditionType, State: copied})
		}
	}
	return report
}

// recordSharedProgress makes each step of the shared service a step of its component. The Platform's deadline goes by
// the component's status, and would otherwise pass during a long and healthy restart of the brokers.
func recordSharedProgress(status *common.Status, lastStep metav1.Time) {
	const label = "; the shared service's last step was at "
	ofController, _, _ := strings.Cut(status.LastProgress.Rollout, label)
	status.LastProgress.Rollout = ofController
	if !lastStep.IsZero() {
		status.LastProgress.Rollout += label + lastStep.UTC().Format(time.RFC3339)
	}
}

func describeAddress(service *platformv1.SharedService) string {
	text := service.Describe() + " is at " + service.Address
	if service.KeySecret != "" {
		text += ", with a key in the Secret " + service.KeySecret
	}
	return text
}

// reportLeftRunning tells of a resource that an earlier spec had. That resource does not affect Ready.
func (p *sharedPass) reportLeftRunning() sharedReport {
	var left *unstructured.Unstructured
	if p.service.HasData {
		left = p.findEarlier("")
	}
	status := p.internal.ComponentStatus()
	switch {
	case p.finder.Err() != nil:
		return sharedReport{outcome: reconciler.Outcome{RetryAfter: sharedRetryDelay}}
	case left == nil:
		status.Shared = nil
		return sharedReport{}
	}
	p.record(left).LeftRunning = true
	state := conditions.Reconciling(platformv1.ReasonLeftRunning,
		"%s is left running with its data, and the Platform no longer changes it; "+
			"put %s back, or delete that resource", status.Shared.Describe(), p.field())
	return sharedReport{conditions: []component.ExtraCondition{{Type: platformv1.ConditionSharedReady, State: state}}}
}

// record sets status.shared from the service's resource, and returns it.
func (p *sharedPass) record(live *unstructured.Unstructured) *platformv1.SharedService {
	service := &platformv1.SharedService{Kind: live.GetKind(), Namespace: live.GetNamespace(), Name: live.GetName()}
	p.service.SetAddress(service, live)
	p.internal.ComponentStatus().Shared = service
	return service
}

func (p *sharedPass) reportState(state conditions.State) sharedReport {
	if recorded := p.internal.ComponentStatus().Shared; recorded != nil {
		recorded.LeftRunning = false
	}
	return sharedReport{
		outcome:    reconciler.Outcome{State: state, RetryAfter: p.retryAfter},
		conditions: []component.ExtraCondition{{Type: platformv1.ConditionSharedReady, State: state}},
	}
}
