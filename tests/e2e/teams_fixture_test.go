//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// mayDoAllOwn is a field of a tenant's StreamlineUser.
const mayDoAllOwn = `acls: [` + allOwn + `]`

const allOwn = `{resource: Topic, name: "*", operations: [All]}, {resource: Group, name: "*", operations: [All]}, {resource: TransactionalId, name: "*", operations: [All]}`

// team is a namespace, with a member who has the role edit there and no other right.
type team struct {
	namespace string
	kafka     kafka
	member    *Cluster
}

// tenantsOf is a field of a StreamlineCluster, which selects the namespaces that newTeam admits.
func tenantsOf(k kafka, more string) string {
	return fmt.Sprintf(`tenants: {namespaceSelector: {matchLabels: {kafka: %s}}, %s}`, k.namespace, more)
}

// newTeam creates the namespace, which the cluster does not admit yet.
func newTeam(k kafka, name string) team {
	GinkgoHelper()
	t := team{namespace: name + "-" + strings.TrimPrefix(k.namespace, "test-"), kafka: k}
	config := rest.CopyConfig(cluster.Config)
	config.Impersonate.UserName = name
	t.member = Connect(config, "")
	cluster.MustApply("", `{apiVersion: v1, kind: Namespace, metadata: {name: `+t.namespace+`}}`)
	cluster.MustApply(t.namespace, `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: team},
		roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}, subjects: [{kind: User, name: `+name+`}]}`)
	Eventually(t.member.List).WithArguments(ctx, &streamlinev1.StreamlineTopicList{}, client.InNamespace(t.namespace)).Should(Succeed())
	return t
}

func (t team) admit() team {
	GinkgoHelper()
	kubectl("label", "namespace", t.namespace, "--overwrite", "kafka="+t.kafka.namespace)
	return t
}

func (t team) withdraw() {
	GinkgoHelper()
	kubectl("label", "namespace", t.namespace, "kafka-")
}

func (t team) remove() {
	GinkgoHelper()
	namespace := Named[corev1.Namespace]("", t.namespace)
	Expect(client.IgnoreNotFound(cluster.Delete(ctx, namespace))).To(Succeed())
	Eventually(cluster.Gone(namespace)).Should(BeTrue())
}

// full returns a name as Kafka has it.
func (t team) full(name string) string { return t.namespace + "." + name }

func (t team) apply(kind, name, spec string) {
	GinkgoHelper()
	t.member.MustApply(t.namespace, streaming(kind, name, fmt.Sprintf("clusterRef: %s, clusterNamespace: %s, %s", t.kafka.name, t.kafka.namespace, spec)))
}

func (t team) topic(name, spec string) *streamlinev1.StreamlineTopic {
	GinkgoHelper()
	t.apply("StreamlineTopic", name, spec)
	return Named[streamlinev1.StreamlineTopic](t.namespace, name)
}

// user has SCRAM-SHA-512, unless its spec says otherwise.
func (t team) user(name, spec string) *streamlinev1.StreamlineUser {
	GinkgoHelper()
	if !strings.Contains(spec, "authentication:") {
		spec = "authentication: {type: scram-sha-512}, " + spec
	}
	t.apply("StreamlineUser", name, spec)
	return Named[streamlinev1.StreamlineUser](t.namespace, name)
}

// as waits until a user can log in, and returns its client.
func (t team) as(user string) app {
	GinkgoHelper()
	Eventually(Live(t.member, Named[streamlinev1.StreamlineUser](t.namespace, user))).Should(HaveCondition("Available", true))
	return t.connection(user)
}

func (t team) connection(user string) app {
	GinkgoHelper()
	return Fetch(t.member, Named[corev1.Secret](t.namespace, user+"-connection")).Data
}

// writeInTransaction commits or aborts one transaction with some values.
func (a app) writeInTransaction(id, topic string, commit bool, values ...string) error {
	return a.use(func(ctx context.Context, c *kgo.Client) error {
		if err := c.BeginTransaction(); err != nil {
			return err
		}
		for _, value := range values {
			if err := c.ProduceSync(ctx, &kgo.Record{Topic: topic, Value: []byte(value)}).FirstErr(); err != nil {
				return err
			}
		}
		return c.EndTransaction(ctx, kgo.TransactionEndTry(commit))
	}, kgo.TransactionalID(id))
}

// readCommitted is resume for a consumer that skips aborted transactions.
func (a app) readCommitted(group, topic string, count int) (values []string, err error) {
	err = a.use(func(ctx context.Context, c *kgo.Client) (err error) {
		values, err = pollValues(ctx, c, count)
		return errors.Join(err, c.CommitUncommittedOffsets(ctx))
	}, kgo.ConsumerGroup(group), kgo.ConsumeTopics(topic), kgo.DisableAutoCommit(), kgo.FetchIsolationLevel(kgo.ReadCommitted()))
	return values, err
}

// answerOf sends a request to the first broker, and returns the error that code finds in its response.
func answerOf[R any](a app, request brokerRequest[R], code func(R) int16) error {
	return a.use(func(ctx context.Context, c *kgo.Client) error {
		response, err := request.RequestWith(ctx, c.SeedBrokers()[0])
		if err != nil {
			return err
		}
		return kerr.ErrorForCode(code(response))
	})
}

// tryEverything returns what a client is told when it tries each operation on a topic, a group and a transactional ID.
func (a app) tryEverything(topic, group, transaction string) map[string]error {
	_, readErr := a.read(topic, 0, 1)
	_, settingsErr := a.settings(kmsg.ConfigResourceTypeTopic, topic)
	return map[string]error{
		"read the topic":  readErr,
		"write the topic": a.write(topic, 0, []string{"intruder"}),
		"describe the topic": answerOf(a, &kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: &topic}}},
			func(r *kmsg.MetadataResponse) int16 { return r.Topics[0].ErrorCode }),
		"describe the topic's settings": settingsErr,
		"delete the topic": answerOf(a, &kmsg.DeleteTopicsRequest{TimeoutMillis: 5000, Topics: []kmsg.DeleteTopicsRequestTopic{{Topic: &topic}}},
			func(r *kmsg.DeleteTopicsResponse) int16 { return r.Topics[0].ErrorCode }),
		"join the group": answerOf(a, &kmsg.JoinGroupRequest{Group: group, SessionTimeoutMillis: 10_000, ProtocolType: "consumer"},
			func(r *kmsg.JoinGroupResponse) int16 { return r.ErrorCode }),
		"read the group's offsets": answerOf(a, &kmsg.OffsetFetchRequest{Groups: []kmsg.OffsetFetchRequestGroup{{Group: group, MemberEpoch: -1}}},
			func(r *kmsg.OffsetFetchResponse) int16 { return r.Groups[0].ErrorCode }),
		"describe the group": answerOf(a, &kmsg.DescribeGroupsRequest{Groups: []string{group}},
			func(r *kmsg.DescribeGroupsResponse) int16 { return r.Groups[0].ErrorCode }),
		"delete the group": answerOf(a, &kmsg.DeleteGroupsRequest{Groups: []string{group}},
			func(r *kmsg.DeleteGroupsResponse) int16 { return r.Groups[0].ErrorCode }),
		"take the transactional ID": answerOf(a, &kmsg.InitProducerIDRequest{TransactionalID: &transaction, TransactionTimeoutMillis: 10_000, ProducerID: -1, ProducerEpoch: -1},
			func(r *kmsg.InitProducerIDResponse) int16 { return r.ErrorCode }),
		"describe the transactional ID": answerOf(a, &kmsg.DescribeTransactionsRequest{TransactionalIDs: []string{transaction}},
			func(r *kmsg.DescribeTransactionsResponse) int16 { return r.TransactionStates[0].ErrorCode }),
	}
}
