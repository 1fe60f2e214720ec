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

// longestName is the most bytes in the name of a folder.
const longestName = 255

// groupMetadata is a group's MetadataFile. The broker writes it when the members change, and loads no group without it.
type groupMetadata struct {
	ID           string              `json:"group_id"`
	Generation   int32               `json:"generation_id"`
	ProtocolType string              `json:"protocol_type"`
	ProtocolName string              `json:"protocol_name"`
	Members      map[string]struct{} `json:"members"`
	State        string              `json:"state"`
	// Offsets are those of the time of writing, by "topic:partition". The broker reads the OffsetsFile instead.
	Offsets map[string]commit `json:"offsets"`
}

type commit struct {
	Offset   int64  `json:"offset"`
	Metadata string `json:"metadata"`
	Time     int64  `json:"commit_timestamp"`
}

// groupOffsets is a group's OffsetsFile.
type groupOffsets struct {
	Offsets []partitionCommit `json:"offsets"`
}

type partitionCommit struct {
	Topic     string `json:"topic"`
	Partition int32  `json:"partition"`
	commit
}

func (m *mender) mendGroups() error {
	if err := m.eachGroup(m.liftNestedGroups); err != nil {
		return err
	}
	return m.eachGroup(m.mendGroup)
}

func (m *mender) eachGroup(do func(group string) error) error {
	groups, err := m.folders(volume.GroupsFolder)
	if err != nil {
		return err
	}
	for _, group := range groups {
		if err := do(group); err != nil {
			return err
		}
	}
	return nil
}

// liftNestedGroups saves the offsets of groups such as team/app, which Kingpost 0.1 let through. The broker stored them
// in a folder inside that of the group team, and never reads them again.
func (m *mender) liftNestedGroups(parent string) error {
	names, err := m.folders(path.Join(volume.GroupsFolder, parent))
	if err != nil {
		return err
	}
	for _, name := range names {
		group := path.Join(parent, name)
		if err := m.liftNestedGroups(group); err != nil {
			return err
		} else if err := m.liftGroup(group); err != nil {
			return err
		}
	}
	return nil
}

func (m *mender) liftGroup(group string) error {
	renamed := url.PathEscape(group)
	from, to := path.Join(volume.GroupsFolder, group), path.Join(volume.GroupsFolder, renamed)
	switch offsets := path.Join(from, volume.OffsetsFile); {
	case !m.Has(offsets):
		_ = m.Remove(from) // It goes only if it is empty.
		return nil
	case len(renamed) > longestName || m.Has(to):
		if err := m.lose(volume.DamagedOffsets, group); err != nil {
			return err
		}
		return m.Rename(offsets, offsets+".unused")
	}
	if err := m.lose(volume.RenamedGroups, renamed); err != nil {
		return err
	}
	return m.Rename(from, to)
}

// mendGroup leaves a group with whole files, and with a copy of its offsets. The sidecar syncs both the OffsetsFile
// and the copy before it acknowledges a commit, so whichever is whole has every acknowledged offset.
func (m *mender) mendGroup(group string) error {
	file := func(name string) string { return path.Join(volume.GroupsFolder, group, name) }
	metadata, hasMetadata, metadataErr := m.readJSON(file(volume.MetadataFile))
	offsets, hasOffsets, offsetsErr := m.readJSON(file(volume.OffsetsFile))
	copied, hasCopy, copyErr := m.readJSON(file(volume.OffsetsCopy))
	if err := errors.Join(metadataErr, offsetsErr, copyErr); err != nil || !hasMetadata && !hasOffsets && !hasCopy {
		return err
	}
	var stored groupMetadata
	_ = json.Unmarshal(metadata, &stored) // A torn file leaves it empty.

	if offsets == nil {
		var err error
		if offsets = copied; copied == nil {
			offsets, err = json.Marshal(stored.offsets())
			// Where every group has been given a copy, one without it has never had a commit acknowledged.
			if hasCopy || hasOffsets && !m.history.OffsetsCopied {
				err = errors.Join(err, m.lose(volume.DamagedOffsets, group))
			}
		}
		if err != nil {
			return err
		} else if err := m.Replace(file(volume.OffsetsFile), offsets); err != nil {
			return err
		}
	}
	if !bytes.Equal(offsets, copied) {
		if err := m.Replace(file(volume.OffsetsCopy), offsets); err != nil {
			return err
		}
	}
	if metadata != nil && (stored.ID == group || stored.ID == "") { // The broker saves a group under the ID in this file.
		return nil
	}
	return m.writeJSON(file(volume.MetadataFile), groupMetadata{
		ID: group, ProtocolType: "consumer", ProtocolName: "range", State: "Empty",
		Members: map[string]struct{}{}, Offsets: map[string]commit{},
	})
}

func (g groupMetadata) offsets() groupOffsets {
	all := groupOffsets{Offsets: []partitionCommit{}}
	for _, key := range slices.Sorted(maps.Keys(g.Offsets)) {
		topic, digits, _ := strings.Cut(key, ":")
		if partition, err := strconv.ParseInt(digits, 10, 32); err == nil {
			all.Offsets = append(all.Offsets, partitionCommit{topic, int32(partition), g.Offsets[key]})
		}
	}
	return all
}
