package launcher

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// firstEntryEnd is where the first of the two batches in testdata/killed.segment ends. The broker wrote that file, with
// the offsets 0 to 1 and 2 to 4, and was then killed.
const firstEntryEnd = 0xd0

const (
	segment      = "topics/t/partition-0/00000000000000000000.segment"
	laterSegment = "topics/t/partition-0/00000000000000000009.segment"
)

func killedSegment(t *testing.T) []byte {
	content, err := os.ReadFile("testdata/killed.segment")
	require.NoError(t, err)
	return content
}

// endOf checks that the broker will take all of a segment, and returns the offset that it will take for the last.
func endOf(t *testing.T, data *volume.Volume, name string) int64 {
	repaired := read(t, data, name)
	s, err := scanSegment(slices.Clone(repaired))
	require.NoError(t, err)
	require.Equal(t, repaired, s.content)
	require.Equal(t, []int64{s.last.Offset, s.last.BatchTime}, []int64{s.header.LastOffset, s.header.LastTime})
	require.Len(t, read(t, data, indexPath(name)), len(indexMagic)+16)
	return s.last.Offset
}

func TestRepairKeepsEachWholeEntryAndMarksTheEndWhereverACrashCutTheFile(t *testing.T) {
	whole := killedSegment(t)
	for cut := firstEntryEnd; cut <= len(whole); cut++ {
		kept, end := firstEntryEnd, int64(1)
		if cut == len(whole) {
			kept, end = cut, 4
		}
		for _, zeros := range []int{0, 4096} {
			data := newVolume(t, files{segment: slices.Concat(whole[:cut], make([]byte, zeros))})
			require.Empty(t, repairTwice(t, data).Losses)
			require.Equal(t, whole[headerSize:kept], read(t, data, segment)[headerSize:kept])
			require.Equal(t, end, endOf(t, data, segment), "cut at %d", cut)
		}
	}
}

func TestRepairLeavesAnUnknownFormatAlone(t *testing.T) {
	for name, at := range map[string]int{"version": 4, "compression": headerSize} {
		content := killedSegment(t)
		content[at]++
		data := newVolume(t, files{segment: content})
		var log strings.Builder
		require.NoError(t, Repair(data.Name(), &log))
		assert.Contains(t, log.String(), errUnknownFormat.Error(), name)
		assert.Equal(t, content, read(t, data, segment), name)
	}
}

func TestRepairKeepsTheRecordsAfterDamageInTheMiddleAndReportsIt(t *testing.T) {
	whole := killedSegment(t)
	second := whole[firstEntryEnd:]
	flipped := slices.Clone(second)
	flipped[60]++
	for name, stretch := range map[string][]byte{"a flipped bit": flipped, "a lost page": make([]byte, 4096), "a write on a full disk": second[:30]} {
		data := newVolume(t, files{segment: slices.Concat(whole[:firstEntryEnd], stretch, second)})
		losses := repairTwice(t, data).Losses
		assert.Equal(t, whole[headerSize:], read(t, data, segment)[headerSize:len(whole)], name)
		assert.EqualValues(t, 4, endOf(t, data, segment), name)
		require.Len(t, losses, 1, name)
		assert.Equal(t, volume.Loss{Number: 1, Time: losses[0].Time, Damage: volume.DamagedRecords, Names: []string{"t"}}, losses[0])
	}
}

func TestRepairFindsTheEndOfALogWhoseLastSegmentWasJustBegun(t *testing.T) {
	begun := segmentHeader{BaseOffset: 9, LastOffset: -1, BaseTime: 1}.encode()
	for name, content := range map[string][]byte{
		"empty": nil, "half a header": begun[:30], "zeros": make([]byte, 4096), "a header": begun, "half an entry": append(begun, 0, 200, 0),
	} {
		data := newVolume(t, files{segment: killedSegment(t), laterSegment: content})
		assert.Empty(t, repairTwice(t, data).Losses, name)
		assert.False(t, data.Exists(laterSegment), name)
		assert.EqualValues(t, 4, endOf(t, data, segment), name)

		data = newVolume(t, files{laterSegment: content})
		repairTwice(t, data)
		assert.EqualValues(t, 8, endOf(t, data, laterSegment), name)
	}
	data := newVolume(t, files{segment: nil})
	repairTwice(t, data)
	assert.Equal(t, segmentHeader{LastOffset: -1}.encode(), read(t, data, segment))
}

func TestRepairFinishesAnOlderSegmentThatWasNotSealed(t *testing.T) {
	later := append(segmentHeader{BaseOffset: 9}.encode(), emptyEntry(8, 1).bytes...)
	data := newVolume(t, files{segment: killedSegment(t), indexPath(segment): nil, laterSegment: later})
	repairTwice(t, data)
	assert.EqualValues(t, 4, endOf(t, data, segment))
	assert.EqualValues(t, 8, endOf(t, data, laterSegment))
}
