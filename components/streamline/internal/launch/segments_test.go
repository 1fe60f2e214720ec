package launch

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// firstEntryEnd is where the first of the two batches in testdata/killed.segment ends. The broker wrote that file, with
// the offsets 0 to 1 and 2 to 4, and was then killed.
const firstEntryEnd = 0xd0

func read(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

func plant(t *testing.T, content []byte) (data, segment string) {
	data = t.TempDir()
	segment = filepath.Join(data, "topics", "t", "partition-0", "00000000000000000000.segment")
	require.NoError(t, os.MkdirAll(filepath.Dir(segment), 0o700))
	require.NoError(t, os.WriteFile(segment, content, 0o600))
	return data, segment
}

func TestMendKeepsEachWholeEntryAndMarksTheEndWhereverACrashCutTheFile(t *testing.T) {
	whole := read(t, "testdata/killed.segment")
	for cut := firstEntryEnd; cut <= len(whole); cut++ {
		kept, end := firstEntryEnd, int64(1)
		if cut == len(whole) {
			kept, end = cut, 4
		}
		for _, zeros := range []int{0, 4096} {
			data, segment := plant(t, slices.Concat(whole[:cut], make([]byte, zeros)))
			require.NoError(t, Mend(data))
			mended := read(t, segment)
			require.Equal(t, whole[:kept], mended[:kept])
			s, err := scan(bytes.NewReader(mended))
			require.NoError(t, err)
			require.Equal(t, []int64{end, int64(len(mended))}, []int64{s.last.Offset, s.size}, "cut at %d", cut)

			require.NoError(t, Mend(data))
			require.Equal(t, mended, read(t, segment), "a second start adds nothing")
			require.Len(t, read(t, strings.Replace(segment, ".segment", ".index", 1)), len(indexStart)+16)
		}
	}
}

func TestMendLeavesAnUnknownFormatAlone(t *testing.T) {
	for name, at := range map[string]int{"version": 4, "compression": headerSize} {
		content := read(t, "testdata/killed.segment")
		content[at]++
		data, segment := plant(t, content)
		require.ErrorIs(t, Mend(data), errUnknown, name)
		assert.Equal(t, content, read(t, segment), name)
	}
}

func TestMendCutsNothingOffAfterDamageInTheMiddle(t *testing.T) {
	whole := read(t, "testdata/killed.segment")
	content := slices.Concat(whole, whole[firstEntryEnd:])
	content[firstEntryEnd+60]++
	data, segment := plant(t, content)
	require.ErrorIs(t, Mend(data), errDamaged)
	assert.Equal(t, content, read(t, segment))
}
