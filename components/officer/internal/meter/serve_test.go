package meter

import (
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrometheusReadsBackAnyPathFromACompressedPage(t *testing.T) {
	const path = "/a\"b\\c{d},é"
	f := newFixture(t, 5)
	f.get(path, 200, 7*ms)
	f.get(path, 200, 20_000*ms)
	f.advance(1)
	server := httptest.NewServer(f.Handler())
	defer server.Close()
	response, err := http.Get(server.URL + "/metrics")
	require.NoError(t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	assert.True(t, response.Uncompressed)
	assert.Equal(t, expfmt.TypeTextPlain, expfmt.ResponseFormat(response.Header).FormatType())

	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(response.Body)
	require.NoError(t, err)
	series := families["traefik_officer_endpoint_request_duration_seconds"].GetMetric()
	require.Len(t, series, 1)
	labels := map[string]string{}
	for _, pair := range series[0].GetLabel() {
		labels[pair.GetName()] = pair.GetValue()
	}
	assert.Equal(t, map[string]string{"namespace": "shop", "ingress": "web", "request_path": path, "request_method": "GET", "response_code": "200"}, labels)
	var below []uint64
	for _, bucket := range series[0].GetHistogram().GetBucket() {
		below = append(below, bucket.GetCumulativeCount())
	}
	assert.Equal(t, []uint64{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2}, below)
	assert.InDelta(t, 20.007, series[0].GetHistogram().GetSampleSum(), 1e-9)
}

// slowClient takes a page only when it is told to.
type slowClient struct {
	*httptest.ResponseRecorder
	reached, proceed chan struct{}
}

func (c slowClient) Write(page []byte) (int, error) {
	c.reached <- struct{}{}
	<-c.proceed
	return len(page), nil
}

func TestOnlyAFewScrapesRunAtOnce(t *testing.T) {
	handler := newFixture(t, 5).Handler()
	scrape := func(w http.ResponseWriter) { handler.ServeHTTP(w, httptest.NewRequest("GET", "/metrics", nil)) }
	reached, proceed := make(chan struct{}), make(chan struct{})
	var slow sync.WaitGroup
	for range maxScrapes {
		slow.Go(func() { scrape(slowClient{httptest.NewRecorder(), reached, proceed}) })
		<-reached
	}
	refused, served := httptest.NewRecorder(), httptest.NewRecorder()
	scrape(refused)
	close(proceed)
	slow.Wait()
	scrape(served)
	assert.Equal(t, []int{http.StatusServiceUnavailable, http.StatusOK}, []int{refused.Code, served.Code})
}

// stuckClient never reads, so a write to it ends only at the connection's deadline.
type stuckClient struct {
	*httptest.ResponseRecorder
	deadline <-chan time.Time
}

func (c *stuckClient) SetWriteDeadline(at time.Time) error {
	c.deadline = time.After(time.Until(at))
	return nil
}

func (c *stuckClient) Write([]byte) (int, error) {
	<-c.deadline
	return 0, os.ErrDeadlineExceeded
}

func TestAClientThatStopsReadingLosesItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler, start := newFixture(t, 5).Handler(), time.Now()
		handler.ServeHTTP(&stuckClient{ResponseRecorder: httptest.NewRecorder()}, httptest.NewRequest("GET", "/metrics", nil))
		assert.Equal(t, scrapeTimeout, time.Since(start))
	})
}
