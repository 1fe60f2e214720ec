//go:build integration

// Package lifecycle takes a platform from install to removal on a real API server, through crashes and random edits.
package lifecycle

import (
	"context"
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	ctx   = context.Background()
	seed  = flag.Uint64("seed", 1, "seed of the random edits")
	plane *Plane
)

func TestLifecycle(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Life cycle")
}

var _ = BeforeSuite(func() {
	plane = StartPlane()
	plane.Define(optionalapi.ServiceMonitor)
	// A rollout takes a while, so that a status that runs ahead of one has time to show.
	pauses := randomness(0)
	plane.KeepRollingOut(func() time.Duration { return time.Duration(5+pauses.IntN(80)) * time.Millisecond })
})

func randomness(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

// ask creates the Platform, or replaces its spec whole.
func ask(spec string) {
	GinkgoHelper()
	if plane.Gone(Platform())() {
		plane.MustApply("", `{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default}, spec: `+spec+`}`)
	} else {
		plane.Set(Platform(), "/spec", spec)
	}
}

func settle(spec string) {
	GinkgoHelper()
	ask(spec)
	Eventually(Live(plane.Cluster, Platform())).Should(BeReady(), spec)
}

// resetCluster takes a cluster with a running manager back to what the install left.
func resetCluster() {
	GinkgoHelper()
	settle(`{}`)
	plane.Remove(Platform())
	// One by one: deleting a collection of CRDs leaves their resources stored, and they return with the next CRD.
	Eventually(func(g Gomega) {
		var left apiextensionsv1.CustomResourceDefinitionList
		g.Expect(plane.List(ctx, &left, client.MatchingLabels{"app.kubernetes.io/managed-by": "kingpost"})).To(Succeed())
		for _, crd := range left.Items {
			g.Expect(client.IgnoreNotFound(plane.Delete(ctx, &crd))).To(Succeed())
		}
		g.Expect(left.Items).To(BeEmpty())
	}).Should(Succeed())
}
