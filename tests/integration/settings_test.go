//go:build integration

package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// restartAsRendered plays the kubelet: it runs a component's controller with the flags, variables and bundle of its pod.
func restartAsRendered(name string) {
	GinkgoHelper()
	pod := podSpec(name)
	flags := slices.Clone(pod.Containers[0].Args[3:])
	for _, volume := range pod.Volumes {
		file := filepath.Join(plane.Work, "bundle.crt")
		Expect(os.WriteFile(file, []byte(Fetch(cluster, Named[corev1.ConfigMap](Home, volume.ConfigMap.Name)).Data["ca-bundle.crt"]), 0o600)).To(Succeed())
		flags[slices.Index(flags, "--trusted-ca-bundle="+pod.Containers[0].VolumeMounts[0].MountPath+"/ca-bundle.crt")] = "--trusted-ca-bundle=" + file
	}
	for _, v := range pod.Containers[0].Env {
		plane.Env = append(plane.Env, v.Name+"="+v.Value)
	}
	plane.Restart(name, flags...)
	plane.Env = nil
	DeferCleanup(func() { plane.Restart(name) })
}

func haveVariable(name string, value any) OmegaMatcher {
	return HaveField("Env", ContainElement(And(HaveField("Name", name), HaveField("Value", value))))
}

var _ = Describe("The Platform's settings", func() {
	AfterEach(settlePlatform)
	change := func(spec string, args ...any) {
		GinkgoHelper()
		cluster.Edit(Platform(), "spec: "+fmt.Sprintf(spec, args...))
		Eventually(rollingOut(Names...)).Should(BeReady())
	}
	bundles := func() (contents []string) {
		var list corev1.ConfigMapList
		Expect(cluster.List(ctx, &list, client.InNamespace(Home), client.MatchingLabels{"app.kubernetes.io/component": "router"})).To(Succeed())
		for _, item := range list.Items {
			if item.Name != "kingpost-router-dashboard" {
				contents = append(contents, item.Data["ca-bundle.crt"])
			}
		}
		return contents
	}

	It("place the controllers, a component's own before the shared, and leave no trace when removed", func() {
		before := podSpec("router")
		change(`{scheduling: {nodeSelector: {pool: infra}, tolerations: [{key: infra, operator: Exists}], priorityClassName: high},
			components: {router: {scheduling: {nodeSelector: {zone: a}}, resources: {limits: {memory: 1Gi}}},
				streamline: {scheduling: {nodeSelector: {}, tolerations: [], priorityClassName: ""}}}}`)
		soon := HaveField("TolerationSeconds", HaveValue(BeNumerically("<", 60)))
		notReady, unreachable := And(soon, HaveField("Key", corev1.TaintNodeNotReady)), And(soon, HaveField("Key", corev1.TaintNodeUnreachable))
		Expect(before.Tolerations).To(ConsistOf(notReady, unreachable))
		Expect(Fetch(cluster, Controller("operator")).Spec.Template.Spec.Tolerations).To(ConsistOf(notReady, unreachable))
		shared := And(HaveField("Tolerations", ConsistOf(HaveField("Key", "infra"), notReady, unreachable)), HaveField("PriorityClassName", "high"))
		Expect(podSpec("traefik-officer")).To(And(shared, HaveField("NodeSelector", map[string]string{"pool": "infra"})))
		Expect(podSpec("router")).To(And(shared, HaveField("NodeSelector", map[string]string{"zone": "a"})))
		Expect(podSpec("streamline")).To(And(HaveField("NodeSelector", BeEmpty()), HaveField("Tolerations", before.Tolerations), HaveField("PriorityClassName", "")))

		settlePlatform()
		Expect(podSpec("router")).To(BeComparableTo(before))
	})

	It("change nothing when they are given, but empty", func() {
		requests := objectWritesFromNow()
		change(`{scheduling: {nodeSelector: {}, tolerations: [], priorityClassName: ""}, images: {mirrors: [], pullSecrets: []},
			proxy: {httpProxy: "", httpsProxy: "", noProxy: ""}, trustedCABundle: "", monitoring: {managementState: Managed, labels: {}, interval: 30s},
			components: {router: {replicas: 1, resources: {limits: {}}, scheduling: {}, patches: []}}}`)
		Expect(requests()).To(BeEmpty())
	})

	It("reach every image and pod, users' too, and the proxy and the bundle only those that call out", func() {
		const digest = "@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, File("config/samples/semanticrouter.yaml"))
		cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders},
			spec: {engine: Streamline, image: "ghcr.io/streamlinelabs/streamline:0.2.0"}}`)
		router, broker := Fetch(cluster, Named[appsv1.Deployment](namespace, "chat")), Fetch(cluster, Named[appsv1.StatefulSet](namespace, "orders"))

		change(`{images: {pullSecrets: [{name: key}], mirrors: [{source: example.test, mirror: m.test/own}, {source: ghcr.io, mirror: "m.test:5000/ghcr"}, {source: docker.io, mirror: m.test/hub}]},
			proxy: {httpsProxy: "http://proxy.test:3128", noProxy: .corp.test}, trustedCABundle: %q,
			components: {streamline: {patches: [{target: {kind: Deployment}, patch: '[{op: add, path: /spec/template/spec/initContainers, value: [{name: i, image: "busybox%s"}]}]'}]}}}`,
			"# a comment\n"+Certificate("a"), digest)
		callsOut := And(haveVariable("https_proxy", "http://proxy.test:3128"), haveVariable("NO_PROXY", And(HavePrefix(".corp.test,"), ContainSubstring("$(KUBERNETES_SERVICE_HOST)"))))
		hasKey := HaveField("ImagePullSecrets", ConsistOf(HaveField("Name", "key")))
		for _, name := range Names {
			Expect(podSpec(name)).To(And(hasKey, HaveField("Containers", ConsistOf(And(HaveField("Image", "m.test/own/kingpost:1"), callsOut, haveVariable("SSL_CERT_DIR", Not(BeEmpty())))))))
		}
		Expect(podSpec("streamline").InitContainers[0].Image).To(Equal("m.test/hub/library/busybox" + digest))
		podOf(Home, Fetch(cluster, Controller("router")).Spec.Template)

		restartAsRendered("router")
		restartAsRendered("streamline")
		mirrored := HaveField("Image", "m.test:5000/ghcr/vllm-project/semantic-router/extproc:v0.3.0")
		Eventually(Live(cluster, router)).Should(HaveField("Spec.Template.Spec", And(hasKey,
			HaveField("InitContainers", ConsistOf(mirrored)), HaveField("Containers", ConsistOf(
				And(mirrored, callsOut, haveVariable("SSL_CERT_FILE", Not(BeEmpty()))), HaveField("Image", HavePrefix("m.test/hub/envoyproxy/envoy:")),
				HaveField("Image", "m.test/own/kingpost:1"))))))
		podOf(namespace, Fetch(cluster, router).Spec.Template)
		Eventually(Live(cluster, broker)).Should(HaveField("Spec.Template.Spec", And(hasKey, HaveField("Containers", And(
			ContainElement(HaveField("Image", "m.test:5000/ghcr/streamlinelabs/streamline:0.2.0")), Not(ContainElement(callsOut)))))))
	})

	It("take the proxy from the manager's environment unless they have one", func() {
		plane.Env = []string{"https_proxy=http://cluster.test:1", "NO_PROXY=.a.test"}
		plane.Restart("operator")
		plane.Env = nil
		DeferCleanup(func() {
			plane.Restart("operator")
			Eventually(podSpec).WithArguments("router").Should(HaveField("Containers", ConsistOf(HaveField("Env", BeEmpty()))))
		})
		change(`{proxy: {noProxy: .b.test}}`)
		Expect(podSpec("router").Containers[0]).To(And(haveVariable("HTTPS_PROXY", "http://cluster.test:1"), haveVariable("NO_PROXY", HavePrefix(".a.test,.b.test,"))))
		change(`{proxy: {httpProxy: "http://own.test:2"}}`)
		Expect(podSpec("router").Containers[0]).To(And(haveVariable("HTTP_PROXY", "http://own.test:2"), Not(haveVariable("HTTPS_PROXY", Not(BeEmpty())))))
	})

	It("keep an old bundle until the pods have moved to the new one", func() {
		change(`{trustedCABundle: %q}`, Certificate("a"))
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {trustedCABundle: %q}`, Certificate("b")))
		Eventually(Live(cluster, Platform())).Should(HaveCondition("RouterReady", false, "Deployment"))
		Expect(bundles()).To(ConsistOf(Certificate("a"), Certificate("b")))
		Eventually(rollingOut(Names...)).Should(BeReady())
		Expect(bundles()).To(ConsistOf(Certificate("b")))
	})

	DescribeTable("that are bad are named, and what runs stays as it is and is still repaired",
		func(bad func() string, cause string) {
			change(`{trustedCABundle: %q}`, Certificate("a"))
			requests := objectWritesFromNow()
			cluster.Edit(Platform(), "spec: "+bad())
			Eventually(Live(cluster, Platform())).Should(And(BeStalled(cause), Not(HaveCondition("Ready", false, "hunter2"))))
			Expect(Fetch(cluster, internalRouter()).Spec.SharedSettings).To(Equal(platformv1.SharedSettings{TrustedCABundle: Certificate("a")}))

			cluster.Remove(Controller("router"))
			Eventually(requests).Should(ConsistOf("patch deployments/kingpost-router 201"))
			Expect(bundles()).To(ConsistOf(Certificate("a")))

			cluster.Edit(Platform(), `spec: {components: {router: null}}`)
			Eventually(cluster.Gone(internalRouter())).Should(BeTrue(), "removal never blocks")
			cluster.Edit(Platform(), `spec: {components: {router: {managementState: Managed}}}`)
			Eventually(Live(cluster, Platform())).Should(And(BeStalled(cause), HaveCondition("RouterReady", false, "shared settings")))
		},
		Entry("a key in the bundle", func() string {
			return fmt.Sprintf(`{trustedCABundle: %q}`, Certificate("b")+strings.ReplaceAll(Certificate("c"), "CERTIFICATE", "PRIVATE KEY"))
		}, `spec.trustedCABundle: block 2 is of the type "PRIVATE KEY"`),
		Entry("a proxy with no scheme", func() string { return `{proxy: {httpsProxy: "me:hunter2@proxy.test:3128"}}` }, "spec.proxy.httpsProxy: is not a URL"),
		Entry("a label that is none", func() string { return `{monitoring: {labels: {"a b": c}}}` }, "spec.monitoring.labels"),
	)

	It("give each controller a NetworkPolicy, and a disruption budget only above one replica", func() {
		for name, ports := range map[string][]int{"operator": {1}, "router": {1}, "traefik-officer": {2, 1}, "streamline": {1}} {
			policy := Fetch(cluster, Named[networkingv1.NetworkPolicy](Home, "kingpost-"+name))
			Expect(policy.Spec.PodSelector).To(Equal(*Fetch(cluster, Controller(name)).Spec.Selector))
			Expect(policy.Spec.Ingress).To(HaveLen(len(ports)))
			for i, rule := range policy.Spec.Ingress {
				Expect(rule.Ports).To(HaveLen(ports[i]))
			}
		}
		budget := Named[policyv1.PodDisruptionBudget](Home, "kingpost-router")
		Expect(cluster.Gone(budget)()).To(BeTrue())
		applies, prunes := counted("applies", "router"), counted("prunes", "router")
		change(`{components: {router: {replicas: 2}}}`)
		Expect(Fetch(cluster, budget).Spec.Selector).To(Equal(Fetch(cluster, Controller("router")).Spec.Selector))
		change(`{components: {router: {replicas: 1}}}`)
		Expect(cluster.Gone(budget)()).To(BeTrue())
		Expect([]float64{counted("applies", "router") - applies, counted("prunes", "router") - prunes}).To(Equal([]float64{3, 1}))
	})
})
