package launcher

import (
	"io"
	"io/fs"
	"os"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

type files map[string][]byte

func newVolume(t *testing.T, contents files) *volume.Volume {
	data, err := volume.Open(t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { _ = data.Close() })
	data.SyncFile = func(*os.File) error { return nil } // Real syncs would take most of the tests' time.
	write(t, data, contents)
	return data
}

func write(t *testing.T, data *volume.Volume, contents files) {
	for name, content := range contents {
		require.NoError(t, data.MkdirAll(path.Dir(name), 0o700))
		require.NoError(t, data.WriteFile(name, content, 0o600))
	}
}

func read(t *testing.T, data *volume.Volume, name string) []byte {
	content, err := data.ReadFile(name)
	require.NoError(t, err)
	return content
}

// repairTwice repairs the volume, checks that a second repair changes nothing, and returns the history.
func repairTwice(t *testing.T, data *volume.Volume) volume.History {
	repair := func() files {
		require.NoError(t, repairVolume(data, io.Discard))
		all := files{}
		require.NoError(t, fs.WalkDir(data.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				all[name] = read(t, data, name)
			}
			return err
		}))
		return all
	}
	first := repair()
	require.Equal(t, first, repair())
	history, err := data.ReadHistory()
	require.NoError(t, err)
	return history
}

func namesByDamage(history volume.History) map[volume.Damage][]string {
	all := map[volume.Damage][]string{}
	for _, loss := range history.Losses {
		all[loss.Damage] = append(all[loss.Damage], loss.Names...)
	}
	return all
}

func offsetsAt(offset string) []byte {
	return []byte(`{"offsets":[{"topic":"t","partition":0,"offset":` + offset + `,"metadata":"","commit_timestamp":1}]}`)
}

func TestAVolumeKeepsItsIDAndRemembersWhetherItStartedEmpty(t *testing.T) {
	empty, used := repairTwice(t, newVolume(t, nil)), repairTwice(t, newVolume(t, files{segment: killedSegment(t)}))
	assert.NotEqual(t, empty.ID, used.ID)
	assert.True(t, empty.StartedEmpty)
	assert.False(t, used.StartedEmpty)
}

func TestAGroupKeepsItsOffsetsWhicheverFileIsTorn(t *testing.T) {
	const metadata, offsets = "consumer_offsets/g/metadata.json", "consumer_offsets/g/offsets.json"
	data := newVolume(t, files{offsets: offsetsAt("7")}) // This group has only committed.
	for _, torn := range []files{nil, {metadata: nil}, {offsets: nil}, {metadata: make([]byte, 99), offsets: offsetsAt("8")[:40]}} {
		write(t, data, torn)
		assert.Empty(t, repairTwice(t, data).Losses)
		assert.Equal(t, offsetsAt("7"), read(t, data, offsets))
		assert.JSONEq(t, `{"group_id": "g", "generation_id": 0, "protocol_type": "consumer", "protocol_name": "range",
			"members": {}, "state": "Empty", "offsets": {}}`, string(read(t, data, metadata)))
	}

	write(t, data, files{"consumer_offsets/new/offsets.json": nil})
	assert.Empty(t, repairTwice(t, data).Losses, "its first commit was never acknowledged")
	assert.JSONEq(t, `{"offsets": []}`, string(read(t, data, "consumer_offsets/new/offsets.json")))

	write(t, data, files{offsets: nil, "consumer_offsets/g/" + volume.OffsetsCopyFile: nil})
	assert.Equal(t, map[volume.Damage][]string{volume.DamagedOffsets: {"g"}}, namesByDamage(repairTwice(t, data)))
}

func TestGroupsThatTheLastReleaseStoredKeepWhatThereIsOfTheirOffsets(t *testing.T) {
	members := []byte(`{"group_id":"torn","members":{"m":{"member_id":"m"}},"offsets":{"t:0":{"offset":3,"metadata":"","commit_timestamp":1}}}`)
	data := newVolume(t, files{
		"consumer_offsets/torn/metadata.json": members, "consumer_offsets/torn/offsets.json": nil,
		"consumer_offsets/team/offsets.json":     offsetsAt("4"),
		"consumer_offsets/team/app/offsets.json": offsetsAt("5"), "consumer_offsets/team/app/metadata.json": []byte(`{"group_id":"team/app"}`),
	})
	assert.Equal(t, map[volume.Damage][]string{volume.DamagedOffsets: {"torn"}, volume.RenamedGroups: {"team%2Fapp"}}, namesByDamage(repairTwice(t, data)))
	for group, offset := range map[string]string{"torn": "3", "team": "4", "team%2Fapp": "5"} {
		assert.Equal(t, offsetsAt(offset), read(t, data, "consumer_offsets/"+group+"/offsets.json"))
		assert.Contains(t, string(read(t, data, "consumer_offsets/"+group+"/metadata.json")), `"group_id":"`+group+`"`)
	}
	assert.Equal(t, members, read(t, data, "consumer_offsets/torn/metadata.json"))
}

func TestATopicWithUnreadableSettingsKeepsItsPartitionsAndRecords(t *testing.T) {
	const metadata = "topics/t/metadata.json"
	for _, content := range []string{"", `{"name": "t", "num_par`, `{"group_id": "../topics/t"}`} {
		data := newVolume(t, files{metadata: []byte(content), segment: killedSegment(t), "topics/t/partition-10/x": nil, transactionFiles[0]: nil})
		repairTwice(t, data)
		assert.Regexp(t, `"name":"t","num_partitions":11,.*"retention_ms":-1,"retention_bytes":-1`, string(read(t, data, metadata)))
		assert.False(t, data.Exists(transactionFiles[0]))
	}
}

func TestAStoredCompactedTopicIsKeptFromTheBrokersCompaction(t *testing.T) {
	settings := func(policy, lag string) []byte {
		return []byte(`{"config":{"cleanup_policy":"` + policy + `","min_compaction_lag_ms":` + lag + `},"name":"t"}`)
	}
	for policy, lag := range map[string]string{"delete": "0", "compact": volume.EndlessCompactionLag, "delete,compact": volume.EndlessCompactionLag} {
		data := newVolume(t, files{"topics/t/metadata.json": settings(policy, "0")})
		repairTwice(t, data)
		assert.Equal(t, settings(policy, lag), read(t, data, "topics/t/metadata.json"))
	}
}

func TestTheLauncherIsCopiedOnlyIfItDiffersAndNeverLiesThereTwice(t *testing.T) {
	image, data, writes := newVolume(t, files{"old": []byte("old"), "new": []byte("new")}), newVolume(t, nil), 0
	data.SyncFile = func(file *os.File) error {
		if path.Ext(file.Name()) == ".tmp" {
			writes++
			assert.False(t, data.Exists(ProgramPath), "a nearly full volume has no room for both")
		}
		return nil
	}
	for _, release := range []string{"old", "old", "new", "new"} {
		require.NoError(t, install(data, path.Join(image.Name(), release)))
		assert.Equal(t, release, string(read(t, data, ProgramPath)))
	}
	assert.Equal(t, 2, writes)
}
