package component

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/manifests"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/render"
)

// newRenderer renders a component named log-shipper, whose base is the one that all components build on, and a CRD.
func newRenderer(t *testing.T) *renderer {
	files := fstest.MapFS{
		"log-shipper/crd.yaml": {Data: []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: logs.example.test}}`)},
		"log-shipper/kustomization.yaml": {Data: []byte(`
nameSuffix: -log-shipper
resources: [crd.yaml, ../controller]
labels: [{pairs: {app.kubernetes.io/component: log-shipper}, includeSelectors: true}]`)},
	}
	paths, err := fs.Glob(manifests.FS, "controller/*")
	require.NoError(t, err)
	for _, path := range paths {
		content, err := manifests.FS.ReadFile(path)
		require.NoError(t, err)
		files[path] = &fstest.MapFile{Data: content}
	}
	return &renderer{
		component: component.Component{Name: "log-shipper", Manifests: files},
		release:   Release{Namespace: "home", Image: "ghcr.io/kingpost:2", Version: "2.0.0"},
	}
}

// withSpec returns an internal resource whose spec is given as YAML.
func withSpec(t *testing.T, spec string) *componentsv1.Router {
	internal := &componentsv1.Router{}
	require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &internal.Spec))
	return internal
}

func inputsOf(internal component.Resource) renderInputs {
	return renderInputs{settings: *internal.Settings(), shared: *internal.Shared()}
}

func mustRender(t *testing.T, r *renderer, inputs renderInputs) *renderResult {
	result, _ := r.render(inputs)
	require.Zero(t, result.failure)
	return result
}

func find[T any](t *testing.T, result *renderResult, kindAndName string) *T {
	index := slices.IndexFunc(result.objects, func(obj *unstructured.Unstructured) bool { return render.Describe(obj) == kindAndName })
	require.NotEqual(t, -1, index, "there is no %s", kindAndName)
	typed := new(T)
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(result.objects[index].Object, typed))
	return typed
}

// kindsOf lists the kinds of some objects. An object that is to be left as it is has "left" before its kind.
func kindsOf(all []client.Object) []string {
	var kinds []string
	for _, obj := range all {
		kind := obj.GetObjectKind().GroupVersionKind().Kind
		if _, isRendered := obj.(*unstructured.Unstructured); !isRendered {
			kind = "left " + kind
		}
		kinds = append(kinds, kind)
	}
	return kinds
}

const deploymentName = "Deployment kingpost-log-shipper"

func TestSettingsReachTheControllersDeployment(t *testing.T) {
	r := newRenderer(t)
	r.component.RunsPods, r.component.RunsSidecars = true, true
	r.component.Images = []clusterconfig.Image{{Name: "agent", Default: "agent:1"}, {Name: "other", Default: "other:1"}}
	r.managerConfig = clusterconfig.Environment{"RELATED_IMAGE_AGENT": "agent:2"}.Config()
	inputs := inputsOf(withSpec(t, `
replicas: 2
logLevel: debug
resources: {requests: {cpu: 1}}
scheduling:
  nodeSelector: {pool: infra}
  priorityClassName: high
  tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists}]
images: {mirrors: [{source: ghcr.io, mirror: mirror.test}], pullSecrets: [{name: pull}]}
proxy: {httpsProxy: "http://proxy.test"}`))
	inputs.args = []string{"--own"}
	inputs.volumes, inputs.mounts = []corev1.Volume{{Name: "logs"}}, []corev1.VolumeMount{{Name: "logs", MountPath: "/logs"}}

	deployment := find[appsv1.Deployment](t, mustRender(t, r, inputs), deploymentName)
	assert.Equal(t, "home", deployment.Namespace)
	assert.Equal(t, "2.0.0", VersionOf(deployment))
	assert.Equal(t, new(int32(2)), deployment.Spec.Replicas)

	pod := deployment.Spec.Template.Spec
	assert.Equal(t, map[string]string{"pool": "infra"}, pod.NodeSelector)
	assert.Equal(t, "high", pod.PriorityClassName)
	assert.Equal(t, []corev1.LocalObjectReference{{Name: "pull"}}, pod.ImagePullSecrets)
	assert.Equal(t, inputs.volumes, pod.Volumes)
	require.Len(t, pod.Tolerations, 2)
	assert.Equal(t, inputs.settings.Scheduling.Tolerations[0], pod.Tolerations[0], "it replaces the default for the same taint")
	assert.Equal(t, corev1.TaintNodeUnreachable, pod.Tolerations[1].Key)

	container := pod.Containers[0]
	assert.Equal(t, "mirror.test/kingpost:2", container.Image)
	assert.Equal(t, []string{"--log-level=debug", "--own", "--mirror=ghcr.io=mirror.test", "--pull-secret=pull", "--image=ghcr.io/kingpost:2"}, container.Args)
	assert.Equal(t, "1", container.Resources.Requests.Cpu().String())
	assert.Empty(t, container.Resources.Limits, "any value replaces all defaults")
	assert.Equal(t, inputs.mounts, container.VolumeMounts)
	assert.Contains(t, container.Env, corev1.EnvVar{Name: "HTTPS_PROXY", Value: "http://proxy.test"})
	assert.Equal(t, corev1.EnvVar{Name: "RELATED_IMAGE_AGENT", Value: "agent:2"}, container.Env[len(container.Env)-1])
}

func TestAControllerThatRunsNoPodsGetsNoFlagsForThem(t *testing.T) {
	result := mustRender(t, newRenderer(t), inputsOf(withSpec(t, `images: {pullSecrets: [{name: pull}]}`)))
	container := find[appsv1.Deployment](t, result, deploymentName).Spec.Template.Spec.Containers[0]
	assert.Empty(t, container.Args)
	assert.Equal(t, "512Mi", container.Resources.Limits.Memory().String())
}

func TestTheCABundleIsMountedFromAConfigMapThatComesFirst(t *testing.T) {
	result := mustRender(t, newRenderer(t), inputsOf(withSpec(t, `trustedCABundle: certificates`)))
	pod := find[appsv1.Deployment](t, result, deploymentName).Spec.Template.Spec
	require.Len(t, pod.Volumes, 1)
	configMap := find[corev1.ConfigMap](t, result, "ConfigMap "+pod.Volumes[0].ConfigMap.Name)
	assert.Equal(t, map[string]string{"ca-bundle.crt": "certificates"}, configMap.Data)
	assert.Less(t, indexOfKind(result.objects, "ConfigMap"), indexOfKind(result.objects, "Deployment"))
	assert.Contains(t, pod.Containers[0].Env, corev1.EnvVar{Name: "SSL_CERT_DIR", Value: pod.Containers[0].VolumeMounts[0].MountPath})
}

func TestOnlyScrapersMayReachTheMetricsOfTheControllerAndTheManager(t *testing.T) {
	result := mustRender(t, newRenderer(t), inputsOf(withSpec(t, `monitoring: {from: [{podSelector: {matchLabels: {app: prometheus}}}]}`)))
	for name, selected := range map[string]string{"kingpost-log-shipper": "log-shipper", "kingpost-log-shipper-manager": "operator"} {
		policy := find[networkingv1.NetworkPolicy](t, result, "NetworkPolicy "+name)
		assert.Equal(t, selected, policy.Spec.PodSelector.MatchLabels[componentLabel])
		require.Len(t, policy.Spec.Ingress, 1)
		assert.Equal(t, 8080, policy.Spec.Ingress[0].Ports[0].Port.IntValue())
		assert.Equal(t, "pods with app=prometheus in the namespace home", netpolicy.Describe(policy.Spec.Ingress[0].From))
	}
}

func TestTheMirrorsAndTheVersionApplyAfterThePatches(t *testing.T) {
	result := mustRender(t, newRenderer(t), inputsOf(withSpec(t, `
images: {mirrors: [{source: docker.io, mirror: mirror.test}]}
patches:
  - {target: {kind: Deployment}, patch: "[{op: add, path: /spec/template/spec/initContainers, value: [{name: init, image: busybox}]}]"}
  - {target: {kind: Deployment}, patch: "[{op: add, path: /metadata/annotations/kingpost.io~1version, value: other}]"}`)))
	deployment := find[appsv1.Deployment](t, result, deploymentName)
	assert.Equal(t, "mirror.test/library/busybox", deployment.Spec.Template.Spec.InitContainers[0].Image)
	assert.Equal(t, "2.0.0", VersionOf(deployment))
	assert.Equal(t, map[string][]string{
		deploymentName: {"spec.components.logShipper.patches[0]", "spec.components.logShipper.patches[1]"},
	}, result.patchedBy)
}

func TestAPatchMayNotTakeTheControllerDown(t *testing.T) {
	const deletion = "{apiVersion: v1, kind: Any, metadata: {name: any}, $patch: delete}"
	for want, patch := range map[string]platformv1.Patch{
		"may not delete Deployment kingpost-log-shipper":    {Target: &platformv1.PatchTarget{Kind: "Deployment"}, Patch: deletion},
		"may not delete ConfigMap kingpost-log-shipper-ca-": {Target: &platformv1.PatchTarget{Kind: "ConfigMap"}, Patch: deletion},
		"may not change the Deployment's spec.selector": {
			Target: &platformv1.PatchTarget{Kind: "Deployment"}, Patch: "[{op: add, path: /spec/selector/matchLabels/a, value: b}]",
		},
		"matches nothing": {Target: &platformv1.PatchTarget{Name: "logs.example.test"}, Patch: deletion},
	} {
		inputs := inputsOf(withSpec(t, `trustedCABundle: certificates`))
		inputs.settings.Patches = []platformv1.Patch{patch}
		result, _ := newRenderer(t).render(inputs)
		assert.True(t, result.failure.IsStalled(), want)
		assert.Equal(t, platformv1.ReasonInvalidPatch, result.failure.Reason)
		assert.Contains(t, result.failure.Message, "spec.components.logShipper.patches[0]: "+want)
		assert.Empty(t, result.objects)
	}
}

func TestAMissingBaseStallsTheComponent(t *testing.T) {
	r := newRenderer(t)
	r.component.Name = "absent"
	result, _ := r.render(renderInputs{})
	assert.True(t, result.failure.IsStalled())
	assert.Equal(t, platformv1.ReasonRenderFailed, result.failure.Reason)
}

func TestARenderIsRepeatedOnlyForNewInputs(t *testing.T) {
	r := newRenderer(t)
	var rebuilds []bool
	for _, spec := range []string{`{}`, `{}`, `replicas: 2`, `replicas: 2`} {
		_, rebuilt := r.render(inputsOf(withSpec(t, spec)))
		rebuilds = append(rebuilds, rebuilt)
	}
	assert.Equal(t, []bool{true, false, true, false}, rebuilds)
}

func TestWhichObjectsAreApplied(t *testing.T) {
	first := []string{"CustomResourceDefinition", "Service", "NetworkPolicy", "NetworkPolicy"}
	monitoring := []string{"ServiceMonitor", "ServiceMonitor", "PrometheusRule", "ConfigMap"}
	withBudget := slices.Concat([]string{"PodDisruptionBudget", "Deployment", "RoleBinding"}, monitoring)
	for spec, want := range map[string][]string{
		`{}`:          slices.Concat([]string{"Deployment", "RoleBinding"}, monitoring),
		`replicas: 2`: withBudget,
		`patches: [{target: {kind: Deployment}, patch: "[{op: remove, path: /spec/replicas}]"}]`: withBudget,
		`monitoring: {managementState: Removed}`:                                                 {"Deployment", "RoleBinding"},
		`monitoring: {managementState: Unmanaged}`: {
			"Deployment", "RoleBinding", "left ServiceMonitor", "left ServiceMonitor", "left PrometheusRule", "left ConfigMap",
		},
	} {
		internal := withSpec(t, spec)
		internal.OwnerReferences = []metav1.OwnerReference{{Kind: "Platform", Name: "default", UID: "u1", Controller: new(true)}}
		extension := &unstructured.Unstructured{Object: map[string]any{"kind": "RoleBinding"}}

		applied := objectsToApply(internal, mustRender(t, newRenderer(t), inputsOf(internal)).objects, []client.Object{extension})
		assert.Equal(t, slices.Concat(first, want), kindsOf(applied), spec)
		for _, obj := range applied {
			assert.Equal(t, []metav1.OwnerReference{{Kind: "Platform", Name: "default", UID: "u1"}}, obj.GetOwnerReferences())
		}
	}
}

func TestAnUnmanagedComponentNeedsAServiceOnlyIfItHadOne(t *testing.T) {
	rendered := mustRender(t, newRenderer(t), renderInputs{}).objects
	all := []string{"CustomResourceDefinition", "Service", "Deployment"}
	assert.Equal(t, all, kindsOf(essentialObjects(rendered, nil)))
	assert.Equal(t, all, kindsOf(essentialObjects(rendered, []common.InventoryEntry{{Kind: "Service"}})))
	assert.Equal(t, []string{"CustomResourceDefinition", "Deployment"}, kindsOf(essentialObjects(rendered, []common.InventoryEntry{{Kind: "Deployment"}})))
}
