//go:build integration

package install

import (
	"maps"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/components"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var digest = "sha256:" + strings.Repeat("0f", 32)

func parsed[T any](text string) (value T) {
	GinkgoHelper()
	Expect(yaml.Unmarshal([]byte(strings.ReplaceAll(text, "\t", " ")), &value)).To(Succeed())
	return value
}

// effect is a value, and a piece of JSON that it puts into the manager's Deployment, and perhaps into the hook's Job.
type effect struct {
	value, shows string
	inHook       bool
}

// effects has the chart's values, by their paths.
var effects = map[string]effect{
	"image.repository":          {`mirror.test:5000/a/b`, `"RELATED_IMAGE_KINGPOST","value":"mirror.test:5000/a/b:`, false},
	"image.tag":                 {`"1.10"`, `"image":"localhost/kingpost:1.10"`, true},
	"image.digest":              {digest, `"image":"localhost/kingpost@` + digest + `"`, true},
	"image.pullPolicy":          {`Never`, `"imagePullPolicy":"Never"`, true},
	"imagePullSecrets":          {`[{name: key}]`, `"imagePullSecrets":[{"name":"key"}]`, true},
	"relatedImages.router":      {`r.test/r:1@` + digest, `"RELATED_IMAGE_ROUTER","value":"r.test/r:1@` + digest, false},
	"relatedImages.envoy":       {`envoy:1`, `"RELATED_IMAGE_ENVOY","value":"envoy:1"`, false},
	"relatedImages.streamline":  {`r.test/s:1`, `"RELATED_IMAGE_STREAMLINE","value":"r.test/s:1"`, false},
	"relatedImages.kafka":       {`r.test/k:1`, `"RELATED_IMAGE_KAFKA","value":"r.test/k:1"`, false},
	"replicas":                  {`0`, `"replicas":0`, false},
	"logLevel":                  {`debug`, `"--log-level=debug"`, false},
	"resources.requests":        {`{cpu: 0.5}`, `"requests":{"cpu":"500m","memory":"64Mi"}`, false},
	"resources.limits":          {`{memory: 1Gi}`, `"limits":{"memory":"1Gi"}`, false},
	"nodeSelector":              {`{pool: infra}`, `"nodeSelector":{"pool":"infra"}`, true},
	"tolerations":               {`[{key: infra, operator: Exists}]`, `"tolerations":[{"key":"infra","operator":"Exists"}`, true},
	"affinity.nodeAffinity":     {`{preferredDuringSchedulingIgnoredDuringExecution: [{weight: 7, preference: {}}]}`, `"nodeAffinity":{"preferred`, true},
	"affinity.podAffinity":      {`{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a}]}`, `"podAffinity":{"required`, false},
	"affinity.podAntiAffinity":  {`{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a}]}`, `"podAntiAffinity":{"required`, false},
	"topologySpreadConstraints": {`[{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]`, `"topologyKey":"zone"`, false},
	"priorityClassName":         {`high`, `"priorityClassName":"high"`, true},
	"podLabels":                 {`{team: "7"}`, `"team":"7"`, true},
	"podAnnotations":            {`{note: "true"}`, `"annotations":{"note":"true"}`, true},
	"proxy.httpProxy":           {`"http://u:p$$@p.test"`, `"HTTP_PROXY","value":"http://u:p$$$$@p.test"`, false},
	"proxy.httpsProxy":          {`"http://p.test"`, `"HTTPS_PROXY","value":"http://p.test"},{"name":"NO_PROXY","value":"localhost,127.0.0.1,.svc,$(KUBERNETES_SERVICE_HOST)"`, false},
	"proxy.noProxy":             {`.corp.test, httpProxy: "http://p.test"`, `"NO_PROXY","value":".corp.test,localhost,`, false},
	"env":                       {`[{name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}]`, `{"name":"A","valueFrom":{"secretKeyRef":{"name":"s","key":"k"}}}`, true},
}

func init() {
	for _, c := range components.All() {
		for _, image := range c.Images {
			if path := "relatedImages." + image.Name; effects[path].value == "" {
				effects[path] = effect{value: `r.test/i:1`, shows: image.EnvVar() + `","value":"r.test/i:1"`}
			}
		}
	}
}
func valuesWith(path, value string) string {
	return "{" + strings.ReplaceAll(path, ".", ": {") + ": " + value + strings.Repeat("}", strings.Count(path, ".")+1)
}

var _ = It("The charts pass helm lint", func() {
	Expect(plane.MustHelm("lint", "--strict", managerChart, platformChart)).To(ContainSubstring("2 chart(s) linted, 0 chart(s) failed"))
})

var _ = Describe("The manager's chart", func() {
	It("has no value that these specs leave out, and one for each of the components' images", func() {
		type schema struct{ Properties map[string]schema }
		var paths []string
		for name, value := range parsed[schema](File("charts/kingpost/values.schema.json")).Properties {
			for field := range value.Properties {
				paths = append(paths, name+"."+field)
			}
			if len(value.Properties) == 0 && name != "global" {
				paths = append(paths, name)
			}
		}
		Expect(paths).To(ConsistOf(append(slices.Collect(maps.Keys(effects)), "userRoles")))
		for _, c := range components.All() {
			for _, image := range c.Images {
				Expect(effects["relatedImages."+image.Name].shows).To(ContainSubstring(image.EnvVar()))
			}
		}
	})

	It("gives each value its effect, in pods that Pod Security \"restricted\" admits", func() {
		plain := JSON(only[appsv1.Deployment](templated(managerChart, `{}`), "Deployment"))
		namespace := plane.NewNamespace()
		plane.MustApply("", `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1}`)
		for path, effect := range effects {
			all := templated(managerChart, valuesWith(path, effect.value))
			manager, hook := only[appsv1.Deployment](all, "Deployment"), only[batchv1.Job](all, "Job")
			Expect(plain).NotTo(ContainSubstring(effect.shows), path)
			Expect(JSON(manager)).To(ContainSubstring(effect.shows), path)
			Expect(strings.Contains(JSON(hook), effect.shows)).To(Equal(effect.inHook), path)
			for _, template := range []corev1.PodTemplateSpec{manager.Spec.Template, hook.Spec.Template} {
				pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
				pod.Namespace, pod.Name = namespace, "trial"
				Expect(plane.Create(ctx, pod, client.DryRunAll)).To(Succeed(), path)
			}
		}
	})

	It("leaves out the users' roles on request, and nothing else", func() {
		all, fewer := templated(managerChart, `{}`), templated(managerChart, `userRoles: false`)
		Expect(JSON(all)).To(ContainSubstring("aggregate-to-"))
		Expect(JSON(fewer)).NotTo(ContainSubstring("aggregate-to-"))
		Expect(fewer).To(HaveLen(len(all) - 2))
	})

	It("adds a disruption budget for several replicas", func() {
		all := templated(managerChart, `replicas: 2`)
		Expect(only[policyv1.PodDisruptionBudget](all, "PodDisruptionBudget").Spec.Selector).To(Equal(only[appsv1.Deployment](all, "Deployment").Spec.Selector))
	})

	It("does without a group of values that is set to null", func() {
		all := templated(managerChart, `{resources: null, proxy: null, relatedImages: null, affinity: null, env: null, podLabels: null}`)
		Expect(only[appsv1.Deployment](all, "Deployment").Spec.Template.Spec.Containers[0].Resources).To(BeZero())
		Expect(ofKind[apiextensionsv1.CustomResourceDefinition](all, "CustomResourceDefinition")).To(HaveLen(1 + len(Names)))
	})
})

var _ = It("The Platform's chart yields the sample Platform, with its values for a spec", func() {
	Expect(templated(platformChart, `{}`)).To(Equal(Objects(File("config/samples/platform.yaml"))))

	const spec = `{scheduling: {tolerations: [{key: a, tolerationSeconds: 3000000, effect: NoExecute}]}, trustedCABundle: "a\n{{ b }}\n",
		images: {mirrors: [{source: ghcr.io, mirror: m.test/g}]}, monitoring: {labels: {release: "1"}}, components: {
		router: {managementState: Unmanaged, replicas: 0, resources: {limits: {cpu: 2, memory: 1Gi}}, scheduling: {nodeSelector: {}}},
		traefikOfficer: {managementState: Removed, sources: [{name: a, pods: {namespace: edge}}]}`
	Expect(JSON(templated(platformChart, `spec: `+spec+`, streamline: null}}`)[0].Object["spec"])).To(MatchJSON(JSON(parsed[any](spec + `}}`))))
})

var _ = DescribeTable("A bad value is refused by name",
	func(chart, path, value string) {
		output := refusal(plane.Helm("template", "any", chart, "--values", saved(valuesWith(path, value))))
		Expect(output).To(ContainSubstring(path[strings.LastIndex(path, ".")+1:]))
		Expect(output).To(Or(ContainSubstring("don't meet the specifications of the schema"), ContainSubstring("execution error")))
	},
	func(_, path, value string) string { return path + ": " + value },
	Entry(nil, managerChart, "replicaCount", `2`),
	Entry(nil, managerChart, "replicas", `-1`),
	Entry(nil, managerChart, "logLevel", `loud`),
	Entry(nil, managerChart, "image.repository", `"r.test/k:1"`),
	Entry(nil, managerChart, "image.tag", `1.10`),
	Entry(nil, managerChart, "image.digest", `sha256:short`),
	Entry(nil, managerChart, "imagePullSecrets", `[key]`),
	Entry(nil, managerChart, "relatedImages.pulsar", `k:1`),
	Entry(nil, managerChart, "relatedImages.envoy", `"two words"`),
	Entry(nil, managerChart, "resources.limits.memory", `1GB`),
	Entry(nil, managerChart, "resources.limit", `{memory: 1Gi}`),
	Entry(nil, managerChart, "tolerations", `[{efect: NoSchedule}]`),
	Entry(nil, managerChart, "nodeSelector.spot", `true`),
	Entry(nil, managerChart, "podLabels", `{app.kubernetes.io/name: mine}`),
	Entry(nil, managerChart, "proxy.httpProxy", `"p.test:3128"`),
	Entry(nil, managerChart, "proxy.noProxy", `.corp.test`),
	Entry(nil, managerChart, "env", `[{name: RELATED_IMAGE_KINGPOST, value: other}]`),
	Entry(nil, platformChart, "components", `{}`),
	Entry(nil, platformChart, "spec.components.routers", `{managementState: Managed}`),
	Entry(nil, platformChart, "spec.components.router.managementState", `"On"`),
	Entry(nil, platformChart, "spec.components.router.resources.limits.memory", `1GB`),
	Entry(nil, platformChart, "spec.images.mirrors", `[{source: ghcr.io, mirror: m.test, target: m.test}]`),
)
