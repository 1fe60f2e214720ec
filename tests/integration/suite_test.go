//go:build integration

// Package integration runs the kingpost binary against a real API server, each process under its shipped account.
package integration

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	ctx     = context.Background()
	plane   *Plane
	cluster *Cluster
)

func TestIntegration(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Integration")
}

var _ = BeforeSuite(func() {
	plane = StartPlane()
	cluster = plane.Cluster
	plane.Start("operator")
	settlePlatform()
	for _, name := range Names {
		plane.Start(name)
	}
})

// The specs share one Platform and run in a random order, so none may see what another left in it.
var _ = BeforeEach(settlePlatform)

var _ = AfterEach(func() {
	plane.ExpectAlive()
	// One that is stalled keeps trying, and would show in the next spec's count of requests.
	for _, list := range []client.ObjectList{
		&routerv1.SemanticRouterList{}, &routerv1.IntelligentPoolList{}, &routerv1.IntelligentRouteList{},
		&streamlinev1.StreamlineClusterList{}, &streamlinev1.StreamlineTopicList{}, &streamlinev1.StreamlineUserList{},
		&officerv1.UrlPerformanceList{},
	} {
		Expect(cluster.List(ctx, list)).To(Succeed())
		Expect(meta.EachListItem(list, func(item runtime.Object) error {
			obj, _ := item.(client.Object)
			return client.IgnoreNotFound(cluster.Delete(ctx, obj))
		})).To(Succeed())
	}
})
