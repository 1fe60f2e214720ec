package streamline

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// noGoal is the goal of the worker. With one broker there is nothing to arrange in the cluster as a whole.
type noGoal struct{}

// supervisor is both the engine.Supervisor and the engine.Plan, since this engine has nothing to decide: it runs one
// pod, and Kubernetes replaces that pod when its template changes.
type supervisor struct {
	// worker is nil in a preview.
	worker *worker.Worker[noGoal]
}

// Supervise implements engine.Engine.
func (Engine) Supervise(ctx context.Context, _ client.ObjectKey, settings worker.Settings) engine.Supervisor {
	return supervisor{worker: worker.New[noGoal](ctx, settings, worker.Driver{
		NewSession:      func(c *worker.Connection) worker.Session { return &session{Connection: c} },
		ResetsOnRestart: true,
		Diagnose:        diagnose,
		OnRequest:       func() {},
	})}
}

// Preview implements engine.Engine.
func (Engine) Preview(engine.Observed) engine.Plan { return supervisor{} }

func diagnose(err error) conditions.State {
	if errors.Is(err, kerr.UnsupportedSaslMechanism) || errors.Is(err, kerr.SecurityDisabled) {
		return conditions.Stalled(streamlinev1.ReasonAuthenticationUnsupported,
			"spec.authentication.enabled is set, but spec.image was built without the feature auth, so no client is let in")
	}
	return conditions.State{}
}

func (s supervisor) Requests() *worker.Requests       { return s.worker.Requests }
func (s supervisor) Plan(engine.Observed) engine.Plan { return s }
func (supervisor) Close()                             {}

func (supervisor) AwaitBrokers(*engine.Cluster, int32, time.Time) conditions.State {
	return conditions.State{}
}

func (s supervisor) Operate(_ context.Context, _ engine.API, applied engine.Applied) (engine.Outcome, error) {
	brokers := applied.ReadyBrokers(nil)
	contact := s.worker.SetDesired(worker.Desired[noGoal]{Brokers: brokers})
	return outcome{Applied: applied, brokers: brokers, contact: contact}, nil
}

type outcome struct {
	engine.Applied
	brokers []worker.Broker
	contact *worker.Contact
}

func (o outcome) IsUndecided() bool       { return len(o.brokers) > 0 && o.contact == nil }
func (outcome) RetryAfter() time.Duration { return 0 }

func (o outcome) Report() engine.Health {
	result := engine.Health{Contact: o.contact, Rollout: rollout(o.Applied)}
	if !o.contact.IsUsable() {
		return result
	}
	status, policy := &o.Cluster.Status, o.brokers[0].Policy
	status.ReadyReplicas = o.contact.BrokerCount
	status.BrokerEndpoints = []string{fmt.Sprintf("%s:%d", names.PodHost(o.Cluster, 0), policy.Port)}
	if o.contact.ControllerID >= 0 {
		status.LeaderID = new(o.contact.ControllerID)
	}
	status.Certificate = engine.CertificateOf(policy) // The worker accepts no other certificate from the broker.

	result.RunningMessage = fmt.Sprintf("the broker answers on port %d", policy.Port)
	result.Writable = reportVolume(o.Observed, o.contact.SidecarReport)
	result.TopicsWritable = result.Writable
	return result
}

// rollout returns the state of the objects, unless it can say more about a pod that is still to be replaced.
func rollout(a engine.Applied) conditions.State {
	if a.Objects.Reason != common.ReasonRollingOut || a.StatefulSet == nil || len(a.Pods) == 0 {
		return a.Objects
	}
	pod, set := a.Pods[0], a.StatefulSet
	switch {
	case pod.Annotations[common.TemplateAnnotation] == set.Spec.Template.Annotations[common.TemplateAnnotation]:
		return a.Objects
	case set.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType && pod.DeletionTimestamp == nil:
		return engine.WaitingForDeletion(pod.Name)
	}
	return conditions.Reconciling(streamlinev1.ReasonUpgrading, "the broker is restarting to take a change")
}
