// Package upgradeable tells OLM whether it may replace this release with the next.
package upgradeable

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-logr/logr"
	olmv2 "github.com/operator-framework/api/pkg/operators/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
)

// ConditionNameEnvVar is the environment variable in which OLM names the OperatorCondition. Each release has its own.
const ConditionNameEnvVar = "OPERATOR_CONDITION_NAME"

const (
	pollInterval = 100 * time.Millisecond
	firstRetry   = 100 * time.Millisecond
	longestRetry = 5 * time.Minute
	writeTimeout = 5 * time.Second
)

// Gate blocks the next upgrade while this release reconciles the components for the first time, which applies their
// CRDs. It then allows upgrades for good, even if that reconcile failed, because the next release may be the fix.
type Gate struct {
	// Condition names OLM's OperatorCondition. The name is empty if OLM did not install this release.
	Condition client.ObjectKey
	// Image is this release's image. A component has been reconciled once its status.observedImage is this image.
	Image string
	// Components are the components to wait for.
	Components []component.Component
	// Timeout is the longest time for which upgrades are blocked.
	Timeout time.Duration
}

// Register makes mgr run the gate once it is the leader.
func (g Gate) Register(mgr manager.Manager) error {
	if g.Condition.Name == "" {
		return nil
	}
	if err := olmv2.AddToScheme(mgr.GetScheme()); err != nil {
		return err
	}
	return mgr.Add(&gateRunner{
		Gate:      g,
		apiReader: mgr.GetAPIReader(),
		cache:     mgr.GetCache(),
		writer:    mgr.GetClient(),
		log:       mgr.GetLogger(),
	})
}

// gateRunner is the manager.Runnable of a Gate.
type gateRunner struct {
	Gate
	apiReader client.Reader
	cache     client.Reader
	writer    client.Writer
	log       logr.Logger
}

// Start returns once upgrades are allowed, or ctx has ended. It retries after an error: OLM may create the
// OperatorCondition, and the permission to read it, after the manager has started, and grants no permission to watch
// it. Start never returns an error, because that would stop the manager.
func (r *gateRunner) Start(ctx context.Context) error {
	retries := wait.Backoff{Duration: firstRetry, Factor: 2, Cap: longestRetry, Steps: math.MaxInt}
	const immediate, sliding = true, true
	_ = retries.DelayFunc().Until(ctx, immediate, sliding, func(ctx context.Context) (done bool, _ error) {
		err := r.blockThenAllow(ctx)
		if err != nil {
			r.log.Error(err, "Could not tell OLM whether it may upgrade", "operatorCondition", r.Condition.Name)
		}
		return err == nil, nil
	})
	return nil
}

// blockThenAllow sets Upgradeable to False while a component waits for this release, and then sets it to True.
func (r *gateRunner) blockThenAllow(ctx context.Context) error {
	operatorCondition := &olmv2.OperatorCondition{}
	if err := r.apiReader.Get(ctx, r.Condition, operatorCondition); err != nil {
		return err
	}
	if meta.IsStatusConditionTrue(operatorCondition.Spec.Conditions, olmv2.Upgradeable) {
		return nil
	}
	// If upgrades are blocked already, an earlier manager died while it applied this release. This manager may die at
	// the same step, so it allows upgrades without waiting.
	alreadyBlocked := meta.IsStatusConditionFalse(operatorCondition.Spec.Conditions, olmv2.Upgradeable)
	if !alreadyBlocked && r.anyComponentPending(ctx) {
		err := r.setUpgradeable(ctx, operatorCondition, metav1.ConditionFalse, platformv1.ReasonApplyingRelease,
			"this release is applying its components' CRDs and controllers")
		if err != nil {
			return err
		}
		// The error is ignored, because a timeout and a shutdown must allow upgrades too.
		_ = wait.PollUntilContextTimeout(ctx, pollInterval, r.Timeout, false, func(ctx context.Context) (bool, error) {
			return !r.anyComponentPending(ctx), nil
		})
	}
	return r.setUpgradeable(ctx, operatorCondition, metav1.ConditionTrue, platformv1.ReasonNotHeld,
		`nothing holds an upgrade back; "kingpost status" gives the components' health`)
}

// anyComponentPending reports whether this release has yet to reconcile a Managed component. It reads only the cache.
func (r *gateRunner) anyComponentPending(ctx context.Context) bool {
	return slices.ContainsFunc(r.Components, func(c component.Component) bool {
		internal := c.New()
		if err := r.cache.Get(ctx, client.ObjectKey{Name: platformv1.Name}, internal); err != nil {
			return false
		}
		managed := internal.Settings().ManagementState == platformv1.Managed
		return managed && internal.ComponentStatus().ObservedImage != r.Image
	})
}

// setUpgradeable writes the condition to the OperatorCondition's spec, from which OLM fills in the status. The write
// goes ahead even if the manager is shutting down.
func (r *gateRunner) setUpgradeable(
	ctx context.Context, operatorCondition *olmv2.OperatorCondition, status metav1.ConditionStatus,
	reason, message string,
) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	patch := client.MergeFrom(operatorCondition.DeepCopy())
	meta.SetStatusCondition(&operatorCondition.Spec.Conditions, metav1.Condition{
		Type:    olmv2.Upgradeable,
		Status:  status,
		Reason:  reason,
		Message: message,
	})
	if err := r.writer.Patch(ctx, operatorCondition, patch); err != nil {
		return fmt.Errorf("set Upgradeable to %s: %w", status, err)
	}
	return nil
}
