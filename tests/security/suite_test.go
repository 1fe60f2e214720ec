//go:build integration

// Package security tries the promises of docs/security.md on a real API server, each process under its shipped account.
package security

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	ctx   = context.Background()
	plane *Plane
	admin *Cluster
)

func TestSecurity(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Security")
}

// The Platform has each setting that adds something to a pod.
var _ = BeforeSuite(func() {
	plane = StartEmptyPlane()
	admin = plane.Cluster
	for _, kind := range []schema.GroupVersionKind{optionalapi.Route, optionalapi.HTTPRoute, optionalapi.TLSRoute, optionalapi.Gateway, optionalapi.InferenceService, optionalapi.ServiceMonitor} {
		admin.Define(kind)
	}
	plane.Install()
	plane.KeepRollingOut(func() time.Duration { return 50 * time.Millisecond })
	plane.Start("operator")
	admin.MustApply("", `{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default}, spec: {
		trustedCABundle: `+JSON(Certificate("site"))+`, images: {pullSecrets: [{name: mirror}]}, components: {
			router: {managementState: Managed}, streamline: {managementState: Managed},
			traefikOfficer: {managementState: Managed, sources: [{name: a, file: {claimName: logs, path: access.log}}]}}}}`)
	Eventually(Live(admin, Platform())).Should(BeReady())

	bundle := filepath.Join(plane.Work, "bundle.pem")
	Expect(os.WriteFile(bundle, []byte(Certificate("site")), 0o600)).To(Succeed())
	plane.Start("router", "--trusted-ca-bundle", bundle, "--pull-secret", "mirror")
	plane.Start("streamline", "--image", Image, "--pull-secret", "mirror")
	plane.Start("traefik-officer")
})

var _ = AfterEach(func() { plane.ExpectAlive() })

// as returns the cluster as another than its admin has it.
func as(config *rest.Config) *Cluster {
	GinkgoHelper()
	other := *admin
	config.QPS = -1
	var err error
	other.WithWatch, err = client.NewWithWatch(config, client.Options{Scheme: admin.Scheme(), Mapper: admin.RESTMapper()})
	Expect(err).NotTo(HaveOccurred())
	return &other
}

// tenant has the built-in role admin in one namespace, and nothing else.
type tenant struct {
	*Cluster
	namespace string
}

func newTenant() tenant {
	GinkgoHelper()
	namespace := admin.NewNamespace()
	for _, role := range PartsOfAdmin {
		admin.MustApply(namespace, fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: %q},
			roleRef: {kind: ClusterRole, name: %[1]q}, subjects: [{kind: User, name: %s}]}`, role, namespace))
	}
	config := rest.CopyConfig(admin.Config)
	config.Impersonate.UserName = namespace
	t := tenant{as(config), namespace}
	Eventually(func() error { return t.List(ctx, listOf(Objects(router)[0]), client.InNamespace(namespace)) }).Should(Succeed())
	return t
}

func listOf(like *unstructured.Unstructured) *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(like.GroupVersionKind())
	return list
}

// The least that each kind needs.
const (
	router = `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}}`
	broker = `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders}, spec: {image: example.test/streamline}}`
	kafka  = `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: events}, spec: {engine: Kafka}}`
	user   = `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineUser, metadata: {name: checkout},
		spec: {clusterRef: orders, authentication: {type: scram-sha-512}}}`
)

// add creates a resource, and returns once its controller has been over it. It goes with the spec.
func (t tenant) add(resource string) *unstructured.Unstructured {
	GinkgoHelper()
	obj := Objects(resource)[0]
	obj.SetNamespace(t.namespace)
	Expect(t.Create(ctx, obj)).To(Succeed())
	DeferCleanup(admin.Remove, obj)
	awaitPass(obj)
	return obj
}

func awaitPass(obj *unstructured.Unstructured) {
	GinkgoHelper()
	Eventually(Live(admin, obj)).Should(HaveField("Object", HaveKeyWithValue("status", HaveKeyWithValue("observedGeneration", obj.GetGeneration()))))
}
