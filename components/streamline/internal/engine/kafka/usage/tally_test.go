package usage

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// logsOf returns topics on broker 0 whose partitions end at the offsets. A negative offset is one that is not known.
func logsOf(ends map[string][]int64) *logs {
	l := &logs{byName: map[string]*topicLog{}, volumes: map[int32]volume{0: {}}}
	for name, offsets := range ends {
		topic := &topicLog{name: name, ends: map[int32]int64{}, partitions: make([]kmsg.MetadataResponseTopicPartition, len(offsets))}
		copy(topic.id[:], name)
		for partition, end := range offsets {
			if end >= 0 {
				topic.ends[int32(partition)] = end
			}
		}
		l.byName[name] = topic
	}
	return l
}

func committedIn(topic string, offsets ...int64) kmsg.OffsetFetchResponseGroupTopic {
	committed := kmsg.OffsetFetchResponseGroupTopic{Topic: topic}
	for partition, offset := range offsets {
		committed.Partitions = append(committed.Partitions, kmsg.OffsetFetchResponseGroupTopicPartition{Partition: int32(partition), Offset: offset})
	}
	return committed
}

// addListed lists a group on broker 0, and reads it.
func (t *tally) addListed(group string, committed ...kmsg.OffsetFetchResponseGroupTopic) {
	t.addListing(0, map[string]int{t.tenantOf(group): 1})
	t.addGroup(group, 0, committed)
}

func valuesOf(all []sample) values {
	byLabels := values{}
	for _, s := range all {
		byLabels[strings.Join(s.labels, " ")] = s.value
	}
	return byLabels
}

func TestTheCounterOfWritesNeitherGoesBackNorJumps(t *testing.T) {
	var last counters
	for _, step := range []struct {
		event string
		ends  []int64
		want  values
	}{
		{"a leader is missing from the start", []int64{1000, -1}, values{}},
		{"it comes, with old records", []int64{1001, 5000}, values{" orders": 1}},
		{"a leader goes", []int64{-1, 5002}, values{}},
		{"it comes back", []int64{1004, 5002}, values{" orders": 6}},
		{"a partition is added and written to", []int64{1004, 5002, 10}, values{" orders": 16}},
		{"a broker's metadata lacks that partition", []int64{1004, 5002}, values{" orders": 16}},
		{"a log is cut back", []int64{900, 5003, 10}, values{" orders": 17}},
		{"that log grows again", []int64{903, 5003, 10}, values{" orders": 20}},
	} {
		var out samples
		out, last = newTally(logsOf(map[string][]int64{"orders": step.ends}), nil, last).finish()
		assert.Equal(t, step.want, valuesOf(out[topicWritten]), step.event)
	}
}

func TestTheCounterOfCommitsNeitherGoesBackNorJumps(t *testing.T) {
	var last counters
	read := func(coordinatorEnd int64, offsets ...int64) (series, total values) {
		reading := newTally(logsOf(map[string][]int64{"orders": {9000, 9000}, offsetsTopic: {coordinatorEnd}}), nil, last)
		reading.addListing(0, nil)
		if len(offsets) > 0 {
			reading.addListed("billing", committedIn("orders", offsets...))
		}
		var out samples
		out, last = reading.finish()
		return valuesOf(out[groupConsumed]), valuesOf(out[tenantConsumed])
	}
	for _, step := range []struct {
		event   string
		offsets []int64
		want    float64
	}{
		{"the first reading", []int64{1000, -1}, 0},
		{"a commit", []int64{1005, -1}, 5},
		{"the first commit in an old partition", []int64{1005, 8000}, 5},
		{"a rewind", []int64{0, 0}, 5},
		{"a commit after that", []int64{1, 2}, 8},
	} {
		series, total := read(0, step.offsets...)
		assert.Equal(t, values{" billing orders": step.want}, series, step.event)
		assert.Equal(t, values{"": step.want}, total, step.event)
	}

	series, total := read(-1)
	assert.Empty(t, series, "the coordinator is missing")
	assert.Empty(t, total)
	series, total = read(0, 3, 2)
	assert.Equal(t, values{" billing orders": 10}, series)
	assert.Equal(t, values{"": 10}, total)

	read(0)
	assert.Empty(t, last.groups, "a group that was deleted is forgotten")
	read(0, 3, 2)
	for range maxMissedReadings + 1 {
		read(-1)
	}
	assert.Empty(t, last.groupTopics, "so is one that stays missing")
}

// crowd is 200 tenants with 2,000 topics of 10 partitions, and 1,000 groups that each read three topics. One of those
// tenants has some more groups.
type crowd struct {
	tenants []string
	logs    *logs
}

func newCrowd() (c crowd) {
	ends := map[string][]int64{}
	for i := range 200 {
		c.tenants = append(c.tenants, fmt.Sprint("t", i))
		for topic := range 10 {
			ends[fmt.Sprintf("t%d.%d", i, topic)] = slices.Repeat([]int64{1000}, 10)
		}
	}
	c.logs = logsOf(ends)
	return c
}

func (c crowd) read(last counters, more int) *tally {
	reading, offsets := newTally(c.logs, c.tenants, last), slices.Repeat([]int64{1000}, 10)
	for i := range more {
		reading.addListed(fmt.Sprint("t0.extra-", i), committedIn("t0.0", 999))
	}
	for _, tenant := range c.tenants {
		for group := range 5 {
			reading.addListed(fmt.Sprint(tenant, ".group-", group),
				committedIn(tenant+".0", offsets...), committedIn(tenant+".1", offsets...), committedIn(tenant+".2", offsets...))
		}
	}
	return reading
}

func TestATenantWithManyGroupsPushesOutNobodyElse(t *testing.T) {
	const more = 100_000
	c := newCrowd()
	reading := c.read(counters{}, more)
	reading.addListed("t0.zz-stopped", committedIn("t0.0", 0))
	assert.Less(t, reading.groupTopics.size, 2*maxSubjects)
	out, next := reading.finish()

	lag, own := valuesOf(out[groupLag]), maxSubjects-199*15
	assert.Len(t, lag, maxSubjects)
	assert.Len(t, next.groupTopics, maxSubjects)
	assert.Len(t, out[groupMembers], maxSubjects)
	assert.Len(t, out[topicBytes], 2000)
	assert.Subset(t, lag, values{"t0 t0.zz-stopped t0.0": 1000, "t199 t199.group-4 t199.2": 0})
	assert.Subset(t, valuesOf(out[tenantLag]), values{"t0": more + 1000, "t1": 0})
	assert.Subset(t, valuesOf(out[tenantGroups]), values{"t0": more + 6, "t1": 5})
	assert.Subset(t, valuesOf(out[omitted]), values{"t0 group_topic": float64(more + 16 - own), "t0 topic": 0})
	for labels, count := range valuesOf(out[omitted]) {
		assert.True(t, count == 0 || strings.HasPrefix(labels, "t0 "), labels)
	}
}

// BenchmarkTally measures the work on the brokers' answers, without the requests.
func BenchmarkTally(b *testing.B) {
	c := newCrowd()
	for _, more := range []int{0, 10_000, 100_000} {
		b.Run(fmt.Sprint(1000+more, " groups"), func(b *testing.B) {
			b.ReportAllocs()
			var last counters
			for b.Loop() {
				_, last = c.read(last, more).finish()
			}
		})
	}
}

func chosenGroups(s *selection[int], tenant string) (groups []string) {
	for _, c := range s.chosen()[tenant] {
		groups = append(groups, c.group)
	}
	return slices.Sorted(slices.Values(groups))
}

func TestASeriesGivesWayOnlyToAClearlyHeavierOne(t *testing.T) {
	s := newSelection[int](2, map[subject]bool{{group: "idle"}: true, {group: "busy"}: true})
	for group, lag := range map[string]float64{"idle": 0, "busy": 500, "as busy": 600, "a little behind": 50} {
		s.offer("", subject{group: group}, lag, 0)
	}
	assert.Equal(t, []string{"as busy", "busy"}, chosenGroups(s, ""))
}

func TestTheSelectionIsFairInAnyOrder(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		limit, counts := 1+random.IntN(40), make([]int, 1+random.IntN(6))
		type offer struct{ tenant, rank int }
		var offers []offer
		for tenant := range counts {
			counts[tenant] = random.IntN(1 << random.IntN(8))
			for rank := range counts[tenant] {
				offers = append(offers, offer{tenant, rank})
			}
		}
		random.Shuffle(len(offers), func(i, j int) { offers[i], offers[j] = offers[j], offers[i] })
		s := newSelection[int](limit, nil)
		for _, o := range offers {
			s.offer(fmt.Sprint(o.tenant), subject{group: fmt.Sprintf("%03d", o.rank)}, float64(-o.rank), 0)
		}

		// The expectation deals one series to each tenant that wants more, for as long as a whole round fits.
		dealt, room := make([][]string, len(counts)), limit
		for round := range slices.Max(counts) {
			wanting := slices.DeleteFunc(slices.Clone(counts), func(count int) bool { return count <= round })
			if room -= len(wanting); room < 0 {
				break
			}
			for tenant, count := range counts {
				if count > round {
					dealt[tenant] = append(dealt[tenant], fmt.Sprintf("%03d", round))
				}
			}
		}
		for tenant, want := range dealt {
			require.Equal(t, want, chosenGroups(s, fmt.Sprint(tenant)), "seed %d", seed)
			require.Equal(t, counts[tenant]-len(want), s.omitted(fmt.Sprint(tenant)), "seed %d", seed)
		}
	}
}
