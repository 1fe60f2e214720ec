//go:build integration

package integration

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	common "go.opentelemetry.io/proto/otlp/common/v1"
	logs "go.opentelemetry.io/proto/otlp/logs/v1"
	"google.golang.org/protobuf/proto"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// push sends one line with a source's Secret, and returns the status of the answer.
func push(address string, secret *corev1.Secret, source, line string) (int, error) {
	record := &logs.LogRecord{Body: &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: line}}}
	batch, err := proto.Marshal(&logs.LogsData{ResourceLogs: []*logs.ResourceLogs{{ScopeLogs: []*logs.ScopeLogs{{LogRecords: []*logs.LogRecord{record}}}}}})
	Expect(err).NotTo(HaveOccurred())
	request, err := http.NewRequest(http.MethodPost, "https://"+address+"/v1/logs", bytes.NewReader(batch))
	Expect(err).NotTo(HaveOccurred())
	request.Header = http.Header{"Authorization": {"Bearer " + string(secret.Data[source+".token"])}, "Content-Type": {"application/x-protobuf"}}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(secret.Data["ca.crt"])
	verified := &tls.Config{RootCAs: trusted, ServerName: "kingpost-traefik-officer." + Home + ".svc"}
	response, err := (&http.Transport{TLSClientConfig: verified, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

var _ = Describe("The officer, with sources that push,", func() {
	AfterEach(settlePlatform)

	It("gives each only its own token, takes batches and tenants' scrapes through a stand-by, and makes new tokens on demand", func() {
		edge, inner, shop := cluster.NewNamespace(), cluster.NewNamespace(), cluster.NewNamespace()
		secretIn := func(namespace string) *corev1.Secret { return Named[corev1.Secret](namespace, "kingpost-otlp") }
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {components: {traefikOfficer: {sources: [
			{name: edge, otlp: {namespace: %s}}, {name: inner, otlp: {namespace: %s, selector: "role in (proxy)"}}]}}}`, edge, inner))
		Eventually(rollingOut(Names...)).Should(BeReady())
		policy := Named[networkingv1.NetworkPolicy](Home, "kingpost-traefik-officer-otlp")
		officerPods := Fetch(cluster, Controller("traefik-officer")).Spec.Selector
		Expect(JSON(Fetch(cluster, policy).Spec)).To(MatchYAML(fmt.Sprintf(`{podSelector: %s, policyTypes: [Ingress], ingress: [{ports: [{port: 4318, protocol: TCP}], from: [
  {podSelector: %[1]s},
  {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}, podSelector: {matchLabels: {app.kubernetes.io/name: traefik}}},
  {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}}, podSelector: {matchExpressions: [{key: role, operator: In, values: [proxy]}]}}]}]}`,
			JSON(officerPods), edge, inner)))

		flags := podSpec("traefik-officer").Containers[0].Args[3:]
		page, leader, standBy, tenants := FreeAddress(), FreeAddress(), FreeAddress(), FreeAddress()
		plane.Restart("traefik-officer", append(flags, "--traffic-metrics-bind-address", page, "--otlp-bind-address", leader, "--tenant-metrics-bind-address", FreeAddress())...)
		DeferCleanup(func() { plane.Restart("traefik-officer") })
		stopStandBy := startStandBy(append(flags, "--traffic-metrics-bind-address=0", "--otlp-bind-address", standBy, "--tenant-metrics-bind-address", tenants)...)
		cluster.MustApply(shop, webIngress+"\n---\n{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: u}, spec: {targetSelector: {}}}")
		measured := Named[officerv1.UrlPerformance](shop, "u")
		Eventually(Live(cluster, measured)).Should(And(HaveCondition("TargetExists", true), HaveCondition("ReadingLogs", false, "source edge: no request line has come")))
		Eventually(Live(cluster, secretIn(inner))).Should(HaveField("Data", And(HaveLen(2), HaveKey("ca.crt"), HaveKey("inner.token"))))

		line := func(path string) string { return requestLine(shop+"-web@kubernetes", path) }
		first := Fetch(cluster, secretIn(edge))
		Eventually(push).WithArguments(leader, first, "edge", line("/direct")).Should(Equal(200))
		Eventually(push).WithArguments(standBy, Fetch(cluster, secretIn(inner)), "inner", line("/forwarded")).Should(Equal(200))
		Expect(push(standBy, first, "inner", line("/refused"))).To(Equal(401))
		Expect(pageAt(page)()).To(And(ContainSubstring(`{outcome="counted",source="edge"} 1`), ContainSubstring(`{outcome="counted",source="inner"} 1`),
			ContainSubstring(`log_batches_refused_total{reason="unauthorized"} 1`)))
		Eventually(Live(cluster, measured)).Should(HaveCondition("ReadingLogs", true))

		Expect(tenantPage(tenants, shop)).To(MatchRegexp(`\ntraefik_officer_tenant_requests_total\{.*ingress="web".*\} 2\n`))
		Expect(tenantPage(tenants, edge)).To(BeEmpty())

		cluster.Remove(secretIn(edge))
		Eventually(Live(cluster, secretIn(edge))).Should(HaveField("Data", Equal(first.Data)))
		cluster.Remove(secretIn(Home))
		Eventually(Live(cluster, secretIn(edge))).ShouldNot(HaveField("Data", Equal(first.Data)))
		second := Fetch(cluster, secretIn(edge))
		Eventually(push).WithArguments(standBy, second, "edge", line("/renewed")).Should(Equal(200))
		second.Data["edge.token"] = first.Data["edge.token"]
		Expect(push(leader, second, "edge", line("/refused"))).To(Equal(401))

		stopStandBy()
		plane.Restart("traefik-officer", "--otlp-bind-address=0", fmt.Sprintf(`--sources=[{"name": "renamed", "otlp": {"namespace": %q}}]`, edge))
		Eventually(Live(cluster, secretIn(edge))).Should(HaveField("Data", And(HaveKey("renamed.token"), HaveKey("edge.token"))))

		cluster.Edit(Platform(), `spec: {components: {traefikOfficer: {sources: null}}}`)
		Eventually(rollingOut(Names...)).Should(BeReady())
		Eventually(cluster.Gone(policy)).Should(BeTrue())
		Eventually(cluster.Gone(Named[rbacv1.RoleBinding](Home, "kingpost-otlp"))).Should(BeTrue())
		Expect(cluster.Gone(secretIn(edge))()).To(BeFalse(), "Traefik's pods need it to start")
	})
})

// tenantPage returns what the officer serves to the reader's account in a namespace.
func tenantPage(address, namespace string) string {
	GinkgoHelper()
	account := Named[corev1.ServiceAccount](namespace, "traefik-officer-reader")
	Expect(cluster.Create(ctx, account)).To(Succeed())
	token := &authenticationv1.TokenRequest{}
	Expect(cluster.SubResource("token").Create(ctx, account, token)).To(Succeed())
	request, err := http.NewRequest(http.MethodGet, "http://"+address+"/metrics", nil)
	Expect(err).NotTo(HaveOccurred())
	request.Header.Set("Authorization", "Bearer "+token.Status.Token)
	response, err := http.DefaultClient.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close() //nolint:errcheck // It was only read.
	page, err := io.ReadAll(response.Body)
	Expect(response.StatusCode, err).To(Equal(http.StatusOK), "%s", page)
	return string(page)
}
