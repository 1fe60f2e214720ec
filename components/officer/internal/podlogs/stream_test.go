package podlogs

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

type recorder struct{ lines []string }

func (r *recorder) Line(_ string, line []byte) { r.lines = append(r.lines, string(line)) }
func (r *recorder) TooLong(string)             { r.lines = append(r.lines, "too long") }

type logLine struct {
	at   time.Time
	text string
}

// streamOver serves a log as the kubelet does, from the second asked for, but breaks off where cut says. A real
// kubelet cannot be made to break off at a chosen byte.
func streamOver(t *testing.T, log []logLine, since time.Time, cut func(length int) int) (*stream, *recorder) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		from, err := time.Parse(time.RFC3339, r.URL.Query().Get("sinceTime"))
		assert.NoError(t, err)
		var body strings.Builder
		for _, line := range log {
			if !line.at.Before(from) {
				fmt.Fprintf(&body, "%s %s", line.at.Format("2006-01-02T15:04:05.000000000Z07:00"), line.text)
			}
		}
		_, _ = io.WriteString(w, body.String()[:cut(body.Len())])
	}))
	t.Cleanup(server.Close)
	core, err := corev1client.NewForConfig(&rest.Config{Host: server.URL, QPS: -1})
	require.NoError(t, err)
	sink := &recorder{}
	return &stream{reader: NewReader(core, nil, sink, func() {}, nil), pod: types.NamespacedName{Namespace: "n", Name: "p"}, cursor: cursor{time: since}}, sink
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
			want = append(want, log[i+1].text)
		}
		const cuts = 6
		connections := 0
		s, sink := streamOver(t, log, start, func(length int) int {
			if connections++; connections > cuts {
				return length
			}
			return random.IntN(length + 1)
		})
		for range cuts + 2 {
			s.read(t.Context())
		}
		require.Equal(t, want, sink.lines, "seed %d", seed)
	}
}

func TestAnOverLongLineIsSkippedOnceAndTheStreamGoesOn(t *testing.T) {
	log := []logLine{{start, "before\n"}, {start, strings.Repeat("x", 3*maxLine) + "\n"}, {start, "after\n"}}
	s, sink := streamOver(t, log, start, func(length int) int { return length })
	s.read(t.Context())
	s.read(t.Context())
	assert.Equal(t, []string{"before\n", "too long", "after\n"}, sink.lines)
}

func TestAClockThatStepsBackLosesAndRepeatsNothing(t *testing.T) {
	log := []logLine{{start.Add(time.Minute), "one\n"}, {start.Add(time.Second), "two\n"}}
	s, sink := streamOver(t, log, start, func(length int) int { return length })
	s.read(t.Context())
	s.read(t.Context())
	assert.Equal(t, []string{"one\n", "two\n"}, sink.lines)
}
