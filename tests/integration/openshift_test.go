//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/operator-framework/api/crds"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// ownBrokerImage is one that a user brings, since the Streamline broker has no default.
const ownBrokerImage = "example.test/streamline"

// newProject returns a namespace to which OpenShift has given IDs, with a router that downloads models, and a broker of each engine.
func newProject() string {
	GinkgoHelper()
	namespace := cluster.NewNamespace()
	cluster.Edit(Named[corev1.Namespace]("", namespace), `metadata: {annotations: {openshift.io/sa.scc.uid-range: 1000700000/10000}}`)
	cluster.MustApply(namespace, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {config: {semantic_cache: {}}}}`)
	cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders},
		spec: {engine: Streamline, image: `+ownBrokerImage+`}}`)
	cluster.MustApply(namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: events}, spec: {engine: Kafka}}`)
	return namespace
}

// everyPod returns the pods of the bundle's manager, of the controllers, and of a project's operands.
func everyPod(project string) []corev1.PodSpec {
	GinkgoHelper()
	pods := []corev1.PodSpec{
		CSV().Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec,
		Fetch(cluster, Named[appsv1.Deployment](project, "chat")).Spec.Template.Spec,
		Fetch(cluster, Named[appsv1.StatefulSet](project, "orders")).Spec.Template.Spec,
		Fetch(cluster, Named[appsv1.StatefulSet](project, "events")).Spec.Template.Spec,
	}
	for _, name := range Names {
		pods = append(pods, podSpec(name))
	}
	return pods
}

func imagesOf(pods []corev1.PodSpec) (images []string) {
	for _, pod := range pods {
		for _, c := range slices.Concat(pod.InitContainers, pod.Containers) {
			images = append(images, c.Image)
		}
	}
	slices.Sort(images)
	return slices.Compact(images)
}

var _ = Describe("The bundle", func() {
	It("has examples that are admitted unchanged", func() {
		var examples []*unstructured.Unstructured
		annotations := CSV().Annotations
		Expect(json.Unmarshal([]byte(annotations["alm-examples"]), &examples)).To(Succeed())
		Expect(examples).NotTo(BeEmpty())
		for _, example := range append(examples, Objects(annotations["operatorframework.io/initialization-resource"])...) {
			stored := example.DeepCopy()
			stored.SetResourceVersion(Fetch(cluster, Untyped(example.GroupVersionKind(), "", example.GetName())).GetResourceVersion())
			Expect(cluster.Update(ctx, stored, client.DryRunAll, client.FieldValidation("Strict"))).To(Succeed())
			Expect(stored.Object["spec"]).To(Equal(example.Object["spec"]))
		}
	})

	It("and the catalog's objects are admitted by OLM's CRDs", func() {
		for _, crd := range []*apiextensionsv1.CustomResourceDefinition{crds.ClusterServiceVersion(), crds.CatalogSource(), crds.OperatorGroup(), crds.Subscription()} {
			crd = crd.DeepCopy()
			Expect(cluster.Create(ctx, crd)).To(Succeed())
			DeferCleanup(cluster.Remove, crd)
		}
		objects := Objects(CSV().Annotations["operatorframework.io/suggested-namespace-template"])
		for _, file := range []string{"bundle/manifests/kingpost.clusterserviceversion.yaml", "catalog/catalogsource.yaml", "catalog/subscription.yaml"} {
			objects = append(objects, Objects(File(file))...)
		}
		for _, obj := range objects {
			obj.SetNamespace(Home)
			Eventually(func() error {
				return cluster.Create(ctx, obj.DeepCopy(), client.DryRunAll, client.FieldValidation("Strict"))
			}).Should(Succeed(), obj.GetKind())
		}
	})

	It("lists every image that is rendered, and its variables replace each of them", func() {
		csv := CSV()
		var listed []string
		for _, image := range csv.Spec.RelatedImages {
			listed = append(listed, image.Image)
		}
		// The suite's manager was given another image for Kingpost itself.
		Expect(imagesOf(everyPod(newProject()))).To(ConsistOf(append(listed, Image, ownBrokerImage)))

		var pinned, env []string
		for i, variable := range csv.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec.Containers[0].Env {
			if strings.HasPrefix(variable.Name, "RELATED_IMAGE_") {
				image := fmt.Sprintf("mirror.test/image@sha256:%064d", i)
				pinned, env = append(pinned, image), append(env, variable.Name+"="+image)
			}
		}
		plane.Stop("operator")
		DeferCleanup(func() {
			plane.Start("operator")
			Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveField("Status.ObservedImage", Image)))
		})
		cmd := cluster.Command("operator", "--kubeconfig", plane.WriteKubeconfig("olm", plane.Account("operator")), "--namespace", Home,
			"--metrics-bind-address=0", "--health-probe-bind-address=0")
		cmd.Env = append(cmd.Env, env...)
		manager := Run(cmd)
		DeferCleanup(func() { manager.Terminate().Wait("45s") })
		Eventually(rollingOut(Names...)).Should(And(BeReady(), HaveField("Status.ObservedImage", BeElementOf(pinned))))
		restartAsRendered("router")
		restartAsRendered("streamline")
		Expect(imagesOf(everyPod(newProject())[1:])).To(ConsistOf(append(pinned, ownBrokerImage)))
	})
})

var _ = Describe("On OpenShift", func() {
	It("no pod has a fixed user or group, or asks for anything else that restricted-v2 refuses", func() {
		project := newProject()
		cluster.MustApply(project, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}`)
		for _, pod := range everyPod(project) {
			Expect(JSON(pod)).NotTo(MatchRegexp(`"(runAsUser|runAsGroup|fsGroup|supplementalGroups|seLinuxOptions)"`))
			// Pod Security "restricted" covers the rest: capabilities, escalation, seccomp, and the host's paths and ports.
			pod.ServiceAccountName, pod.DeprecatedServiceAccount = "default", ""
			pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "data"}) // The StatefulSet's controller adds the broker's.
			podOf(project, corev1.PodTemplateSpec{Spec: pod})
		}
	})

	It("a Route takes the host that it is given, and waits longer than 30 seconds for an answer", func() {
		cluster.Define(optionalapi.Route)
		c := newChat(`openshift: {routes: {enabled: true}}`)
		route := Fetch(cluster, c.object(optionalapi.Route))
		Expect(route.Object["spec"]).NotTo(HaveKey("host"))
		Expect(route.GetAnnotations()).To(HaveKeyWithValue("haproxy.router.openshift.io/timeout", MatchRegexp(`^\d{3,}s$`)))
		cluster.SetStatus(route, `ingress: [{host: chat-shop.apps.test, conditions: [{type: Admitted, status: "True"}]}]`)
		Eventually(c.rolledOut).Should(And(BeReady(), HaveField("Status.OpenShiftFeatures.RouteHostname", "chat-shop.apps.test")))
		for _, verb := range []string{"create", "update"} {
			Expect(may("router", verb, "routes.route.openshift.io/custom-host", c.Namespace, "")).To(BeTrue(), verb)
		}
	})

	It("user-workload monitoring can use every monitor and rule", func() {
		cluster.Define(optionalapi.ServiceMonitor)
		cluster.Define(optionalapi.PrometheusRule)
		project := newProject()
		Fetch(cluster, Untyped(optionalapi.ServiceMonitor, project, "chat"))
		Fetch(cluster, Untyped(optionalapi.ServiceMonitor, project, "orders"))
		for _, name := range Names {
			Fetch(cluster, Untyped(optionalapi.PrometheusRule, Home, "kingpost-"+name)) // It comes after the component's monitors.
		}
		list := func(kind schema.GroupVersionKind) []unstructured.Unstructured {
			var all unstructured.UnstructuredList
			all.SetGroupVersionKind(kind)
			Expect(cluster.List(ctx, &all)).To(Succeed())
			return all.Items
		}

		for _, obj := range list(optionalapi.ServiceMonitor) {
			// It refuses the fields that name a file, and ignores namespaceSelector.
			Expect(JSON(obj.Object["spec"])).NotTo(MatchRegexp(`File":|"namespaceSelector"`), obj.GetName())
			selector, _, _ := unstructured.NestedStringMap(obj.Object, "spec", "selector", "matchLabels")
			var services corev1.ServiceList
			Expect(cluster.List(ctx, &services, client.InNamespace(obj.GetNamespace()), client.MatchingLabels(selector))).To(Succeed())
			Expect(services.Items).NotTo(BeEmpty(), "%s has no Service beside it", obj.GetName())
		}
		for _, obj := range list(optionalapi.PrometheusRule) {
			// A rule sees only its own namespace's series, whose label namespace is always that one.
			Expect(obj.GetNamespace()).To(Equal(Home))
			var rules monitor.PrometheusRuleSpec
			Expect(yaml.Unmarshal([]byte(JSON(obj.Object["spec"])), &rules)).To(Succeed())
			for _, group := range rules.Groups {
				for _, alert := range group.Rules {
					Expect(alert.Expr).NotTo(MatchRegexp(`\b(kube|container|node|apiserver)_[a-z_]+`), "those are the cluster's own series")
					if strings.Contains(alert.Expr, "(traefik_officer_request") { // These series have the namespace of a user's route.
						Expect(alert.Expr).To(ContainSubstring("exported_namespace"))
					}
				}
			}
		}
	})
})
