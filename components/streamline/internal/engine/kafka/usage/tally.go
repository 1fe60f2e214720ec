package usage

import (
	"sync"

	"github.com/twmb/franz-go/pkg/kmsg"

	"kingpost.io/kingpost/components/streamline/internal/names"
)

// offsetsTopic holds the groups. The leader of each of its partitions is the coordinator of that partition's groups.
const offsetsTopic = "__consumer_offsets"

// figure is a sum that is worth serving only if none of its terms is missing.
type figure struct {
	value     float64
	isPartial bool
}

func (f *figure) add(term figure) {
	f.value += term.value
	f.isPartial = f.isPartial || term.isPartial
}

// tenantTotals covers all of a tenant's topics and groups, whether they have series or not.
type tenantTotals struct {
	written, bytes, lag, consumed figure
	// groups is the number of groups that were listed, and groupsRead of those whose offsets arrived.
	groups, groupsRead int
}

type topicFigures struct{ written, bytes figure }

type groupTopicFigures struct {
	lag      figure
	consumed commitCounter
}

// tally turns the brokers' answers in one reading into series.
type tally struct {
	logs *logs
	// tenants has an entry for each tenant, and one with an empty name for all else. Its keys never change.
	tenants map[string]*tenantTotals

	// mu guards the fields below, and the tenants' totals, while the groups are read.
	mu         sync.Mutex
	last, next counters
	// coordinators are the brokers that have listed their groups.
	coordinators map[int32]bool
	topics       *selection[topicFigures]
	members      *selection[int]
	groupTopics  *selection[groupTopicFigures]
}

func newTally(l *logs, tenants []string, last counters) *tally {
	t := &tally{
		logs: l, tenants: map[string]*tenantTotals{"": {}}, last: last, coordinators: map[int32]bool{},
		next: counters{
			topics: map[topicID]writeCounter{}, tenants: map[string]tenantCounters{}, served: map[subject]bool{},
			groups: map[subject]commitCounter{}, groupTopics: map[subject]commitCounter{},
		},
		topics:      newSelection[topicFigures](maxSubjects, last.served),
		members:     newSelection[int](maxSubjects, last.served),
		groupTopics: newSelection[groupTopicFigures](maxSubjects, last.served),
	}
	for _, tenant := range tenants {
		t.tenants[tenant] = &tenantTotals{}
	}
	for name, totals := range t.tenants {
		totals.written.value, totals.consumed.value = last.tenants[name].written, last.tenants[name].consumed
	}
	for _, topic := range l.byName {
		t.addTopic(topic)
	}
	return t
}

// tenantOf returns the tenant whose prefix a topic or a group has, or "".
func (t *tally) tenantOf(name string) string {
	if namespace := names.NamespaceOfPrefix(name); t.tenants[namespace] != nil {
		return namespace
	}
	return ""
}

func (t *tally) addTopic(topic *topicLog) {
	counter := t.last.topics[topic.id]
	added := counter.advance(topic)
	t.next.topics[topic.id] = counter

	tenant, lacksEnds := t.tenantOf(topic.name), !topic.hasAllEnds()
	bytes := figure{value: float64(topic.bytes), isPartial: !t.logs.hasAllBytes(topic)}
	t.tenants[tenant].written.add(figure{value: added, isPartial: lacksEnds})
	t.tenants[tenant].bytes.add(bytes)
	t.topics.offer(tenant, subject{topic: topic.name}, bytes.value,
		topicFigures{written: figure{value: counter.total, isPartial: lacksEnds}, bytes: bytes})
}

func (t *tally) addListing(coordinator int32, groupsByTenant map[string]int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.coordinators[coordinator] = true
	for tenant, count := range groupsByTenant {
		t.tenants[tenant].groups += count
	}
}

// addGroup takes in a group with all its committed offsets. The group counts toward its own tenant, whoever owns the
// topics.
func (t *tally) addGroup(group string, members int, committed []kmsg.OffsetFetchResponseGroupTopic) {
	t.mu.Lock()
	defer t.mu.Unlock()
	groupKey, tenant := subject{group: group}, t.tenantOf(group)
	if _, isRepeated := t.next.groups[groupKey]; isRepeated { // The group has moved to another coordinator meanwhile.
		return
	}
	var totalLag figure
	var groupPosition position
	for _, offsets := range committed {
		topic := t.logs.topicOf(offsets)
		if topic == nil { // The topic has just been created or deleted.
			continue
		}
		lag, at := lagOf(topic, offsets.Partitions)
		if at == (position{}) {
			continue
		}
		totalLag.add(lag)
		groupPosition = groupPosition.plus(at)
		key := subject{group: group, topic: topic.name}
		consumed := t.last.groupTopics[key]
		consumed.advance(at)
		t.groupTopics.offer(tenant, key, lag.value, groupTopicFigures{lag: lag, consumed: consumed})
	}
	t.members.offer(tenant, groupKey, totalLag.value, members)

	totals, consumed := t.tenants[tenant], t.last.groups[groupKey]
	totals.groupsRead++
	totals.lag.add(totalLag)
	totals.consumed.value += consumed.advance(groupPosition)
	t.next.groups[groupKey] = consumed
}

// topicOf returns the topic that a response names, by its name or, from version 10 on, by its ID. It may return nil.
func (l *logs) topicOf(offsets kmsg.OffsetFetchResponseGroupTopic) *topicLog {
	if offsets.Topic != "" {
		return l.byName[offsets.Topic]
	}
	return l.byID[offsets.TopicID]
}

// lagOf counts as kafka-consumer-groups does: a partition with no committed offset has no lag. An offset may have
// passed the end that was read a moment before.
func lagOf(topic *topicLog, committed []kmsg.OffsetFetchResponseGroupTopicPartition) (lag figure, at position) {
	for _, p := range committed {
		switch {
		case p.ErrorCode != 0:
			lag.isPartial = true
		case p.Offset >= 0:
			end, hasEnd := topic.ends[p.Partition]
			lag.add(figure{value: float64(max(end-p.Offset, 0)), isPartial: !hasEnd})
			at = at.plus(positionAt(topic.id, p.Partition, p.Offset))
		}
	}
	return lag, at
}

// hasAllListings reports whether every coordinator has listed its groups. Otherwise any tenant may lack some.
func (t *tally) hasAllListings() bool {
	offsets := t.logs.byName[offsetsTopic]
	if offsets == nil { // Kafka creates this topic for its first group.
		return len(t.coordinators) > 0
	}
	for _, partition := range offsets.partitions {
		if !t.coordinators[partition.Leader] {
			return false
		}
	}
	return offsets.hasAllEnds() // A broker that no longer leads a partition gives no end for it.
}

// finish returns the reading's series, and the counters for the next reading.
func (t *tally) finish() (samples, counters) {
	out, hasAllListings := samples{}, t.hasAllListings()
	lacksGroups := func(tenant string) bool {
		return !hasAllListings || t.tenants[tenant].groupsRead != t.tenants[tenant].groups
	}
	t.finishTopics(out)
	t.finishGroups(out)
	t.finishTenants(out, lacksGroups)
	mayExist := func(group string) bool { return lacksGroups(t.tenantOf(group)) }
	keepMissed(t.next.groups, t.last.groups, mayExist)
	keepMissed(t.next.groupTopics, t.last.groupTopics, mayExist)
	for key := range t.next.groupTopics {
		t.next.served[key] = true
	}
	return out, t.next
}

func (t *tally) finishTopics(out samples) {
	for tenant, topics := range t.topics.chosen() {
		for _, topic := range topics {
			t.next.served[topic.subject] = true
			out.addIfWhole(topicWritten, topic.figures.written, tenant, topic.topic)
			out.addIfWhole(topicBytes, topic.figures.bytes, tenant, topic.topic)
		}
	}
	for _, v := range t.logs.volumes {
		if v.size > 0 && v.free >= 0 {
			out.add(volumeSize, float64(v.size), v.pod)
			out.add(volumeFree, float64(v.free), v.pod)
		}
	}
}

func (t *tally) finishGroups(out samples) {
	for tenant, groups := range t.members.chosen() {
		for _, group := range groups {
			t.next.served[group.subject] = true
			out.add(groupMembers, float64(group.figures), tenant, groupLabel(group.group))
		}
	}
	for tenant, uses := range t.groupTopics.chosen() {
		for _, use := range uses {
			t.next.groupTopics[use.subject] = use.figures.consumed
			group := groupLabel(use.group)
			out.addIfWhole(groupLag, use.figures.lag, tenant, group, use.topic)
			out.add(groupConsumed, use.figures.consumed.total, tenant, group, use.topic)
		}
	}
}

func (t *tally) finishTenants(out samples, lacksGroups func(tenant string) bool) {
	var lacksRecords, lacksBytes, lacksLag bool
	for name, totals := range t.tenants {
		t.next.tenants[name] = tenantCounters{written: totals.written.value, consumed: totals.consumed.value}
		out.addIfWhole(tenantWritten, totals.written, name)
		out.addIfWhole(tenantBytes, totals.bytes, name)
		out.add(omitted, float64(t.topics.omitted(name)), name, "topic")
		if !lacksGroups(name) {
			out.addIfWhole(tenantLag, totals.lag, name)
			out.add(tenantConsumed, totals.consumed.value, name)
			out.add(tenantGroups, float64(totals.groups), name)
			out.add(omitted, float64(t.members.omitted(name)), name, "group")
			out.add(omitted, float64(t.groupTopics.omitted(name)), name, "group_topic")
		}
		lacksRecords = lacksRecords || totals.written.isPartial
		lacksBytes = lacksBytes || totals.bytes.isPartial
		lacksLag = lacksLag || totals.lag.isPartial || lacksGroups(name)
	}
	out[complete] = completeness(!lacksRecords, !lacksBytes, !lacksLag)
}
