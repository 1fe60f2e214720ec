//go:build integration

package gitops

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	luajson "layeh.com/gopher-json"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	healthFolder = "config/gitops/argocd/health/"
	healthPrefix = "resource.customizations.health."
)

var argoSettings = sync.OnceValue(func() map[string]string {
	data, _, _ := unstructured.NestedStringMap(Objects(File(healthFolder + "argocd-cm.yaml"))[0].Object, "data")
	return data
})

// healthScript returns what Argo CD finds for an object in the patched argocd-cm, or "".
func healthScript(obj object) string {
	return argoSettings()[healthPrefix+obj.GroupVersionKind().Group+"_"+obj.GetKind()]
}

// argoHealth runs an object's script as Argo CD does: for at most a second, with the object as the global obj, whose
// numbers are Lua's and whose nulls are absent, and with only the package, base and table libraries. Argo CD adds a
// clock, on which health must not depend.
func argoHealth(obj object) (state, message string) {
	GinkgoHelper()
	vm := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer vm.Close()
	for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable} {
		Expect(vm.CallByParam(lua.P{Fn: vm.NewFunction(open), Protect: true})).To(Succeed())
	}
	value, err := luajson.Decode(vm, []byte(JSON(obj)))
	Expect(err).NotTo(HaveOccurred())
	vm.SetGlobal("obj", value)
	limit, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	vm.SetContext(limit)
	Expect(vm.DoString(healthScript(obj))).To(Succeed())

	encoded, err := luajson.Encode(vm.Get(-1))
	Expect(err).NotTo(HaveOccurred())
	var health struct{ Status, Message string }
	Expect(json.Unmarshal(encoded, &health)).To(Succeed())
	return health.Status, health.Message
}

var _ = Describe("Argo CD's health script", func() {
	const (
		waiting = "Waiting for Kingpost to report on this spec"
		ready   = `{type: Ready, status: "True", message: runs}, {type: Reconciling, status: "False"}, {type: Stalled, status: "False"}`
		stalled = `{type: Ready, status: "False", message: "no image \"x\""}, {type: Stalled, status: "True"}`
		held    = `{type: Ready, status: "False", reason: Paused, message: a change waits}, {type: Reconciling, status: "True"}`
		paused  = `, {type: Paused, status: "True", message: by an annotation}`
	)
	at := func(generation, conditions string) string {
		return `status: {observedGeneration: ` + generation + `, conditions: [` + conditions + `]}`
	}
	DescribeTable("judges a resource at generation 2", func(metadata, status, wantState, wantMessage string) {
		state, message := argoHealth(Objects(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {generation: 2, ` + metadata + `}, ` + status + `}`)[0])
		Expect([]string{state, message}).To(Equal([]string{wantState, wantMessage}))
	},
		Entry("with no status", "", "", "Progressing", waiting),
		Entry("with a null status", "", "status: null", "Progressing", waiting),
		Entry("with the schema's default", "", "status: {observedGeneration: -1}", "Progressing", waiting),
		Entry("with no conditions", "", at("2", ""), "Progressing", waiting),
		Entry("with no observed generation", "", at("null", ready), "Progressing", waiting),
		Entry("that was Ready", "", at("1", ready), "Progressing", waiting),
		Entry("that was Stalled", "", at("1", stalled), "Progressing", waiting),
		Entry("with a status from before a restore", "", at("7", ready), "Progressing", waiting),
		Entry("whose readiness is unknown", "", at("2", `{type: Ready, status: Unknown}`), "Progressing", ""),
		Entry("that is Ready, whatever its own conditions say", "", at("2", ready+`, {type: BackendsReady, status: "False"}`), "Healthy", "runs"),
		Entry("that is Stalled", "", at("2", stalled), "Degraded", `no image "x"`),
		Entry("that is paused", "", at("2", ready+paused), "Suspended", "by an annotation"),
		Entry("that is paused and Stalled", "", at("2", stalled+paused), "Degraded", `no image "x"`),
		Entry("whose change waits for another's pause", "", at("2", held), "Suspended", "a change waits"),
		Entry("that is Ready and being deleted", `deletionTimestamp: "2026-01-01T00:00:00Z"`, at("2", ready), "Progressing", "Being deleted"),
	)

	DescribeTable("is patched in for the eight public kinds, beside other settings", func(file, target string, field ...string) {
		folder := GinkgoT().TempDir()
		existing := Objects(target)[0]
		Expect(unstructured.SetNestedStringMap(existing.Object, map[string]string{"theirs": "stays"}, field...)).To(Succeed())
		for name, content := range map[string]string{
			"kustomization.yaml": `{resources: [target.yaml], patches: [{path: patch.yaml}]}`, "target.yaml": JSON(existing), "patch.yaml": File(healthFolder + file),
		} {
			Expect(os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600)).To(Succeed())
		}
		want := map[string]string{"theirs": "stays"}
		for _, crd := range publicDefinitions() {
			want[healthPrefix+crd.Spec.Group+"_"+crd.Spec.Names.Kind] = File(healthFolder + "health.lua")
		}
		got, _, _ := unstructured.NestedStringMap(build(folder)[0].Object, field...)
		Expect(got).To(And(HaveLen(9), Equal(want)))
	},
		Entry("in argocd-cm", "argocd-cm.yaml", `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}`, "data"),
		Entry("in OpenShift GitOps", "openshift-gitops.yaml", `{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: openshift-gitops}}`, "spec", "extraConfig"),
	)
})
