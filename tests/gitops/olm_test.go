//go:build integration

package gitops

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// sampleDefinition defines the kind of the console's samples, without its schema.
const sampleDefinition = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: consoleyamlsamples.console.openshift.io}
spec:
  group: console.openshift.io
  scope: Cluster
  names: {kind: ConsoleYAMLSample, plural: consoleyamlsamples}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`

var _ = Describe("The installer's account in the example for OLM v1", Ordered, func() {
	var installer client.WithWatch
	var bundle objects

	BeforeAll(func() {
		plane = StartEmptyPlane()
		cluster = plane.Cluster
		cluster.MustApply("", sampleDefinition)
		awaitCurrent(Objects(sampleDefinition)...)
		for _, obj := range Objects(File("catalog/clusterextension.yaml")) {
			if obj.GroupVersionKind().Group != "olm.operatorframework.io" {
				Expect(cluster.Create(ctx, obj, client.FieldValidation("Strict"))).To(Succeed())
			}
		}
		account := rest.CopyConfig(cluster.Config)
		account.Impersonate.UserName = "system:serviceaccount:" + home + ":kingpost-installer"
		var err error
		installer, err = client.NewWithWatch(account, client.Options{})
		Expect(err).NotTo(HaveOccurred())
		bundle = bundleAsExtension()
	})

	It("can create, watch and change every object of the bundle", func() {
		label := client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"labels": {"release": "next"}}}`))
		for _, obj := range bundle {
			// The API server takes a moment to learn of a new role.
			Eventually(func() error { return installer.Create(ctx, obj) }).Should(Succeed(), nameOf(obj))
			Expect(installer.Patch(ctx, obj, label)).To(Succeed(), nameOf(obj))
			Eventually(func() error { // The API server writes a CRD's status meanwhile.
				Expect(installer.Get(ctx, client.ObjectKeyFromObject(obj), obj)).To(Succeed())
				obj.SetLabels(nil)
				return installer.Update(ctx, obj)
			}).Should(Succeed(), nameOf(obj))

			everywhere := &unstructured.UnstructuredList{}
			everywhere.SetGroupVersionKind(obj.GroupVersionKind())
			Expect(installer.List(ctx, everywhere)).To(Succeed(), nameOf(obj))
			watch, err := installer.Watch(ctx, everywhere)
			Expect(err).NotTo(HaveOccurred(), nameOf(obj))
			watch.Stop()
		}
	})

	It("cannot make itself an admin, or delete another role", func() {
		binding := Named[rbacv1.ClusterRoleBinding]("", "more")
		binding.RoleRef = rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"}
		binding.Subjects = []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: home, Name: "kingpost-installer"}}
		Expect(installer.Create(ctx, binding)).To(MatchError(apierrors.IsForbidden, "forbidden"))
		Expect(installer.Delete(ctx, Named[rbacv1.ClusterRole]("", "view"))).
			To(MatchError(apierrors.IsForbidden, "forbidden"))
	})

	It("can delete every object of the bundle", func() {
		for _, obj := range bundle {
			Expect(installer.Delete(ctx, obj)).To(Succeed(), nameOf(obj))
		}
	})
})

// bundleAsExtension returns the objects that OLM v1 creates from the bundle, each role before its bindings. The roles
// from the CSV take the names that the example expects, which a test in hack/bundle compares with OLM's own.
func bundleAsExtension() objects {
	GinkgoHelper()
	var names []string
	role := Fetch(cluster, Named[rbacv1.ClusterRole]("", "kingpost-installer.v"+CSV().Spec.Version.String()))
	for _, rule := range role.Rules {
		if slices.Contains(rule.Resources, "clusterrolebindings") {
			names = append(names, rule.ResourceNames...)
		}
	}
	Expect(names).To(HaveLen(len(CSV().Spec.InstallStrategy.StrategySpec.ClusterPermissions)))

	all := append(FromBundle(home, Image), consoleSamples()...)
	for i, obj := range all {
		if obj.GetKind() == "ClusterRoleBinding" { // FromBundle puts each of these right after its role.
			all[i-1].SetName(names[0])
			obj.SetName(names[0])
			Expect(unstructured.SetNestedField(obj.Object, names[0], "roleRef", "name")).To(Succeed())
			names = names[1:]
		}
	}
	return all
}
