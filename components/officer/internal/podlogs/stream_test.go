package podlogs

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/resume"
	"kingpost.io/kingpost/components/officer/internal/resume/resumetest"
)

type logLine struct {
	at   time.Time
	text string
}

// renderLog renders a log as the kubelet does, from the second asked for.
func renderLog(t *testing.T, r *http.Request, log []logLine) string {
	from, err := time.Parse(time.RFC3339, r.URL.Query().Get("sinceTime"))
	if err != nil {
		t.Error(err)
		return ""
	}
	var body strings.Builder
	for _, line := range log {
		if !line.at.Before(from) {
			fmt.Fprintf(&body, "%s %s", line.at.Format("2006-01-02T15:04:05.000000000Z07:00"), line.text)
		}
	}
	return body.String()
}

// pipeListener connects a client and a server in memory. Unlike a socket, it lets synctest advance its fake clock.
type pipeListener struct {
	conns  chan net.Conn
	closed <-chan struct{}
	stop   func()
}

func (l pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

func (l pipeListener) Close() error {
	l.stop()
	return nil
}

func (l pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// streamFrom returns a stream that reads from a fake kubelet. A real kubelet cannot be made to break off at a chosen
// byte, or to go silent.
func streamFrom(t *testing.T, kubelet http.HandlerFunc) (*stream, *resumetest.Leader) {
	ctx, stop := context.WithCancel(context.Background())
	listener := pipeListener{conns: make(chan net.Conn), closed: ctx.Done(), stop: stop}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: kubelet, ReadHeaderTimeout: time.Hour}}
	server.Start()
	t.Cleanup(server.Close)
	transport := &http.Transport{DialContext: listener.dial}
	core, err := corev1client.NewForConfig(&rest.Config{Host: "http://kubelet.invalid", Transport: transport, QPS: -1})
	require.NoError(t, err)
	sink := resumetest.First()
	out := sink.Ledger.Open(resume.Start{Source: "edge"})
	return &stream{reader: NewReader(core, nil, sink.Ledger, func() {}, nil), out: out, pod: types.NamespacedName{Namespace: "n", Name: "p"}, cursor: cursor{time: start}}, sink
}

// streamOver returns a stream that reads one log, whose responses break off after the number of bytes that cut returns.
func streamOver(t *testing.T, log []logLine, cut func(length int) int) (*stream, *resumetest.Leader) {
	return streamFrom(t, func(w http.ResponseWriter, r *http.Request) {
		body := renderLog(t, r, log)
		_, _ = io.WriteString(w, body[:cut(len(body))])
	})
}

var start = time.Date(2026, 3, 2, 10, 0, 0, 500, time.FixedZone("", 3600))

func TestEveryLineArrivesOnceHoweverTheStreamIsCut(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		log, at := []logLine{{start.Add(-1), "history\n"}}, start
		var want []string
		for i := range 30 {
			at = at.Add([]time.Duration{0, 0, 1, 300 * time.Millisecond, 2 * time.Second, time.Millisecond}[random.IntN(6)])
			log = append(log, logLine{at, fmt.Sprintf("line %d\n", i)})
			if at.Sub(log[i].at) == time.Millisecond { // out of order with the next line
				log[i+1].at = at.Add(5 * time.Microsecond)
				at = at.Add(2)
			}
			want = append(want, strings.TrimSpace(log[i+1].text))
		}
		const cuts = 6
		connections := 0
		s, sink := streamOver(t, log, func(length int) int {
			if connections++; connections > cuts {
				return length
			}
			return random.IntN(length + 1)
		})
		for range cuts + 2 {
			s.read(t.Context())
		}
		require.Equal(t, want, sink.Events, "seed %d", seed)
	}
}

func TestAnOverLongLineIsSkippedOnceAndTheStreamGoesOn(t *testing.T) {
	log := []logLine{{start, "before\n"}, {start, strings.Repeat("x", 3*accesslog.MaxLine) + "\n"}, {start, "after\n"}}
	s, sink := streamOver(t, log, func(length int) int { return length })
	s.read(t.Context())
	s.read(t.Context())
	assert.Equal(t, "before (too long) after", sink.Take())
}

func TestAClockThatStepsBackLosesAndRepeatsNothing(t *testing.T) {
	log := []logLine{{start.Add(time.Minute), "one\n"}, {start.Add(time.Second), "two\n"}}
	s, sink := streamOver(t, log, func(length int) int { return length })
	s.read(t.Context())
	s.read(t.Context())
	assert.Equal(t, "one two", sink.Take())
}

func linesAt(seconds ...int) (log []logLine) {
	for _, second := range seconds {
		log = append(log, logLine{start.Add(time.Duration(second) * time.Second), fmt.Sprintln(second)})
	}
	return log
}

func TestAStreamOutlastsSilenceAndFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		var connections atomic.Int32
		s, sink := streamFrom(t, func(w http.ResponseWriter, r *http.Request) {
			switch connections.Add(1) {
			case 1:
				_, _ = io.WriteString(w, renderLog(t, r, linesAt(1, 2, 3)))
				assert.NoError(t, http.NewResponseController(w).Flush())
				<-r.Context().Done()
			case 2:
				w.WriteHeader(http.StatusInternalServerError)
			case 3:
				_, _ = io.WriteString(w, renderLog(t, r, linesAt(1, 2, 3, 4, 5)))
			default:
				stop()
			}
		})
		s.reader.selected["edge"] = map[types.UID]*stream{"": s}
		s.follow(ctx)
		assert.Equal(t, "1 2 3 4 5", sink.Take())
	})
}

func TestTheBackoffDoublesUpToTenSeconds(t *testing.T) {
	backoff := newBackoff()
	var milliseconds []int64
	for range 9 {
		milliseconds = append(milliseconds, backoff.Step().Milliseconds())
	}
	assert.Equal(t, []int64{200, 400, 800, 1600, 3200, 6400, 10_000, 10_000, 10_000}, milliseconds)
}

func TestARestartOrRotationBetweenTwoConnections(t *testing.T) {
	for name, c := range map[string]struct {
		previous, current []logLine
		want              string
	}{
		"a restart":                     {linesAt(1, 2, 3), linesAt(4), "1 2 3 4"},
		"a restart with nothing unread": {linesAt(1, 2), linesAt(4), "1 2 4"},
		"a rotation":                    {nil, linesAt(7, 8), "1 2 (gap) 7 8 (4 lost)"},
		"a rotation, then a restart":    {linesAt(5), linesAt(6), "1 2 (gap) 5 6 (2 lost)"},
		"a rotation after old restarts": {linesAt(-9), linesAt(7), "1 2 (gap) 7 (4 lost)"},
	} {
		synctest.Test(t, func(t *testing.T) {
			var connections atomic.Int32
			s, sink := streamFrom(t, func(w http.ResponseWriter, r *http.Request) {
				log := c.current
				if connections.Add(1) == 1 {
					log = linesAt(1, 2)
				} else if r.URL.Query().Has("previous") {
					log = c.previous
				}
				if log == nil {
					w.WriteHeader(http.StatusBadRequest)
				}
				_, _ = io.WriteString(w, renderLog(t, r, log))
			})
			s.follow(t.Context()) // No source selects it, so it ends once there is nothing new.
			assert.Equal(t, c.want, sink.Take(), name)
		})
	}
}

func TestLinesThatAnOpenConnectionSkipsAtARotationAreLost(t *testing.T) {
	// Each line's number is its second. Requests 3, 30, 31 and 50 never show.
	read := linesAt(1, 2, 4, 29, 32, 49, 51)
	for name, c := range map[string]struct {
		currentFile []logLine
		lost        int
	}{
		"no rotation, so they are still running": {linesAt(-100), 0},
		"a rotation before line 4":               {linesAt(4), 1},
		"a rotation soon after line 4":           {linesAt(8), 0},
		"a reader that is behind":                {linesAt(45), 1 + 24 + 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithTimeout(t.Context(), 50*time.Second)
			defer stop()
			var examinations atomic.Int32
			s, sink := streamFrom(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Query().Has("limitBytes") {
					examinations.Add(1)
					fmt.Fprintf(w, "%s a line that is cu", c.currentFile[0].at.Format(time.RFC3339Nano))
					return
				}
				_, _ = io.WriteString(w, renderLog(t, r, read))
				assert.NoError(t, http.NewResponseController(w).Flush())
				<-r.Context().Done()
			})
			s.reader.selected["edge"] = map[types.UID]*stream{"": s}
			go sink.Run(ctx)
			s.follow(ctx)
			assert.Equal(t, resumetest.Totals{Counted: len(read), Lost: c.lost}, sink.Scrape(), name)
			assert.EqualValues(t, 1, examinations.Load(), name)
		})
	}
}

func TestAFileThatAnOpenConnectionSendsTwiceCountsOnce(t *testing.T) {
	afterClockStep := []logLine{{start, "3\n"}, {start, "6\n"}}
	log := slices.Concat(linesAt(1, 2, 4), linesAt(2, 4, 5), afterClockStep)
	s, sink := streamOver(t, log, func(length int) int { return length })
	s.read(t.Context())
	assert.Equal(t, "1 2 4 5 3 6", sink.Take())
}
