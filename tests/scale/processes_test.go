//go:build e2e

package scale

import (
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	manager  = "operator"
	mebibyte = 1 << 20
	// managerMiB is the target for the manager's anonymous memory.
	managerMiB = 30
	// patience is for a pass over thousands of resources, on a busy machine.
	patience = 5 * time.Minute
)

// loops names the controllers of each process, as its metrics do.
var loops = map[string][]string{
	manager:           append([]string{"platform"}, Names...),
	"router":          {"semanticrouter"},
	"traefik-officer": {"urlperformance"},
	"streamline":      {"streamlinecluster", "streamlineuser", "streamlinetopic"},
}

// process is the manager, or a component's controller.
type process struct {
	*Plane
	name  string
	flags []string
}

func startProcess(plane *Plane, name string, flags ...string) process {
	GinkgoHelper()
	plane.GOGC = "" // The figures are those of a process in its pod.
	p := process{plane, name, flags}
	p.start()
	return p
}

// startComponent returns a component's controller, on an API server of its own with the sample Platform Ready.
func startComponent(name string, flags ...string) process {
	GinkgoHelper()
	plane := StartPlane()
	startProcess(plane, manager)
	plane.MustApply("", File("config/samples/platform.yaml"))
	Eventually(func() (client.Object, error) {
		for _, name := range Names {
			plane.RollOut(Controller(name))
		}
		return Live(plane.Cluster, Platform())()
	}).Should(BeReady())
	return startProcess(plane, name, flags...)
}

func (p process) container() corev1.Container {
	return Fetch(p.Cluster, Controller(p.name)).Spec.Template.Spec.Containers[0]
}

// start gives the process its Deployment's variables, and none of this machine's settings for Go's runtime.
func (p process) start() {
	GinkgoHelper()
	p.Env = []string{"GOGC=", "GOMEMLIMIT=", "GOMAXPROCS=", "GODEBUG="}
	for _, v := range p.container().Env {
		if v.Name == "POD_IP" {
			v = corev1.EnvVar{Name: v.Name, Value: "127.0.0.1"}
		}
		Expect(v.ValueFrom).To(BeNil(), "the suite has to play the kubelet for %s", v.Name)
		p.Env = append(p.Env, v.Name+"="+v.Value)
	}
	p.Start(p.name, p.flags...)
}

func (p process) restart() {
	GinkgoHelper()
	p.Stop(p.name)
	p.start()
}

// memoryLimit is the Deployment's, in MiB.
func (p process) memoryLimit() float64 {
	limits := p.container().Resources.Limits
	return limits.Memory().AsApproximateFloat64() / mebibyte
}

func (p process) metric(series string) (value float64) {
	GinkgoHelper()
	value, err := p.Metric(p.name, series)()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// passes returns how many have ended without an error in one of the process's loops.
func (p process) passes(loop string) (count int) {
	GinkgoHelper()
	for _, result := range []string{"success", "requeue_after"} {
		series := fmt.Sprintf("controller_runtime_reconcile_total{controller=%q,result=%q}", loop, result)
		Eventually(p.Metric(p.name, series)).Should(BeNumerically(">=", 0)) // A loop has no series until it has started.
		count += int(p.metric(series))
	}
	return count
}

// awaitRest returns once the process has made no pass, and Kingpost no write, for a second.
func (p process) awaitRest() {
	GinkgoHelper()
	last := -1
	Eventually(func() (added int) {
		p.AwaitQuiet(time.Second)
		now := 0
		for _, loop := range loops[p.name] {
			now += p.passes(loop)
		}
		added, last = now-last, now
		return added
	}, patience).Should(BeZero())
}

// held returns the bytes of live heap and of stacks, as of a collection that began after the call. Scraping makes the
// garbage that brings one on. It takes a third collection to empty the pools.
func (p process) held() float64 {
	GinkgoHelper()
	const cycles = "go_gc_cycles_total_gc_cycles_total"
	Eventually(p.Metric(p.name, cycles), patience, time.Millisecond).Should(BeNumerically(">=", p.metric(cycles)+3))
	return p.metric("go_gc_heap_live_bytes") + p.metric("go_memstats_stack_inuse_bytes")
}

// requestsFromNow returns a poll of the process's requests, but for discovery and the start of watches.
func (p process) requestsFromNow() func() []Request {
	audit := p.AuditFromNow(p.name)
	return func() []Request {
		return slices.DeleteFunc(audit(), func(r Request) bool {
			// Where the server cannot stream a list, an informer asks for one at version 0.
			return r.ObjectRef.Resource == "" || r.Verb == "watch" || r.Verb == "list" && strings.Contains(r.RequestURI, "resourceVersion=0")
		})
	}
}

// writesOfRestart restarts the process, and returns its writes until it has passed over so many resources and is at rest.
func (p process) writesOfRestart(resources int) []Request {
	GinkgoHelper()
	requests := p.requestsFromNow()
	p.restart()
	last := loops[p.name][len(loops[p.name])-1]
	Eventually(func() int { return p.passes(last) }, patience, time.Second).Should(BeNumerically(">=", resources))
	p.awaitRest()
	return slices.DeleteFunc(requests(), func(r Request) bool {
		// An Event's name starts with that of its object, which for an election is the lease.
		return r.Verb == "get" || r.Verb == "list" || strings.HasPrefix(r.String(), "create events/kingpost-"+p.name+".")
	})
}

// none is atMost for requests of which there should be none, and says what they were.
func none(name string, requests []Request) {
	if atMost(name, len(requests), 0); len(requests) > 0 {
		show("  they were", "%s", tally(requests))
	}
}

// tally sums up requests by verb and resource.
func tally(requests []Request) string {
	counts := map[string]int{}
	for _, r := range requests {
		counts[strings.TrimSuffix(r.Verb+" "+r.ObjectRef.Resource+"/"+r.ObjectRef.Subresource, "/")]++
	}
	return JSON(counts)
}
