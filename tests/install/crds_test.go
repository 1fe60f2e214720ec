//go:build integration

package install

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("crds.yaml", func() {
	var file string
	versions := func() string {
		return kubectl("get", "-f", file, "-o", `jsonpath={range .items[*]}{.metadata.name} {.metadata.uid} {.metadata.resourceVersion}{"\n"}{end}`)
	}
	// settle has every component's loop make a pass, by way of a setting that they all share.
	settle := func(secret string) {
		GinkgoHelper()
		plane.Edit(Platform(), `spec: {images: {pullSecrets: [{name: `+secret+`}]}}`)
		Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
	}

	BeforeEach(func() {
		stream := kingpost("install", "--export", "--operand-crds")
		Expect(filepath.Glob(Root + "/manifests/*/*_*.yaml")).To(HaveLen(len(Objects(stream))))
		file = filepath.Join(GinkgoT().TempDir(), "crds.yaml")
		Expect(os.WriteFile(file, []byte(stream), 0o600)).To(Succeed())
		kubectl("delete", "-f", file, "--ignore-not-found")
	})

	DescribeTable("is taken over unasked, and can then be applied again and again with no write by either side",
		func(flags ...string) {
			apply := append([]string{"apply", "-f", file}, flags...)
			kubectl(apply...)
			plane.Start("operator")
			DeferCleanup(func() {
				plane.Stop("operator")
				kingpost("uninstall")
				plane.Install()
			})
			plane.MustApply("", File("config/samples/platform.yaml"))
			settle("first")
			for _, crd := range Objects(kingpost("install", "--export", "--operand-crds")) {
				Expect(Fetch(plane.Cluster, definition(crd.GetName())).ManagedFields).To(ContainElement(HaveField("Manager", "kingpost")))
			}

			before := versions()
			for _, secret := range []string{"second", "third"} {
				kubectl(apply...)
				settle(secret)
			}
			Expect(versions()).To(Equal(before))
		},
		Entry("on the client's side, as Argo CD does by default"),
		Entry("on the server's side, as Flux does, and with no conflict to force", "--server-side", "--field-manager=kustomize-controller"),
	)

	It("is only ever printed", func() {
		Expect(refusal(plane.Kingpost("install", "--operand-crds"))).To(ContainSubstring("needs --export"))
		Expect(refusal(plane.Kingpost("install", "--export", "--operand-crds", "--image", Image))).To(ContainSubstring("operand-crds"))
	})
})
