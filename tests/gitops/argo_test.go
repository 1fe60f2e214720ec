//go:build integration

package gitops

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// playArgo syncs the example's Application once. Every wave is checked before the first is applied, and each waits
// for the one before it to be Healthy. Argo CD does not wait for the last wave, but this function does.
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
	order := slices.Sorted(maps.Keys(waves))
	for _, wave := range order[:len(order)-1] {
		By("syncing wave " + strconv.Itoa(wave))
		for _, obj := range waves[wave] {
			Expect(healthScript(obj)).To(BeEmpty(), "while %s is not ready, no later commit is applied", nameOf(obj))
		}
		kubectl(waves[wave], "apply", "-f", "-")
		awaitCurrent(waves[wave]...) // In place of Argo CD's own checks for Kubernetes' kinds.
	}
	By("syncing the last wave, with retries")
	last := waves[order[len(order)-1]]
	Eventually(tryKubectl).WithArguments(last, "apply", "-f", "-").WithPolling(time.Second).Should(Succeed())
	await(slices.DeleteFunc(last, func(obj object) bool { return healthScript(obj) == "" }),
		argoHealth, "Healthy", "Degraded")
}

var _ = It("The Application retries a failed sync, and with the newest commit", func() {
	app := Objects(File("config/gitops/argocd/application.yaml"))[0]
	retry, _, err := unstructured.NestedMap(app.Object, "spec", "syncPolicy", "retry")
	Expect(err).NotTo(HaveOccurred())
	Expect(retry).To(And(HaveKeyWithValue("refresh", true), HaveKeyWithValue("limit", BeNumerically(">", 0))))
})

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
