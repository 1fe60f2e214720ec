//go:build e2e

package scale

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	// mostCommandGrowth is how many times the CPU a command may take for ten times the resources.
	mostCommandGrowth = 12
	// perNamespace resources share a namespace, where they are spread.
	perNamespace = 10

	streaming = "streaming.streamlinelabs.dev/v1alpha1"
)

// fileKind is a kind of which a file has many.
type fileKind struct{ component, version, kind, spec string }

// stream returns so many resources, which fill one namespace after another. Topics and users get a cluster in each.
func (k fileKind) stream(size int, namespaces []string, each int) string {
	var text strings.Builder
	add := func(version, kind, namespace, name, spec string) {
		fmt.Fprintf(&text, "---\n{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}, spec: {%s}}\n",
			version, kind, namespace, name, spec)
	}
	for i := range size {
		if k.version == streaming && i%each == 0 {
			add(streaming, "StreamlineCluster", namespaces[i/each], "orders",
				"engine: Kafka, authentication: {enabled: true}")
		}
		add(k.version, k.kind, namespaces[i/each], nameOf(i), k.spec)
	}
	return text.String()
}

// cpuOf runs render or plan on a stream, and returns the seconds of CPU that it took, and its output.
func (p process) cpuOf(command, stream string) (seconds float64, output string) {
	GinkgoHelper()
	cmd := p.Command(command, "-f", "-")
	var out, errs bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stream), &out, &errs
	err := cmd.Run()
	Expect(cmd.ProcessState.ExitCode()).To(BeElementOf(0, 2), "%s: %v: %s%.2000s", command, err, &errs, &out)
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), out.String()
}

// change matches a plan's line for a resource, or for an object that is named after one. A cluster always has changes
// ahead, since none of its pods runs.
var change = regexp.MustCompile(`[-+~!] \w+ \S+/r\d{4}`)

// deploy returns once the controller has made the objects of each resource in a stream. It gets them all at once.
func (p process) deploy(k fileKind, stream string) {
	GinkgoHelper()
	p.MustApply("", stream)
	p.start()
	defer p.Stop(p.name)
	Eventually(func(g Gomega) {
		var list unstructured.UnstructuredList
		list.SetAPIVersion(k.version)
		list.SetKind(k.kind + "List")
		g.Expect(p.List(ctx, &list)).To(Succeed())
		for _, obj := range list.Items {
			seen, _, _ := unstructured.NestedInt64(obj.Object, "status", "observedGeneration")
			g.Expect(seen).To(Equal(obj.GetGeneration()), "%s", client.ObjectKeyFromObject(&obj))
		}
	}, 2*patience, 3*time.Second).Should(Succeed())
}

var _ = DescribeTable("render and plan take CPU in proportion to the resources", Label("plan"), func(k fileKind) {
	p := startComponent(k.component, "--image="+Image)
	p.Stop(p.name)
	sizes := [2]int{100 / *divisor, 1000 / *divisor}
	for _, each := range []int{sizes[1], perNamespace} {
		namespaces := make([]string, sizes[1]/each)
		for i := range namespaces {
			namespaces[i] = p.NewNamespace()
		}
		show(fmt.Sprintf("%d and %d of %s, at most %d in a namespace", sizes[0], sizes[1], k.kind, each), "")
		compare := func(name string, cost func(stream string, size int) float64) {
			var seconds [2]float64
			for i, size := range sizes {
				seconds[i] = cost(k.stream(size, namespaces, each), size)
			}
			name = fmt.Sprintf("  %s: %.2f and %.2f s of CPU", name, seconds[0], seconds[1])
			atMost(name, seconds[1]/seconds[0], mostCommandGrowth)
		}
		compare("render", func(stream string, _ int) float64 {
			seconds, _ := p.cpuOf("render", stream)
			return seconds
		})
		compare("plan, all new", func(stream string, size int) float64 {
			seconds, plan := p.cpuOf("plan", stream)
			Expect(strings.Count(plan, "+ "+k.kind+" ")).To(Equal(size))
			return seconds
		})
		compare("plan, all there", func(stream string, _ int) float64 {
			p.deploy(k, stream)
			seconds, plan := p.cpuOf("plan", stream)
			Expect(change.FindAllString(plan, 5)).To(BeEmpty())
			return seconds
		})
	}
},
	Entry("routers", fileKind{"router", "vllm.ai/v1alpha1", "SemanticRouter", ""}),
	Entry("topics", fileKind{"streamline", streaming, "StreamlineTopic", "clusterRef: orders"}),
	Entry("users", fileKind{
		"streamline", streaming, "StreamlineUser", "clusterRef: orders, authentication: {type: scram-sha-512}",
	}),
)
