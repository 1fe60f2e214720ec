package resources

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/clusterconfig"
)

// withEloStorage returns a spec that loads no model, and whose router writes what it learns to a file.
func withEloStorage(file string) string {
	return `vllmEndpoints: [{name: a, model: m, backend: {type: service, service: {name: a, port: 1}}}], config: {routing: {decisions: [
		{name: d, rules: {operator: AND}, modelRefs: [{model: m}], algorithm: {type: elo, elo: {storage_path: ` + file + `}}}]}}`
}

func TestOnlyARouterThatUsesAVolumeHasOne(t *testing.T) {
	for spec, want := range map[string]string{
		``:                              "",
		`replicas: 2`:                   "",
		`persistence: {enabled: false}`: "",
		`config: {prompt_guard: {}}`:    "",
		`persistence: {models: [{name: Qwen/Qwen3-Embedding-0.6B, revision: aaaaaaa}]}`: "",

		`config: {semantic_cache: {}}`:              "claim",
		`replicas: 2, config: {semantic_cache: {}}`: "claim for each pod",
		`persistence: {enabled: true}`:              "claim",
		`persistence: {size: 1Gi}`:                  "claim",
		`persistence: {whenDeleted: Delete}`:        "claim",
		withEloStorage("models/elo.json"):           "claim",
		withEloStorage("/app/models/elo.json"):      "claim",

		`persistence: {enabled: false, size: 1Gi}`: "emptyDir",
		withEloStorage("/tmp/elo.json"):            "emptyDir",
		`env: [{name: TMPDIR, value: /tmp}]`:       "emptyDir",
	} {
		plan, err := Build(newRouter(t, spec), Inputs{ClusterConfig: clusterconfig.Config{CABundle: "pem"}, Finder: parse(t, "")})
		require.NoError(t, err, spec)
		got := ""
		for _, volume := range podOf(plan).Volumes {
			switch {
			case volume.PersistentVolumeClaim != nil:
				got += "claim"
			case volume.Ephemeral != nil:
				got += "claim for each pod"
			case volume.EmptyDir != nil: // A plain kubectl drain refuses the pod.
				got += "emptyDir"
			}
		}
		assert.Equal(t, want, got, spec)
		assert.Equal(t, want == "claim", len(objectsOf[corev1.PersistentVolumeClaim](plan)) > 0, spec)
	}
}

func TestARouterLeavesAnUnusedClaimByARollingUpdate(t *testing.T) {
	onClaim := build(t, `persistence: {accessMode: ReadWriteOncePod}`)
	live := objectsOf[appsv1.Deployment](onClaim)[0]
	require.Equal(t, appsv1.RecreateDeploymentStrategyType, live.Spec.Strategy.Type)

	plan, err := Build(newRouter(t, ``), Inputs{Deployment: live, Claim: objectsOf[corev1.PersistentVolumeClaim](onClaim)[0], Finder: parse(t, "")})
	require.NoError(t, err)
	rolling := objectsOf[appsv1.Deployment](plan)[0].Spec.Strategy.RollingUpdate
	require.NotNil(t, rolling)
	assert.Zero(t, rolling.MaxUnavailable.IntValue())
	assert.NotContains(t, asJSON(t, podOf(plan)), "chat-models")
}

func TestTheDownloadRemovesNoFolderThatAUserMayNeed(t *testing.T) {
	const claims = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: mine}, spec: {accessModes: [ReadWriteOnce, ReadOnlyMany]}}`
	for spec, want := range map[string]string{
		downloads: accessOwn,
		`config: {bert_model: {model_id: /app/models/mom-embedding-light}}`:          accessWrite,
		downloads + `, persistence: {existingClaim: mine}`:                           accessWrite,
		downloads + `, persistence: {existingClaim: mine, accessMode: ReadOnlyMany}`: accessRead,
	} {
		assert.Contains(t, podOf(build(t, spec, claims)).InitContainers[0].Command, want, spec)
	}
}
