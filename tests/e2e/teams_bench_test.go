//go:build e2e

package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// tenantCost is what the controller spends on one resource, from its creation until it is Ready.
type tenantCost struct{ cpuMillis, apiRequests, brokerRequests float64 }

var _ = Describe("A Kafka with many tenants", Label("zones", "long", "bench"), Ordered, ContinueOnFailure, func() {
	const (
		topicsEach, usersEach = 10, 5
		audit                 = 30 * time.Second
	)
	var (
		k            kafka
		small, large tenantCost
	)
	must := func(value float64, err error) float64 {
		GinkgoHelper()
		Expect(err).NotTo(HaveOccurred())
		return value
	}
	inTenants := client.MatchingLabels{"bench": "tenants"}
	versions := func() (all map[string]string, ready int) {
		GinkgoHelper()
		var topics streamlinev1.StreamlineTopicList
		var users streamlinev1.StreamlineUserList
		Expect(cluster.List(ctx, &topics, inTenants)).To(Succeed())
		Expect(cluster.List(ctx, &users, inTenants)).To(Succeed())
		all = map[string]string{"cluster": Fetch(cluster, k.resource()).ResourceVersion}
		for _, t := range topics.Items {
			all[string(t.UID)] = t.ResourceVersion
			if meta.IsStatusConditionTrue(t.Status.Conditions, "Ready") {
				ready++
			}
		}
		for _, u := range users.Items {
			all[string(u.UID)] = u.ResourceVersion
			if meta.IsStatusConditionTrue(u.Status.Conditions, "Ready") {
				ready++
			}
		}
		return all, ready
	}
	spent := func() tenantCost {
		return tenantCost{1000 * controllerValue("process_cpu_seconds_total"), must(controllerCounter("rest_client_requests_total")), must(k.requests())}
	}
	removeTenants := func() {
		k.discard()
		kubectl("delete", "namespaces", "-l", "bench=tenants", "--wait=false")
		Eventually(func() string {
			return kubectl("get", "streamlinetopics,streamlineusers", "-A", "-l", "bench=tenants", "-o", "name")
		}, 10*time.Minute, 5*time.Second).Should(BeEmpty())
	}

	// measure gives a new cluster some tenants. Each grants a topic to the next, one of whose users reads that topic.
	measure := func(tenants int) tenantCost {
		k = kafka{cluster.NewNamespace(), "shared"}
		k.create(`engine: Kafka, replicas: 1, image: "` + kafkaImage + `", logLevel: warn, resources: {requests: {cpu: 50m}, limits: {memory: 2Gi}},
			tls: {enabled: true}, authentication: {enabled: true}, ` + tenantsOf(k, ""))
		k.awaitRunning(1)
		namespace := func(tenant int) string { return fmt.Sprintf("%s-%d", k.namespace, tenant%tenants) }
		before, start := spent(), time.Now()
		var creators errgroup.Group
		creators.SetLimit(4)
		for tenant := range tenants {
			stream := []string{fmt.Sprintf(`{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {kafka: %s, bench: tenants}}}`, namespace(tenant), k.namespace)}
			add := func(kind string, number int, spec string) {
				stream = append(stream, fmt.Sprintf(`{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: %s, metadata: {name: n%d, labels: {bench: tenants}},
					spec: {clusterRef: shared, clusterNamespace: %s, %s}}`, kind, number, k.namespace, spec))
			}
			add("StreamlineTopic", 0, `partitions: 1, grants: [{namespace: `+namespace(tenant+1)+`, operations: [Read]}]`)
			add("StreamlineUser", 0, `authentication: {type: scram-sha-512}, acls: [{resource: Topic, namespace: `+namespace(tenant+tenants-1)+`, name: n0, operations: [Read]}]`)
			for number := 1; number < topicsEach; number++ {
				add("StreamlineTopic", number, "partitions: 1")
			}
			for number := 1; number < usersEach; number++ {
				add("StreamlineUser", number, `authentication: {type: scram-sha-512}, acls: [{resource: Topic, name: "*", operations: [Read, Write]}, {resource: Group, name: "*", operations: [Read]}]`)
			}
			creators.Go(func() error { return cluster.TryApply(namespace(tenant), strings.Join(stream, "\n---\n")) })
		}
		Expect(creators.Wait()).To(Succeed())
		count := tenants * (topicsEach + usersEach)
		Eventually(func() int { _, ready := versions(); return ready }, 10*time.Minute, time.Duration(tenants)*25*time.Millisecond+time.Second).Should(Equal(count))
		after, n := spent(), float64(count)
		cost := tenantCost{(after.cpuMillis - before.cpuMillis) / n, (after.apiRequests - before.apiRequests) / n, (after.brokerRequests - before.brokerRequests) / n}
		AddReportEntry(fmt.Sprint(tenants, " tenants"), fmt.Sprintf("Ready after %s; for each resource %.1f ms of CPU, %.2f requests to Kubernetes and %.2f to Kafka; %.0f MiB resident",
			time.Since(start).Round(time.Second), cost.cpuMillis, cost.apiRequests, cost.brokerRequests, controllerValue("process_resident_memory_bytes")/(1<<20)))
		return cost
	}

	BeforeAll(func() {
		DeferCleanup(func() { removeTenants() })
		small = measure(20)
		removeTenants()
		large = measure(200)
	})
	JustAfterEach(func() { k.explain() })

	It("costs at most 1.3 times as much for each resource at 200 tenants as at 20", func() {
		Expect(small.cpuMillis).To(BeNumerically(">", 0))
		Expect(large.cpuMillis / small.cpuMillis).To(BeNumerically("<=", 1.3))
		Expect(large.apiRequests / small.apiRequests).To(BeNumerically("<=", 1.3))
		Expect(large.brokerRequests / small.brokerRequests).To(BeNumerically("<=", 1.3))
	})

	It("writes nothing to Kubernetes at rest, and stays within the shipped limits", func() {
		// The lease is renewed with PUT, so an update of a resource has to show in its version instead.
		writes := func() (sum float64) {
			for _, method := range []string{"POST", "PATCH", "DELETE"} {
				sum += must(controllerCounter("rest_client_requests_total", `method="`+method+`"`))
			}
			return sum
		}
		var settled float64
		Eventually(func() (added float64) {
			now := writes()
			added, settled = now-settled, now
			return added
		}, rollout, 10*time.Second).Should(BeZero())
		before, _ := versions()
		cpu := controllerValue("process_cpu_seconds_total")
		const rest = 2*audit + 5*time.Second
		Consistently(writes, rest, rest/3).Should(Equal(settled))
		after, _ := versions()
		Expect(after).To(Equal(before))

		resident := controllerValue("process_resident_memory_bytes")
		AddReportEntry("at rest", fmt.Sprintf("%.0f millicores, %.0f MiB resident", (controllerValue("process_cpu_seconds_total")-cpu)*1000/rest.Seconds(), resident/(1<<20)))
		limit := Fetch(cluster, controller("streamline")).Spec.Template.Spec.Containers[0].Resources.Limits.Memory()
		Expect(resident).To(BeNumerically("<", limit.Value()))
		Expect(pods(home, "component", "streamline")()).To(HaveEach(HaveField("Status.ContainerStatuses", HaveEach(HaveField("RestartCount", BeZero())))))
	})
})

// controllerValue returns one of the controller's series that have no labels.
func controllerValue(name string) float64 {
	GinkgoHelper()
	page, err := controllerMetrics()
	Expect(err).NotTo(HaveOccurred())
	_, rest, found := strings.Cut(page, "\n"+name+" ")
	Expect(found).To(BeTrue(), name)
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	Expect(err).NotTo(HaveOccurred())
	return value
}
