package volume

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newVolume(t *testing.T) *Volume {
	v, err := Open(t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { _ = v.Close() })
	return v
}

func read(t *testing.T, v *Volume, name string) string {
	content, err := v.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

func TestReplaceSyncsTheNewFileBeforeTheRenameAndTheFolderAfterIt(t *testing.T) {
	v := newVolume(t)
	require.NoError(t, v.Mkdir("group", 0o700))
	require.NoError(t, v.WriteFile("group/file", []byte("old"), 0o600))
	var syncs []string
	v.SyncFile = func(file *os.File) error {
		syncs = append(syncs, filepath.Base(file.Name())+" while the content is "+read(t, v, "group/file"))
		return nil
	}
	require.NoError(t, v.Replace("group/file", []byte("new")))
	assert.Equal(t, []string{"file.tmp while the content is old", "group while the content is new"}, syncs)
}

func TestAFailedReplaceLeavesOnlyTheOldFile(t *testing.T) {
	v := newVolume(t)
	require.NoError(t, v.WriteFile("file", []byte("old"), 0o600))
	v.SyncFile = func(*os.File) error { return syscall.ENOSPC }
	require.ErrorIs(t, v.Replace("file", []byte("new")), syscall.ENOSPC)
	assert.Equal(t, "old", read(t, v, "file"))
	assert.False(t, v.Exists("file.tmp"))
}

func TestSegmentsAreListedOldestFirstWithoutOtherFiles(t *testing.T) {
	v := newVolume(t)
	folder := PartitionFolder("orders", 3)
	require.NoError(t, v.MkdirAll(folder, 0o700))
	for _, name := range []string{"20.segment", "00.index", "00.segment", "10.segment", "10.segment.tmp"} {
		require.NoError(t, v.WriteFile(folder+"/"+name, nil, 0o600))
	}
	segments, err := v.Segments(folder)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"topics/orders/partition-3/00.segment", "topics/orders/partition-3/10.segment", "topics/orders/partition-3/20.segment",
	}, segments)

	_, err = v.Segments(PartitionFolder("orders", 4))
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestALinkCannotLeadOutOfTheVolume(t *testing.T) {
	v, outside := newVolume(t), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "file"), []byte("outside"), 0o600))
	require.NoError(t, v.Symlink(outside, "link"))
	assert.False(t, v.Exists("link/file"))
	assert.Error(t, v.Replace("link/file", []byte("new")))
}

func TestReadHistory(t *testing.T) {
	v := newVolume(t)
	_, err := v.ReadHistory()
	require.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, v.Mkdir(".kingpost", 0o700))
	require.NoError(t, v.WriteFile(".kingpost/history.json", []byte(`{"id": "A`), 0o600))
	_, err = v.ReadHistory()
	require.ErrorContains(t, err, HistoryFile)

	require.NoError(t, v.WriteFile(".kingpost/history.json", []byte(`{
		"id": "A", "startedEmpty": true, "offsetsCopied": true, "pending": {"DamagedOffsets": ["readers"]},
		"losses": [{"number": 1, "time": "2026-03-04T12:00:00Z", "damage": "DamagedRecords", "names": ["orders"]}]
	}`), 0o600))
	history, err := v.ReadHistory()
	require.NoError(t, err)
	assert.Equal(t, History{
		ID: "A", StartedEmpty: true, OffsetsCopied: true, Pending: map[Damage][]string{DamagedOffsets: {"readers"}},
		Losses: []Loss{{Number: 1, Time: time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC), Damage: DamagedRecords, Names: []string{"orders"}}},
	}, history)
}
