package meter

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

func TestPrometheusReadsBackAnyPathFromACompressedPage(t *testing.T) {
	const path = "/a\"b\\c{d},é"
	f := newFixture(t, 5)
	f.get(path, 200, 7*ms)
	f.get(path, 200, 20_000*ms)
	f.advance(1)
	server := httptest.NewServer(f.Handler(nil))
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
	handler := newFixture(t, 5).Handler(nil)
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
		handler, start := newFixture(t, 5).Handler(nil), time.Now()
		handler.ServeHTTP(&stuckClient{ResponseRecorder: httptest.NewRecorder()}, httptest.NewRequest("GET", "/metrics", nil))
		assert.Equal(t, scrapeTimeout, time.Since(start))
	})
}

func TestProtocolBuffersHaveWhatTheTextHasAndTheNativeHistograms(t *testing.T) {
	f := newFixture(t, 5)
	f.measure(web, `objectives: [{name: up, target: "99"}]`)
	f.get("/a", 200, 0, `"Overhead":1000`)
	f.advance(1)
	f.get("/a", 500, time.Second)
	f.get("/a", 101, time.Hour)
	request, response := httptest.NewRequest("GET", "/metrics", nil), httptest.NewRecorder()
	request.Header.Set("Accept", string(expfmt.NewFormat(expfmt.TypeProtoDelim))+",text/plain;q=0.5")
	f.Handler(nil).ServeHTTP(response, request)

	var asText strings.Builder
	native := map[string][]uint64{}
	for decoder := expfmt.NewDecoder(response.Body, expfmt.ResponseFormat(response.Header())); ; {
		var family dto.MetricFamily
		err := decoder.Decode(&family)
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		if h := family.GetMetric()[0].GetHistogram(); h.GetSchema() != 0 {
			native[family.GetName()] = []uint64{h.GetSampleCount(), h.GetZeroCount(), uint64(h.GetSampleSum())}
			continue
		}
		_, err = expfmt.MetricFamilyToText(&asText, &family)
		require.NoError(t, err)
	}
	assert.Equal(t, f.page(), asText.String())
	assert.Equal(t, map[string][]uint64{"traefik_officer_request_latency_seconds": {2, 1, 1}, "traefik_officer_endpoint_latency_seconds": {1, 0, 1}}, native)
}

func TestOnlyAWholePageForTheScraperCountsAsAScrape(t *testing.T) {
	delivered := 0
	handler := newFixture(t, 5).Handler(func(copyCounts func() map[string]uint64) func() {
		copyCounts()
		return func() { delivered++ }
	})
	counts := func(ctx context.Context, method, timeout string) bool {
		request, before := httptest.NewRequestWithContext(ctx, method, "/metrics", nil), delivered
		request.Header.Set(scraperHeader, timeout)
		handler.ServeHTTP(httptest.NewRecorder(), request)
		return delivered > before
	}
	gone, leave := context.WithCancel(t.Context())
	leave()
	assert.True(t, counts(t.Context(), "GET", ""), "not every scraper has the header")
	assert.False(t, counts(t.Context(), "HEAD", ""))
	assert.True(t, counts(t.Context(), "GET", "10"))
	assert.False(t, counts(t.Context(), "GET", ""), "beside Prometheus, this is somebody's curl")
	assert.False(t, counts(gone, "GET", "10"))
}

func TestATenantsPageHasOnlyItsOwnTargetsUnderOtherNames(t *testing.T) {
	f := newFixture(t, 5)
	f.Measure(attribution.Ref{Kind: "Ingress", Namespace: "blog", Name: "diary"}, &paths.Rules{}, 5)
	f.get("/cart", 200, ms)
	f.get("/private", 200, ms, `"KubernetesIngressNamespace":"blog","KubernetesIngressName":"diary"`)
	f.advance(1)
	pageOf := func(namespace string) string {
		response := httptest.NewRecorder()
		f.TenantPages()(response, httptest.NewRequest("GET", "/metrics", nil), namespace)
		return response.Body.String()
	}
	assert.Contains(t, pageOf("shop"), "\ntraefik_officer_tenant_"+`endpoint_requests_total{ingress="web",request_method="GET",request_path="/cart",response_code="200"} 1`)
	assert.NotRegexp(t, `diary|private|edge|overhead|(?m)^traefik_officer_[^t]`, pageOf("shop"))
	assert.Empty(t, pageOf("nothing"))
}
