package podlogs

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/components/officer/internal/lines"
	"kingpost.io/kingpost/components/officer/internal/resume"
	"kingpost.io/kingpost/components/officer/internal/resume/resumetest"
)

var edge = Source{Name: "edge"}

func readerFrom(t *testing.T, kubelet http.HandlerFunc) (*Reader, *resumetest.Leader) {
	s, sink := streamFrom(t, kubelet)
	r := NewReader(s.reader.pods, []Source{edge}, sink.Ledger, func() {}, nil)
	r.since[edge.Namespace] = start
	clear(r.listProblems)
	return r, sink
}

func podIn(phase corev1.PodPhase) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "n", Name: "p", UID: "1"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "traefik"}}},
		Status:     corev1.PodStatus{Phase: phase},
	}
}

func TestAPodThatComesBackIsNotCountedAgain(t *testing.T) {
	pod := podIn(corev1.PodRunning)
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
	assert.Equal(t, "1 2 3", sink.Take())
}

func TestAFurtherPodIsAProblemOnlyIfItKeepsFailing(t *testing.T) {
	log := []logLine{{start, "Traefik has started\n"}}
	r, sink := readerFrom(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/pods/new/") {
			w.WriteHeader(http.StatusBadRequest)
		} else {
			_, _ = io.WriteString(w, renderLog(t, r, log))
		}
	})
	add := func(name string) *stream {
		s := &stream{reader: r, out: sink.Ledger.Open(resume.Start{Key: name, Source: "edge"}), pod: types.NamespacedName{Namespace: "n", Name: name}, cursor: cursor{time: start}}
		r.selected[edge.Name][types.UID(name)] = s
		return s
	}
	first := add("old")
	assert.Equal(t, "source edge: connecting to its pods", r.Problem())
	first.read(t.Context())
	assert.Equal(t, "source edge: "+lines.NoRequests, r.Problem())
	log = append(log, logLine{time.Now(), "1\n"})
	first.read(t.Context())
	second := add("new")
	for range toleratedFailures + 1 {
		assert.Empty(t, r.Problem())
		second.read(t.Context())
	}
	assert.Contains(t, r.Problem(), "cannot read the log of pod new")
}

func TestASuccessorReadsWhatWasNotScrapedEvenIfThePodHasStopped(t *testing.T) {
	var written atomic.Int32
	r, leader := readerFrom(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, renderLog(t, r, linesAt(1, 2, 3, 4)[:written.Load()]))
	})
	readUpTo := func(n int32) {
		written.Store(n)
		r.podChanged(t.Context(), edge, podIn(corev1.PodRunning))
		r.podGone(edge, podIn(corev1.PodRunning))
		r.running.Wait()
	}
	readUpTo(2)
	leader.Scrape()
	readUpTo(3)

	written.Store(4)
	next := leader.Successor(t)
	r = NewReader(r.pods, []Source{edge}, next.Ledger, func() {}, nil)
	r.podChanged(t.Context(), edge, podIn(corev1.PodSucceeded))
	r.running.Wait()
	assert.Equal(t, "3 4", next.Take())
	assert.Equal(t, resumetest.Totals{Counted: 4}, next.Scrape())
}
