//go:build integration

// Package streamline tests clusters, topics and users against a real API server and a running broker.
//
// The broker is tests/doubles/streamline, unless STREAMLINE_BINARY and STREAMLINE_AUTH_BINARY name the two builds of
// the real one.
package streamline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// The images. The honest one, whose admin calls work as Kafka's do, is always the double.
const defaultBuild, authBuild, honest = "example.test/default", "example.test/auth", "example.test/honest"

var (
	ctx     = context.Background()
	plane   *Plane
	cluster *Cluster
	// images holds the environment in which the launcher finds each image's broker.
	images = map[string][]string{}
	// namespace is new for each spec.
	namespace string
	flags     = []string{"--audit-interval=300ms", "--image=" + Image}
)

func TestStreamline(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Streamline")
}

var _ = BeforeSuite(func() {
	plane = StartPlane()
	cluster = plane.Cluster
	double := BuildBrokerDouble()
	for image, program := range map[string]string{defaultBuild: os.Getenv("STREAMLINE_BINARY"), authBuild: os.Getenv("STREAMLINE_AUTH_BINARY"), honest: ""} {
		if program == "" {
			program = double
		}
		Expect(program).To(BeARegularFile())
		folder := GinkgoT().TempDir()
		Expect(os.Symlink(program, filepath.Join(folder, "streamline"))).To(Succeed())
		images[image] = []string{"PATH=" + folder, "DOUBLE_BUILD=" + filepath.Base(image)}
	}
	plane.Start("operator")
	cluster.MustApply("", `{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default}, spec: {components: {streamline: {managementState: Managed}}}}`)
	settle()
	plane.Start("streamline", flags...)
})

func settle() {
	GinkgoHelper()
	Eventually(func() (client.Object, error) {
		plane.RollOut(Controller("streamline"))
		return Live(cluster, Platform())()
	}).Should(BeReady())
}

var _ = BeforeEach(func() { namespace = cluster.NewNamespace() })

var _ = AfterEach(func() {
	plane.ExpectAlive()
	for _, kind := range []client.Object{&streamlinev1.StreamlineCluster{}, &streamlinev1.StreamlineTopic{}, &streamlinev1.StreamlineUser{}} {
		Expect(cluster.DeleteAllOf(ctx, kind, client.InNamespace(namespace))).To(Succeed())
	}
})

func manifest(kind, name, spec string) string {
	return fmt.Sprintf(`{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}`, kind, name, spec)
}

// broker is a StreamlineCluster, and the node that runs it.
type broker struct {
	*Node
	resource *streamlinev1.StreamlineCluster
	address  string
}

func newBroker(name, image, spec string) *broker {
	GinkgoHelper()
	port := FreePort()
	cluster.MustApply(namespace, manifest("StreamlineCluster", name, fmt.Sprintf("image: %s, kafkaPort: %s, logLevel: warn, %s", image, port, spec)))
	return &broker{cluster.StartNode(namespace, name, images), Named[streamlinev1.StreamlineCluster](namespace, name), "127.0.0.1:" + port}
}

func readyBroker(image, spec string) *broker {
	GinkgoHelper()
	b := newBroker("orders", image, spec)
	Eventually(b.Live).Should(BeReady())
	return b
}

func (b *broker) Live() (*streamlinev1.StreamlineCluster, error) { return Live(cluster, b.resource)() }

func (b *broker) topic(name, spec string) *streamlinev1.StreamlineTopic {
	GinkgoHelper()
	cluster.MustApply(namespace, manifest("StreamlineTopic", name, "clusterRef: "+b.resource.Name+", "+spec))
	return Named[streamlinev1.StreamlineTopic](namespace, name)
}

func (b *broker) readyTopic(name, spec string) *streamlinev1.StreamlineTopic {
	GinkgoHelper()
	topic := b.topic(name, spec)
	Eventually(Live(cluster, topic)).Should(BeReady())
	return topic
}

// user has SCRAM-SHA-512, unless its spec says otherwise.
func (b *broker) user(name, spec string) *streamlinev1.StreamlineUser {
	GinkgoHelper()
	if !strings.Contains(spec, "authentication:") {
		spec = "authentication: {type: scram-sha-512}, " + spec
	}
	cluster.MustApply(namespace, manifest("StreamlineUser", name, "clusterRef: "+b.resource.Name+", "+spec))
	return Named[streamlinev1.StreamlineUser](namespace, name)
}

func secret(name string) *corev1.Secret { return Named[corev1.Secret](namespace, name) }

func putSecret(name string, data map[string]string) {
	GinkgoHelper()
	cluster.MustApply(namespace, `{apiVersion: v1, kind: Secret, metadata: {name: `+name+`}, stringData: `+JSON(data)+`}`)
}
