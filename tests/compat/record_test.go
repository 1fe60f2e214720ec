//go:build integration

package compat

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// recordTo runs the controllers on testdata/world.yaml. The Streamline brokers are doubles, and Kafka's never start.
func recordTo(path string) {
	plane := StartEmptyPlane()
	plane.Install()
	plane.KeepRollingOut(func() time.Duration { return 50 * time.Millisecond })
	platform, rest, _ := strings.Cut(strings.NewReplacer("PORT_1", FreePort(), "PORT_2", FreePort()).Replace(File("tests/compat/testdata/world.yaml")), "\n---\n")
	plane.Start("operator")
	plane.MustApply("", platform)
	Eventually(Live(plane.Cluster, Platform())).Should(BeReady())
	plane.MustApply("", rest)
	for _, name := range Names {
		plane.Start(name, "--image", Image)
	}

	images := map[string][]string{"example.test/auth": {"PATH=" + filepath.Dir(BuildBrokerDouble()), "DOUBLE_BUILD=auth"}}
	plane.StartNode("passwords", "orders", images)
	plane.StartNode("certificates", "orders", images)
	Fetch(plane.Cluster, Named[appsv1.StatefulSet]("kafka", "events"))
	given := Objects(rest)
	for _, obj := range given {
		if resource := resourceLike(plane.Cluster, obj); resource != nil && obj.GetNamespace() != "kafka" {
			Eventually(func() (client.Object, error) {
				plane.RollOut(Named[appsv1.Deployment]("shop", "chat"))
				return resource, plane.Get(ctx, client.ObjectKeyFromObject(obj), resource)
			}).Should(BeReady(), nameOf(obj))
		}
	}
	plane.AwaitQuiet(3 * time.Second)

	plane.Record(path, `"go test -tags integration ./tests/compat -record"`, func(obj object) bool {
		return slices.ContainsFunc(given, func(g object) bool { return nameOf(g) == nameOf(obj) })
	})
}
