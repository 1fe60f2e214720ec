package report

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/cmd/kingpost/internal/redact"
)

func TestLogEndKeepsTheLastWholeLines(t *testing.T) {
	for log, want := range map[string]string{
		"one\ntwo\n":         "one\ntwo\n",
		"one\ntwo\nthree\n":  "three\n",
		"one long line of\n": " line of\n",
	} {
		end := &logEnd{limit: 9}
		for line := range strings.Lines(log) {
			_, err := io.WriteString(end, line)
			require.NoError(t, err)
		}
		assert.Equal(t, want, string(end.text()))
	}
}

// heapWatcher is a log of one repeated line, which notes the largest live heap while it is read.
type heapWatcher struct {
	read    int
	largest uint64
}

func (w *heapWatcher) Read(buffer []byte) (int, error) {
	const line = "level=info msg=connected password=hunter2 host=db.shop.svc port=5432\n"
	if w.read%(1<<20) < len(line) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.largest = max(w.largest, stats.HeapAlloc)
	}
	size := copy(buffer, line[w.read%len(line):])
	w.read += size
	return size, nil
}

func BenchmarkMemoryForALog(b *testing.B) {
	for _, mebibytes := range []int64{16, 256} {
		b.Run(fmt.Sprint(mebibytes, "MiB"), func(b *testing.B) {
			log := &heapWatcher{}
			for b.Loop() {
				require.NoError(b, redact.New(nil).Copy(&logEnd{limit: MaxLogSize}, io.LimitReader(log, mebibytes<<20)))
			}
			b.ReportMetric(float64(log.largest)/(1<<20), "heap-MiB")
		})
	}
}
