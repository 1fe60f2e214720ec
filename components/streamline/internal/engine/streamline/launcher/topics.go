package launcher

import (
	"encoding/json"
	"path"
	"strconv"
	"strings"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

func (r *repairer) repairTopics() error {
	return r.forEachSubfolder(volume.TopicsFolder, r.repairTopic)
}

func (r *repairer) repairTopic(topic string) error {
	partitions := int32(1)
	err := r.forEachSubfolder(path.Join(volume.TopicsFolder, topic), func(folder string) error {
		number, isPartition := partitionNumber(folder)
		if !isPartition {
			return nil
		}
		partitions = max(partitions, number+1)
		return r.repairPartition(topic, number)
	})
	if err != nil {
		return err
	}
	return r.repairTopicMetadata(topic, partitions)
}

func partitionNumber(folder string) (number int32, isPartition bool) {
	digits, hasPrefix := strings.CutPrefix(folder, volume.PartitionPrefix)
	parsed, err := strconv.ParseInt(digits, 10, 32)
	return int32(parsed), hasPrefix && err == nil
}

// topicMetadata is the content of a topic's MetadataFile. It has only the fields for which the broker has no default.
type topicMetadata struct {
	Name       string      `json:"name"`
	Partitions int32       `json:"num_partitions"`
	Factor     int16       `json:"replication_factor"`
	Created    int64       `json:"created_at"`
	Config     topicConfig `json:"config"`
}

type topicConfig struct {
	RetentionMillis int64 `json:"retention_ms"`
	RetentionBytes  int64 `json:"retention_bytes"`
	SegmentBytes    int64 `json:"segment_bytes"`
}

// repairTopicMetadata replaces a MetadataFile that would keep the broker from starting. The topic's retention is then
// unknown, so the new file keeps every record.
func (r *repairer) repairTopicMetadata(topic string, partitions int32) error {
	name := path.Join(volume.TopicsFolder, topic, volume.MetadataFile)
	file, err := r.readJSON(name)
	if err != nil || !file.exists { // The broker ignores a folder that lacks the file.
		return err
	}
	var fields map[string]json.RawMessage
	isTorn := json.Unmarshal(file.content, &fields) != nil
	// A consumer group with an ID such as "../topics/orders" has written its own metadata over the topic's file.
	isOverwritten := fields["group_id"] != nil
	if !isTorn && !isOverwritten {
		return r.postponeCompaction(topic, name, fields)
	}
	r.logf("the settings of the topic %s cannot be read, so it now keeps its records for ever", topic)
	return r.writeJSON(name, topicMetadata{
		Name:       topic,
		Partitions: partitions,
		Factor:     1,
		Created:    time.Now().UnixMilli(),
		Config:     topicConfig{RetentionMillis: -1, RetentionBytes: -1, SegmentBytes: 100 << 20},
	})
}

// postponeCompaction gives a compacted topic the volume.EndlessCompactionLag. fields is the content of the topic's
// MetadataFile, whose path is name.
func (r *repairer) postponeCompaction(topic, name string, fields map[string]json.RawMessage) error {
	const lagKey = "min_compaction_lag_ms"
	var config map[string]json.RawMessage
	hasConfig := json.Unmarshal(fields["config"], &config) == nil
	isCompacted := hasConfig && strings.Contains(string(config["cleanup_policy"]), "compact")
	if !isCompacted || string(config[lagKey]) == volume.EndlessCompactionLag {
		return nil
	}
	r.logf("postponing the compaction of the topic %s, which would delete its records", topic)
	config[lagKey] = json.RawMessage(volume.EndlessCompactionLag)
	encoded, err := json.Marshal(config)
	if err != nil {
		return err
	}
	fields["config"] = encoded
	return r.writeJSON(name, fields)
}
