//go:build integration

package gitops

import (
	"path/filepath"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// consoleSampleSpec holds the fields that the console requires of a ConsoleYAMLSample.
type consoleSampleSpec struct {
	TargetResource           metav1.TypeMeta
	Title, Description, YAML string
}

func consoleSamples() objects { return build(filepath.Join(Root, "config/console")) }

// tryConsoleSamples has the API server check the resource of each sample as a new one.
func tryConsoleSamples() {
	Expect(client.IgnoreNotFound(cluster.Delete(ctx, Platform()))).To(Succeed())
	Eventually(cluster.Gone(Platform())).Should(BeTrue())
	var kinds []string
	for _, sample := range consoleSamples() {
		var spec consoleSampleSpec
		Expect(yaml.UnmarshalStrict([]byte(JSON(sample.Object["spec"])), &spec)).To(Succeed())
		Expect([]string{spec.Title, spec.Description}).NotTo(ContainElement(BeEmpty()), sample.GetName())
		obj := Objects(spec.YAML)[0]
		Expect(obj.GroupVersionKind()).To(Equal(spec.TargetResource.GroupVersionKind()))
		Expect(cluster.Create(ctx, obj, client.DryRunAll, client.FieldValidation("Strict"))).To(Succeed(), nameOf(obj))
		kinds = append(kinds, obj.GetKind())
	}
	for _, crd := range publicDefinitions() {
		Expect(kinds).To(ContainElement(crd.Spec.Names.Kind), "add a sample of this kind to config/console")
	}
}
