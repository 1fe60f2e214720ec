package router

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
)

const podIsReady = `conditions: [{type: Ready, status: "True"}]`

func parsePods(t *testing.T, texts ...string) (pods []corev1.Pod) {
	t.Helper()
	require.NoError(t, yaml.UnmarshalStrict([]byte("[{"+strings.Join(texts, "}, {")+"}]"), &pods))
	return pods
}

func TestStatusHasTheModelsOfTheServingPods(t *testing.T) {
	a, b := strings.Repeat("a", 40), strings.Repeat("b", 40)
	reports := func(text string) string {
		return `initContainerStatuses: [{name: download-models, state: {terminated: {message: "` + text + `"}}}]`
	}
	assert.Equal(t, []routerv1.ModelStatus{
		{Name: "org/one", Revision: a, Pods: 1}, {Name: "org/one", Revision: b, Pods: 1}, {Name: "org/two", Revision: "unknown", Pods: 2},
	}, servedModels(parsePods(t,
		`status: {`+podIsReady+`, `+reports(`org/one `+b+`\norg/two unknown\n`)+`}`,
		`status: {`+podIsReady+`, `+reports(`org/one `+a+`\norg/two unknown\nanything else\n`)+`}`,
		`status: {`+reports(`org/starting unknown`)+`}`,
		`metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, status: {`+podIsReady+`, `+reports(`org/stopping unknown`)+`}`,
		`status: {`+podIsReady+`}`,
	)))
}

func TestStatusSaysWhatToDoIfTheNewPodCannotJoinTheOld(t *testing.T) {
	const (
		old       = `spec: {nodeName: one, volumes: [{persistentVolumeClaim: {claimName: chat-models}}]}, status: {` + podIsReady + `}`
		unplaced  = `status: {phase: Pending, conditions: [{type: PodScheduled, status: "False"}]}`
		elsewhere = `metadata: {name: new}, spec: {nodeName: two}, status: {phase: Pending`
	)
	waiting := conditions.Reconciling(common.ReasonRollingOut, "waiting")
	advice := func(claim string, pods ...string) string {
		return withNodeAdvice(waiting, newRouter(), resources.Plan{OneNodeClaim: claim}, parsePods(t, pods...)).Message
	}
	assert.Equal(t, "waiting; the old pod keeps serving, and holds the claim chat-models on the node one, so the new pod must run on that "+
		"node too: make room there, or accept an outage and scale chat to 0 and back", advice("chat-models", old, unplaced))
	assert.Contains(t, advice("chat-models", old, elsewhere+`}`), "delete the pod new, which is on another node")

	assert.Equal(t, "waiting", advice("chat-models", old, elsewhere+`, initContainerStatuses: [{state: {running: {}}}]}`))
	assert.Equal(t, "waiting", advice("chat-models", old, `spec: {nodeName: one}, status: {phase: Pending}`))
	assert.Equal(t, "waiting", advice("chat-models", unplaced))
	assert.Equal(t, "waiting", advice("", old, unplaced))
}
