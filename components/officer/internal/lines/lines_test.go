package lines

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
)

func TestLinesAreTheSameHoweverTheBytesCome(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lengths := []int{0, 1, 100, initialBufferSize - 1, initialBufferSize, accesslog.MaxLine, accesslog.MaxLine + 1, 3 * accesslog.MaxLine}
	for range 40 {
		var text strings.Builder
		var want, got []int
		for range 8 {
			length := lengths[random.IntN(len(lengths))]
			text.WriteString(strings.Repeat("x", length) + "\n")
			if length > accesslog.MaxLine {
				length = -1
			}
			want = append(want, length)
		}
		take := func(line []byte, whole bool) {
			if got = append(got, len(line)); !whole {
				got[len(got)-1] = -1
			}
		}
		var s Splitter
		for in := strings.NewReader(text.String() + "end"); in.Len() > 0; {
			require.NoError(t, s.Read(io.LimitReader(in, 1+random.Int64N(400_000)), func() { s.Take(take) }))
		}
		require.Equal(t, want, got)
		s.Flush(take)
		require.Equal(t, append(want, 3), got)
	}
}
