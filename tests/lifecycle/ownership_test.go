//go:build integration

package lifecycle

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A first install", func() {
	BeforeEach(func() { startManager() })
	AfterEach(resetCluster)

	It("leaves the Platform as its author wrote it", func() {
		for range 2 {
			plane.MustApply("", File("config/samples/platform.yaml"))
			Eventually(Live(plane.Cluster, Platform())).Should(And(BeReady(), HaveField("Generation", int64(1)), HaveField("Finalizers", BeEmpty())))
		}
		Expect(Fetch(plane.Cluster, Platform()).ManagedFields).To(HaveEach(Or(HaveField("Manager", "admin"), HaveField("Subresource", "status"))))
	})

	It("stalls only the component whose CRD another operator installed, and takes it over, resources and all, when told to", func() {
		plane.Define(routerv1.GroupVersion.WithKind("SemanticRouter"))
		crd := Named[apiextensionsv1.CustomResourceDefinition]("", "semanticrouters.vllm.ai")
		Eventually(plane.TryApply).WithArguments("default", File("config/samples/semanticrouter.yaml")).Should(Succeed())
		theirs, router := Fetch(plane.Cluster, crd), Fetch(plane.Cluster, Named[routerv1.SemanticRouter]("default", "chat"))

		plane.MustApply("", File("config/samples/platform.yaml"))
		blocked := And(BeStalled("router: CustomResourceDefinition semanticrouters.vllm.ai", "kingpost.io/adopt=true"),
			HaveCondition("StreamlineReady", true), HaveCondition("TraefikOfficerReady", true))
		Eventually(Live(plane.Cluster, Platform())).Should(blocked)
		Expect(plane.Gone(Controller("router"))()).To(BeTrue(), "two controllers would serve one kind")
		settle(`{}`)
		Expect(Fetch(plane.Cluster, crd).Spec).To(Equal(theirs.Spec))

		plane.MustApply("", File("config/samples/platform.yaml"))
		Eventually(Live(plane.Cluster, Platform())).Should(blocked)
		plane.Edit(router, `spec: {image: {theirsAlone: precious}}`)
		plane.Edit(crd, `metadata: {annotations: {kingpost.io/adopt: "true"}, ownerReferences: [{apiVersion: v1, kind: Namespace, name: theirs, uid: theirs}]}`)
		Eventually(Live(plane.Cluster, Platform())).Should(BeStalled("would be deleted with Namespace theirs"))
		plane.Edit(crd, `metadata: {ownerReferences: null}`)
		Eventually(Live(plane.Cluster, Platform())).Should(BeStalled("SemanticRouter default/chat has spec.image.theirsAlone, which this release lacks and would erase"))
		Expect(Fetch(plane.Cluster, crd).Spec).To(Equal(theirs.Spec))

		plane.Edit(router, `spec: {image: {theirsAlone: null}}`)
		Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
		Expect(Fetch(plane.Cluster, crd)).To(And(HaveField("UID", theirs.UID), HaveField("OwnerReferences", BeEmpty()),
			HaveField("Spec.Versions", ConsistOf(HaveField("Subresources", Not(BeNil()))))))
		Expect(Fetch(plane.Cluster, router).UID).To(Equal(router.UID))
	})

	It("neither overwrites nor prunes another's object of the same name", func() {
		plane.MustApply(Home, `{apiVersion: v1, kind: Service, metadata: {name: kingpost-streamline, labels: {app.kubernetes.io/managed-by: kingpost}}, spec: {ports: [{port: 1}]}}`)
		theirs := Fetch(plane.Cluster, Named[corev1.Service](Home, "kingpost-streamline"))
		DeferCleanup(plane.Remove, theirs)
		plane.MustApply("", File("config/samples/platform.yaml"))
		Eventually(Live(plane.Cluster, Platform())).Should(And(BeStalled("streamline: Service kingpost-streamline: exists and is not Kingpost's"), HaveCondition("RouterReady", true)))
		settle(`{}`)
		Expect(Fetch(plane.Cluster, theirs).ResourceVersion).To(Equal(theirs.ResourceVersion))
	})
})

var _ = Describe("kingpost uninstall", func() {
	AfterEach(func() {
		plane.Install()
		startManager()
		resetCluster()
	})

	It("needs no manager and no garbage collector, goes on where it was held up, and leaves what is the users'", func() {
		m := startManager()
		settle(`{components: {router: {managementState: Managed, replicas: 2}, streamline: {managementState: Managed},
			traefikOfficer: {managementState: Managed, sources: [{name: a, pods: {namespace: default}}]}}}`)
		plane.Edit(Platform(), `spec: {components: {streamline: {managementState: Unmanaged}}}`)
		Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
		m.stop()
		plane.MustApply(Home, File("config/samples/semanticrouter.yaml"))
		plane.MustApply(Home, `{apiVersion: v1, kind: Secret, metadata: {name: unrelated}}`)
		kept := []client.Object{
			Fetch(plane.Cluster, Named[corev1.Namespace]("", Home)), Fetch(plane.Cluster, Named[corev1.Secret](Home, "unrelated")),
			Fetch(plane.Cluster, Named[routerv1.SemanticRouter](Home, "chat")),
		}

		plane.Edit(Controller("router"), `metadata: {finalizers: [example.test/hold]}`)
		predicted, err := plane.Kingpost("uninstall", "--dry-run")
		Expect(err).NotTo(HaveOccurred())
		Expect(predicted).To(ContainSubstring("Nothing has been removed"))

		output, err := plane.Kingpost("uninstall", "--timeout", "5s")
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("gave up waiting for Deployment kingpost-router to go: it is held by the finalizers [example.test/hold]"))
		plane.Edit(Controller("router"), `metadata: {finalizers: null}`)
		rest, err := plane.Kingpost("uninstall")
		Expect(rest, err).To(ContainSubstring("Kingpost is removed. Namespace " + Home + " stays"))
		By("having deleted just what the dry run had listed and left")
		deletion := regexp.MustCompile(`(?m)^Deleted .*`)
		Expect(deletion.FindAllString(output+rest, -1)).To(And(Not(BeEmpty()),
			Equal(deletion.FindAllString(strings.ReplaceAll(predicted, "Would delete", "Deleted"), -1))))
		Expect(plane.Kingpost("uninstall")).To(ContainSubstring("Kingpost is not installed"))

		for _, obj := range kept {
			version := obj.GetResourceVersion()
			Expect(plane.Gone(obj)()).To(BeFalse())
			Expect(obj.GetResourceVersion()).To(Equal(version))
		}
		var left []string
		for _, kind := range []string{
			"CustomResourceDefinition.v1.apiextensions.k8s.io", "Deployment.v1.apps", "Service.v1.", "ServiceAccount.v1.", "ConfigMap.v1.", "Lease.v1.coordination.k8s.io",
			"NetworkPolicy.v1.networking.k8s.io", "PodDisruptionBudget.v1.policy", "ServiceMonitor.v1.monitoring.coreos.com",
			"Role.v1.rbac.authorization.k8s.io", "RoleBinding.v1.rbac.authorization.k8s.io", "ClusterRole.v1.rbac.authorization.k8s.io", "ClusterRoleBinding.v1.rbac.authorization.k8s.io",
		} {
			parsed, _ := schema.ParseKindArg(kind)
			for _, obj := range listAll(*parsed) {
				left = append(left, obj.GetName())
			}
		}
		Expect(left).To(And(ContainElement("semanticrouters.vllm.ai"), Not(ContainElement(ContainSubstring("kingpost")))))
	})
})
