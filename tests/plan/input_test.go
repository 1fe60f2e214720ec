//go:build integration

package plan

import (
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"k8s.io/apimachinery/pkg/runtime/schema"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = It("plan takes another project's kind in one of our groups only if the cluster has or gets it", func() {
	const adapter = "{apiVersion: vllm.ai/v1alpha1, kind: ModelAdapter, metadata: {name: models, namespace: default}}"
	const definition = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		metadata: {name: modeladapters.vllm.ai},
		spec: {group: vllm.ai, scope: Namespaced, names: {kind: ModelAdapter, plural: modeladapters},
			versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`
	created := And(HaveField("Code", 2), HaveField("Out", ContainSubstring("+ ModelAdapter default/models")))
	path := file(adapter)
	Expect(kingpost("plan", "-f", path)).To(Equal(outcome{Code: 1, Err: "kingpost: " + path +
		", document 1: kind: Kingpost does not serve ModelAdapter in vllm.ai; Kingpost's kinds in vllm.ai are: " +
		"IntelligentPool, IntelligentRoute, SemanticRouter; the cluster does not serve ModelAdapter in vllm.ai/v1alpha1\n"}))
	Expect(kingpost("plan", "-f", file(adapter, definition))).To(created)

	kind := schema.GroupVersionKind{Group: "vllm.ai", Version: "v1alpha1", Kind: "ModelAdapter"}
	plane.Define(kind)
	DeferCleanup(plane.Undefine, kind)
	Eventually(func() outcome { return kingpost("plan", "-f", path) }).Should(created)
})

var _ = DescribeTable("A signal ends a command that waits for input", func(command string, signal syscall.Signal) {
	cmd := plane.Command(command, "-f", "-")
	in, err := cmd.StdinPipe()
	Expect(err).NotTo(HaveOccurred())
	session := Run(cmd)
	_, err = in.Write([]byte(strings.Repeat("\n", 2<<20))) // No pipe holds that, so the command is reading.
	Expect(err).NotTo(HaveOccurred())
	Eventually(session.Signal(signal)).Should(gexec.Exit(1))
	Expect(session.Out.Contents()).To(BeEmpty())
	Expect(string(session.Err.Contents())).To(Equal("kingpost: interrupted\n"))
},
	Entry("render, SIGINT", "render", syscall.SIGINT),
	Entry("plan, SIGTERM", "plan", syscall.SIGTERM),
)
