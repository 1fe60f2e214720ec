//go:build integration

package gitops

import (
	"fmt"
	"slices"

	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	. "kingpost.io/kingpost/tests/internal/harness"
)

type kustomization struct {
	Metadata struct{ Name, Namespace string }
	Spec     struct {
		Path      string
		Wait      bool
		DependsOn []struct{ Name string }
	}
}

// playFlux reconciles each of the example's Kustomizations once. It takes the last one that may start, so that only
// dependsOn puts them in order.
func playFlux() {
	GinkgoHelper()
	var pending []kustomization
	for _, obj := range slices.Backward(Objects(File("config/gitops/flux/sync.yaml"))) {
		if obj.GetKind() == "Kustomization" {
			var k kustomization
			Expect(yaml.Unmarshal([]byte(JSON(obj)), &k)).To(Succeed())
			pending = append(pending, k)
		}
	}
	ready := map[string]bool{}
	for len(pending) > 0 {
		i := slices.IndexFunc(pending, func(k kustomization) bool {
			return !slices.ContainsFunc(k.Spec.DependsOn, func(other struct{ Name string }) bool { return !ready[other.Name] })
		})
		Expect(i).NotTo(Equal(-1), "these wait for ever: %v", pending)
		pending[i].reconcile()
		ready[pending[i].Metadata.Name] = true
		pending = slices.Delete(pending, i, i+1)
	}
}

// reconcile applies CRDs and Namespaces and waits for them, then tries all the rest as a dry run before it applies any.
func (k kustomization) reconcile() {
	GinkgoHelper()
	By("reconciling " + k.Metadata.Name)
	var definitions, rest objects
	for _, obj := range example(k.Spec.Path) {
		obj.SetLabels(labels.Merge(obj.GetLabels(), labels.Set{"kustomize.toolkit.fluxcd.io/name": k.Metadata.Name, "kustomize.toolkit.fluxcd.io/namespace": k.Metadata.Namespace}))
		if kind := obj.GetKind(); kind == "CustomResourceDefinition" || kind == "Namespace" {
			definitions = append(definitions, obj)
		} else {
			rest = append(rest, obj)
		}
	}
	apply := func(all objects, options ...client.ApplyOption) {
		for _, obj := range all {
			Expect(cluster.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj.DeepCopy()),
				append(options, client.FieldOwner("kustomize-controller"), client.ForceOwnership)...)).To(Succeed(), nameOf(obj))
		}
	}
	apply(definitions)
	awaitCurrent(definitions...)
	apply(rest, client.DryRunAll)
	apply(rest)
	if k.Spec.Wait {
		awaitCurrent(rest...)
	}
}

// awaitCurrent gives up at the first Failed, as Flux does.
func awaitCurrent(all ...object) {
	GinkgoHelper()
	await(all, kstatus, "Current", "Failed")
}

// kstatus returns the library's state, and its message.
func kstatus(obj object) (state, message string) {
	GinkgoHelper()
	result, err := status.Compute(obj)
	Expect(err).NotTo(HaveOccurred())
	return result.Status.String(), result.Message
}

func await(all objects, judge func(object) (state, message string), good, fatal string) {
	GinkgoHelper()
	for _, obj := range all {
		Eventually(func() error {
			state, message := judge(Fetch(cluster, obj))
			switch state {
			case good:
				return nil
			case fatal:
				return StopTrying(nameOf(obj) + " is " + state + ": " + message)
			}
			return fmt.Errorf("%s is %s: %s", nameOf(obj), state, message)
		}).Should(Succeed())
	}
}
