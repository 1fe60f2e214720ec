package upgradeable

import (
	"cmp"
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	olmv2 "github.com/operator-framework/api/pkg/operators/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
)

const never = time.Hour

// scenario plays the cluster. Its times count from the manager's start, on the fake clock of testing/synctest.
type scenario struct {
	client.Client
	start time.Time

	// state is the component's managementState, or "" if it has no internal resource.
	state        platformv1.ManagementState
	reconciledAt time.Duration
	// createdAt is when OLM creates the OperatorCondition, and upgradeable is the condition's status in it, if any.
	createdAt   time.Duration
	upgradeable metav1.ConditionStatus
	shutdownAt  time.Duration

	writes []string
}

func (s *scenario) Get(_ context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	notFound := apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	switch obj := obj.(type) {
	case *componentsv1.Router:
		if s.state == "" {
			return notFound
		}
		obj.Spec.ManagementState, obj.Status.ObservedImage = s.state, "old"
		if time.Since(s.start) >= s.reconciledAt {
			obj.Status.ObservedImage = "new"
		}
	case *olmv2.OperatorCondition:
		if time.Since(s.start) < s.createdAt {
			return notFound
		}
		if s.upgradeable != "" {
			obj.Spec.Conditions = []metav1.Condition{{Type: olmv2.Upgradeable, Status: s.upgradeable}}
		}
	}
	return nil
}

func (s *scenario) Patch(ctx context.Context, obj client.Object, _ client.Patch, _ ...client.PatchOption) error {
	if operatorCondition, ok := obj.(*olmv2.OperatorCondition); ok && ctx.Err() == nil {
		written := operatorCondition.Spec.Conditions[0]
		s.writes = append(s.writes, fmt.Sprint(written.Status, " ", written.Reason, " at ", time.Since(s.start)))
	}
	return ctx.Err()
}

func TestWhenAnUpgradeMayGoOn(t *testing.T) {
	const blocked, allowedAtOnce = "False ApplyingRelease at 0s", "True NotHeld at 0s"
	for name, c := range map[string]struct {
		scenario
		want []string
	}{
		"once the component is reconciled": {scenario{state: platformv1.Managed, reconciledAt: 3 * time.Second}, []string{blocked, "True NotHeld at 3s"}},
		"after the timeout":                {scenario{state: platformv1.Managed, reconciledAt: never}, []string{blocked, "True NotHeld at 1m0s"}},
		"when the manager shuts down": {
			scenario{state: platformv1.Managed, reconciledAt: never, shutdownAt: 5 * time.Second}, []string{blocked, "True NotHeld at 5s"},
		},
		"at once if the component was reconciled before": {scenario{state: platformv1.Managed}, []string{allowedAtOnce}},
		"at once if the component is Unmanaged":          {scenario{state: platformv1.Unmanaged, reconciledAt: never}, []string{allowedAtOnce}},
		"at once if no component is installed":           {scenario{}, []string{allowedAtOnce}},
		"at once if an earlier manager died": {
			scenario{state: platformv1.Managed, reconciledAt: never, upgradeable: metav1.ConditionFalse}, []string{allowedAtOnce},
		},
		"for good once it was allowed":           {scenario{state: platformv1.Managed, reconciledAt: never, upgradeable: metav1.ConditionTrue}, nil},
		"after retries that wait twice as long":  {scenario{createdAt: time.Second}, []string{"True NotHeld at 1.5s"}},
		"after retries at most 5 minutes apart":  {scenario{createdAt: 15 * time.Minute}, []string{"True NotHeld at 16m49.5s"}},
		"unreported if OLM creates no condition": {scenario{createdAt: never, shutdownAt: time.Minute}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				cluster := &c.scenario
				cluster.start = time.Now()
				ctx, shutDown := context.WithTimeout(t.Context(), cmp.Or(cluster.shutdownAt, never))
				defer shutDown()
				router := component.Component{New: func() component.Resource { return &componentsv1.Router{} }}
				runner := &gateRunner{
					Gate:      Gate{Image: "new", Components: []component.Component{router}, Timeout: time.Minute},
					apiReader: cluster, cache: cluster, writer: cluster, log: logr.Discard(),
				}
				require.NoError(t, runner.Start(ctx))
				assert.Equal(t, c.want, cluster.writes)
			})
		})
	}
}

func TestNothingIsRegisteredWithoutOLM(t *testing.T) {
	assert.NoError(t, Gate{}.Register(nil))
}
