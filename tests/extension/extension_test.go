//go:build e2e

package extension

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func TestExtension(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "A fourth component")
}

// run runs a command line in the copy, and returns its output.
func (c checkout) run(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = c.root
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (c checkout) mustRun(program string, args ...string) string {
	GinkgoHelper()
	output, err := c.run(program, args...)
	Expect(err).NotTo(HaveOccurred(), output)
	return output
}

// generate is step 3 of "Adding a component". It runs the very commands that the page shows.
func (c checkout) generate() {
	GinkgoHelper()
	_, step, _ := strings.Cut(c.read("CONTRIBUTING.md"), "**3. Generate the rest")
	_, commands, found := strings.Cut(step, "```sh\n")
	Expect(found).To(BeTrue(), "CONTRIBUTING.md shows no commands for step 3")
	commands, _, _ = strings.Cut(commands, "```")
	Expect(commands).To(ContainSubstring("make verify"))
	c.mustRun("bash", "-exc", commands)
}

// shareTools keeps the copy's scripts from fetching the tools again.
func (c checkout) shareTools() {
	tools, err := filepath.Abs(original + "/.tools")
	Expect(err).NotTo(HaveOccurred())
	Expect(os.MkdirAll(tools, 0o755)).To(Succeed())
	Expect(os.Symlink(tools, c.path(".tools"))).To(Succeed())
}

// shareHistory gives the copy the Git history, in which hack/compat finds the last release.
func (c checkout) shareHistory() {
	source, err := filepath.Abs(original)
	Expect(err).NotTo(HaveOccurred())
	clone := GinkgoT().TempDir()
	c.mustRun("git", "clone", "--shared", "--no-checkout", source, clone)
	Expect(os.Rename(filepath.Join(clone, ".git"), c.path(".git"))).To(Succeed())
}

// allowed asks the API server whether an account may do something to shelves in the namespace "default".
func allowed(plane *Plane, account, verb, subresource string) bool {
	GinkgoHelper()
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: "system:serviceaccount:default:" + account,
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: "default", Verb: verb, Group: "cache.example.test", Resource: "shelves", Subresource: subresource,
		},
	}}
	Expect(plane.Create(context.Background(), review)).To(Succeed())
	return review.Status.Allowed
}

// haveField matches an untyped object by one of its fields.
func haveField(path string, matcher OmegaMatcher) OmegaMatcher {
	return WithTransform(func(obj *unstructured.Unstructured) any {
		value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(path, ".")...)
		return value
	}, matcher)
}

var _ = Describe("A component that is added as CONTRIBUTING.md says", Ordered, func() {
	var (
		c     checkout
		plane *Plane

		platform = Untyped(platformv1.GroupVersion.WithKind("Platform"), "", "default")
		internal = Untyped(componentsv1.GroupVersion.WithKind("Cache"), "", "default")
		shelf    = Untyped(schema.FromAPIVersionAndKind("cache.example.test/v1alpha1", "Shelf"), "default", "top")
		stored   = Named[corev1.ConfigMap]("default", "top")
		lease    = Named[coordinationv1.Lease](Home, "kingpost-cache")

		haveFinalizer = haveField("metadata.finalizers", HaveLen(1))
	)

	BeforeAll(func() {
		c = copyCheckout(GinkgoTB())
		c.shareTools()
		c.shareHistory()
		c.writeNewFiles()
		c.editExistingFiles()
		c.generate()
		c.mustRun("make", "build")

		plane = StartEmptyPlane()
		plane.Binary = c.path("bin/kingpost")
		plane.Install()
		plane.KeepRollingOut(func() time.Duration { return 50 * time.Millisecond })
	})

	It("changes none of the generic code", func() {
		added, edited := c.changes()
		Expect(append(added, edited...)).NotTo(ContainElement(MatchRegexp(`^(cmd|controllers|hack|pkg)/`)))
	})

	It("is listed in the bundle, the charts, Argo CD's files, the API reference and the baseline", func() {
		for file, pieces := range map[string][]string{
			"bundle/manifests/kingpost.clusterserviceversion.yaml": {
				"components.cache.managementState", "name: caches.components.kingpost.io", "serviceAccountName: kingpost-cache",
				"| Cache | `Shelf` | A ConfigMap that holds one value. |", "four operators", "image: example.test/cache-server:1",
			},
			"bundle/manifests/kingpost-cache.role.yaml":  {"leases"},
			"charts/kingpost/values.yaml":                {`cache-server: ""`},
			"config/gitops/argocd/health/argocd-cm.yaml": {"cache.example.test_Shelf"},
			"docs/api/README.md":                         {"[Shelf](shelf.md)"},
			"tests/compat/baseline/selectors.txt":        {"Deployment kingpost-cache", "PodDisruptionBudget kingpost-cache"},
		} {
			for _, piece := range pieces {
				Expect(strings.Contains(c.read(file), piece)).To(BeTrue(), "%s lacks %q", file, piece)
			}
		}
		manager := plane.MustHelm("template", "kingpost", c.path("charts/kingpost"),
			"--show-only", "templates/deployment.yaml", "--set", "relatedImages.cache-server=mirror.test/cache:2")
		Expect(manager).To(MatchRegexp(`name: RELATED_IMAGE_CACHE_SERVER\s+value: "mirror.test/cache:2"`))
		Expect(Objects(plane.MustHelm("template", "platform", c.path("charts/kingpost-platform")))).
			To(Equal(Objects(c.read("config/samples/platform.yaml"))))
	})

	It("is installed by the manager, from the sample Platform", func() {
		plane.Start("operator")
		plane.MustApply("", c.read("config/samples/platform.yaml"))
		Eventually(Live(plane.Cluster, Platform())).Should(And(BeReady(), HaveCondition("CacheReady", true)))
		pod := Fetch(plane.Cluster, Controller("cache")).Spec.Template.Spec
		Expect(pod.ServiceAccountName).To(Equal("kingpost-cache"))
		Expect(pod.Containers[0].Args).To(ContainElements("controller", "cache"))
		Expect(plane.Kingpost("status")).To(ContainSubstring("kingpost-cache"))
	})

	It("has its kind in the users' roles", func() {
		for _, role := range []string{"edit", "view"} {
			plane.MustApply("default", `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: `+role+`},
				roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kingpost-operands-`+role+`},
				subjects: [{kind: ServiceAccount, name: `+role+`}]}`)
		}
		Eventually(allowed).WithArguments(plane, "edit", "create", "").Should(BeTrue())
		Eventually(allowed).WithArguments(plane, "view", "list", "").Should(BeTrue())
		Expect(allowed(plane, "view", "get", "status")).To(BeTrue())
		Expect(allowed(plane, "view", "create", "")).To(BeFalse())
		Expect(allowed(plane, "edit", "update", "status")).To(BeFalse())
	})

	It("makes its resource Ready, under its generated account", func() {
		plane.Start("cache")
		plane.MustApply("default", `{apiVersion: cache.example.test/v1alpha1, kind: Shelf, metadata: {name: top}, spec: {value: tea}}`)
		ready := And(HaveKeyWithValue("type", "Ready"), HaveKeyWithValue("status", "True"), HaveKeyWithValue("reason", "Stored"))
		Eventually(Live(plane.Cluster, shelf)).Should(And(haveField("status.conditions", ContainElement(ready)), haveFinalizer))
		Expect(Fetch(plane.Cluster, stored).Data).To(HaveKeyWithValue("value", "tea"))
		for _, process := range []string{"operator", "cache"} {
			Expect(plane.Log(process)).NotTo(ContainSubstring("forbidden"))
		}
		plane.Stop("cache")
	})

	It("is removed by the manager, which counts its resource and releases the finalizer", func() {
		plane.Edit(platform, `spec: {components: {cache: {managementState: Removed}}}`)
		Eventually(plane.Gone(internal)).Should(BeTrue())
		Eventually(Live(plane.Cluster, platform)).Should(haveField("status.components.cache",
			And(HaveKeyWithValue("phase", "Removed"), HaveKeyWithValue("leftRunning", int64(1)))))
		Eventually(Live(plane.Cluster, shelf)).Should(HaveField("GetFinalizers()", BeEmpty()))
		Expect(plane.Gone(Controller("cache"))()).To(BeTrue())
		Expect(plane.Gone(stored)()).To(BeFalse())
	})

	It("is removed by the chart's uninstall hook, under the hook's account", func() {
		plane.Edit(platform, `spec: {components: {cache: {managementState: Managed}}}`)
		Eventually(Live(plane.Cluster, Platform())).Should(And(BeReady(), HaveCondition("CacheReady", true)))
		plane.Start("cache")
		Eventually(Live(plane.Cluster, shelf)).Should(haveFinalizer)
		plane.Stop("cache")
		plane.Stop("operator")
		plane.Remove(Controller("operator"))
		Expect(plane.Gone(lease)()).To(BeFalse())

		hook := plane.MustHelm("template", "kingpost", c.path("charts/kingpost"), "--namespace", Home, "--show-only", "templates/uninstall-hook.yaml")
		for _, obj := range Objects(hook) {
			plane.MustApply("", JSON(obj))
		}
		kubeconfig := plane.WriteKubeconfig("hook", plane.Account("uninstall"))
		output, err := plane.Kingpost("uninstall", "--controllers-only", "--namespace", Home, "--timeout=1m", "--kubeconfig", kubeconfig)
		Expect(err).NotTo(HaveOccurred(), output)
		Expect(plane.Gone(Controller("cache"))()).To(BeTrue())
		Expect(plane.Gone(internal)()).To(BeTrue())
		Expect(plane.Gone(lease)()).To(BeTrue())
		Expect(Fetch(plane.Cluster, shelf).GetFinalizers()).To(BeEmpty())
	})

	It("passes the tests of the registry, the bundle and the manual", func() {
		c.mustRun("go", "test", "-vet=off", "./components", "./hack/bundle", "./tests/docs")
	})

	It("leaves every account with just the rights that tests/security lists", func() {
		output := c.mustRun("go", "test", "-vet=off", "-tags=integration", "./tests/security", "-v", "-ginkgo.v", "-ginkgo.focus", "reach what they need")
		Expect(output).To(ContainSubstring("the cache"), "the focus matches no spec")
	})

	It("fails hack/verify when its rights change and nothing is generated again", func() {
		c.insertAfter("components/cache/packaging.yaml", "[configmaps", ", secrets")
		output, err := c.run("hack/verify")
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("config/rbac/cache.yaml is out of date"))
	})
})
