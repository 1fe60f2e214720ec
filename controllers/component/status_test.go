package component

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

var (
	rollingOut = conditions.Reconciling(common.ReasonRollingOut, "0 of 1 pods")
	crashing   = conditions.Stalled(common.ReasonCrashing, "exit code 1")
)

func TestStatusFollowsTheLiveController(t *testing.T) {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: "web"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 8080, AppProtocol: new("http")}, {Port: 9092}}},
	}
	for name, c := range map[string]struct {
		objects     conditions.State
		pods        int32
		wantState   conditions.State
		wantVersion string
	}{
		"running":        {pods: 1, wantState: conditions.Ready(common.ReasonRolledOut, "its controller is running"), wantVersion: "new"},
		"scaled to zero": {wantState: conditions.Ready(common.ReasonScaledToZero, "its controller is scaled to zero"), wantVersion: "old"},
		"rolling out":    {objects: rollingOut, pods: 1, wantState: rollingOut, wantVersion: "old"},
	} {
		deployment := &appsv1.Deployment{
			ObjectMeta: metav1.ObjectMeta{Namespace: "home", Annotations: map[string]string{platformv1.VersionAnnotation: "new"}},
			Spec:       appsv1.DeploymentSpec{Replicas: &c.pods},
			Status:     appsv1.DeploymentStatus{AvailableReplicas: c.pods},
		}
		result := apply.Result{State: c.objects, Live: []client.Object{service, deployment}}
		internal := &componentsv1.Router{}
		internal.Status.Installation = platformv1.Installation{Version: "old", Services: []string{"pruned"}}

		setInstallation(internal, result)
		assert.Equal(t, platformv1.Installation{
			Version: c.wantVersion, Namespace: "home", Services: []string{"web"}, Routes: []string{"http://web.home.svc:8080"},
		}, internal.Status.Installation, name)
		assert.Equal(t, c.wantState, componentState(result), name)
	}
}

func TestPhase(t *testing.T) {
	for name, c := range map[string]struct {
		state      conditions.State
		management platformv1.ManagementState
		version    string
		deleted    *metav1.Time
		want       platformv1.Phase
	}{
		"ready":             {want: platformv1.PhaseReady},
		"the first rollout": {state: rollingOut, want: platformv1.PhaseInstalling},
		"a later rollout":   {state: rollingOut, version: "1", want: platformv1.PhaseUpdating},
		"removed":           {management: platformv1.Removed, want: platformv1.PhaseTerminating},
		"being deleted":     {deleted: &metav1.Time{}, want: platformv1.PhaseTerminating},
		"a stalled removal": {state: crashing, management: platformv1.Removed, want: platformv1.PhaseFailed},
	} {
		internal := &componentsv1.Router{}
		internal.DeletionTimestamp = c.deleted
		internal.Spec.ManagementState = c.management
		internal.Status.Version = c.version
		assert.Equal(t, c.want, phaseOf(internal, c.state), name)
	}
}

func TestAConditionGoesWithItsNote(t *testing.T) {
	internal := &componentsv1.Router{}
	internal.Status.Conditions = []metav1.Condition{{Type: "Ready", Status: "True"}, {Type: "Paused", Status: "True"}, {Type: "Old", Status: "True"}}
	statuses := func() map[string]metav1.ConditionStatus {
		byType := map[string]metav1.ConditionStatus{}
		for _, c := range internal.Status.Conditions {
			byType[c.Type] = c.Status
		}
		return byType
	}

	setExtraConditions(internal, []component.ExtraCondition{monitoredCondition(apply.Result{MissingKinds: []string{"ServiceMonitor"}})})
	assert.Equal(t, map[string]metav1.ConditionStatus{"Ready": "True", "Paused": "True", "Monitored": "False"}, statuses())
	setExtraConditions(internal, []component.ExtraCondition{monitoredCondition(apply.Result{})})
	assert.Equal(t, metav1.ConditionTrue, statuses()["Monitored"])
	setExtraConditions(internal, nil)
	assert.NotContains(t, statuses(), "Monitored")
}

func TestOnlyTheFirstStatusOfASpecWaitsForNewCRDs(t *testing.T) {
	notServed := conditions.Reconciling(common.ReasonNotEstablished, "is not served")
	synctest.Test(t, func(t *testing.T) {
		for name, c := range map[string]struct {
			state     conditions.State
			observed  int64
			age, want time.Duration
		}{
			"a new CRD":        {state: notServed, age: 3 * time.Second, want: 7 * time.Second},
			"an old CRD":       {state: notServed, age: time.Minute},
			"reported already": {state: notServed, observed: 1},
			"another cause":    {state: rollingOut},
		} {
			internal := &componentsv1.Router{}
			internal.Generation, internal.Status.ObservedGeneration = 1, c.observed
			crd := &apiextensionsv1.CustomResourceDefinition{}
			crd.CreationTimestamp = metav1.NewTime(time.Now().Add(-c.age))
			assert.Equal(t, c.want, waitForNewCRDs(internal, apply.Result{State: c.state, Live: []client.Object{crd}}), name)
		}
	})
}
