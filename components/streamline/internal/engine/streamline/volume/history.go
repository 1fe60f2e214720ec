package volume

import (
	"encoding/json"
	"fmt"
	"time"
)

// HistoryFile holds the History. The launcher writes the file, and the sidecar reads it.
const HistoryFile = KingpostFolder + "/history.json"

// History records what the launcher has found on a volume, over all starts of the broker.
type History struct {
	// ID is random, and tells this volume from any other volume.
	ID string `json:"id"`
	// StartedEmpty means that the broker had never run on the volume when the volume got its ID.
	StartedEmpty bool `json:"startedEmpty,omitempty"`
	// OffsetsCopied means that every group with acknowledged offsets has an OffsetsCopyFile.
	OffsetsCopied bool `json:"offsetsCopied,omitempty"`
	// Losses holds the most recent losses, oldest first.
	Losses []Loss `json:"losses,omitempty"`
	// Pending holds the names of the damaged topics and groups that an unfinished repair has found so far. They move to
	// Losses when a repair finishes.
	Pending map[Damage][]string `json:"pending,omitempty"`
}

// Damage is a kind of loss.
type Damage string

const (
	// DamagedRecords means that a segment was damaged somewhere before its end. The loss names topics.
	DamagedRecords Damage = "DamagedRecords"
	// DamagedOffsets means that a group's latest offsets could not be read. The loss names groups.
	DamagedOffsets Damage = "DamagedOffsets"
	// RenamedGroups means that a group had a slash in its ID, so its offsets were moved. The loss names the new IDs.
	RenamedGroups Damage = "RenamedGroups"
)

// Loss records one kind of damage that the launcher found at one start.
type Loss struct {
	// Number counts a volume's losses, starting at 1.
	Number int32     `json:"number"`
	Time   time.Time `json:"time"`
	Damage Damage    `json:"damage"`
	// Names lists the affected topics or groups.
	Names []string `json:"names"`
}

// ReadHistory reads the HistoryFile.
func (v *Volume) ReadHistory() (History, error) {
	content, err := v.ReadFile(HistoryFile)
	if err != nil {
		return History{}, err
	}
	var history History
	if err := json.Unmarshal(content, &history); err != nil {
		return History{}, fmt.Errorf("%s: %w", HistoryFile, err)
	}
	return history, nil
}

// Report is what the sidecar tells the controller about the volume, as JSON.
type Report struct {
	// History has no ID if the HistoryFile could not be read.
	History History `json:"history"`
	// Full means that the sidecar refuses records because the volume is nearly full.
	Full bool `json:"full,omitempty"`
	// Failure describes the last failed write to the disk, if that happened within the last hour.
	Failure string `json:"failure,omitempty"`
}
