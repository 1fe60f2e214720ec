//go:build e2e

package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var sequences = flag.Int("sequences", 4, "sequences of faults on three zones; -seed picks them")

// longRefusal is the time within which status has to tell that writes are refused.
const longRefusal = time.Minute

const losesDisk = "loses its disk"

// zoneFault befalls one broker, and lasts until the sequence ends.
type zoneFault struct {
	name  string
	cause func(z zoned, broker int32)
}

var (
	// A sequence has one fault of each of these lists, on different brokers. So it loses one volume at most.
	firstFaults = []zoneFault{
		{"stops", zoned.stop},
		{"loses its node", func(z zoned, broker int32) { setPower("stop", z.nodes[broker]) }},
		{"is drained, and comes back lagging", func(z zoned, broker int32) {
			output, err := drain(z.nodes[broker], rollout)
			Expect(err).NotTo(HaveOccurred(), output)
			z.blockReplication(broker)
			uncordonAll()
			Eventually(Live(cluster, z.pod(broker)), rollout).Should(Satisfy(serving))
		}},
	}
	secondFaults = []zoneFault{{losesDisk, zoned.replaceDisk}, {"is killed", zoned.kill}}
)

// runFaultSequences writes to topics with three, two and one replicas, of which the last two do lose records.
func runFaultSequences(z zoned) {
	// A controller on a dead node can tell of nothing.
	controlPlane := strings.TrimSpace(kubectl("get", "nodes", "--selector", "!"+corev1.LabelTopologyZone, "-o", "name"))
	kubectl("label", "--overwrite", controlPlane, "node-role.kubernetes.io/control-plane=")
	DeferCleanup(resetPlatform)
	cluster.Edit(Platform(), `spec: {components: {streamline: {scheduling: {`+onControlPlane+`}}}}`)
	expectWaitToMeanRolledOut()
	for name, factor := range map[string]int{"double": 2, "single": 1} {
		z.readyTopic(name, fmt.Sprint("replicationFactor: ", factor))
	}

	random := rand.New(rand.NewPCG(*soakSeed, 0))
	pairs := random.Perm(len(firstFaults) * len(secondFaults))
	for i := range *sequences {
		pair, brokers := pairs[i%len(pairs)], random.Perm(3)
		first, second := firstFaults[pair%len(firstFaults)], secondFaults[pair/len(firstFaults)]
		title := fmt.Sprintf("broker %d %s, then broker %d %s", brokers[0], first.name, brokers[1], second.name)
		By(title)
		traffic := startProducer(z.anonymous(), map[string]int32{"plain": 3, "double": 3, "single": 3})
		unavailable := watchAvailability(z)

		first.cause(z, int32(brokers[0]))
		traffic.awaitProgressOn("plain")
		z.recreateTopic("plain", "")
		second.cause(z, int32(brokers[1]))
		time.Sleep(longRefusal)
		setPower("start", z.nodes[int32(brokers[0])])
		z.allowReplication()
		uncordonAll()
		z.awaitInSync()
		traffic.awaitProgress()

		told, pauses := unavailable(), traffic.pauses(longRefusal)
		for _, pause := range pauses {
			Expect(told[pause.lane.topic]).To(ContainElement(And(BeTemporally(">=", pause.from), BeTemporally("<=", pause.from.Add(longRefusal)))),
				"%v took no write from %s for %s", pause.lane, pause.from, pause.length)
		}
		lost := traffic.lost(z.anonymous())
		Expect(lost).NotTo(HaveKey("plain"))
		reported := z.acknowledgeLosses()
		for topic := range lost {
			Expect(reported).To(ContainElement(HaveField("Topics", ContainElement(topic))))
		}
		reported = slices.DeleteFunc(reported, func(loss streamlinev1.Loss) bool { return loss.Reason != streamlinev1.LossRecords })
		Expect(reported).NotTo(ContainElement(HaveField("Topics", ContainElement("plain"))))
		if second.name != losesDisk {
			Expect(reported).To(BeEmpty())
		}
		AddReportEntry(title, fmt.Sprintf("records lost: %v; losses reported: %d; partitions that refused writes for a minute: %d", lost, len(reported), len(pauses)))
	}
}

// watchAvailability returns what ends the watch, and gives the times at which each topic's status said Available=False.
func watchAvailability(z zoned) (stop func() map[string][]time.Time) {
	life, cancel := context.WithCancel(ctx)
	DeferCleanup(func() { cancel() })
	times := map[string][]time.Time{}
	var watching sync.WaitGroup
	watching.Go(func() {
		for ticks := time.Tick(time.Second); life.Err() == nil; <-ticks {
			var topics streamlinev1.StreamlineTopicList
			_ = cluster.List(life, &topics, client.InNamespace(z.namespace)) // A look that fails finds nothing told.
			for _, topic := range topics.Items {
				if meta.IsStatusConditionFalse(topic.Status.Conditions, "Available") {
					times[topic.Name] = append(times[topic.Name], time.Now())
				}
			}
		}
	})
	return func() map[string][]time.Time {
		cancel()
		watching.Wait()
		return times
	}
}
