package router

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/site"
)

// rendered applies each YAML layer to one spec, in turn.
func rendered(t *testing.T, layers ...string) apply.Result {
	r := &routerv1.SemanticRouter{}
	r.Name = "r"
	for _, layer := range layers {
		require.NoError(t, yaml.UnmarshalStrict([]byte(layer), &r.Spec))
	}
	objects, err := objectsFor(r, site.Site{}, false)
	require.NoError(t, err)
	return apply.Result{Live: objects}
}

func TestEveryFieldTakesEffect(t *testing.T) {
	const base = `{autoscaling: {enabled: true}, config: {semantic_cache: {}, observability: {tracing: {enabled: true}}}}`
	for _, change := range []string{
		`replicas: 2`,
		`image: {repository: other}`, `image: {tag: other}`, `image: {pullPolicy: Never}`, `imagePullSecrets: [{name: s}]`,
		`resources: {requests: {cpu: 3}}`, `resources: {limits: {cpu: 3}}`,
		`persistence: {enabled: false}`, `persistence: {size: 1Gi}`, `persistence: {storageClassName: fast}`,
		`autoscaling: {enabled: false}`, `autoscaling: {minReplicas: 2}`, `autoscaling: {maxReplicas: 3}`,
		`autoscaling: {targetCPUUtilizationPercentage: 5}`, `autoscaling: {targetMemoryUtilizationPercentage: 5}`,
		`config: {semantic_cache: {enabled: false}}`, `config: {semantic_cache: {similarity_threshold: "0.5"}}`,
		`config: {semantic_cache: {max_entries: 5}}`, `config: {semantic_cache: {ttl_seconds: 5}}`,
		`config: {semantic_cache: {eviction_policy: lru}}`, `config: {observability: {tracing: {enabled: false}}}`,
		`config: {observability: {tracing: {exporter: {endpoint: "otel:4317"}}}}`,
		`config: {observability: {tracing: {exporter: {insecure: false}}}}`,
	} {
		assert.NotEqual(t, rendered(t, base), rendered(t, base, change), change)
	}
}

func TestNoVolumeEverHasTwoWriters(t *testing.T) {
	for spec, lasting := range map[string]bool{
		`{}`: true, `autoscaling: {enabled: true, maxReplicas: 1}`: true,
		`replicas: 2`: false, `autoscaling: {enabled: true}`: false, `persistence: {enabled: false}`: false,
	} {
		objects := rendered(t, spec)
		d := apply.Find[*appsv1.Deployment](objects)[0]
		assert.Equal(t, lasting, len(apply.Find[*corev1.PersistentVolumeClaim](objects)) == 1, spec)
		assert.Equal(t, lasting, d.Spec.Template.Spec.Volumes[0].PersistentVolumeClaim != nil, spec)
		assert.Equal(t, lasting, d.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType, spec)
	}
}

func TestScale(t *testing.T) {
	for spec, want := range map[string]scale{
		`{}`: {1, 1, 1, false},
		`{replicas: 0, autoscaling: {enabled: true}}`:                 {0, 0, 0, false},
		`{autoscaling: {enabled: true, minReplicas: 12}}`:             {12, 12, 12, true},
		`{replicas: 9, autoscaling: {enabled: true, maxReplicas: 4}}`: {4, 1, 4, true},
	} {
		var parsed routerv1.SemanticRouterSpec
		require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &parsed))
		assert.Equal(t, want, scaleOf(parsed), spec)
	}
}

func TestAStoppedRouterProvisionsNoVolume(t *testing.T) {
	assert.Empty(t, apply.Find[*corev1.PersistentVolumeClaim](rendered(t, `replicas: 0`)))
}
