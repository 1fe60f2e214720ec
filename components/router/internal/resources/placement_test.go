package resources

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

const (
	anyRouter     = `{labelSelector: {matchLabels: {app.kubernetes.io/name: semantic-router}}, topologyKey: kubernetes.io/hostname}`
	repelsRouters = `affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [` + anyRouter + `]}}`
)

func TestWhenThePodOnAClaimStopsFirst(t *testing.T) {
	const spread = `topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule`
	for _, c := range []struct {
		before, after string
		recreates     bool
		note          string
	}{
		{after: `image: {tag: next}`},
		{before: `replicas: 2`, after: `nodeSelector: {a: b}`},
		{before: `nodeSelector: {a: b}`},
		{after: `tolerations: [{key: a, operator: Exists}]`},
		{after: spread + `}]`},
		{before: strings.ReplaceAll(repelsRouters, "semantic-router", "db"), after: `args: [-x], ` + strings.ReplaceAll(repelsRouters, "semantic-router", "db")},

		{after: `nodeSelector: {a: b}`, recreates: true},
		{before: `tolerations: [{key: a, operator: Exists}]`, recreates: true},
		{after: `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}`, recreates: true},
		{before: repelsRouters, recreates: true},

		{after: repelsRouters, recreates: true, note: "spec.affinity.podAntiAffinity: it keeps a second pod off the node"},
		{after: spread + `, labelSelector: {}}]`, recreates: true, note: "spec.topologySpreadConstraints: it keeps"},
		{after: `persistence: {accessMode: ReadWriteOncePod}`, recreates: true, note: "the claim chat-models is ReadWriteOncePod"},
	} {
		live := objectsOf[appsv1.Deployment](build(t, downloads+", "+c.before))[0]
		for range 2 { // The choice holds once it has been applied.
			plan, err := Build(newRouter(t, downloads+", "+c.after), Inputs{Deployment: live, Finder: parse(t, "")})
			require.NoError(t, err, c)
			live = objectsOf[appsv1.Deployment](plan)[0]
			assert.Equal(t, c.recreates, live.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType, c)
			assert.Equal(t, c.recreates, plan.OneNodeClaim == "", c)
			assert.Equal(t, c.note == "", len(plan.IdleSettings) == 0, c)
			assert.Contains(t, strings.Join(plan.IdleSettings, ""), c.note)
		}
	}
}

func TestOnlyAPodOnAClaimForOneNodeIsDrawnToTheOldPod(t *testing.T) {
	const apart = `, affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, podAffinityTerm: ` + anyRouter + `}]}},
		topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]`
	plan := build(t, downloads+apart)
	pod := podOf(plan)
	var weight int32
	for _, term := range pod.Affinity.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
		assert.Equal(t, objectsOf[appsv1.Deployment](plan)[0].Spec.Selector, term.PodAffinityTerm.LabelSelector)
		assert.Equal(t, corev1.LabelHostname, term.PodAffinityTerm.TopologyKey)
		weight += term.Weight
	}
	assert.Greater(t, weight, int32(200), "the old pod's anti-affinity counts too")
	assert.Len(t, pod.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution, 1)
	assert.Empty(t, pod.TopologySpreadConstraints)

	for _, spec := range []string{`replicas: 1`, downloads + `, replicas: 2`, downloads + `, persistence: {accessMode: ReadWriteMany}`} {
		pod := podOf(build(t, spec+apart))
		assert.Nil(t, pod.Affinity.PodAffinity, spec)
		assert.Len(t, pod.TopologySpreadConstraints, 1, spec)
	}
}
