package usage

import "hash/maphash"

// maxMissedReadings is how long a counter waits for a group that cannot be read, which is about ten minutes.
const maxMissedReadings = 40

// counters is what one reading hands to the next.
//
// A sum of offsets would be no counter: it falls when a partition is missing or rewound, and jumps when one appears. So
// each counter starts at zero, and grows by the steps that the offsets are seen to take.
type counters struct {
	topics map[topicID]writeCounter
	// groups has all groups, for their tenants' totals. groupTopics has only those that have series.
	groups, groupTopics map[subject]commitCounter
	tenants             map[string]tenantCounters
	// served has the subjects that have series.
	served map[subject]bool
}

type tenantCounters struct{ written, consumed float64 }

// writeCounter counts the records that are written to a topic.
type writeCounter struct {
	total float64
	// ends has the last known end of each partition. partitions is how many the topic has had.
	ends       map[int32]int64
	partitions int
}

// advance takes in a topic's new ends, and returns how many records that has added.
func (c *writeCounter) advance(topic *topicLog) (added float64) {
	if c.ends == nil {
		c.ends = map[int32]int64{}
	}
	if c.partitions > 0 {
		for partition := c.partitions; partition < len(topic.partitions); partition++ {
			c.ends[int32(partition)] = 0 // The partition was added since the last reading.
		}
	}
	c.partitions = max(c.partitions, len(topic.partitions))
	for partition, end := range topic.ends {
		if last, isKnown := c.ends[partition]; isKnown {
			added += float64(max(end-last, 0))
		}
		c.ends[partition] = end
	}
	c.total += added
	return added
}

var partitionSeed = maphash.MakeSeed()

// position sums up committed offsets in constant space, since groups times partitions can be a vast number.
type position struct {
	offsets int64
	// partitions identifies the set of partitions that the offsets are for.
	partitions uint64
}

func positionAt(topic topicID, partition int32, offset int64) position {
	type key struct {
		topic     topicID
		partition int32
	}
	return position{offsets: offset, partitions: maphash.Comparable(partitionSeed, key{topic, partition})}
}

func (p position) plus(other position) position {
	return position{offsets: p.offsets + other.offsets, partitions: p.partitions + other.partitions}
}

// commitCounter counts the records that a group commits.
type commitCounter struct {
	total          float64
	position       position
	missedReadings int
}

// advance takes in a new position, and returns how many records that has added. A step counts for nothing if it goes
// back, or if it is to another set of partitions.
func (c *commitCounter) advance(to position) (added float64) {
	if to.partitions == c.position.partitions {
		added = float64(max(to.offsets-c.position.offsets, 0))
	}
	*c = commitCounter{total: c.total + added, position: to}
	return added
}

// keepMissed copies the counters that a reading has missed, and that mayExist expects to come back.
func keepMissed(next, last map[subject]commitCounter, mayExist func(group string) bool) {
	for key, counter := range last {
		if _, wasRead := next[key]; !wasRead && counter.missedReadings < maxMissedReadings && mayExist(key.group) {
			counter.missedReadings++
			next[key] = counter
		}
	}
}
