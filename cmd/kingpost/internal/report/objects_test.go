package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

func TestOnlyAWorkloadsOwnPodsAreSubjectsOfEvents(t *testing.T) {
	n := &namespace{workloads: map[string]labels.Selector{"orders": labels.Everything()}}
	for pod, want := range map[string]bool{
		"orders-12": true, "orders-5d9c7b6f4d-x7k2p": true, "orders-5d9c7b6x7k2p": true,
		"orders-api-5d9c7b6f4d-x7k2p": false, "orders-db-0": false, "orders-db-x7k2p": false, "orders-worker": false,
	} {
		assert.Equal(t, want, n.isSubject(corev1.ObjectReference{Kind: "Pod", Name: pod}), pod)
	}
}

func TestEveryMessageOfAStatusIsHidden(t *testing.T) {
	status := func(message string) map[string]any {
		return map[string]any{"errorMessage": message, "conditions": []any{map[string]any{"reason": "Failed", "message": message}}}
	}
	fields := status("the end of a log")
	hideMessages(fields)
	assert.Equal(t, status("<hidden>"), fields)
}
