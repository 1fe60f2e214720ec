//go:build e2e

package e2e

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// toolClasses has the class that each of Kafka's scripts runs. The tests' own image has the jars, and not the scripts.
var toolClasses = map[string]string{
	"kafka-topics.sh":           "TopicCommand",
	"kafka-console-producer.sh": "ConsoleProducer",
	"kafka-console-consumer.sh": "consumer.ConsoleConsumer",
	"kafka-consumer-groups.sh":  "consumer.group.ConsumerGroupCommand",
	"kafka-transactions.sh":     "TransactionsCommand",
}

// runTools runs commands in the pod kafka-tools, and returns all that they print.
func (k kafka) runTools(commands string) string {
	GinkgoHelper()
	for script, class := range toolClasses {
		commands = strings.ReplaceAll(commands, script,
			"timeout 90 java -Xmx128m -XX:+UseSerialGC -cp '/opt/kafka/libs/*' org.apache.kafka.tools."+class)
	}
	output := kubectl("exec", "-n", k.namespace, "kafka-tools", "--", "sh", "-ec", "exec 2>&1\n"+commands) // kubectl would mix two streams within a line.
	GinkgoWriter.Println(output)
	return output
}

func (k kafka) awaitTools() {
	GinkgoHelper()
	kubectl("wait", "-n", k.namespace, "pod/kafka-tools", "--for=condition=Ready", "--timeout=2m")
}

// blocksOf returns the blocks of one language in a page of the manual, without their indentation.
func blocksOf(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^( *)```"+language+"(\n.*?)^ *```").FindAllStringSubmatch(File(page), -1) {
		blocks = append(blocks, strings.ReplaceAll(match[2], "\n"+match[1], "\n"))
	}
	return blocks
}

// bill copies one poll of orders to invoices in a transaction, and commits that or aborts it.
func (a app) bill(id string, end kgo.TransactionEndTry) error {
	plain, err := a.connect()
	if err != nil {
		return err
	}
	options := append(plain.Opts(), kgo.TransactionalID(id), kgo.ConsumerGroup("billing"), kgo.ConsumeTopics("orders"))
	plain.Close()
	session, err := kgo.NewGroupTransactSession(options...)
	if err != nil {
		return err
	}
	defer session.Close()
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	fetches := session.PollFetches(limited)
	if err := errors.Join(fetches.Err(), session.Begin()); err != nil {
		return err
	}
	for _, order := range fetches.Records() {
		if err := session.ProduceSync(limited, &kgo.Record{Topic: "invoices", Value: order.Value}).FirstErr(); err != nil {
			return err
		}
	}
	if committed, err := session.End(limited, end); err != nil || committed != bool(end) {
		return errors.Join(err, errors.New("the transaction did not end as asked"))
	}
	return nil
}

var _ = Describe("The guide to transactions and Kafka's tools", Label("zones", "teams", "long", "lag"), Ordered, ContinueOnFailure, func() {
	const guide = "docs/kafka-clients.md"
	var k kafka
	BeforeAll(func() {
		k = newKafka("events")
		k.create(smallKafka + `replicas: 1, authentication: {enabled: true}, tls: {enabled: true}`)
		k.user("admin", mayDoAll)
		for _, block := range blocksOf(guide, "yaml") {
			for document := range strings.SplitSeq(block, "\n---\n") {
				cluster.MustApply(k.namespace, document)
			}
		}
		k.awaitRunning(1)
		for _, topic := range []string{"orders", "invoices"} {
			Eventually(Live(cluster, Named[streamlinev1.StreamlineTopic](k.namespace, topic))).Should(BeReady())
		}
	})
	JustAfterEach(func() { k.explain() })

	It("gives the ACLs with which records and offsets are committed together, under that user's IDs alone", func() {
		admin, billing := k.as("admin"), k.as("billing")
		Expect(admin.write("orders", 0, []string{"first"})).To(Succeed())
		Expect(billing.bill("billing-0", kgo.TryAbort)).To(Succeed())
		Expect(billing.bill("shipping-0", kgo.TryCommit)).To(MatchError(kerr.TransactionalIDAuthorizationFailed))
		Expect(billing.bill("billing-0", kgo.TryCommit)).To(Succeed())
		Expect(admin.write("invoices", 0, []string{"last"})).To(Succeed())

		Expect(admin.use(func(ctx context.Context, c *kgo.Client) error {
			Expect(pollValues(ctx, c, 2)).To(Equal([]string{"first", "last"}))
			return nil
		}, kgo.ConsumeTopics("invoices"), kgo.FetchIsolationLevel(kgo.ReadCommitted()))).To(Succeed())
	})

	It("has commands that work with the ACLs that it gives", func() {
		k.as("tools")
		k.awaitTools()
		output := k.runTools(strings.Join(blocksOf(guide, "sh"), ""))
		Expect(output).NotTo(MatchRegexp(`(?i)exception|not authorized`))
		Expect(output).To(And(
			MatchRegexp(`Topic: orders\s.*PartitionCount: 3`),
			MatchRegexp(`(?m)^(first|hello)$`),
			MatchRegexp(`(?m)^billing +orders +0 +1 `),
			MatchRegexp(`(?m)^tools +orders +0 +0 *$`),
			ContainSubstring("('tools') was successful"),
			MatchRegexp(`billing-0\s.*CompleteCommit`),
		))
	})
})
