package report

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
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

// logServer plays the API server's endpoint for logs, with no network, so that a test can run on a fake clock.
type logServer func(*http.Request) (io.Reader, error)

func (s logServer) RoundTrip(request *http.Request) (*http.Response, error) {
	log, err := s(request)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(log)}, nil
}

func podOn(node, name string) *corev1.Pod {
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID(name)},
		Spec:       corev1.PodSpec{NodeName: node},
		Status:     corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "c", State: running}}},
	}
}

// reportLogs writes the pods' logs, and returns the summary and the archive's uncompressed bytes.
func reportLogs(t *testing.T, age time.Duration, pods []*corev1.Pod, server logServer) (*Summary, string) {
	core, err := corev1client.NewForConfigAndClient(&rest.Config{Host: "api.test", QPS: -1}, &http.Client{Transport: server})
	require.NoError(t, err)
	var file bytes.Buffer
	r := &reporter{
		Request:    Request{Cluster: &operand.Cluster{Core: core}, LogLines: 10, LogAge: age, Progress: io.Discard},
		namespaces: []*namespace{{name: "shop", pods: pods}},
		redactor:   redact.New(nil), archive: newArchive(&file, "report", time.Now()), summary: &Summary{},
	}
	require.NoError(t, r.writeLogs(t.Context()))
	require.NoError(t, r.archive.close())
	files, err := gzip.NewReader(&file)
	require.NoError(t, err)
	content, err := io.ReadAll(files)
	require.NoError(t, err)
	return r.summary, string(content)
}

func TestALogThatStallsKeepsItsWholeLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		summary, files := reportLogs(t, 0, []*corev1.Pod{podOn("slow", "a")}, func(request *http.Request) (io.Reader, error) {
			stalled, writer := io.Pipe()
			context.AfterFunc(request.Context(), func() { writer.CloseWithError(request.Context().Err()) })
			return io.MultiReader(strings.NewReader("a whole line\nhalf of a"), stalled), nil
		})
		assert.Equal(t, logTimeout, time.Since(start))
		assert.Equal(t, []string{"the end of namespaces/shop/logs/a/c.log: reading it took over 1m0s"}, summary.NotSeen)
		assert.Contains(t, files, "a whole line\n")
		assert.NotContains(t, files, "half")
	})
}

func TestADeadNodeCostsOneWaitForAllItsPods(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pods := []*corev1.Pod{podOn("alive", "hung")}
		for i := range 100 {
			pods = append(pods, podOn("dead", fmt.Sprint("hung", i)))
		}
		pods = append(pods, podOn("alive", "well"))
		start := time.Now()
		summary, files := reportLogs(t, 0, pods, func(request *http.Request) (io.Reader, error) {
			if strings.Contains(request.URL.Path, "/hung") {
				<-request.Context().Done()
			}
			return strings.NewReader("a line\n"), request.Context().Err()
		})
		assert.LessOrEqual(t, time.Since(start), 2*answerTimeout)
		assert.Len(t, summary.NotSeen, 101)
		assert.Subset(t, summary.NotSeen, []string{
			"namespaces/shop/logs/hung0/c.log: the node dead did not answer within 20s",
			"namespaces/shop/logs/hung99/c.log: the node dead has not answered for the logs of other pods",
		})
		assert.Contains(t, files, "logs/well/c.log")
	})
}

func TestAnAgeIsAskedForInWholeSecondsThatCoverIt(t *testing.T) {
	for age, want := range map[time.Duration]string{0: "", time.Millisecond: "1", 2 * time.Hour: "7200"} {
		_, files := reportLogs(t, age, []*corev1.Pod{podOn("node", "a")}, func(request *http.Request) (io.Reader, error) {
			return strings.NewReader("since [" + request.FormValue("sinceSeconds") + "]"), nil
		})
		assert.Contains(t, files, "since ["+want+"]")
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
