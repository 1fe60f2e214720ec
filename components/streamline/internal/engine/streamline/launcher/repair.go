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

// These bound the size of a volume's history.
const mostLosses, mostNames = 20, 200

// transactionFiles are rewritten in place, and the broker does not start with a torn one. They hold nothing of value,
// since its transactions do not work.
var transactionFiles = []string{"producer_state/metadata.json", "transactions/transactions.json"}

type mender struct {
	*volume.Volume
	log     io.Writer
	history volume.History
	// content holds one segment at a time. The broker needs as much memory to open one.
	content bytes.Buffer
}

// Mend repairs what a kill, a power cut or a full disk left in the data folder, and records in the volume's history
// what was lost. It leaves files of an unknown format alone, and says so in log.
func Mend(folder string, log io.Writer) (err error) {
	data, err := volume.Open(folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	m := &mender{Volume: data, log: log}
	for _, step := range []func() error{m.begin, m.mendTopics, m.mendGroups, m.dropTornTransactions, m.finish} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (m *mender) say(format string, args ...any) {
	fmt.Fprintf(m.log, "kingpost: "+format+"\n", args...)
}

// begin gives a new volume its ID and its folders.
func (m *mender) begin() (err error) {
	m.history, err = m.History()
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if m.history.ID == "" {
		m.history = volume.History{ID: rand.Text(), StartedEmpty: !m.Has(volume.TopicsFolder)}
		if err := m.MkdirAll(volume.OwnFolder, 0o775); err != nil {
			return err
		} else if err := m.saveHistory(); err != nil {
			return err
		}
	}
	return errors.Join(m.MkdirAll(volume.TopicsFolder, 0o775), m.MkdirAll(volume.GroupsFolder, 0o775), m.Sync("."))
}

// lose comes before the repair, which removes the evidence.
func (m *mender) lose(damage volume.Damage, name string) error {
	m.say("%s: %q", damage, name)
	names := m.history.Pending[damage]
	if len(names) >= mostNames || slices.Contains(names, name) {
		return nil
	} else if m.history.Pending == nil {
		m.history.Pending = map[volume.Damage][]string{}
	}
	m.history.Pending[damage] = append(names, name)
	return m.saveHistory()
}

func (m *mender) finish() error {
	h := &m.history
	if h.OffsetsCopied && len(h.Pending) == 0 {
		return nil
	}
	for _, damage := range slices.Sorted(maps.Keys(h.Pending)) {
		loss := volume.Loss{Number: 1, Time: time.Now().UTC(), Damage: damage, Names: h.Pending[damage]}
		if len(h.Losses) > 0 {
			loss.Number += h.Losses[len(h.Losses)-1].Number
		}
		h.Losses = append(h.Losses, loss)
	}
	h.Losses, h.Pending, h.OffsetsCopied = h.Losses[max(len(h.Losses)-mostLosses, 0):], nil, true
	return m.saveHistory()
}

func (m *mender) saveHistory() error { return m.writeJSON(volume.HistoryFile, m.history) }

func (m *mender) writeJSON(name string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return m.Replace(name, content)
}

// readJSON returns a file's content if that is whole, and whether the file exists.
func (m *mender) readJSON(name string) (whole []byte, exists bool, err error) {
	content, err := m.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	} else if err != nil || !json.Valid(content) {
		return nil, true, err
	}
	return content, true, nil
}

// folders returns the names of those inside one.
func (m *mender) folders(parent string) (names []string, err error) {
	folder, err := m.Open(parent)
	if err != nil {
		return nil, err
	}
	entries, err := folder.ReadDir(0)
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	return names, errors.Join(err, folder.Close())
}

func (m *mender) dropTornTransactions() error {
	for _, name := range transactionFiles {
		whole, exists, err := m.readJSON(name)
		if err == nil && exists && whole == nil {
			m.say("removing the torn file %s", name)
			err = m.Remove(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
