package limits

import (
	"log/slog"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

const team = "search"

var noLog = slog.New(slog.DiscardHandler)

// testClock starts at noon in UTC, and tells the time in another zone.
type testClock struct{ elapsed atomic.Int64 }

func (c *testClock) now() time.Time {
	return time.Date(2030, 5, 6, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.elapsed.Load())).In(time.FixedZone("", 5*3600))
}

func (c *testClock) advance(d time.Duration) { c.elapsed.Add(int64(d)) }

func only(spec routerv1.ClientLimits) map[string]routerv1.ClientLimits {
	return map[string]routerv1.ClientLimits{team: spec}
}

func admit(t *testing.T, l *Limiter, estimate int64) Ticket {
	t.Helper()
	ticket, refusal := l.Admit(t.Context(), team, estimate)
	require.Nil(t, refusal)
	return ticket
}

func refused(t *testing.T, l *Limiter) Refusal {
	t.Helper()
	ticket, refusal := l.Admit(t.Context(), team, 1)
	require.NotNil(t, refusal)
	require.Zero(t, ticket)
	return *refusal
}

// scrape returns a limiter's series. Their keys are the name without its prefix, and the values of the labels.
func scrape(t *testing.T, l *Limiter) map[string]float64 {
	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(collector{l})
	return gather(t, registry)
}

func gather(t *testing.T, registry prometheus.Gatherer) map[string]float64 {
	families, err := registry.Gather()
	require.NoError(t, err)
	series := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			key := family.GetName()[len("kingpost_router_"):]
			for _, label := range metric.GetLabel() {
				key += " " + label.GetValue()
			}
			series[key] = metric.GetGauge().GetValue() + metric.GetCounter().GetValue()
		}
	}
	return series
}

func used(t *testing.T, l *Limiter, limit string) int {
	return int(scrape(t, l)["client_limit_used "+team+" "+limit])
}

// setUp returns a limiter for one client, and a function that moves its clock.
type setUp func(*testing.T, routerv1.ClientLimits) (*Limiter, func(time.Duration))

func inMemory(_ *testing.T, spec routerv1.ClientLimits) (*Limiter, func(time.Duration)) {
	clock := &testClock{}
	return newLimiter(only(spec), nil, clock.now, noLog), clock.advance
}

func TestRulesInMemory(t *testing.T) { testRules(t, inMemory) }

// testRules checks what holds wherever the counts are kept.
func testRules(t *testing.T, start setUp) {
	t.Run("a minute is any 60 seconds", func(t *testing.T) {
		l, advance := start(t, routerv1.ClientLimits{RequestsPerMinute: 2})
		advance(50 * time.Second)
		admit(t, l, 0)
		advance(9500 * time.Millisecond)
		admit(t, l, 0)
		advance(time.Second)
		assert.Equal(t, Refusal{"requestsPerMinute", 2, 49500 * time.Millisecond}, refused(t, l))
		advance(49499 * time.Millisecond)
		refused(t, l)
		advance(time.Millisecond)
		admit(t, l, 0)
		assert.Equal(t, 9500*time.Millisecond, refused(t, l).RetryAfter)
	})

	t.Run("a client that keeps to its rate is never refused", func(t *testing.T) {
		l, advance := start(t, routerv1.ClientLimits{RequestsPerMinute: 60})
		for range 130 {
			admit(t, l, 0)
			advance(time.Second)
		}
	})

	t.Run("a day ends at midnight in UTC, and the longest wait is named", func(t *testing.T) {
		l, advance := start(t, routerv1.ClientLimits{RequestsPerMinute: 1, RequestsPerDay: 1})
		admit(t, l, 0)
		assert.Equal(t, Refusal{"requestsPerDay", 1, 12 * time.Hour}, refused(t, l))
		advance(12*time.Hour - time.Millisecond)
		refused(t, l)
		advance(time.Millisecond)
		admit(t, l, 0)
	})

	t.Run("a reservation counts until it is settled", func(t *testing.T) {
		l, advance := start(t, routerv1.ClientLimits{TokensPerDay: 100})
		first, second := admit(t, l, 99), admit(t, l, 1)
		advance(time.Hour)
		assert.Equal(t, Refusal{"tokensPerDay", 100, time.Second}, refused(t, l))
		first.Settle(10)
		second.Settle(89)
		admit(t, l, 0).Settle(1)
		assert.Equal(t, Refusal{"tokensPerDay", 100, 11 * time.Hour}, refused(t, l))
	})

	t.Run("a request larger than the limit passes once", func(t *testing.T) {
		l, advance := start(t, routerv1.ClientLimits{TokensPerMinute: 100})
		admit(t, l, 5).Settle(5)
		advance(10 * time.Second)
		ticket := admit(t, l, 5000)
		advance(10 * time.Second)
		ticket.Settle(7000)
		assert.Equal(t, Refusal{"tokensPerMinute", 100, time.Minute}, refused(t, l))
	})

	t.Run("a refused request counts toward nothing", func(t *testing.T) {
		l, advance := start(t, routerv1.ClientLimits{RequestsPerMinute: 1, RequestsPerDay: 2, TokensPerDay: 2})
		admit(t, l, 0).Settle(0)
		for range 3 {
			refused(t, l)
		}
		advance(time.Minute)
		admit(t, l, 0)
	})

	t.Run("absurd numbers of tokens neither overflow nor give tokens back", func(t *testing.T) {
		l, _ := start(t, routerv1.ClientLimits{TokensPerDay: 100})
		admit(t, l, -5).Settle(-5)
		first, second := admit(t, l, 1), admit(t, l, math.MaxInt64)
		first.Settle(math.MaxInt64)
		second.Settle(math.MaxInt64)
		assert.Equal(t, 2*maxTokens, used(t, l, "tokensPerDay"))
		assert.Equal(t, 12*time.Hour, refused(t, l).RetryAfter)
	})

	t.Run("under random traffic, no 60 seconds exceed the limit and RetryAfter is exact", func(t *testing.T) {
		const perMinute = 20
		l, advance := start(t, routerv1.ClientLimits{RequestsPerMinute: perMinute, TokensPerMinute: 1000})
		random := rand.New(rand.NewPCG(1, 2))
		var now time.Duration
		var admitted []time.Duration
		wait := func(d time.Duration) { now += d; advance(d) }
		for range 300 {
			wait(time.Duration(random.IntN(1500)) * time.Millisecond)
			ticket, refusal := l.Admit(t.Context(), team, 10)
			if refusal != nil {
				wait(refusal.RetryAfter - time.Millisecond)
				refused(t, l)
				wait(time.Millisecond)
				ticket = admit(t, l, 10)
			}
			ticket.Settle(random.Int64N(100))
			admitted = append(admitted, now)
		}
		for i := perMinute; i < len(admitted); i++ {
			require.GreaterOrEqual(t, admitted[i]-admitted[i-perMinute], time.Minute)
		}
	})
}

func TestClientsWithoutLimitsAreAdmittedAndHaveNoSeries(t *testing.T) {
	registry := prometheus.NewPedanticRegistry()
	l := New(t.Context(), only(routerv1.ClientLimits{}), nil, registry, noLog)
	defer l.Close()
	for _, client := range []string{team, ""} {
		ticket, refusal := l.Admit(t.Context(), client, 10)
		assert.Nil(t, refusal)
		ticket.Settle(10)
	}
	assert.Empty(t, gather(t, registry))
}

func TestMetricsStartAtZeroAndFollowTheClock(t *testing.T) {
	l, advance := inMemory(t, routerv1.ClientLimits{RequestsPerMinute: 1, TokensPerDay: 500})
	want := map[string]float64{
		"client_limit search requestsPerMinute":           1,
		"client_limit search tokensPerDay":                500,
		"client_limit_used search requestsPerMinute":      0,
		"client_limit_used search tokensPerDay":           0,
		"limited_requests_total search requestsPerMinute": 0,
		"limited_requests_total search tokensPerDay":      0,
	}
	assert.Equal(t, want, scrape(t, l))

	admit(t, l, 10).Settle(42)
	refused(t, l)
	want["client_limit_used search requestsPerMinute"] = 1
	want["client_limit_used search tokensPerDay"] = 42
	want["limited_requests_total search requestsPerMinute"] = 1
	assert.Equal(t, want, scrape(t, l))

	advance(time.Minute)
	want["client_limit_used search requestsPerMinute"] = 0
	assert.Equal(t, want, scrape(t, l))
	advance(12 * time.Hour)
	assert.Zero(t, used(t, l, "tokensPerDay"))
}
