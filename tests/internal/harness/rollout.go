package harness

import (
	"context"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/cache"
)

// Controller returns the Deployment of the manager ("operator") or of a component.
func Controller(name string) *appsv1.Deployment {
	return Named[appsv1.Deployment](Home, "kingpost-"+name)
}

// RollOut plays the Deployment controller, if the Deployment exists. Callers try again, since it may lose a race.
func (p *Plane) RollOut(like *appsv1.Deployment) {
	if d, err := Live(p.Cluster, like)(); err == nil {
		p.MarkRolledOut(d)
	}
}

// MarkRolledOut changes nothing if the Deployment has changed since it was read.
func (p *Plane) MarkRolledOut(d *appsv1.Deployment) {
	n := *d.Spec.Replicas
	rolledOut := appsv1.DeploymentStatus{
		ObservedGeneration: d.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n,
	}
	if !equality.Semantic.DeepEqual(d.Status, rolledOut) {
		d.Status = rolledOut
		_ = p.Status().Update(context.Background(), d)
	}
}

// KeepRollingOut plays the Deployment controller in Home, each time after a pause, until the spec or suite ends. It
// reads from a watch, because a list after each pause would keep the API server busy.
func (p *Plane) KeepRollingOut(pause func() time.Duration) {
	GinkgoHelper()
	watched, err := cache.New(p.Config, cache.Options{
		Scheme: p.Scheme(), Mapper: p.RESTMapper(), DefaultNamespaces: map[string]cache.Config{Home: {}},
	})
	Expect(err).NotTo(HaveOccurred())
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	DeferCleanup(func() {
		cancel()
		running.Wait()
	})
	running.Go(func() {
		defer GinkgoRecover()
		Expect(watched.Start(ctx)).To(Succeed())
	})
	running.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(pause()) {
			var all appsv1.DeploymentList
			_ = watched.List(ctx, &all) // The next round tries again.
			for _, d := range all.Items {
				if d.Status.ObservedGeneration != d.Generation {
					p.MarkRolledOut(&d)
				}
			}
		}
	})
}
