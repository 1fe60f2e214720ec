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
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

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
	cluster.StartNode("shop", "orders", brokers)
}

// Playing Flux costs an API server, so the specs that need a running Kingpost go on from there.
var _ = Describe("A cluster that Flux has set up", Ordered, ContinueOnFailure, func() {
	BeforeAll(func() {
		startEmptyCluster()
		playFlux()
		cluster.Define(optionalapi.ServiceMonitor)
	})
	It("runs the example, and a second pass changes nothing", func() { expectExampleToRun(playFlux) })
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
	Expect(Fetch(cluster, Platform())).To(HaveCondition("Ready", true, "router, traefik-officer, streamline"))
	Expect(Fetch(cluster, Named[routerv1.SemanticRouter]("shop", "chat"))).To(BeReady())
	Expect(Fetch(cluster, Named[streamlinev1.StreamlineTopic]("shop", "placed"))).To(BeReady())
	for _, name := range append([]string{"operator"}, Names...) {
		Expect(Fetch(cluster, Named[appsv1.Deployment](home, "kingpost-"+name)).Spec.Template.Spec.Containers[0].Image).To(HavePrefix("registry.example.com/kingpost:"), name)
	}
	playAgain()
	for _, obj := range slices.Concat(example("config/gitops/platform"), example("config/gitops/workloads")) {
		Expect(Fetch(cluster, obj).GetGeneration()).To(BeNumerically("<=", 1), nameOf(obj))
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

// example builds a folder of the checkout.
func example(path string) objects {
	GinkgoHelper()
	return onThisMachine(build(filepath.Join(Root, path)), examplePort)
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
