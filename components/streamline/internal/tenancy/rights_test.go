package tenancy_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
)

type (
	topic = streamlinev1.StreamlineTopic
	user  = streamlinev1.StreamlineUser
)

// parse returns a resource of the cluster kafka/events.
func parse[T any](t *testing.T, namespace, name, spec string) *T {
	var obj T
	require.NoError(t, yaml.UnmarshalStrict(fmt.Appendf(nil,
		`{metadata: {namespace: %s, name: %s}, spec: {clusterRef: events, clusterNamespace: kafka, %s}}`, namespace, name, spec), &obj))
	return &obj
}

func TestRightsHaveFullNames(t *testing.T) {
	grants := tenancy.NewGrants([]*topic{
		parse[topic](t, "shop", "orders", `grants: [{namespace: billing, operations: [Read]}]`),
		parse[topic](t, "shop", "order-log", `grants: [{namespace: billing, operations: [Write]}]`),
		parse[topic](t, "shop", "cards", `grants: [{namespace: audit, operations: [All]}]`),
		parse[topic](t, "kafka", "rates", `grants: [{namespace: billing, operations: [Describe]}]`),
	})
	for name, c := range map[string]struct {
		namespace, acls, refusal string
		rules                    []string
	}{
		"a star is the prefix":       {"billing", `{resource: Group, name: "*", operations: [Read]}`, "", []string{`allow read on group prefix "billing."`}},
		"a foreign name is confined": {"billing", `{resource: Topic, name: shop.cards, operations: [Read]}`, "", []string{`allow read on topic "billing.shop.cards"`}},
		"All is narrowed": {"billing", `{resource: TransactionalId, name: tx, operations: [All]}`, "",
			[]string{`allow describe on transactionalid "billing.tx"`, `allow write on transactionalid "billing.tx"`}},
		"a denial keeps All":     {"billing", `{resource: Topic, name: a, operations: [All], effect: deny}`, "", []string{`deny all on topic "billing.a"`}},
		"Create is left out":     {"billing", `{resource: Topic, name: a, operations: [Create, Read]}`, "spec.acls[0].operations", []string{`allow read on topic "billing.a"`}},
		"the cluster is refused": {"billing", `{resource: Cluster, operations: [Describe]}`, "no ACL on the cluster", nil},
		"All fits the grant": {"billing", `{resource: Topic, namespace: shop, name: orders, operations: [All]}`, "",
			[]string{`allow describe on topic "shop.orders"`, `allow read on topic "shop.orders"`}},
		"a prefix covers only what is granted":   {"billing", `{resource: Topic, namespace: shop, name: "*", operations: [Write]}`, "", []string{`allow write on topic "shop.order-log"`}},
		"another's grant gives nothing":          {"billing", `{resource: Topic, namespace: shop, name: cards, operations: [Read]}`, `let billing read on topic "shop.cards"`, nil},
		"a group is never shared":                {"billing", `{resource: Group, namespace: shop, name: orders, operations: [Read]}`, "only a topic", nil},
		"the cluster's namespace grants too":     {"billing", `{resource: Topic, namespace: kafka, name: "*", operations: [All]}`, "", []string{`allow describe on topic "rates"`}},
		"the cluster's namespace needs no grant": {"kafka", `{resource: Group, namespace: shop, name: "*", operations: [All]}`, "", []string{`allow all on group prefix "shop."`}},
	} {
		t.Run(name, func(t *testing.T) {
			rights, err := grants.RightsOf(parse[user](t, c.namespace, "app", "acls: ["+c.acls+"]"))
			require.NoError(t, err)
			var rules []string
			for _, rule := range rights.Rules {
				rules = append(rules, rule.String())
			}
			assert.Equal(t, c.rules, rules)
			assert.Equal(t, c.refusal == "", rights.Refusal.IsReady())
			assert.Contains(t, rights.Refusal.Message, c.refusal)
		})
	}
}

func TestANamespaceInAnACLNeedsTenants(t *testing.T) {
	_, err := tenancy.Grants(nil).RightsOf(parse[user](t, "kafka", "app", `acls: [{resource: Topic, namespace: shop, name: a, operations: [Read]}]`))
	assert.ErrorContains(t, err, "spec.acls[0].namespace needs a cluster with the engine Kafka and spec.tenants")
}

func TestATenantsRulesAreBounded(t *testing.T) {
	var acls []string
	for i := range 256 {
		acls = append(acls, fmt.Sprintf(`{resource: Topic, name: t%d, operations: [All]}`, i))
	}
	rights, err := tenancy.Grants{}.RightsOf(parse[user](t, "shop", "app", "acls: ["+strings.Join(acls, ",")+"]"))
	require.ErrorContains(t, err, "at most 32 KiB")
	assert.NotNil(t, rights.Scope)
}

// The namespaces' names start with each other, and the relative names look like others' full names.
var (
	namespaces    = []string{"shop", "shop-eu", "sho", "kafka"}
	relativeNames = []string{"orders", "order", "o", "shop.orders", "shop-eu.orders", ".", "eu.orders", "__consumer_offsets"}
	operations    = []string{"Read", "Write", "Delete", "Describe", "DescribeConfigs", "All", "Create", "Alter", "AlterConfigs", "IdempotentWrite"}
)

func pick(random *rand.Rand, from ...string) string { return from[random.IntN(len(from))] }

func fullName(namespace, name string) string {
	if namespace == "kafka" {
		return name
	}
	return namespace + "." + name
}

func randomTopics(random *rand.Rand) (all []*topic) {
	for range random.IntN(8) {
		all = append(all, &topic{
			ObjectMeta: metav1.ObjectMeta{Namespace: pick(random, namespaces...), Name: "resource"},
			Spec: streamlinev1.StreamlineTopicSpec{
				ClusterRef: "events", ClusterNamespace: "kafka", TopicName: pick(random, relativeNames[:7]...),
				Grants: []streamlinev1.Grant{{Namespace: streamlinev1.Namespace(pick(random, namespaces...)), Operations: []string{pick(random, operations[:6]...)}}},
			},
		})
	}
	return all
}

func randomUser(random *rand.Rand, namespace string) *user {
	u := &user{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "app"}}
	u.Spec.ClusterRef, u.Spec.ClusterNamespace = "events", "kafka"
	for range 1 + random.IntN(4) {
		acl := streamlinev1.ACL{
			Resource:    streamlinev1.ResourceType(pick(random, "Topic", "Topic", "Topic", "topic", "Group", "transactional-id", "Cluster")),
			Name:        streamlinev1.ResourceName(pick(random, append([]string{"*", "*"}, relativeNames...)...)),
			Namespace:   streamlinev1.Namespace(pick(random, append([]string{""}, namespaces...)...)),
			PatternType: streamlinev1.PatternType(pick(random, "", "literal", "prefixed")),
			Effect:      streamlinev1.Effect(pick(random, "", "", "allow", "deny")),
			Operations:  []streamlinev1.Operation{streamlinev1.Operation(pick(random, append([]string{"All", "all", "describe"}, operations...)...))},
		}
		if random.IntN(4) > 0 {
			u.Spec.ACLs = append(u.Spec.ACLs, acl)
			continue
		}
		u.Spec.Authorization.ACLs = append(u.Spec.Authorization.ACLs, streamlinev1.AuthorizationACL{
			ResourceType: acl.Resource, ResourceName: acl.Name, PatternType: acl.PatternType, Operations: acl.Operations, Permission: acl.Effect,
		})
	}
	return u
}

// isGranted reads the topics' specs by itself.
func isGranted(topics []*topic, namespace string, rule access.Rule) bool {
	return rule.Resource == "topic" && !rule.Prefixed && slices.ContainsFunc(topics, func(t *topic) bool {
		grant := t.Spec.Grants[0]
		given := strings.ToLower(grant.Operations[0])
		covers := rule.Deny || given == "all" || given == rule.Operation || rule.Operation == "describe" && given != "describeconfigs"
		return fullName(t.Namespace, t.Spec.TopicName) == rule.Name && string(grant.Namespace) == namespace && covers
	})
}

// Each round gives a broker the rights of one random spec, and then changes the grants and the spec. The second spec may
// be unreadable or paused, and the user then keeps rules of the first.
func TestNoTenantGetsAnACLOutsideItsPrefixAndGrants(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	var own, granted, kept int
	for round := range 20_000 {
		namespace, onBroker := pick(random, namespaces[:3]...), []access.Rule(nil)
		principal := namespace + ".app"
		for range 2 {
			topics, u := randomTopics(random), randomUser(random, namespace)
			rights, err := tenancy.NewGrants(topics).RightsOf(u)
			desired := access.DesiredUser{
				Permissions: access.Permissions{Rules: rights.Rules}, Scope: rights.Scope, KeepPermissions: err != nil || random.IntN(5) == 0,
			}
			changes := access.DesiredUsers{principal: desired}.Diff(access.ActualUsers{Rules: map[string][]access.Rule{principal: onBroker}}, nil)
			onBroker = slices.DeleteFunc(append(onBroker, changes.AddedRules[principal]...), func(rule access.Rule) bool {
				return slices.Contains(changes.RemovedRules[principal], rule)
			})

			for _, rule := range onBroker {
				where := fmt.Sprintf("round %d: %s has: %s", round, namespace, rule)
				require.NotEqual(t, "cluster", rule.Resource, where)
				if !rule.Deny {
					require.NotContains(t, []string{"all", "create", "alter", "alterconfigs"}, rule.Operation, where)
				}
				switch {
				case strings.HasPrefix(rule.Name, namespace+"."):
					own++
				case rule.Deny && desired.KeepPermissions:
					kept++
				default:
					require.True(t, isGranted(topics, namespace, rule), where)
					granted++
				}
			}
		}
	}
	assert.Greater(t, own, 5000)
	assert.Greater(t, granted, 200)
	assert.Positive(t, kept)
}
