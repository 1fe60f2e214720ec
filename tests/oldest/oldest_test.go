//go:build integration

// Package oldest runs Kingpost on the API server of the oldest Kubernetes that it supports.
package oldest

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

func TestOldest(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Oldest Kubernetes")
}

// definitions returns the name of every CRD in the checkout, so that a new one is tested without being listed.
func definitions() (names []string) {
	for _, pattern := range []string{"config/crd/*.yaml", "manifests/*/*.yaml"} {
		files, err := filepath.Glob(filepath.Join(Root, pattern))
		Expect(err).NotTo(HaveOccurred())
		for _, file := range files {
			if content := File(strings.TrimPrefix(file, Root)); strings.Contains(content, "\nkind: CustomResourceDefinition\n") {
				names = append(names, Objects(content)[0].GetName())
			}
		}
	}
	return names
}

var _ = It("Kubernetes 1.25 serves every CRD with its rules, and the samples converge and come to rest", func() {
	plane := StartPlaneOn("envtest-oldest")
	Expect(discovery.NewDiscoveryClientForConfigOrDie(plane.Config).ServerVersion()).To(HaveField("GitVersion", HavePrefix("v1.25.")))
	plane.KeepRollingOut(func() time.Duration { return 50 * time.Millisecond })
	plane.Start("operator")
	plane.MustApply("", File("config/samples/platform-shared.yaml"))
	plane.MustApply("", File("config/samples/platform.yaml"))
	Eventually(Live(plane.Cluster, Platform())).Should(BeReady())

	Expect(len(definitions())).To(BeNumerically(">=", 7))
	for _, name := range definitions() {
		Expect(Fetch(plane.Cluster, Named[apiextensionsv1.CustomResourceDefinition]("", name)).Status.Conditions).To(
			ContainElement(And(HaveField("Type", apiextensionsv1.Established), HaveField("Status", apiextensionsv1.ConditionTrue))), name)
	}
	Expect(plane.TryApply("", strings.Replace(File("config/samples/platform.yaml"), "name: default", "name: second", 1))).To(MatchError(ContainSubstring("must be 'default'")))
	const rules = `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: rules}, spec: {targetRef: {name: a}, ignoredPathsRegex: ["(a"]}}`
	Expect(plane.TryApply(Home, rules)).To(MatchError(ContainSubstring("spec.ignoredPathsRegex[0]")))
	plane.MustApply(Home, strings.Replace(rules, "(a", "(a)", 1))

	for _, name := range Names {
		plane.Start(name)
	}
	for _, sample := range []string{"intelligentpool", "intelligentroute", "semanticrouter", "streamlinecluster", "streamlinetopic", "streamlineuser", "urlperformance"} {
		plane.MustApply(Home, File("config/samples/"+sample+".yaml"))
	}
	Eventually(Live(plane.Cluster, Named[routerv1.SemanticRouter](Home, "chat"))).Should(BeReady())
	Eventually(Live(plane.Cluster, Named[routerv1.IntelligentPool](Home, "models"))).Should(BeReady())
	Eventually(Live(plane.Cluster, Named[routerv1.IntelligentRoute](Home, "code"))).Should(BeReady())
	Eventually(Live(plane.Cluster, Named[streamlinev1.StreamlineCluster](Home, "orders"))).Should(HaveCondition("Ready", false, "StatefulSet orders: waiting for the rollout"))
	Fetch(plane.Cluster, Named[appsv1.StatefulSet](Home, "orders"))
	plane.AwaitQuiet(time.Second)
	Consistently(plane.RequestsFromNow(""), "2s").Should(BeEmpty())

	repairs := plane.RequestsFromNow("operator", `^patch `, Succeeded) // One may lose a race with the rollout's status.
	plane.Edit(Controller("router"), `spec: {template: {spec: {containers: [{name: extra, image: other}]}}}`)
	Eventually(Live(plane.Cluster, Controller("router"))).Should(HaveField("Spec.Template.Spec.Containers", HaveLen(1)))
	Eventually(repairs).Should(HaveLen(1))
	plane.ExpectAlive()

	By("taking every object of the chart, its hook's too")
	for _, obj := range Objects(plane.MustHelm("template", "manager", Root+"/charts/kingpost", "--namespace", Home, "--kube-version", "1.25.0", "--set", "replicas=2")) {
		Expect(plane.Apply(context.Background(), client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner("helm"), client.ForceOwnership, client.DryRunAll)).To(Succeed())
	}
})
