// Package upgradeable tells OLM whether it may replace this release with the next.
package upgradeable

import (
	"context"
	"fmt"
	"slices"
	"time"

	olmv2 "github.com/operator-framework/api/pkg/operators/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
)

// Variable is where OLM names the OperatorCondition. Each release has its own.
const Variable = "OPERATOR_CONDITION_NAME"

const (
	pollInterval = 100 * time.Millisecond
	lastRetry    = 5 * time.Minute
	writeTimeout = 5 * time.Second
)

// Gate holds the next upgrade back during this release's first pass over the components, which applies their CRDs. It
// opens however that pass ends, since the next release may be the cure, and never closes again.
type Gate struct {
	// Condition names the OperatorCondition. With no name, there is no OLM to tell.
	Condition  client.ObjectKey
	Image      string
	Components []component.Component
	// Patience is the longest that the gate stays closed.
	Patience time.Duration
}

// Register has the leader work the gate.
func (g Gate) Register(mgr manager.Manager) error {
	if g.Condition.Name == "" {
		return nil
	}
	if err := olmv2.AddToScheme(mgr.GetScheme()); err != nil {
		return err
	}
	return mgr.Add(&keeper{g, mgr})
}

type keeper struct {
	Gate
	mgr manager.Manager
}

// Start returns once the gate is open. OLM may create the OperatorCondition and the right to it after the manager has
// started, and gives no right to watch it. A failure here must not stop the manager.
func (k *keeper) Start(ctx context.Context) error {
	for pause := pollInterval; ; pause = min(2*pause, lastRetry) {
		err := k.open(ctx)
		if err == nil {
			return nil
		}
		k.mgr.GetLogger().Error(err, "Could not tell OLM whether it may upgrade", "operatorCondition", k.Condition.Name)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

func (k *keeper) open(ctx context.Context) error {
	condition := &olmv2.OperatorCondition{}
	if err := k.mgr.GetAPIReader().Get(ctx, k.Condition, condition); err != nil {
		return err
	}
	if meta.IsStatusConditionTrue(condition.Spec.Conditions, olmv2.Upgradeable) {
		return nil
	}
	// A gate found closed was left by a manager that died, and this one may die at the same step.
	if !meta.IsStatusConditionFalse(condition.Spec.Conditions, olmv2.Upgradeable) && k.inFlight(ctx) {
		if err := k.report(ctx, condition, metav1.ConditionFalse, "ApplyingRelease", "this release is applying its components' CRDs and controllers"); err != nil {
			return err
		}
		// Giving up and shutting down open the gate too.
		_ = wait.PollUntilContextTimeout(ctx, pollInterval, k.Patience, false, func(ctx context.Context) (bool, error) { return !k.inFlight(ctx), nil })
	}
	return k.report(ctx, condition, metav1.ConditionTrue, "NotHeld", `nothing holds an upgrade back; "kingpost status" gives the components' health`)
}

// inFlight reports whether a Managed component was last seen to by another release. It reads only the cache.
func (k *keeper) inFlight(ctx context.Context) bool {
	return slices.ContainsFunc(k.Components, func(c component.Component) bool {
		internal := c.New()
		err := k.mgr.GetCache().Get(ctx, client.ObjectKey{Name: platformv1.Name}, internal)
		return err == nil && internal.Settings().ManagementState == platformv1.Managed && internal.ComponentStatus().ObservedImage != k.Image
	})
}

// report writes to the spec, from which OLM fills in the status.
func (k *keeper) report(ctx context.Context, condition *olmv2.OperatorCondition, status metav1.ConditionStatus, reason, message string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	before := client.MergeFrom(condition.DeepCopy())
	meta.SetStatusCondition(&condition.Spec.Conditions, metav1.Condition{Type: olmv2.Upgradeable, Status: status, Reason: reason, Message: message})
	if err := k.mgr.GetClient().Patch(ctx, condition, before); err != nil {
		return fmt.Errorf("set Upgradeable to %s: %w", status, err)
	}
	return nil
}
