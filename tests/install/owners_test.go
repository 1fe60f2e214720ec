//go:build integration

package install

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// madeByManager names the objects that the manager has made, apart from CRDs.
func madeByManager() (names []string) {
	GinkgoHelper()
	for _, kind := range componentcontroller.PrunableKinds() {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		Expect(plane.List(ctx, &list, client.MatchingLabels{"app.kubernetes.io/managed-by": "kingpost"})).To(Succeed())
		for _, obj := range list.Items {
			names = append(names, kind.Kind+" "+obj.Name)
		}
	}
	return names
}

// runHook plays Helm and the kubelet: it runs the uninstall hook's command, with nothing but the hook's rights.
func runHook() string {
	GinkgoHelper()
	hook := templated(managerChart, `{}`, "--show-only", "templates/uninstall-hook.yaml")
	for _, obj := range without(hook, "Job") {
		plane.MustApply("", JSON(obj))
		defer plane.Remove(obj)
	}
	kubeconfig := plane.WriteKubeconfig("hook", plane.Account("uninstall"))
	Eventually(kubectl).WithArguments("auth", "can-i", "--list", "--namespace", Home, "--kubeconfig", kubeconfig).Should(And(ContainSubstring("leases"), ContainSubstring("platforms")))
	return kingpost(append(only[batchv1.Job](hook, "Job").Spec.Template.Spec.Containers[0].Args, "--kubeconfig", kubeconfig)...)
}

var _ = It("The uninstall hook has no right that the manager lacks, but to delete the leases", func() {
	standing := rights(fromChart())
	var beyond []string
	for right := range rights(templated(managerChart, `{}`)).Difference(standing) {
		managers := strings.Replace(right, "/kingpost-uninstall ", "/kingpost-operator ", 1)
		Expect(managers).NotTo(Equal(right), "the hook gives another account a right")
		if anyName := managers[:strings.LastIndex(managers, " ")] + " *"; !standing.HasAny(managers, anyName) {
			beyond = append(beyond, strings.Fields(right)[6])
		}
	}
	Expect(sets.List(sets.New(beyond...))).To(ConsistOf("leases"))
})

var _ = Describe("An install by Helm", Ordered, func() {
	const crd = "platforms.platform.kingpost.io"
	var topic *streamlinev1.StreamlineTopic
	helm := func(args ...string) string {
		GinkgoHelper()
		return plane.MustHelm(append(args, "--namespace", Home)...)
	}

	BeforeAll(func() {
		kingpost("uninstall")
		DeferCleanup(plane.Install)
		plane.Define(optionalapi.ServiceMonitor)
		plane.Define(optionalapi.PrometheusRule)
	})

	It("upgrades the CRDs", func() {
		older := filepath.Join(GinkgoT().TempDir(), "kingpost")
		Expect(os.CopyFS(older, os.DirFS(managerChart))).To(Succeed())
		crds := strings.ReplaceAll(File("charts/kingpost/templates/generated/crds.yaml"), "trustedCABundle:", "olderName:")
		Expect(os.WriteFile(older+"/templates/generated/crds.yaml", []byte(crds), 0o600)).To(Succeed())
		Expect(helm("install", "manager", older)).To(ContainSubstring("install the chart kingpost-platform"))
		Expect(JSON(Fetch(plane.Cluster, definition(crd)).Spec)).To(ContainSubstring("olderName"))

		helm("upgrade", "manager", managerChart)
		Expect(JSON(Fetch(plane.Cluster, definition(crd)).Spec)).To(And(ContainSubstring(`"trustedCABundle"`), Not(ContainSubstring("olderName"))))
	})

	It("is left alone by the command, which says what to use", func() {
		Expect(refusal(plane.Kingpost("install"))).To(ContainSubstring(`belongs to Helm: run "helm upgrade manager CHART --namespace ` + Home + `"`))
		Expect(refusal(plane.Kingpost("uninstall"))).To(ContainSubstring(`belongs to Helm: run "helm uninstall manager --namespace ` + Home + `"`))
		Expect(refusal(plane.Kingpost("uninstall", "--controllers-only"))).To(ContainSubstring("would recreate the controllers"))
	})

	It("is cleared up by its hook, which strands no finalizer and leaves the Platform to its own release", func() {
		plane.Start("operator")
		helm("install", "platform", platformChart, "--values", saved(`spec: {trustedCABundle: `+JSON(Certificate("a"))+`, components: {router: {replicas: 2},
			traefikOfficer: {sources: [{name: a, pods: {namespace: default}}]}}}`))
		Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
		plane.MustApply("default", File("config/samples/streamlinetopic.yaml"))
		topic = Named[streamlinev1.StreamlineTopic]("default", "placed")
		plane.Edit(topic, `metadata: {finalizers: [kingpost.io/cleanup]}`)
		for _, kind := range componentcontroller.PrunableKinds() {
			Expect(madeByManager()).To(ContainElement(HavePrefix(kind.Kind+" ")), "the hook's rights to that kind would go untried")
		}
		plane.Stop("operator")

		helm("uninstall", "manager", "--no-hooks")
		Expect(refusal(plane.Kingpost("uninstall", "--controllers-only", "--namespace", "other"))).To(ContainSubstring("already installed in namespace " + Home))
		Expect(runHook()).To(ContainSubstring("No controller is left"))
		Expect(madeByManager()).To(BeEmpty())
		Expect(Fetch(plane.Cluster, topic).Finalizers).To(BeEmpty())
		Expect(Fetch(plane.Cluster, Platform())).To(And(BeStalled("uninstalled"), HaveField("Status.Components", BeZero())))
	})

	It("is not held up by bindings that a tenant has marked as Kingpost's", func() {
		namespace := plane.NewNamespace()
		for _, name := range []string{"kingpost-log-reader", "other"} {
			forged := Objects(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: view}, metadata: {
				namespace: ` + namespace + `, name: ` + name + `, finalizers: [example.test/hold],
				labels: {app.kubernetes.io/managed-by: kingpost}, annotations: {kingpost.io/owner: Router//default}}}`)[0]
			Expect(plane.Apply(ctx, client.ApplyConfigurationFromUnstructured(forged), client.FieldOwner("kingpost"))).To(Succeed())
			DeferCleanup(func() { plane.Edit(forged, `metadata: {finalizers: null, labels: null}`) })
		}
		Expect(runHook()).To(And(ContainSubstring("Leaving RoleBinding "+namespace+"/other"), ContainSubstring("No controller is left")))
	})

	It("carries on from that Platform when it is back", func() {
		helm("install", "manager", managerChart)
		plane.Start("operator")
		Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
		plane.Stop("operator")
	})

	It("is cleared up by the command where the hook could not run", func() {
		plane.Edit(topic, `metadata: {finalizers: [kingpost.io/cleanup]}`)
		helm("uninstall", "manager", "--no-hooks")
		Expect(refusal(plane.Kingpost("uninstall"))).To(ContainSubstring(`the Platform belongs to Helm: run "helm uninstall platform`))
		Expect(kingpost("uninstall", "--controllers-only")).To(ContainSubstring("No controller is left in namespace " + Home))
		Expect(madeByManager()).To(BeEmpty())
		plane.Remove(topic)
		Expect(plane.Gone(topic)()).To(BeTrue())

		helm("uninstall", "platform")
		Expect(runHook()).To(ContainSubstring("No controller is left"), "the other order of the two charts")
		interrupted := templated(managerChart, `{}`, "--show-only", "templates/uninstall-hook.yaml")
		for _, obj := range interrupted {
			plane.MustApply("", JSON(obj))
		}
		kingpost("uninstall")
		Expect(plane.Gone(definition(crd))()).To(BeTrue())
		for _, obj := range interrupted {
			Expect(plane.Gone(obj)()).To(BeTrue(), obj.GetKind())
		}
	})
})

var _ = Describe("An install whose binding has a generated name", func() {
	BeforeEach(func() {
		named := Fetch(plane.Cluster, Named[rbacv1.ClusterRoleBinding]("", "kingpost-operator"))
		generated := &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{GenerateName: "kingpost.v0.1.0-"}, RoleRef: named.RoleRef, Subjects: named.Subjects}
		Expect(plane.Create(ctx, generated)).To(Succeed())
		plane.Remove(named)
		DeferCleanup(func() {
			plane.Remove(generated)
			plane.Remove(Controller("operator"))
			plane.Install()
		})
	})

	It("is found", func() {
		Expect(refusal(plane.Kingpost("install", "--namespace", "second"))).To(ContainSubstring("already installed in namespace " + Home))
	})

	DescribeTable("is left to OLM",
		func(metadata, upgrade, remove string) {
			plane.Edit(Controller("operator"), `metadata: `+metadata)
			Expect(refusal(plane.Kingpost("install"))).To(ContainSubstring("belongs to OLM: " + upgrade))
			Expect(refusal(plane.Kingpost("uninstall"))).To(ContainSubstring("belongs to OLM: " + remove))
			Expect(plane.Gone(Controller("operator"))()).To(BeFalse())
		},
		Entry("v0", `{labels: {olm.owner: kingpost.v0.1.0, olm.owner.namespace: `+Home+`}}`,
			"upgrade kingpost.v0.1.0 through its Subscription in namespace "+Home, "delete the Subscription and ClusterServiceVersion kingpost.v0.1.0"),
		Entry("v1", `{labels: {olm.operatorframework.io/owner-name: ours}, annotations: {meta.helm.sh/release-name: ours}}`,
			"set the version in ClusterExtension ours", "delete ClusterExtension ours"),
	)
})
