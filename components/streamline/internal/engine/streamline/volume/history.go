package volume

import (
	"encoding/json"
	"fmt"
	"time"
)

// HistoryFile holds the History. The launcher writes it, and the sidecar reads it.
const HistoryFile = OwnFolder + "/history.json"

// History is what the launcher has found on a volume over all starts.
type History struct {
	// ID tells this volume from any other.
	ID string `json:"id"`
	// StartedEmpty means that the broker had never run on the volume when it was given its ID.
	StartedEmpty bool `json:"startedEmpty,omitempty"`
	// OffsetsCopied means that every group with acknowledged offsets has been given its OffsetsCopy.
	OffsetsCopied bool `json:"offsetsCopied,omitempty"`
	// Losses holds the newest losses, oldest first.
	Losses []Loss `json:"losses,omitempty"`
	// Pending holds the names that a start has found so far. They become Losses when a start has mended everything.
	Pending map[Damage][]string `json:"pending,omitempty"`
}

// Damage is a kind of loss.
type Damage string

// The kinds of loss, and what their names are.
const (
	// DamagedRecords names topics that had a damaged stretch before the end of a segment.
	DamagedRecords Damage = "DamagedRecords"
	// DamagedOffsets names groups whose latest offsets could not be read.
	DamagedOffsets Damage = "DamagedOffsets"
	// RenamedGroups names groups that had a slash in their ID, by the ID under which their offsets now are.
	RenamedGroups Damage = "RenamedGroups"
)

// Loss is one kind of damage that one start found.
type Loss struct {
	// Number counts a volume's losses from 1.
	Number int32     `json:"number"`
	Time   time.Time `json:"time"`
	Damage Damage    `json:"damage"`
	Names  []string  `json:"names"`
}

// History reads the HistoryFile.
func (v *Volume) History() (history History, err error) {
	content, err := v.ReadFile(HistoryFile)
	if err != nil {
		return History{}, err
	} else if err := json.Unmarshal(content, &history); err != nil {
		return History{}, fmt.Errorf("%s: %w", HistoryFile, err)
	}
	return history, nil
}

// Report is what the sidecar tells the controller, as JSON.
type Report struct {
	// History has no ID if it could not be read.
	History History `json:"history"`
	// Full means that the sidecar refuses records for lack of room.
	Full bool `json:"full,omitempty"`
	// Failure is the last write that the disk has failed, if that was within the last hour.
	Failure string `json:"failure,omitempty"`
}

// EndlessLag is the min.compaction.lag.ms that keeps the broker from compacting a topic. Its compaction cannot see
// keys, and deletes the file that it has just written, and with it every record outside the last segment.
const EndlessLag = "9223372036854775807"
