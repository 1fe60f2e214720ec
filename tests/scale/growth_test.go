//go:build e2e

package scale

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

const (
	// inFlight resources are on their way to Ready at any time. A backlog would let a large run merge passes that a
	// small one makes one by one, and so look cheaper.
	inFlight = 10
	// warmUp resources come before the baseline, which so holds all that is paid once: watches, codecs, connections.
	warmUp     = 10
	mostGrowth = 1.3
)

// population is one controller's resources, in one namespace, or in any if namespace is empty.
type population struct {
	process
	plural, namespace string
	list              client.ObjectList
	// create makes one resource, and what it refers to.
	create func(name string)
	// assist is optional. It plays Kubernetes for a resource that has just said that it is not Ready.
	assist func(name string)

	size int
}

func nameOf(i int) string { return fmt.Sprintf("r%04d", i) }

// growTo returns once there are so many resources, all Ready.
func (p *population) growTo(size int) {
	GinkgoHelper()
	changes, err := p.Watch(ctx, p.list, client.InNamespace(p.namespace))
	Expect(err).NotTo(HaveOccurred())
	defer changes.Stop()
	for waiting := map[string]bool{}; p.size < size || len(waiting) > 0; {
		for ; p.size < size && len(waiting) < inFlight; p.size++ {
			p.create(nameOf(p.size))
			waiting[nameOf(p.size)] = true
		}
		obj := next[reconciler.Object](changes)
		switch status := obj.CommonStatus(); {
		case !waiting[obj.GetName()] || status.ObservedGeneration != obj.GetGeneration():
		case conditions.Read(status, obj.GetGeneration()).IsReady():
			delete(waiting, obj.GetName())
		case p.assist != nil:
			p.assist(obj.GetName())
		}
	}
}

// next returns the object of a watch's next event. Eventually would add its polling interval to each.
func next[T client.Object](changes watch.Interface) (obj T) {
	GinkgoHelper()
	select {
	case change := <-changes.ResultChan():
		var ok bool
		obj, ok = change.Object.(T)
		Expect(ok).To(BeTrue(), "the watch has ended: %v", change)
	case <-time.After(time.Minute):
		Fail("nothing has changed for a minute")
	}
	return obj
}

// cost is that of one resource.
type cost struct{ milliseconds, requests, kibibytes float64 }

// measureGrowth compares the cost of a resource at a size with that at ten times the size. Each is what the process has
// spent and gained since the baseline, over the resources that were added since.
func (p *population) measureGrowth(smaller int) {
	GinkgoHelper()
	p.growTo(warmUp)
	p.awaitRest()
	baseline, requests := p.held(), p.requestsFromNow()
	var cpu time.Duration
	costAt := func(size int) cost {
		before := p.Usage(p.name).CPU
		p.growTo(size)
		p.AwaitQuiet(time.Second)
		cpu += p.Usage(p.name).CPU - before // What the scrapes below cost stays out.
		p.awaitRest()
		added := float64(size - warmUp)
		c := cost{cpu.Seconds() * 1000 / added, float64(len(requests())) / added, (p.held() - baseline) / 1024 / added}
		show(fmt.Sprintf("%d %s, each", size, p.plural), "%.2f ms of CPU, %.2f requests, %.1f KiB", c.milliseconds, c.requests, c.kibibytes)
		return c
	}
	small := costAt(smaller / *divisor)
	large := costAt(10 * smaller / *divisor)
	show("  requests", "%s", tally(requests()))
	show("  baseline, MiB", "%.1f", baseline/mebibyte)
	atMost("  CPU, against the smaller size", large.milliseconds/small.milliseconds, mostGrowth)
	atMost("  requests, against the smaller size", large.requests/small.requests, mostGrowth)
	atMost("  memory, against the smaller size", large.kibibytes/small.kibibytes, mostGrowth)
	p.measurePeak("")
	atMost("  the manager's anonymous MiB, which counts them", p.Usage(manager).Anonymous, managerMiB)
}

// measurePeak sets the most that the process has had resident against its Deployment's limit.
func (p process) measurePeak(when string) {
	GinkgoHelper()
	atMost("  peak resident MiB"+when, p.Usage(p.name).Peak, p.memoryLimit())
}

// measureRestart has the controller meet all its resources at once.
func (p *population) measureRestart() {
	GinkgoHelper()
	none("  writes after a restart", p.writesOfRestart(p.size))
	p.measurePeak(" after it")
}
