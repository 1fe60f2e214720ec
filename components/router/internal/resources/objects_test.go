package resources

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/netpolicy"
)

func servicePorts(plan Plan) (ports []string) {
	for _, p := range objectsOf[corev1.Service](plan)[0].Spec.Ports {
		ports = append(ports, fmt.Sprint(p.Name, " ", p.Port))
	}
	return ports
}

func TestTheManagementPortIsClosedUnlessAskedFor(t *testing.T) {
	plan := build(t, ``)
	assert.Equal(t, []string{"envoy-http 8801", "grpc 50051", "metrics 9190", "envoy-metrics 9191", "usage-metrics 9192"}, servicePorts(plan))
	assert.Contains(t, podOf(plan).Containers[0].Args, "--enable-api=false")
	assert.NotContains(t, asJSON(t, plan.Objects), "8080")
	for _, mount := range podOf(plan).Containers[0].VolumeMounts {
		assert.Equal(t, mount.Name == "config", mount.ReadOnly && mount.SubPath != "", mount.MountPath)
	}

	plan = build(t, `service: {api: {port: 80, targetPort: 8081}, metrics: {enabled: false}}, networkPolicy: {from: [{podSelector: {}}]}`)
	assert.Equal(t, []string{"envoy-http 8801", "grpc 50051", "api 80"}, servicePorts(plan))
	assert.Equal(t, []string{"--port=50051", "--metrics-port=0", "--api-port=8081"}, podOf(plan).Containers[0].Args)
	rules := objectsOf[networkingv1.NetworkPolicy](plan)[0].Spec.Ingress
	require.Len(t, rules, 1)
	assert.Equal(t, slices.Concat(netpolicy.OwnNamespace(), netpolicy.Controllers("")), rules[0].From)
	assert.JSONEq(t, `[{"protocol": "TCP", "port": 8801}, {"protocol": "TCP", "port": 50051}, {"protocol": "TCP", "port": 8081}]`, asJSON(t, rules[0].Ports))
}

func TestATargetPortChangesThePod(t *testing.T) {
	plan := build(t, `service: {grpc: {targetPort: 6000}, http: {targetPort: 7000}}`)
	assert.Contains(t, podOf(plan).Containers[0].Args, "--port=6000")
	assert.EqualValues(t, 6000, podOf(plan).Containers[0].Ports[0].ContainerPort)
	assert.EqualValues(t, 7000, podOf(plan).Containers[2].Ports[0].ContainerPort)
	assert.Subset(t, podOf(plan).Containers[2].Args, []string{"--router-port=6000", "--port=7000"})
}

func TestTheProcessorsPortGivesWayToTheSpecs(t *testing.T) {
	plan := build(t, `service: {http: {targetPort: 9192}, metrics: {port: 9193}}`)
	assert.Contains(t, servicePorts(plan), "usage-metrics 9194")
	assert.Contains(t, podOf(plan).Containers[2].Args, "--status-port=9194")
	assert.Contains(t, podOf(plan).Containers[1].Lifecycle.PreStop.Exec.Command, "9194")
}

func TestTheDefaultPodIsSafe(t *testing.T) {
	plan := build(t, `replicas: 2`)
	pod, deployment := podOf(plan), objectsOf[appsv1.Deployment](plan)[0]
	assert.Equal(t, "ghcr.io/vllm-project/semantic-router/extproc:v0.3.0", pod.Containers[0].Image)
	assert.Empty(t, pod.InitContainers)
	for _, c := range pod.Containers {
		assert.NotContains(t, []any{c.StartupProbe, c.ReadinessProbe}, (*corev1.Probe)(nil), c.Name)
		assert.False(t, c.Resources.Requests.Cpu().IsZero(), c.Name)
		assert.Equal(t, c.Name != "processor", c.Lifecycle != nil && c.Lifecycle.PreStop != nil, c.Name)
	}
	assert.False(t, *pod.AutomountServiceAccountToken)
	assert.Equal(t, corev1.SeccompProfileTypeRuntimeDefault, pod.SecurityContext.SeccompProfile.Type)
	assert.Zero(t, deployment.Spec.Strategy.RollingUpdate.MaxUnavailable.IntValue())
	assert.Len(t, deployment.Spec.Selector.MatchLabels, 3)
	assert.Equal(t, deployment.Spec.Selector, objectsOf[policyv1.PodDisruptionBudget](plan)[0].Spec.Selector)
	assert.Empty(t, objectsOf[policyv1.PodDisruptionBudget](build(t, ``)))
	assert.NotContains(t, filesOf(plan)[configFile], "config_source", "the router's default is the file")
}

func TestSecuritySettingsAreLaidOverTheDefaults(t *testing.T) {
	pod := podOf(build(t, `podSecurityContext: {runAsNonRoot: true, fsGroup: 7}, securityContext: {readOnlyRootFilesystem: false}`))
	assert.Equal(t, []int64{1000, 7}, []int64{*pod.SecurityContext.RunAsUser, *pod.SecurityContext.FSGroup})
	assert.Equal(t, []bool{false, false, true}, []bool{
		*pod.Containers[0].SecurityContext.ReadOnlyRootFilesystem, *pod.Containers[0].SecurityContext.AllowPrivilegeEscalation, *pod.Containers[1].SecurityContext.ReadOnlyRootFilesystem,
	})
	assert.Nil(t, podOf(build(t, `securityContext: {runAsUser: 0}`)).SecurityContext.RunAsNonRoot)

	pod = podOf(build(t, ``, `{apiVersion: v1, kind: Namespace, metadata: {name: models, annotations: {openshift.io/sa.scc.uid-range: 1000700000/10000}}}`))
	assert.NotContains(t, asJSON(t, pod.SecurityContext), "1000")
}

func TestEveryImageFollowsTheRegistryAndTheMirrors(t *testing.T) {
	s := clusterconfig.Config{CABundle: "pem", Images: platformv1.Images{Mirrors: []platformv1.Mirror{{Source: "own.test", Mirror: "mirror.test"}}}}
	plan, err := Build(newRouter(t, `image: {imageRegistry: own.test/}, env: [{name: HOME, value: /mine}], config: {semantic_cache: {}}`), Inputs{
		ClusterConfig: s, Finder: parse(t, ""), KingpostImage: "own.test/ghcr.io/kingpost:v1",
	})
	require.NoError(t, err)
	pod := podOf(plan)
	require.Len(t, pod.InitContainers, 2)
	for _, c := range append(pod.InitContainers, pod.Containers...) {
		assert.Regexp(t, `^mirror.test/(ghcr|docker).io/.*:v\d`, c.Image)
	}
	download, router := pod.InitContainers[1], pod.Containers[0]
	assert.Equal(t, []any{router.Resources, router.Env}, []any{download.Resources, slices.Insert(download.Env, len(download.Env)-1, logLevel)})
	assert.Contains(t, router.Env, corev1.EnvVar{Name: "HOME", Value: "/mine"})
	assert.NotContains(t, router.Env, corev1.EnvVar{Name: "HOME", Value: scratchFolder})
}

func TestServiceAccountName(t *testing.T) {
	plan := build(t, `serviceAccount: {create: false}`)
	assert.Empty(t, podOf(plan).ServiceAccountName)
	assert.Empty(t, objectsOf[corev1.ServiceAccount](plan))

	r := newRouter(t, ``)
	r.Name = "default"
	plan, err := Build(r, Inputs{Finder: parse(t, "")})
	require.NoError(t, err)
	assert.Equal(t, "default-router", podOf(plan).ServiceAccountName)
}

func TestAPasswordIsOnlyInASecretWhoseNameDoesNotGiveItAway(t *testing.T) {
	const spec = `config: {semantic_cache: {backend_type: redis, redis: {connection: {host: h, password_secret_ref: {name: store, key: k}}}}}`
	build := func(password, uid string) (Plan, string) {
		existing := parse(t, secret("store", "k", password))
		existing[0].SetUID(types.UID(uid))
		plan, err := Build(newRouter(t, spec), Inputs{Finder: existing})
		require.NoError(t, err)
		return plan, objectsOf[corev1.Secret](plan)[0].Name
	}
	plan, name := build("hunter2", "a")
	assert.Contains(t, filesOf(plan)[configFile], "password: hunter2")
	assert.NotContains(t, asJSON(t, plan.Objects), "hunter2")
	_, changed := build("hunter3", "a")
	_, elsewhere := build("hunter2", "b")
	assert.NotContains(t, []string{changed, elsewhere}, name)
}

func TestNoVolumeHasTwoWriters(t *testing.T) {
	const claims = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: many}, spec: {accessModes: [ReadWriteOnce, ReadWriteMany]}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: filled}, spec: {accessModes: [ReadOnlyMany]}}`
	for spec, want := range map[string]string{
		``:            "chat-models, made, RollingUpdate, downloads",
		`replicas: 0`: "chat-models, RollingUpdate, downloads",
		`persistence: {accessMode: ReadWriteOncePod}`: "chat-models, made, Recreate, downloads",
		`replicas: 2`:                                           "per pod, RollingUpdate, downloads",
		`autoscaling: {enabled: true}`:                          "per pod, RollingUpdate, downloads",
		`persistence: {enabled: false}`:                         "node, RollingUpdate, downloads",
		`replicas: 2, persistence: {accessMode: ReadWriteMany}`: "chat-models, made, RollingUpdate, downloads",
		`replicas: 2, persistence: {existingClaim: many}`:       "many, RollingUpdate, downloads",
		`replicas: 2, persistence: {existingClaim: filled}`:     "filled, RollingUpdate",
	} {
		plan := build(t, `config: {semantic_cache: {}}, `+spec, claims)
		pod, got := podOf(plan), "node"
		if volume := pod.Volumes[0]; volume.Ephemeral != nil {
			got = "per pod"
		} else if volume.PersistentVolumeClaim != nil {
			got = volume.PersistentVolumeClaim.ClaimName
		}
		for _, claim := range objectsOf[corev1.PersistentVolumeClaim](plan) {
			got += ", made"
			assert.Equal(t, "20Gi", claim.Spec.Resources.Requests.Storage().String())
			assert.Nil(t, claim.Spec.StorageClassName)
			assert.Empty(t, claim.OwnerReferences)
		}
		got += ", " + string(objectsOf[appsv1.Deployment](plan)[0].Spec.Strategy.Type)
		for _, step := range pod.InitContainers {
			if !step.VolumeMounts[0].ReadOnly {
				got += ", downloads"
			}
		}
		assert.Equal(t, want, got, spec)
		assert.True(t, pod.Containers[0].VolumeMounts[0].ReadOnly, spec)
	}
}

func TestAnIPv6PodListensOnItsFamily(t *testing.T) {
	plan, err := Build(newRouter(t, ``), Inputs{IPv6: true, Finder: parse(t, "")})
	require.NoError(t, err)
	assert.Contains(t, filesOf(plan)["envoy.yaml"], `address: "::", port_value: 9191, ipv4_compat: true`)
}

func TestAMoveToAClaimForOnePodRollsUntilThePodChangesAgain(t *testing.T) {
	next := func(live *appsv1.Deployment, spec string) *appsv1.Deployment {
		r := newRouter(t, `config: {semantic_cache: {}}, persistence: {accessMode: ReadWriteOncePod}, `+spec)
		r.Generation = 2 // No status has been stored for it.
		plan, err := Build(r, Inputs{Deployment: live, Finder: parse(t, "")})
		require.NoError(t, err)
		return objectsOf[appsv1.Deployment](plan)[0]
	}
	moving := next(next(nil, `replicas: 2`), ``)
	moving.Status = appsv1.DeploymentStatus{Replicas: 2, UpdatedReplicas: 1}
	assert.Equal(t, appsv1.RollingUpdateDeploymentStrategyType, next(moving, `networkPolicy: {enabled: false}`).Spec.Strategy.Type)
	assert.Equal(t, appsv1.RecreateDeploymentStrategyType, next(moving, `image: {tag: next}`).Spec.Strategy.Type)
}

func TestBuildChangesNoneOfItsArguments(t *testing.T) {
	for _, name := range sampleNames(t) {
		objects := loadSample(t, name)
		r := toRouter(t, objects[0])
		r.Spec.Persistence.Enabled = new(true)
		first, err := Build(r.DeepCopy(), Inputs{Finder: objects, Sources: FindSources(r, objects)})
		require.NoError(t, err, name)
		inputs := Inputs{Finder: objects, Sources: FindSources(r, objects), Deployment: objectsOf[appsv1.Deployment](first)[0]}
		for _, claim := range objectsOf[corev1.PersistentVolumeClaim](first) {
			inputs.Claim = claim
		}

		before := asJSON(t, []any{r, inputs.Deployment, inputs.Claim, objects})
		_, err = Build(r, inputs)
		require.NoError(t, err, name)
		assert.JSONEq(t, before, asJSON(t, []any{r, inputs.Deployment, inputs.Claim, objects}), name)
	}
}
