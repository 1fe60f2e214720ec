package topics

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

func wantOf(t *testing.T, text string) Want {
	var spec streamlinev1.StreamlineTopicSpec
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &spec))
	want, err := WantOf(spec)
	require.NoError(t, err)
	return want
}

func TestEachSettingHasItsKafkaName(t *testing.T) {
	assert.Equal(t, map[string]string{
		"retention.ms": "1", "retention.bytes": "2", "cleanup.policy": "compact", "compression.type": "uncompressed", "min.insync.replicas": "3",
		"max.message.bytes": "4", "segment.bytes": "5", "index.interval.bytes": "6", "flush.messages": "7", "flush.ms": "8", "a.b": "c",
	}, wantOf(t, `{retention: {retentionMs: 1, retentionBytes: 2, cleanupPolicy: compact}, compression: none, config: {minInsyncReplicas: 3, maxMessageBytes: 4,
  segmentBytes: 5, indexIntervalBytes: 6, flushMessages: 7, flushIntervalMs: 8, custom: {a.b: c, flush.ms: "8"}}}`).Settings)
}

func TestAnUnsetFactorIsThreeOrTheNumberOfBrokers(t *testing.T) {
	for brokers, factor := range map[int32]int32{1: 1, 2: 2, 3: 3, 5: 3} {
		assert.Equal(t, factor, wantOf(t, `{}`).Create(brokers, Quirks{}).Factor)
	}
	assert.NotContains(t, wantOf(t, `config: {custom: {a: b}}`).Create(1, Quirks{Misread: []string{"a"}}).Settings, "a")
}

func TestATopicWithFewReplicasCanStillSpareOne(t *testing.T) {
	for spec, least := range map[string]string{
		`{}`: "", `replicationFactor: 2`: "1", `replicationFactor: 3`: "", `{replicationFactor: 2, config: {minInsyncReplicas: 2}}`: "2",
	} {
		assert.Equal(t, least, wantOf(t, spec).Create(3, Quirks{HasReplicas: true}).Settings[MinInSync], spec)
	}
}

func TestValuesAreComparedAsABrokerWritesThem(t *testing.T) {
	assert.True(t, same("0.50", "0.5"))
	assert.True(t, same("compact,delete", "delete, compact"))
	assert.False(t, same("9007199254740993", "9007199254740992"))
	assert.False(t, same("compact", "compact,delete"))
}

func TestTheOwnerIsTheOldestThatStays(t *testing.T) {
	resource := func(name string, age int, going, has bool) *streamlinev1.StreamlineTopic {
		r := &streamlinev1.StreamlineTopic{ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.NewTime(time.Unix(int64(100-age), 0))}}
		if going {
			r.DeletionTimestamp = &metav1.Time{}
		}
		if has {
			r.Status.TopicName = "t"
		}
		return r
	}
	atWork := func(r *streamlinev1.StreamlineTopic) bool { return r.Name == "working" }
	for why, pair := range map[string][2]*streamlinev1.StreamlineTopic{
		"older":                    {resource("z", 2, false, false), resource("a", 1, false, true)},
		"stays":                    {resource("z", 1, false, false), resource("a", 2, true, true)},
		"as old, and has it":       {resource("z", 1, false, true), resource("a", 1, false, false)},
		"as old, and was acted on": {resource("working", 1, false, false), resource("a", 1, false, false)},
		"both go, and it has it":   {resource("z", 1, true, true), resource("a", 2, true, false)},
		"by name":                  {resource("a", 1, false, false), resource("z", 1, false, false)},
	} {
		assert.Same(t, pair[0], Owner(pair[:], atWork), why)
		assert.Same(t, pair[0], Owner([]*streamlinev1.StreamlineTopic{pair[1], pair[0]}, atWork), why)
	}
}

func TestCompactionIsNamedWhereTheBrokerOnlyStoresThePolicy(t *testing.T) {
	want, err := WantOf(streamlinev1.StreamlineTopicSpec{Retention: streamlinev1.Retention{CleanupPolicy: "compact"}})
	require.NoError(t, err)
	has := &Topic{Settings: map[string]string{cleanupPolicy: "compact"}}
	assert.Empty(t, want.Differences(has, 1, Quirks{}))
	differences := want.Differences(has, 1, Quirks{NeverCompacts: true})
	require.Len(t, differences, 1)
	assert.Contains(t, differences[0], "spec.retention.cleanupPolicy is compact, but this broker cannot compact")
}
