package topics

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

func TestATenantGrowsOnlyWithinItsOwnLimits(t *testing.T) {
	usage := UsageOf(map[string]int32{"shop.kept": 4, "shop-eu.orders": 100, "shop": 100})
	limits := Size{Topics: 2, Partitions: 8}
	assert.Contains(t, usage.Reserve("shop.wide", Want{Partitions: 5}.Growth(nil), limits), "8 partitions")
	assert.Empty(t, usage.Reserve("shop.orders", Want{}.Growth(nil), limits))
	assert.Contains(t, usage.Reserve("shop.third", Want{Partitions: 1}.Growth(nil), limits), "2 topics")

	has := &Topic{Partitions: make([]streamlinev1.PartitionAssignment, 3)}
	assert.Empty(t, usage.Reserve("shop.orders", Want{Partitions: 4}.Growth(has), Size{Topics: 1, Partitions: 8}), "it adds no topic")
	assert.Contains(t, usage.Reserve("shop.orders", Want{Partitions: 4}.Growth(has), limits), "8 partitions")
	assert.Zero(t, Want{}.Growth(has))
}

func TestATenantsTopicHasTheDefaultNumberOfReplicas(t *testing.T) {
	for factor, isAllowed := range map[int32]bool{0: true, 1: false, 2: false, 3: true, 4: false} {
		assert.Equal(t, isAllowed, Want{Factor: factor}.CheckTenantFactor(5) == nil, factor)
	}
	assert.NoError(t, Want{Factor: 1}.CheckTenantFactor(1))
}

func TestATenantCannotBurdenTheBrokersThroughATopic(t *testing.T) {
	for spec, refusal := range map[string]string{
		`config: {custom: {segment.ms: "600000"}}, replicationFactor: 3`: "",
		`config: {custom: {segment.ms: "1"}}`:                            "spec.config.custom[segment.ms]",
		`config: {custom: {max.compaction.lag.ms: " 1"}}`:                "spec.config.custom[max.compaction.lag.ms]",
		`config: {custom: {preallocate: "true"}}`:                        "spec.config.custom[preallocate]",
		`config: {minInsyncReplicas: 3}`:                                 "spec.config.minInsyncReplicas",
		`config: {segmentBytes: 1048576}`:                                "spec.config.segmentBytes",
		`topicName: ` + strings.Repeat("x", 245):                         "250 characters",
	} {
		resource := &streamlinev1.StreamlineTopic{}
		require.NoError(t, yaml.UnmarshalStrict([]byte(`{metadata: {namespace: shop, name: orders}, spec: {`+spec+`}}`), resource))
		_, err := WantOfResource(resource)
		require.NoError(t, err, "the cluster's own namespace may have this")
		resource.Spec.ClusterNamespace = "kafka"
		if _, err = WantOfResource(resource); refusal == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, refusal)
		}
	}
}
