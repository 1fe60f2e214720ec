package logs

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

const stamp = "2027-01-01T00:00:00.1Z "

func printed(t *testing.T, log string, timestamps bool) string {
	var out strings.Builder
	_, err := (&printer{out: &out, timestamps: timestamps}).copy("p/c", strings.NewReader(log), time.Time{})
	require.NoError(t, err)
	return out.String()
}

func TestALogCannotSendCommandsToTheTerminal(t *testing.T) {
	for line, want := range map[string]string{
		"\tat Main.main\r\n":       "\tat Main.main",
		"\x1b[1;31merror\x1b[0m\n": "error",
		"a\x1b]0;title\a\x1b[2J\n": "a\uFFFD]0;title\uFFFD\uFFFD[2J",
		"a\r[other/pod] b\n":       "a\uFFFD[other/pod] b",
		"a\u009b\u202e\xffb":       "a\uFFFD\uFFFD\uFFFDb",
	} {
		assert.Equal(t, "[p/c] "+want+"\n", printed(t, stamp+line, false))
	}
}

func TestTimestampsAreKeptOnlyOnRequest(t *testing.T) {
	assert.Equal(t, "[p/c] "+stamp+"a\n", printed(t, stamp+"a\n", true))
	assert.Equal(t, "[p/c] unable to retrieve logs\n", printed(t, "unable to retrieve logs", false))
}

func TestALongLineIsBrokenAndLosesNothing(t *testing.T) {
	out := printed(t, stamp+strings.Repeat("x", 2*maxLineBytes)+"\n", false)
	assert.Equal(t, 3, strings.Count(out, "[p/c] "))
	assert.Equal(t, 2*maxLineBytes, strings.Count(out, "x"))
}

func podWith(status corev1.ContainerStatus) []corev1.Pod {
	status.Name = "c"
	return []corev1.Pod{{
		ObjectMeta: metav1.ObjectMeta{Name: "p", UID: "p"},
		Status:     corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{status}},
	}}
}

// newSession returns a session whose requests for logs go to a handler.
func newSession(t *testing.T, o Options, out io.Writer, handler http.HandlerFunc) session {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	core := corev1client.NewForConfigOrDie(&rest.Config{Host: server.URL})
	return session{Options: o, printer: &printer{out: out, notes: io.Discard}, pods: core.Pods("shop")}
}

func TestPreviousMeansTheLastRunThatHasEnded(t *testing.T) {
	failed := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1}}
	running := corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
	read := func(status corev1.ContainerStatus) (string, error) {
		var out strings.Builder
		err := newSession(t, Options{Previous: true, Tail: 5, Since: time.Minute}, &out, func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintln(w, stamp+r.URL.RawQuery)
		}).printOnce(t.Context(), podWith(status))
		return out.String(), err
	}
	out, err := read(corev1.ContainerStatus{State: running, LastTerminationState: failed})
	require.NoError(t, err)
	assert.Equal(t, "[p/c] container=c&previous=true&sinceSeconds=60&tailLines=5&timestamps=true\n", out)
	out, err = read(corev1.ContainerStatus{State: failed})
	require.NoError(t, err)
	assert.Equal(t, "[p/c] container=c&sinceSeconds=60&tailLines=5&timestamps=true\n", out)
	_, err = read(corev1.ContainerStatus{State: running})
	assert.ErrorAs(t, err, new(NoneError))
}

func TestFollowGoesOnAfterTheLastLineWhenAStreamEnds(t *testing.T) {
	pods := podWith(corev1.ContainerStatus{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}})
	var streams atomic.Int32
	reader, out := io.Pipe()
	s := newSession(t, Options{Follow: true, Tail: 1}, out, func(w http.ResponseWriter, r *http.Request) {
		if streams.Add(1) == 1 {
			fmt.Fprintln(w, "2027-01-01T00:00:00.2Z second")
			return
		}
		assert.Equal(t, "container=c&follow=true&sinceTime=2027-01-01T00%3A00%3A00Z&timestamps=true", r.URL.RawQuery)
		fmt.Fprintln(w, "2027-01-01T00:00:00.1Z first\n2027-01-01T00:00:00.2Z second\n2027-01-01T00:00:00.3Z third")
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		out.CloseWithError(s.follow(ctx, pods, func(context.Context) ([]corev1.Pod, error) { return pods, nil }))
	}()
	const want = "[p/c] second\n[p/c] third\n"
	got, err := io.ReadAll(io.LimitReader(reader, int64(len(want))))
	require.NoError(t, err)
	assert.Equal(t, want, string(got))

	cancel()
	rest, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Empty(t, rest)
}

func TestALineThatALostConnectionCutsOffComesWholeFromTheNextStream(t *testing.T) {
	var out strings.Builder
	p := &printer{out: &out}
	const log = stamp + "first\n2027-01-01T00:00:00.2Z second\n"
	cut := io.MultiReader(strings.NewReader(strings.TrimSuffix(log, "ond\n")), iotest.ErrReader(io.ErrUnexpectedEOF))
	last, err := p.copy("p/c", cut, time.Time{})
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	_, err = p.copy("p/c", strings.NewReader(log), last)
	require.NoError(t, err)
	assert.Equal(t, "[p/c] first\n[p/c] second\n", out.String())
}

func TestAnEvictedPodWhoseLogIsGoneFailsNothing(t *testing.T) {
	running := podWith(corev1.ContainerStatus{State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}})
	evicted := podWith(corev1.ContainerStatus{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{}}})
	evicted[0].Name = "evicted"
	var out, notes strings.Builder
	s := newSession(t, Options{}, &out, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "evicted") {
			http.Error(w, `container "c" in pod "evicted" is terminated`, http.StatusBadRequest)
			return
		}
		fmt.Fprintln(w, stamp+"a")
	})
	s.printer.notes = &notes
	require.NoError(t, s.printOnce(t.Context(), slices.Concat(evicted, running)))
	assert.Equal(t, "[p/c] a\n", out.String())
	assert.Contains(t, notes.String(), "the log of evicted/c is gone")
	require.ErrorAs(t, s.printOnce(t.Context(), evicted), new(NoneError))

	c := s.containersOf(evicted)[0]
	assert.Equal(t, c.run(), s.followOne(t.Context(), containerKey{}, c, position{}).endedRun, "it would be asked for each second")
}
