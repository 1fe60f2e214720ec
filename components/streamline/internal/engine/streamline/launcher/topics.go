package launcher

import (
	"encoding/json"
	"path"
	"strconv"
	"strings"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

func (m *mender) mendTopics() error {
	topics, err := m.folders(volume.TopicsFolder)
	if err != nil {
		return err
	}
	for _, topic := range topics {
		if err := m.mendTopic(topic); err != nil {
			return err
		}
	}
	return nil
}

func (m *mender) mendTopic(topic string) error {
	folders, err := m.folders(path.Join(volume.TopicsFolder, topic))
	if err != nil {
		return err
	}
	partitions := int32(1)
	for _, folder := range folders {
		digits, isPartition := strings.CutPrefix(folder, volume.PartitionPrefix)
		if number, err := strconv.ParseInt(digits, 10, 32); isPartition && err == nil {
			partitions = max(partitions, int32(number)+1)
			if err := m.mendPartition(topic, int32(number)); err != nil {
				return err
			}
		}
	}
	return m.mendTopicMetadata(topic, partitions)
}

// topicMetadata and topicConfig have the fields for which the broker has no default.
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

// mendTopicMetadata replaces a file that would stop the broker's start by one with which the topic keeps every record.
func (m *mender) mendTopicMetadata(topic string, partitions int32) error {
	name := path.Join(volume.TopicsFolder, topic, volume.MetadataFile)
	content, exists, err := m.readJSON(name)
	if err != nil || !exists { // The broker ignores a folder without the file.
		return err
	}
	var fields, config map[string]json.RawMessage
	// A group with an ID such as ../topics/orders has written over the file, if it has that field.
	if json.Unmarshal(content, &fields) != nil || fields["group_id"] != nil {
		m.say("the settings of the topic %s cannot be read, so it now keeps its records for ever", topic)
		return m.writeJSON(name, topicMetadata{
			Name: topic, Partitions: partitions, Factor: 1, Created: time.Now().UnixMilli(),
			Config: topicConfig{RetentionMillis: -1, RetentionBytes: -1, SegmentBytes: 100 << 20},
		})
	}
	const lag = "min_compaction_lag_ms"
	compacted := json.Unmarshal(fields["config"], &config) == nil && strings.Contains(string(config["cleanup_policy"]), "compact")
	if !compacted || string(config[lag]) == volume.EndlessLag {
		return nil
	}
	m.say("putting off the compaction of the topic %s, which would delete its records", topic)
	config[lag] = json.RawMessage(volume.EndlessLag)
	if fields["config"], err = json.Marshal(config); err != nil {
		return err
	}
	return m.writeJSON(name, fields)
}
