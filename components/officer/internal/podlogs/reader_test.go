package podlogs

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/components/officer/internal/lines"
)

var edge = Source{Name: "edge"}

func readerFrom(t *testing.T, kubelet http.HandlerFunc) (*Reader, *recorder) {
	s, sink := streamFrom(t, kubelet)
	r := NewReader(s.reader.pods, []Source{edge}, func(string) lines.Sink { return sink }, func() {}, nil)
	r.since = start
	clear(r.listProblems)
	return r, sink
}

func TestAPodThatComesBackIsNotCountedAgain(t *testing.T) {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "n", Name: "p", UID: "1"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "traefik"}}},
		Status:     corev1.PodStatus{Phase: corev1.PodRunning},
	}
	var written atomic.Int32
	r, sink := readerFrom(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, renderLog(t, r, linesAt(1, 2, 3)[:written.Load()]))
	})
	for _, n := range []int32{2, 3} {
		written.Store(n)
		r.podChanged(t.Context(), edge, pod)
		r.podGone(edge, pod)
		r.running.Wait()
	}
	assert.Equal(t, "1\n2\n3\n", strings.Join(sink.lines, ""))
}

func TestAFurtherPodIsAProblemOnlyIfItKeepsFailing(t *testing.T) {
	r, sink := readerFrom(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/pods/new/") {
			w.WriteHeader(http.StatusBadRequest)
		}
	})
	add := func(name string) *stream {
		s := &stream{reader: r, sink: sink, pod: types.NamespacedName{Namespace: "n", Name: name}}
		r.selected[edge.Name][types.UID(name)] = s
		return s
	}
	first := add("old")
	assert.Equal(t, "source edge: connecting to its pods", r.Problem())
	first.read(t.Context())
	second := add("new")
	for range toleratedFailures + 1 {
		assert.Empty(t, r.Problem())
		second.read(t.Context())
	}
	assert.Contains(t, r.Problem(), "cannot read the log of pod new")
}
