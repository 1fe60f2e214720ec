//go:build integration

// Package gitops plays Argo CD and Flux against Kingpost's real processes, from an empty API server on. It also checks
// the console's samples and the example for OLM v1.
package gitops

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

type (
	object  = *unstructured.Unstructured
	objects = []object
)

var (
	ctx     = context.Background()
	plane   *Plane
	cluster *Cluster
	pods    *kubelet
	// brokers holds the environment in which the launcher finds the broker of each image.
	brokers     map[string][]string
	examplePort string
)

func TestGitOps(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "GitOps")
}

const (
	home = "kingpost-system"
	// brokerImage is one with the feature auth.
	brokerImage = "example.test/auth"
)

var _ = BeforeSuite(func() {
	brokers = map[string][]string{brokerImage: {"PATH=" + filepath.Dir(BuildBrokerDouble()), "DOUBLE_BUILD=auth"}}
})

// startEmptyCluster starts an API server, and what runs the pods that the examples ask for.
func startEmptyCluster() {
	plane = StartEmptyPlane()
	cluster = plane.Cluster
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	pods, examplePort = startKubelet(), FreePort()
	cluster.StartNode(platformv1.ServicesNamespace, platformv1.SharedClusterName, brokers)
}

// Playing Flux costs an API server, so the specs that need a running Kingpost go on from there.
var _ = Describe("A cluster that Flux has set up", Ordered, ContinueOnFailure, func() {
	BeforeAll(func() {
		startEmptyCluster()
		playFlux()
		cluster.Define(optionalapi.ServiceMonitor)
	})
	It("runs the example, and a second pass changes nothing", func() { expectExampleToRun(playFlux) })
	It("keeps the shared services when their blocks are taken out", removeSharedServices)
	It("has a status on each of nine kinds that kstatus and Argo CD read right, from creation to deletion", followLives)
	DescribeTable("keeps resources as they were applied, and their tracking marks to them", applyAgain,
		Entry("client-side"),
		Entry("server-side", "--server-side"),
	)
	It("accepts the console's sample of each kind", tryConsoleSamples)
})

var _ = It("A cluster that Argo CD sets up runs the example, and a second sync changes nothing", func() {
	startEmptyCluster()
	playArgo()
	expectExampleToRun(playArgo)
})

func expectExampleToRun(playAgain func()) {
	GinkgoHelper()
	// The Streamline broker restarts for the new user.
	Eventually(Live(cluster, Platform())).Should(And(BeReady(), HaveCondition("StreamlineSharedReady", true),
		HaveCondition("RouterSharedReady", true), HaveCondition("TraefikOfficerSharedReady", true)))
	Expect(Fetch(cluster, Named[streamlinev1.StreamlineTopic](platformv1.ServicesNamespace, "placed"))).To(BeReady())
	Expect(Fetch(cluster, Named[streamlinev1.StreamlineUser](platformv1.ServicesNamespace, "checkout"))).To(BeReady())
	shared := Fetch(cluster, Platform()).Spec.Components.Streamline.SharedCluster
	tenants, err := metav1.LabelSelectorAsSelector(&shared.TenantSelector)
	Expect(err).NotTo(HaveOccurred())
	Expect(tenants.Matches(labels.Set(Fetch(cluster, Named[corev1.Namespace]("", "shop")).Labels))).To(BeTrue())
	for _, name := range append([]string{"operator"}, Names...) {
		Expect(Fetch(cluster, Named[appsv1.Deployment](home, "kingpost-"+name)).Spec.Template.Spec.Containers[0].Image).To(HavePrefix("registry.example.com/kingpost:"), name)
	}
	playAgain()
	for _, obj := range slices.Concat(example("config/gitops/platform"), example("config/gitops/workloads")) {
		Expect(Fetch(cluster, obj).GetGeneration()).To(BeNumerically("<=", 1), nameOf(obj))
	}
}

// removeSharedServices also deletes their resources, since a later Platform names another namespace for them.
func removeSharedServices() {
	for _, obj := range example("config/gitops/workloads") {
		if obj.GetKind() != "Namespace" {
			cluster.Remove(obj)
			Eventually(cluster.Gone(obj)).Should(BeTrue(), nameOf(obj))
		}
	}
	cluster.Set(Platform(), "/spec", JSON(Objects(File("config/samples/platform.yaml"))[0].Object["spec"]))
	Eventually(Live(cluster, Platform())).Should(And(BeReady(),
		HaveCondition("StreamlineSharedReady", false, "left running"),
		HaveCondition("RouterSharedReady", false, "left running")))
	for _, service := range []client.Object{
		Named[streamlinev1.StreamlineCluster](platformv1.ServicesNamespace, platformv1.SharedClusterName),
		Named[routerv1.SemanticRouter](platformv1.ServicesNamespace, platformv1.SharedRouterName),
	} {
		Expect(cluster.Delete(ctx, service)).To(Succeed())
	}
}

// build runs kustomize on a folder.
func build(folder string) objects {
	GinkgoHelper()
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy
	resources, err := krusty.MakeKustomizer(options).Run(filesys.MakeFsOnDisk(), folder)
	Expect(err).NotTo(HaveOccurred())
	stream, err := resources.AsYaml()
	Expect(err).NotTo(HaveOccurred())
	return Objects(string(stream))
}

// example builds a folder of the checkout. No Kafka runs here, so a patch puts the Streamline broker's double in place
// of the shared cluster. That broker has no tenants, so topics and users move to their cluster's namespace.
func example(path string) objects {
	GinkgoHelper()
	double := fmt.Sprintf(`[{op: replace, path: /spec, value: {
		image: %s, kafkaPort: %s, authentication: {enabled: true}}}]`, brokerImage, examplePort)
	patches := []any{map[string]any{"target": map[string]any{"kind": "StreamlineCluster"}, "patch": double}}
	all := build(filepath.Join(Root, path))
	for _, obj := range all {
		if obj.GetKind() == "Platform" {
			Expect(unstructured.SetNestedSlice(obj.Object, patches, "spec", "components", "streamline", "patches")).
				To(Succeed())
		}
		if namespace, found, _ := unstructured.NestedString(obj.Object, "spec", "clusterNamespace"); found {
			obj.SetNamespace(namespace)
		}
	}
	return all
}

// onThisMachine points a StreamlineCluster at the Streamline broker's double, on a port that is free here. An image
// with no engine means Streamline.
func onThisMachine(all objects, port string) objects {
	number, err := strconv.ParseInt(port, 10, 32)
	Expect(err).NotTo(HaveOccurred())
	for _, obj := range all {
		if obj.GetKind() == "StreamlineCluster" {
			Expect(unstructured.SetNestedField(obj.Object, brokerImage, "spec", "image")).To(Succeed())
			Expect(unstructured.SetNestedField(obj.Object, number, "spec", "kafkaPort")).To(Succeed())
		}
	}
	return all
}

// kubectl runs the real one, with objects on its standard input.
func kubectl(input objects, args ...string) {
	GinkgoHelper()
	Expect(tryKubectl(input, args...)).To(Succeed())
}

func tryKubectl(input objects, args ...string) error {
	cmd := exec.Command(filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kubectl"), append(args, "--kubeconfig", cluster.Kubeconfig, "--cache-dir", plane.Work)...)
	cmd.Stdin = strings.NewReader(JSON(map[string]any{"apiVersion": "v1", "kind": "List", "items": input}))
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func nameOf(obj object) string { return obj.GetKind() + " " + client.ObjectKeyFromObject(obj).String() }
