//go:build e2e

package e2e

import (
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("Kafka with 2,000 topic resources", Label("kafka", "bench"), Ordered, ContinueOnFailure, func() {
	const (
		topics = 2000
		audit  = 30 * time.Second
	)
	var (
		k     kafka
		spent float64
	)
	must := func(value float64, err error) float64 {
		GinkgoHelper()
		Expect(err).NotTo(HaveOccurred())
		return value
	}
	list := func() []streamlinev1.StreamlineTopic {
		GinkgoHelper()
		var all streamlinev1.StreamlineTopicList
		Expect(cluster.List(ctx, &all, client.InNamespace(k.namespace))).To(Succeed())
		return all.Items
	}

	BeforeAll(func() {
		k = newKafka("crowded")
		k.create(`engine: Kafka, replicas: 1, image: "` + kafkaImage + `", logLevel: warn, resources: {requests: {cpu: 50m}, limits: {memory: 2Gi}}`)
		k.awaitRunning(1)
		before, start := must(k.requests()), time.Now()
		var creators errgroup.Group
		creators.SetLimit(8)
		for i := range topics {
			topic := Named[streamlinev1.StreamlineTopic](k.namespace, fmt.Sprint("topic-", i))
			topic.Spec = streamlinev1.StreamlineTopicSpec{ClusterRef: streamlinev1.Name(k.name), Partitions: 1, ReplicationFactor: 1}
			creators.Go(func() error { return cluster.Create(ctx, topic) })
		}
		Expect(creators.Wait()).To(Succeed())
		Eventually(func() (ready int) {
			for _, topic := range list() {
				if meta.IsStatusConditionTrue(topic.Status.Conditions, "Ready") {
					ready++
				}
			}
			return ready
		}, 15*time.Minute, 3*time.Second).Should(Equal(topics))
		spent = must(k.requests()) - before
		AddReportEntry("convergence", fmt.Sprintf("%d topics, %.0f broker requests, %s", topics, spent, time.Since(start).Round(time.Second)))
	})
	JustAfterEach(func() { k.explain() })

	It("converges with at most one broker request for ten topics", func() {
		all, err := k.anonymous().metadata()
		Expect(err).NotTo(HaveOccurred())
		created := len(all.Topics)
		Expect(created).To(Equal(topics))
		Expect(spent).To(And(BeNumerically(">", 0), BeNumerically("<=", topics/10)))
	})

	It("audits them with no write to Kubernetes", func() {
		// The lease is renewed with PUT, so an update of a resource has to show in its version instead.
		writes := func() (sum float64) {
			for _, method := range []string{"POST", "PATCH", "DELETE"} {
				sum += must(controllerCounter("rest_client_requests_total", `method="`+method+`"`))
			}
			return sum
		}
		versions := func() map[string]string {
			all := map[string]string{k.name: Fetch(cluster, k.resource()).ResourceVersion}
			for _, topic := range list() {
				all[topic.Name] = topic.ResourceVersion
			}
			return all
		}

		By("waiting for the last Events, and for an audit that may find leaders newly elected")
		var settled float64
		Eventually(func() (added float64) {
			now := writes()
			added, settled = now-settled, now
			return added
		}, rollout, audit+5*time.Second).Should(BeZero())
		Expect(settled).To(BeNumerically(">=", topics), "the counter misses the writes of status")

		before, requests := versions(), must(k.requests())
		Consistently(writes, 2*audit+5*time.Second, 5*time.Second).Should(Equal(settled))
		Expect(versions()).To(Equal(before))
		audited := must(k.requests()) - requests
		Expect(audited).To(BeNumerically(">", 0))
		AddReportEntry("two or three audits", fmt.Sprintf("%.0f broker requests, no write to Kubernetes", audited))
	})
})
