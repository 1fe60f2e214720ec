package launcher

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"time"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// These constants limit the size of a volume's history.
const (
	maxLosses       = 20
	maxNamesPerLoss = 200
)

// transactionFiles lists files that the broker rewrites in place, and that keep it from starting if they are torn. They
// hold nothing of value, because the broker's transactions do not work.
var transactionFiles = []string{"producer_state/metadata.json", "transactions/transactions.json"}

// repairer holds the state of one run of Repair.
type repairer struct {
	*volume.Volume
	log     io.Writer
	history volume.History
	// segmentBuffer holds one whole segment at a time. The broker needs as much memory to open a segment.
	segmentBuffer bytes.Buffer
}

// Repair fixes the damage that a kill, a power cut or a full disk left in the data folder, and records any lost data in
// the volume's history. It leaves files of an unknown format alone, and says so in log.
func Repair(folder string, log io.Writer) error {
	data, err := volume.Open(folder)
	if err != nil {
		return err
	}
	return errors.Join(repairVolume(data, log), data.Close())
}

func repairVolume(data *volume.Volume, log io.Writer) error {
	r := &repairer{Volume: data, log: log}
	steps := []func() error{r.initVolume, r.repairTopics, r.repairGroups, r.removeTornTransactionFiles, r.finishHistory}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *repairer) logf(format string, args ...any) {
	fmt.Fprintf(r.log, "kingpost: "+format+"\n", args...)
}

// initVolume loads the volume's history, and gives a new volume its ID and its folders.
func (r *repairer) initVolume() error {
	history, err := r.ReadHistory()
	// A history that is missing or is not valid JSON starts afresh. Any other failure to read the file is an error.
	if _, isFileError := errors.AsType[*fs.PathError](err); isFileError && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	r.history = history
	if history.ID == "" {
		r.history = volume.History{ID: rand.Text(), StartedEmpty: !r.Exists(volume.TopicsFolder)}
		if err := r.MkdirAll(volume.KingpostFolder, 0o775); err != nil {
			return err
		}
		if err := r.saveHistory(); err != nil {
			return err
		}
	}
	return errors.Join(r.MkdirAll(volume.TopicsFolder, 0o775), r.MkdirAll(volume.GroupsFolder, 0o775), r.Sync("."))
}

// recordLoss stores the name of a damaged topic or group. Call it before the repair, which removes the evidence.
func (r *repairer) recordLoss(damage volume.Damage, name string) error {
	r.logf("%s: %q", damage, name)
	names := r.history.Pending[damage]
	if len(names) >= maxNamesPerLoss || slices.Contains(names, name) {
		return nil
	}
	if r.history.Pending == nil {
		r.history.Pending = map[volume.Damage][]string{}
	}
	r.history.Pending[damage] = append(names, name)
	return r.saveHistory()
}

// finishHistory turns the pending names into numbered losses, once everything has been repaired.
func (r *repairer) finishHistory() error {
	history := &r.history
	if history.OffsetsCopied && len(history.Pending) == 0 {
		return nil
	}
	for _, damage := range slices.Sorted(maps.Keys(history.Pending)) {
		loss := volume.Loss{Number: 1, Time: time.Now().UTC(), Damage: damage, Names: history.Pending[damage]}
		if len(history.Losses) > 0 {
			loss.Number = history.Losses[len(history.Losses)-1].Number + 1
		}
		history.Losses = append(history.Losses, loss)
	}
	history.Losses = history.Losses[max(len(history.Losses)-maxLosses, 0):]
	history.Pending = nil
	history.OffsetsCopied = true
	return r.saveHistory()
}

func (r *repairer) saveHistory() error { return r.writeJSON(volume.HistoryFile, r.history) }

func (r *repairer) removeTornTransactionFiles() error {
	for _, name := range transactionFiles {
		file, err := r.readJSON(name)
		if err != nil {
			return err
		}
		if !file.exists || file.isComplete() {
			continue
		}
		r.logf("removing the half-written file %s", name)
		if err := r.Remove(name); err != nil {
			return err
		}
	}
	return nil
}

// jsonFile is the result of reading a JSON file that may be missing or torn.
type jsonFile struct {
	exists bool
	// content is nil unless the file holds valid JSON.
	content []byte
}

func (f jsonFile) isComplete() bool { return f.content != nil }

func (r *repairer) readJSON(name string) (jsonFile, error) {
	content, err := r.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return jsonFile{}, nil
	}
	if err != nil || !json.Valid(content) {
		return jsonFile{exists: true}, err
	}
	return jsonFile{exists: true, content: content}, nil
}

func (r *repairer) writeJSON(name string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return r.Replace(name, content)
}

// forEachSubfolder calls visit with the name of each folder inside parent, in sorted order. It lists the folders first,
// so visit may rename or remove them.
func (r *repairer) forEachSubfolder(parent string, visit func(name string) error) error {
	folder, err := r.Open(parent)
	if err != nil {
		return err
	}
	entries, err := folder.ReadDir(0)
	if err := errors.Join(err, folder.Close()); err != nil {
		return err
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	for _, name := range names {
		if err := visit(name); err != nil {
			return err
		}
	}
	return nil
}
