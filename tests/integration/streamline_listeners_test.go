//go:build integration

package integration

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("A Kafka cluster's listeners", func() {
	const (
		host   = `host: "{broker}.kafka.example.com"`
		routed = `{name: outside, type: TLSRoute, ` + host + `, port: 443, gateway: {name: edge, namespace: traefik}}`
	)
	var orders *streamlinev1.StreamlineCluster
	apply := func(spec string) error {
		return cluster.TryApply(orders.Namespace, `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster,
			metadata: {name: `+orders.Name+`}, spec: {replicas: 1, `+spec+`}}`)
	}
	beDegraded := func(words ...string) types.GomegaMatcher {
		return And(HaveCondition("Degraded", true, words...), HaveCondition("ListenersReady", false, words...))
	}
	haveDNS := func(host string, targets ...string) types.GomegaMatcher {
		return HaveField("Status.Listeners", ContainElement(HaveField("DNS", ContainElement(streamlinev1.DNSRecord{Host: host, Targets: targets}))))
	}
	BeforeEach(func() { orders = Named[streamlinev1.StreamlineCluster](cluster.NewNamespace(), "orders") })

	It("are refused by the API server if they are unsafe, unusable or changed", func() {
		for spec, message := range map[string]string{
			`listeners: [{name: a, type: Route, ` + host + `, tls: false}]`:                                      "leaves the cluster needs tls",
			`listeners: [{name: a, type: LoadBalancer, ` + host + `, authentication: None}]`:                     "leaves the cluster needs tls",
			`listeners: [{name: a, type: Internal, authentication: None}], authentication: {enabled: true}`:      "cannot have the authentication None",
			`listeners: [{name: a, type: Internal, tls: false}], tls: {enabled: true, mtlsEnabled: true}`:        "needs tls beside spec.tls.mtlsEnabled",
			`listeners: [{name: a, type: Internal, from: [{podSelector: {}}]}], networkPolicy: {enabled: false}`: "from in spec.listeners has no effect",
			`listeners: [{name: a, type: Internal, tls: false, authentication: Certificate}]`:                    "Certificate need tls",
			`listeners: [{name: a, type: Internal, ` + host + `}]`:                                               "every type but Internal",
			`listeners: [{name: a, type: Internal, port: 443}]`:                                                  "at least 1024",
			`listeners: [{name: a, type: Route, host: kafka.example.com}]`:                                       "host needs {broker}",
			`listeners: [{name: a, type: Route, host: "kafka.{broker}.example.com"}]`:                            "only in the first label",
			`listeners: [{name: a, type: Route, host: "{broker}.com"}]`:                                          "at least two labels",
			`listeners: [{name: a, type: Route, host: "` + strings.Repeat("a", 55) + `{broker}.a.b"}]`:           "at most 63 characters",
			`listeners: [{name: a, type: NodePort, host: 192.0.2.1, port: 30100}]`:                               "not an IP address",
			`listeners: [{name: a, type: NodePort, host: a.example.com}]`:                                        "NodePort needs port",
			`listeners: [{name: a, type: TLSRoute, ` + host + `}]`:                                               "gateway is needed",
			`listeners: [{name: a, type: Route, ` + host + `, sourceRanges: [10.0.0.0/8]}]`:                      "needs the type LoadBalancer",
			`listeners: [` + routed + `], engine: Streamline`:                                                    "has one listener",
		} {
			Expect(apply(spec)).To(MatchError(ContainSubstring(message)), spec)
		}

		Expect(apply(`listeners: [` + routed + `]`)).To(Succeed())
		for old, changed := range map[string]string{"443": "8443", "kafka.": "other.", "port:": "authentication: Certificate, port:"} {
			Expect(apply(`listeners: [` + strings.Replace(routed, old, changed, 1) + `]`)).To(MatchError(ContainSubstring("add a listener of another name")))
		}
		Expect(apply(`listeners: [{name: first, type: Internal}, ` + strings.Replace(routed, "port:", "tls: true, authentication: Password, port:", 1) + `]`)).To(Succeed())

		orders.Name = strings.Repeat("a", 46)
		Expect(apply(`listeners: [` + routed + `]`)).To(MatchError(ContainSubstring("at most 52 characters together")))
	})

	It("get Routes, and status has what became of those", func() {
		Expect(apply(`listeners: [{name: apps, type: Route, ` + host + `, annotations: {shard: "kafka-{broker}"}}]`)).To(Succeed())
		Eventually(Live(cluster, orders)).Should(beDegraded("spec.listeners[apps]: the cluster does not serve the kind Route"))
		Fetch(cluster, Named[appsv1.StatefulSet](orders.Namespace, "orders"))

		cluster.Define(optionalapi.Route)
		route := Fetch(cluster, Untyped(optionalapi.Route, orders.Namespace, "orders-apps-0"))
		Expect(specOf(route)).To(MatchYAML(
			`{host: 0.kafka.example.com, to: {kind: Service, name: orders-apps-0}, port: {targetPort: kafka}, tls: {termination: passthrough}}`))
		Expect(route.GetAnnotations()).To(HaveKeyWithValue("shard", "kafka-0"))
		cluster.SetStatus(route, `ingress: [{conditions: [{type: Admitted, status: "False", message: the host is claimed}]}]`)
		Eventually(Live(cluster, orders)).Should(beDegraded("Route orders-apps-0: was refused: the host is claimed"))
		cluster.SetStatus(route, `ingress: [{routerCanonicalHostname: router.apps.test, conditions: [{type: Admitted, status: "True"}]}]`)
		Eventually(Live(cluster, orders)).Should(And(HaveCondition("Degraded", false), haveDNS("0.kafka.example.com", "router.apps.test")))
		Expect(Fetch(cluster, orders).Status.Listeners[0].BootstrapServers).To(BeEmpty(), "no broker runs")
		cluster.AwaitQuiet(300 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("streamline")).Should(BeEmpty())

		Expect(apply(``)).To(Succeed())
		Eventually(cluster.Gone(route)).Should(BeTrue())
		Eventually(Live(cluster, orders)).Should(HaveField("Status.Listeners", BeEmpty()))
	})

	It("tell a Gateway's address only once it has accepted a TLSRoute", func() {
		cluster.Define(optionalapi.TLSRoute)
		cluster.Define(optionalapi.Gateway)
		edge := Untyped(optionalapi.Gateway, cluster.NewNamespace(), "edge")
		Eventually(func() error { return cluster.Create(ctx, edge) }).Should(Succeed())
		cluster.SetStatus(edge, `addresses: [{value: 192.0.2.7}]`)
		Expect(apply(`listeners: [` + strings.Replace(routed, "traefik", edge.GetNamespace(), 1) + `]`)).To(Succeed())

		route := Fetch(cluster, Untyped(optionalapi.TLSRoute, orders.Namespace, "orders-outside-bootstrap"))
		cluster.SetStatus(route, `parents: [{conditions: [{type: Accepted, status: "False", reason: NotAllowedByListeners}]}]`)
		Eventually(Live(cluster, orders)).Should(And(beDegraded("NotAllowedByListeners"), haveDNS("bootstrap.kafka.example.com")))
		cluster.SetStatus(route, `parents: [{conditions: [{type: Accepted, status: "True"}]}]`)
		Eventually(Live(cluster, orders)).Should(haveDNS("bootstrap.kafka.example.com", "192.0.2.7"))
	})

	It("hold back nothing else while a node port is taken, and get that port once it is free", func() {
		cluster.MustApply(orders.Namespace, `{apiVersion: v1, kind: Service, metadata: {name: theirs}, spec: {type: NodePort, ports: [{port: 80, nodePort: 30050}]}}`)
		const nodes = `{name: nodes, type: NodePort, host: nodes.example.com, port: 30050}`
		Expect(apply(`listeners: [` + nodes + `, {name: old, type: Internal}]`)).To(Succeed())
		Eventually(Live(cluster, orders)).Should(beDegraded("Service orders-nodes-bootstrap", "already allocated"))
		Expect(Fetch(cluster, Named[corev1.Service](orders.Namespace, "orders-nodes-0")).Spec.Ports[0].NodePort).To(BeEquivalentTo(30051))
		old := Fetch(cluster, Named[corev1.Service](orders.Namespace, "orders-old-bootstrap"))

		Expect(apply(`listeners: [` + nodes + `], priorityClassName: high`)).To(Succeed())
		Eventually(cluster.Gone(old)).Should(BeTrue())
		Expect(Fetch(cluster, Named[appsv1.StatefulSet](orders.Namespace, "orders")).Spec.Template.Spec.PriorityClassName).To(Equal("high"))

		cluster.Remove(Named[corev1.Service](orders.Namespace, "theirs"))
		Eventually(Live(cluster, orders)).Should(HaveCondition("Degraded", false))
	})
})
