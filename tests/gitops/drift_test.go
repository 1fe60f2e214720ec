//go:build integration

package gitops

import (
	"path/filepath"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	fullPlatform  = "tests/gitops/testdata/platform.yaml"
	instanceLabel = "app.kubernetes.io/instance"
	// mark is the value of the tracking labels and annotations, and of nothing else.
	mark = "tracked-by-a-tool"
)

func track(obj object) {
	obj.SetLabels(map[string]string{
		instanceLabel: mark, "argocd.argoproj.io/instance": mark,
		"kustomize.toolkit.fluxcd.io/name": mark, "kustomize.toolkit.fluxcd.io/namespace": mark, "helm.toolkit.fluxcd.io/name": mark,
		"helm.sh/chart": mark, "app.kubernetes.io/managed-by": mark, "app.kubernetes.io/part-of": mark,
	})
	obj.SetAnnotations(map[string]string{
		"argocd.argoproj.io/tracking-id": mark, "argocd.argoproj.io/sync-options": mark, "argocd.argoproj.io/sync-wave": mark,
		"kustomize.toolkit.fluxcd.io/prune": mark, "meta.helm.sh/release-name": mark, "meta.helm.sh/release-namespace": mark,
	})
}

// applyAgain has kubectl create and apply again first a minimal Platform, and then a full one with the five samples.
func applyAgain(flags ...string) {
	twice := func(parents objects, awaitResult func()) {
		GinkgoHelper()
		Expect(client.IgnoreNotFound(cluster.Delete(ctx, Platform()))).To(Succeed())
		for _, parent := range parents {
			track(parent)
		}
		for range 2 {
			kubectl(parents, append([]string{"apply", "-f", "-"}, flags...)...)
			awaitResult()
		}
		for _, parent := range parents {
			expectAsApplied(parent)
		}
	}
	minimal := Objects(File("config/samples/platform.yaml"))
	twice(minimal, func() { awaitCurrent(minimal...) })

	namespace := cluster.NewNamespace()
	cluster.MustApply(namespace, storefront)
	cluster.StartNode(namespace, "orders", brokers)
	samples := operands(namespace)
	for _, sample := range samples {
		DeferCleanup(func() {
			cluster.Remove(sample)
			Eventually(cluster.Gone(sample)).Should(BeTrue())
		})
	}
	parents := append(Objects(strings.Replace(File(fullPlatform), "BUNDLE", JSON(Certificate("a")), 1)), samples...)
	twice(parents, func() {
		// No Kafka runs here, so the shared services only have to exist.
		Eventually(Live(cluster, Platform())).Should(HaveField("Status.Components", And(
			HaveField("Streamline.Shared.Namespace", "default"), HaveField("Router.Shared.Namespace", "default"),
			HaveField("TraefikOfficer.Shared.Namespace", home))))
		awaitCurrent(samples...)
	})
	expectNoMarksOnChildren(namespace, parents)
}

func expectAsApplied(applied object) {
	GinkgoHelper()
	live := Fetch(cluster, applied)
	Expect(live.GetGeneration()).To(BeEquivalentTo(1), nameOf(live))
	// Argo CD's diff for a custom kind is such a patch, in which a list with a default in one item differs as a whole.
	Expect(jsonmergepatch.CreateThreeWayJSONMergePatch([]byte(JSON(applied)), []byte(JSON(applied)), []byte(JSON(live)))).To(MatchJSON("{}"), nameOf(live))
	for _, entry := range live.GetManagedFields() {
		if !strings.HasPrefix(entry.Manager, "kubectl") && entry.Subresource != "status" {
			Expect(entry.FieldsV1.String()).To(MatchJSON(`{"f:metadata": {"f:finalizers": {".": {}, "v:\"kingpost.io/cleanup\"": {}}}}`), nameOf(live))
		}
	}
}

// expectNoMarksOnChildren reads every object in the cluster, so that none is missed for being in no inventory.
func expectNoMarksOnChildren(namespace string, parents objects) {
	GinkgoHelper()
	var seen, exposed []string
	for _, obj := range everything() {
		if slices.ContainsFunc(parents, func(parent object) bool { return nameOf(parent) == nameOf(obj) }) {
			continue
		}
		Expect(JSON(obj)).NotTo(ContainSubstring(mark), nameOf(obj))
		if obj.GetAnnotations()["kingpost.io/owner"] == "" || !slices.Contains([]string{"", home, namespace}, obj.GetNamespace()) {
			continue
		}
		seen = append(seen, obj.GetKind())
		// The pod lacks its owner only because the StatefulSet controller is played.
		if _, labelled := obj.GetLabels()[instanceLabel]; labelled && len(obj.GetOwnerReferences()) == 0 && obj.GetKind() != "Pod" {
			exposed = append(exposed, obj.GetName())
			Expect(obj.GetAnnotations()).To(And(
				HaveKeyWithValue("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"), HaveKeyWithValue("argocd.argoproj.io/compare-options", "IgnoreExtraneous")))
		}
	}
	Expect(seen).To(ContainElements("CustomResourceDefinition", "Deployment", "StatefulSet", "PersistentVolumeClaim", "Secret", "ServiceMonitor"))
	Expect(exposed).To(ConsistOf("data-orders-0"), "only the broker's claim, which users select by that label")
}

func everything() (all objects) {
	GinkgoHelper()
	groups, err := discovery.NewDiscoveryClientForConfigOrDie(cluster.Config).ServerPreferredResources()
	Expect(err).NotTo(HaveOccurred())
	for _, group := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "create"}}, groups) {
		for _, resource := range group.APIResources {
			list := &unstructured.UnstructuredList{}
			list.SetAPIVersion(group.GroupVersion)
			list.SetKind(resource.Kind + "List")
			Expect(cluster.List(ctx, list)).To(Succeed())
			for i := range list.Items {
				all = append(all, &list.Items[i])
			}
		}
	}
	return all
}

// publicDefinitions returns the Platform's CRD, and then those of the users' kinds.
func publicDefinitions() (all []apiextensionsv1.CustomResourceDefinition) {
	GinkgoHelper()
	files, err := filepath.Glob(Root + "/manifests/*/*_*.yaml")
	Expect(err).NotTo(HaveOccurred())
	for _, file := range append([]string{"config/crd/platform.kingpost.io_platforms.yaml"}, files...) {
		var crd apiextensionsv1.CustomResourceDefinition
		Expect(yaml.Unmarshal([]byte(File(strings.TrimPrefix(file, Root))), &crd)).To(Succeed())
		all = append(all, crd)
	}
	return all
}

// walkSpec visits each field of a CRD's spec. A list's items are below "[]".
func walkSpec(crd apiextensionsv1.CustomResourceDefinition, visit func(path string, field apiextensionsv1.JSONSchemaProps)) {
	var walk func(string, apiextensionsv1.JSONSchemaProps)
	walk = func(path string, field apiextensionsv1.JSONSchemaProps) {
		visit(path, field)
		if field.Items != nil {
			walk(path+"[]", *field.Items.Schema)
		}
		for name, inner := range field.Properties {
			walk(path+"."+name, inner)
		}
	}
	walk("spec", crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])
}

func pathsIn(path string, value any) []string {
	paths := []string{path}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			paths = append(paths, pathsIn(path+"[]", item)...)
		}
	case map[string]any:
		for name, inner := range value {
			paths = append(paths, pathsIn(path+"."+name, inner)...)
		}
	}
	return paths
}

var _ = It("The full Platform sets every field", func() {
	set := pathsIn("spec", Objects(File(fullPlatform))[0].Object["spec"])
	walkSpec(publicDefinitions()[0], func(path string, _ apiextensionsv1.JSONSchemaProps) {
		Expect(slices.Contains(set, path)).To(BeTrue(), "%s lacks %s", fullPlatform, path)
	})
})

var _ = It("No schema has a default inside a list's items, but for those in Kubernetes' own types", func() {
	for _, crd := range publicDefinitions() {
		walkSpec(crd, func(path string, field apiextensionsv1.JSONSchemaProps) {
			if field.Default != nil && strings.Contains(path, "[]") {
				Expect(path).To(MatchRegexp(`^spec\.(imagePullSecrets\[\]\.name|env\[\]\.valueFrom\.(\w+KeyRef\.name|fileKeyRef\.optional))$`), crd.Name)
			}
		})
	}
})
