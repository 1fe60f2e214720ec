//go:build integration

package gitops

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// playArgo syncs the example's Application once. Every wave is checked before the first is applied, and each waits
// for the one before it to be Healthy.
func playArgo() {
	GinkgoHelper()
	app := Objects(File("config/gitops/argocd/application.yaml"))[0]
	path, _, _ := unstructured.NestedString(app.Object, "spec", "source", "path")
	all := example(path)
	waves := map[int]objects{}
	for _, obj := range all {
		Expect(passesDryRun(obj, all)).To(BeTrue(), "%s is of an unknown kind, which fails the whole sync", nameOf(obj))
		wave, err := strconv.Atoi(cmp.Or(obj.GetAnnotations()["argocd.argoproj.io/sync-wave"], "0"))
		Expect(err).NotTo(HaveOccurred())
		obj.SetLabels(labels.Merge(obj.GetLabels(), labels.Set{instanceLabel: app.GetName()}))
		waves[wave] = append(waves[wave], obj)
	}
	for _, wave := range slices.Sorted(maps.Keys(waves)) {
		By("syncing wave " + strconv.Itoa(wave))
		kubectl(waves[wave], "apply", "-f", "-")
		for _, obj := range waves[wave] {
			switch {
			case healthScript(obj) != "":
				await(objects{obj}, argoHealth, "Healthy", "Degraded")
			case obj.GetKind() == "Deployment" || obj.GetKind() == "CustomResourceDefinition":
				awaitCurrent(obj) // In place of Argo CD's own checks for these.
			}
		}
	}
}

// passesDryRun is true of a kind that the cluster serves, that the same sync defines, or that is marked to be skipped.
func passesDryRun(obj object, all objects) bool {
	kind := obj.GroupVersionKind()
	_, unknown := cluster.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	return unknown == nil ||
		slices.Contains(strings.Split(obj.GetAnnotations()["argocd.argoproj.io/sync-options"], ","), "SkipDryRunOnMissingResource=true") ||
		slices.ContainsFunc(all, func(crd object) bool {
			group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
			name, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
			return group == kind.Group && name == kind.Kind
		})
}
