package launcher

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

const maxFolderNameBytes = 255

// groupMetadata is the content of a group's MetadataFile. The broker writes that file when the group's members change,
// and does not load a group that lacks the file.
type groupMetadata struct {
	ID           string              `json:"group_id"`
	Generation   int32               `json:"generation_id"`
	ProtocolType string              `json:"protocol_type"`
	ProtocolName string              `json:"protocol_name"`
	Members      map[string]struct{} `json:"members"`
	State        string              `json:"state"`
	// Offsets holds the offsets from the time when the file was written, by "topic:partition". The broker ignores them
	// and reads the OffsetsFile.
	Offsets map[string]committedOffset `json:"offsets"`
}

type committedOffset struct {
	Offset   int64  `json:"offset"`
	Metadata string `json:"metadata"`
	Time     int64  `json:"commit_timestamp"`
}

// groupOffsets is the content of a group's OffsetsFile.
type groupOffsets struct {
	Offsets []partitionOffset `json:"offsets"`
}

type partitionOffset struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	committedOffset
}

func groupFile(group, name string) string { return path.Join(volume.GroupsFolder, group, name) }

func (r *repairer) repairGroups() error {
	if err := r.forEachSubfolder(volume.GroupsFolder, r.moveNestedGroups); err != nil {
		return err
	}
	return r.forEachSubfolder(volume.GroupsFolder, r.repairGroup)
}

// moveNestedGroups rescues the offsets of groups such as "team/app", which Kingpost 0.1 accepted. The broker stored
// such a group inside the folder of the group "team", and never reads it from there again.
func (r *repairer) moveNestedGroups(parent string) error {
	return r.forEachSubfolder(path.Join(volume.GroupsFolder, parent), func(name string) error {
		group := path.Join(parent, name)
		if err := r.moveNestedGroups(group); err != nil {
			return err
		}
		return r.moveNestedGroup(group)
	})
}

// moveNestedGroup gives a group an ID without slashes, such as "team%2Fapp".
func (r *repairer) moveNestedGroup(group string) error {
	oldFolder := path.Join(volume.GroupsFolder, group)
	offsetsFile := groupFile(group, volume.OffsetsFile)
	if !r.Exists(offsetsFile) {
		_ = r.Remove(oldFolder) // This succeeds only if the folder is empty.
		return nil
	}
	newID := url.PathEscape(group)
	newFolder := path.Join(volume.GroupsFolder, newID)
	if len(newID) > maxFolderNameBytes || r.Exists(newFolder) {
		if err := r.recordLoss(volume.DamagedOffsets, group); err != nil {
			return err
		}
		return r.Rename(offsetsFile, offsetsFile+".unused")
	}
	if err := r.recordLoss(volume.RenamedGroups, newID); err != nil {
		return err
	}
	return r.Rename(oldFolder, newFolder)
}

// repairGroup leaves a group with complete files, including a copy of its offsets.
func (r *repairer) repairGroup(group string) error {
	metadata, metadataErr := r.readJSON(groupFile(group, volume.MetadataFile))
	offsets, offsetsErr := r.readJSON(groupFile(group, volume.OffsetsFile))
	offsetsCopy, copyErr := r.readJSON(groupFile(group, volume.OffsetsCopyFile))
	if err := errors.Join(metadataErr, offsetsErr, copyErr); err != nil {
		return err
	}
	if !metadata.exists && !offsets.exists && !offsetsCopy.exists {
		return nil
	}
	var stored groupMetadata
	_ = json.Unmarshal(metadata.content, &stored) // A torn file leaves it empty.

	if err := r.repairOffsets(group, offsets, offsetsCopy, stored); err != nil {
		return err
	}
	// The broker saves a group under the ID in its metadata, so a moved group needs new metadata too.
	if metadata.isComplete() && (stored.ID == group || stored.ID == "") {
		return nil
	}
	return r.writeJSON(groupFile(group, volume.MetadataFile), groupMetadata{
		ID:           group,
		ProtocolType: "consumer",
		ProtocolName: "range",
		State:        "Empty",
		Members:      map[string]struct{}{},
		Offsets:      map[string]committedOffset{},
	})
}

// repairOffsets makes a group's OffsetsFile and its copy complete and equal.
func (r *repairer) repairOffsets(group string, offsets, offsetsCopy jsonFile, metadata groupMetadata) error {
	content := offsets.content
	if !offsets.isComplete() {
		var err error
		content, err = r.recoverOffsets(group, offsets, offsetsCopy, metadata)
		if err != nil {
			return err
		}
		if err := r.Replace(groupFile(group, volume.OffsetsFile), content); err != nil {
			return err
		}
	}
	if bytes.Equal(content, offsetsCopy.content) {
		return nil
	}
	return r.Replace(groupFile(group, volume.OffsetsCopyFile), content)
}

// recoverOffsets returns the best content for an OffsetsFile that is torn or missing.
//
// The sidecar syncs both that file and its copy before it acknowledges a commit, so a complete copy has every
// acknowledged offset. Without such a copy, only the older offsets in the group's metadata are left.
func (r *repairer) recoverOffsets(group string, offsets, offsetsCopy jsonFile, metadata groupMetadata) ([]byte, error) {
	if offsetsCopy.isComplete() {
		return offsetsCopy.content, nil
	}
	// Once every group has been given a copy, a group without a copy has never had a commit acknowledged.
	if offsetsCopy.exists || (offsets.exists && !r.history.OffsetsCopied) {
		if err := r.recordLoss(volume.DamagedOffsets, group); err != nil {
			return nil, err
		}
	}
	return json.Marshal(metadata.toOffsetsFile())
}

func (g groupMetadata) toOffsetsFile() groupOffsets {
	file := groupOffsets{Offsets: []partitionOffset{}}
	for _, key := range slices.Sorted(maps.Keys(g.Offsets)) {
		topic, digits, _ := strings.Cut(key, ":")
		if partition, err := strconv.ParseInt(digits, 10, 32); err == nil {
			file.Offsets = append(file.Offsets,
				partitionOffset{Topic: topic, Partition: int32(partition), committedOffset: g.Offsets[key]})
		}
	}
	return file
}
