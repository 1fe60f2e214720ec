package otlp

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	common "go.opentelemetry.io/proto/otlp/common/v1"
	logs "go.opentelemetry.io/proto/otlp/logs/v1"
	resource "go.opentelemetry.io/proto/otlp/resource/v1"
	"google.golang.org/protobuf/proto"

	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/resume/resumetest"
)

type officer struct {
	*Receiver
	*resumetest.Leader
	t       *testing.T
	refused map[meter.Refusal]uint64
}

func start(t *testing.T, leader *resumetest.Leader) *officer {
	o := &officer{Leader: leader, t: t, refused: map[meter.Refusal]uint64{}}
	o.Receiver = NewReceiver(Options{
		Sources: []string{"edge", "new"}, Ledger: leader.Ledger,
		Token:      func(source string) string { return map[string]string{"edge": "secret"}[source] },
		AddRefused: func(r meter.Refusal, batches uint64) { o.refused[r] += batches },
	})
	o.Start(len(leader.InheritedKeys("")) > 0)
	return o
}

func text(value string) *common.AnyValue {
	return &common.AnyValue{Value: &common.AnyValue_StringValue{StringValue: value}}
}

// batch returns a batch from a host. An empty line gives a record without a body.
func (o *officer) batch(host string, lines ...string) []byte {
	scope := &logs.ScopeLogs{Scope: &common.InstrumentationScope{Name: "traefik"}}
	for _, line := range lines {
		record := &logs.LogRecord{TimeUnixNano: 1, SeverityNumber: 9, Attributes: []*common.KeyValue{{Key: "RequestPath", Value: text("/")}}}
		if line != "" {
			record.Body = text(line)
		}
		scope.LogRecords = append(scope.LogRecords, record)
	}
	from := &resource.Resource{Attributes: []*common.KeyValue{{Key: "host.name", Value: text(host)}}}
	encoded, err := proto.Marshal(&logs.LogsData{ResourceLogs: []*logs.ResourceLogs{{Resource: from, ScopeLogs: []*logs.ScopeLogs{scope}}}})
	require.NoError(o.t, err)
	return encoded
}

// push sends a batch as Traefik does. headers are pairs of a name and a value.
func (o *officer) push(batch []byte, headers ...string) int {
	var zipped bytes.Buffer
	w, err := gzip.NewWriterLevel(&zipped, gzip.BestSpeed)
	require.NoError(o.t, err)
	_, err = w.Write(batch)
	require.NoError(o.t, err)
	require.NoError(o.t, w.Close())
	request := httptest.NewRequest("POST", "/v1/logs", &zipped)
	request.Header = http.Header{"Authorization": {"Bearer secret"}, "Content-Type": {protobufType}, "Content-Encoding": {"gzip"}}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	o.ServeHTTP(response, request)
	return response.Code
}

func TestABadBatchIsRefusedWholeAndCountedAndStopsNothing(t *testing.T) {
	o := start(t, resumetest.First())
	assert.False(t, o.HasRequests("edge"))
	assert.Equal(t, 200, o.push(o.batch("a", "1")))
	good := o.batch("a", "2", "3")
	for name, c := range map[string]struct {
		got, want int
	}{
		"no token":          {o.push(good, "Authorization", ""), 401},
		"an empty token":    {o.push(good, "Authorization", "Bearer "), 401},
		"another token":     {o.push(good, "Authorization", "Bearer secreT"), 401},
		"cut":               {o.push(good[:len(good)-1]), 400},
		"a record, no text": {o.push(o.batch("a", "2", "")), 400},
		"not unzipped":      {o.push(good, "Content-Encoding", "identity"), 400},
		"another encoding":  {o.push(good, "Content-Encoding", "zstd"), 400},
		"JSON":              {o.push([]byte("{}"), "Content-Type", "application/json"), 400},
		"too many senders":  {o.push(bytes.Repeat(good, maxSenders+1)), 400},
		"too large":         {o.push(o.batch("a", strings.Repeat("x", MaxBatch))), 413},
	} {
		assert.Equal(t, c.want, c.got, name)
	}
	assert.Equal(t, map[meter.Refusal]uint64{
		{Reason: unauthorized}: 3, {Source: "edge", Reason: malformed}: 6, {Source: "edge", Reason: tooLarge}: 1,
		{Source: "new", Reason: malformed}: 0, {Source: "new", Reason: tooLarge}: 0,
	}, o.refused)

	assert.Equal(t, 200, o.push(o.batch("a", "4", strings.Repeat("x", 1<<20))))
	o.Wait()
	assert.Equal(t, "1 4 (too long) (gap) (2 lost)", o.Take())
	assert.Equal(t, []bool{true, false}, []bool{o.HasRequests("edge"), o.HasRequests("new")})
}

func TestABatchThatIsSentAgainCountsOnce(t *testing.T) {
	o := start(t, resumetest.First())
	for _, host := range []string{"a", "b", "a"} {
		assert.Equal(t, 200, o.push(o.batch(host, "1", "2")))
	}
	assert.Equal(t, "1 2 1 2", o.Take())
}

func TestEachLossOfEachSenderIsCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := start(t, resumetest.First())
		o.push(o.batch("a", "1", "2"))
		o.push(o.batch("idle", "1"))
		o.Scrape()
		o.push(o.batch("a", "3"))
		o.push(o.batch("idle", "2"))

		// During the hand-over, a's line 4 and the first two of a new Traefik find nobody.
		o = start(t, o.Successor(t))
		assert.True(t, o.HasRequests("edge"))
		o.push(o.batch("a", "5"))
		o.push(o.batch("b", "3"))
		o.Wait()
		assert.Equal(t, resumetest.Totals{Counted: 5, Lost: 2 + 1 + 2}, o.Scrape())

		time.Sleep(newSenderDoubt)
		o.push(o.batch("a", "6"))
		time.Sleep(time.Minute)
		o.push(o.batch("a", "7", "9")) // Request 8 is a WebSocket.
		o.push(o.batch("old", "900"))  // It was idle for so long that it was forgotten.
		o.Wait()
		o.push(o.batch("a", "10", "111")) // Traefik's queue has overflowed.
		o.Wait()
		o.push(o.batch("a", "115")) // Traefik has dropped a batch.
		o.Wait()
		assert.Equal(t, resumetest.Totals{Counted: 12, Lost: 5 + 100 + 3}, o.Scrape())

		time.Sleep(maxSilence + time.Second)
		assert.False(t, o.HasRequests("edge"))
		o.push(o.batch("c", "1"))
		assert.Len(t, o.Record().Streams, 1)
	})
}

func TestWithoutAPredecessorTheEarlierRequestsOfATraefikAreNoLoss(t *testing.T) {
	o := start(t, resumetest.First())
	o.push(o.batch("a", "5000001"))
	o.Wait()
	assert.Equal(t, resumetest.Totals{Counted: 1}, o.Scrape())
}
