//go:build integration

package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const imageValues = `image: {repository: example.test/kingpost, tag: "1"}`

func exported() objects {
	return Objects(kingpost("install", "--export", "--namespace", Home, "--image", Image))
}

func fromChart() objects { return templated(managerChart, imageValues, "--no-hooks") }

// kustomized builds a user's overlay on config/default.
func kustomized() objects {
	GinkgoHelper()
	folder := GinkgoT().TempDir()
	Expect(os.CopyFS(filepath.Join(folder, "config"), os.DirFS(Root+"/config"))).To(Succeed())
	Expect(os.WriteFile(filepath.Join(folder, "kustomization.yaml"), []byte(`{namespace: `+Home+`, resources: [config/default],
  images: [{name: kingpost, newName: example.test/kingpost, newTag: "1"}]}`), 0o600)).To(Succeed())
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), folder)
	Expect(err).NotTo(HaveOccurred())
	stream, err := built.AsYaml()
	Expect(err).NotTo(HaveOccurred())
	return Objects(string(stream))
}

// rights lists who may do what where, one right a line, whatever the roles and bindings are called. A ClusterRole
// that the install does not bind counts under its own name, and under each role that it is aggregated into.
func rights(all objects) sets.Set[string] {
	GinkgoHelper()
	granted, bound := sets.New[string](), sets.New[string]()
	grant := func(who, where string, rules []rbacv1.PolicyRule) {
		for _, rule := range rules {
			Expect(rule.NonResourceURLs).To(BeEmpty())
			for _, right := range product(rule.Verbs, rule.APIGroups, rule.Resources, rule.ResourceNames) {
				granted.Insert(fmt.Sprintf("%s in %q:%s", who, where, right))
			}
		}
	}
	rules := map[string][]rbacv1.PolicyRule{}
	for _, role := range ofKind[rbacv1.Role](all, "Role") {
		rules[role.Namespace+"/"+role.Name] = role.Rules
	}
	clusterRoles := ofKind[rbacv1.ClusterRole](all, "ClusterRole")
	for _, role := range clusterRoles {
		rules[role.Name] = role.Rules
	}
	for _, binding := range slices.Concat(ofKind[rbacv1.RoleBinding](all, "RoleBinding"), ofKind[rbacv1.RoleBinding](all, "ClusterRoleBinding")) {
		role := binding.RoleRef.Name
		if binding.RoleRef.Kind == "Role" {
			role = binding.Namespace + "/" + role
		}
		Expect(rules).To(HaveKey(role))
		bound.Insert(role)
		for _, subject := range binding.Subjects {
			namespace := subject.Namespace
			if namespace == "" {
				namespace = binding.Namespace
			}
			grant(subject.Kind+" "+namespace+"/"+subject.Name, binding.Namespace, rules[role])
		}
	}
	for _, role := range clusterRoles {
		if !bound.Has(role.Name) {
			grant("ClusterRole "+role.Name, "", role.Rules)
		}
		for label := range role.Labels {
			if into, ok := strings.CutPrefix(label, "rbac.authorization.k8s.io/aggregate-to-"); ok {
				grant("ClusterRole "+into, "", role.Rules)
			}
		}
	}
	return granted
}

// product returns each way to take one word from every list. An empty list allows any.
func product(lists ...[]string) (lines []string) {
	if len(lists) == 0 {
		return []string{""}
	}
	words := lists[0]
	if len(words) == 0 {
		words = []string{"*"}
	}
	for _, word := range words {
		for _, rest := range product(lists[1:]...) {
			lines = append(lines, " "+word+rest)
		}
	}
	return lines
}

var _ = Describe("Every route", func() {
	DescribeTable("gives each account the rights that install.yaml gives it",
		func(route func() objects) {
			want, got := rights(exported()), rights(route())
			Expect(want).To(HaveKey(`ServiceAccount ` + Home + `/kingpost-router in "` + Home + `": update coordination.k8s.io leases kingpost-router`))
			Expect(sets.List(got.Difference(want))).To(BeEmpty(), "only this route grants these")
			Expect(sets.List(want.Difference(got))).To(BeEmpty(), "this route lacks these")
		},
		Entry("kustomize", kustomized), Entry("the chart", fromChart), Entry("the bundle", func() objects { return FromBundle(Home, Image) }),
	)

	DescribeTable("has the objects of install.yaml, and gives the controllers the chosen image",
		func(route func() objects) {
			want, got := exported(), route()
			for _, obj := range got {
				unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", "helm.sh/resource-policy")
			}
			Expect(without(got, "Namespace", "Deployment")).To(ConsistOf(without(want, "Namespace", "Deployment")))

			manager := only[appsv1.Deployment](want, "Deployment")
			container := &manager.Spec.Template.Spec.Containers[0]
			Expect(container.Env).To(ConsistOf(corev1.EnvVar{Name: "RELATED_IMAGE_KINGPOST", Value: Image}))
			container.Args = slices.DeleteFunc(container.Args, func(arg string) bool { return arg == "--image="+Image })
			Expect(only[appsv1.Deployment](got, "Deployment")).To(BeComparableTo(manager))
		},
		Entry("kustomize", kustomized), Entry("the chart", fromChart),
	)

	It("defaults to the binary's image and version", func() {
		image, _, _ := strings.Cut(kingpost("images"), "\n")
		version := strings.Fields(kingpost("version", "--client"))[1]
		Expect(only[appsv1.Deployment](templated(managerChart, `{}`), "Deployment").Spec.Template.Spec.Containers).To(ConsistOf(
			And(HaveField("Image", image), HaveField("Env", ConsistOf(HaveField("Value", image))))))
		for _, chart := range []string{managerChart, platformChart} {
			Expect(strings.Split(plane.MustHelm("show", "chart", chart), "\n")).To(ContainElements("version: "+version, "appVersion: "+version))
		}
	})
})
