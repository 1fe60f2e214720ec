package apply

import (
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

func statefulSetRef(name string) objectRef {
	return objectRef{kind: appsv1.SchemeGroupVersion.WithKind("StatefulSet"), name: client.ObjectKey{Name: name}}
}

func TestAStatefulSetThatWaitsHidesNoCause(t *testing.T) {
	waiting := outcome{state: conditions.Reconciling(common.ReasonRollingOut, "2 of 3 pods have the current spec")}
	stuck := outcome{state: conditions.Reconciling(common.ReasonUnschedulable, "no node can take its pod")}
	for _, outcomes := range [][]outcome{{waiting, stuck}, {stuck, waiting}} {
		var result Result
		result.add(statefulSetRef("first"), outcomes[0])
		result.add(statefulSetRef("second"), outcomes[1])
		assert.Equal(t, common.ReasonUnschedulable, result.State.Reason)
	}
}

func TestAKindMatchesItsRenderOnlyIfEachObjectDoes(t *testing.T) {
	var result Result
	result.add(statefulSetRef("first"), outcome{matchesRender: true})
	assert.True(t, result.MatchesRender("StatefulSet"))
	result.add(statefulSetRef("second"), outcome{})
	assert.False(t, result.MatchesRender("StatefulSet"))
}
