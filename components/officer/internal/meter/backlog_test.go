package meter

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// slowRules have no table, and on longPath they take too long to run as a line arrives.
const slowRules = `ignoredPathsRegex: ['^/(?:.?){900}(?:z?){900}x$', 'a.{20}c']`

var longPath = "/" + strings.Repeat("y", 2000) + "xy"

func (f *fixture) workOff() {
	for found := true; found; {
		_, found = f.countNextWaiting(&paths.Labeller{})
	}
}

// otherTenant measures a target in another namespace, and returns the fields by which a line names it.
func (f *fixture) otherTenant(namespace, rules string) string {
	f.measure(attribution.Ref{Kind: "Ingress", Namespace: namespace, Name: namespace}, rules)
	return fmt.Sprintf(`"KubernetesIngressNamespace":%q,"KubernetesIngressName":%[1]q`, namespace)
}

func TestSlowRulesCostOnlyTheirNamespaceAndEveryLossIsCounted(t *testing.T) {
	f := newFixture(t, 5)
	f.measure(web, slowRules)
	bystander := f.otherTenant("blog", `urlPatterns: [{pattern: y+, replacement: z}]`)
	const sent = 2500
	for range sent {
		f.get(longPath, 200, ms)
		f.get("/yy", 200, ms, bystander)
	}
	assert.Equal(t, values{"blog": sent}, f.sumBy("requests_total", "ingress"), "the reader has run none of the slow rules")
	lost := f.sumBy("log_lines_lost_total", "source")["edge"]
	assert.Positive(t, lost)
	assert.Equal(t, values{"web": lost, "blog": 0}, f.sumBy("requests_lost_total", "ingress"))
	assert.Equal(t, map[string]uint64{"edge": sent - uint64(lost)}, f.snapshot().waiting())
	f.advance(1)
	assert.Contains(t, f.notified[len(f.notified)-1], web.String())
	assert.True(t, f.Status(web).RulesTooSlow)
	assert.False(t, f.Status(attribution.Ref{Kind: "Ingress", Namespace: "blog", Name: "blog"}).RulesTooSlow)

	f.measure(web, ``)
	f.workOff()
	assert.Equal(t, values{"web": sent - lost, "blog": sent}, f.sumBy("requests_total", "ingress"))
	assert.Empty(t, f.snapshot().waiting())
	assert.Zero(t, f.backlog.bytes)
	f.advance(110)
	assert.False(t, f.Status(web).RulesTooSlow)
}

func TestAWaitingRequestGetsTheOutcomeThatItsRulesGive(t *testing.T) {
	f := newFixture(t, 5)
	f.measure(web, slowRules+`, objectives: [{name: up, target: "99"}]`)
	removed := f.otherTenant("removed", slowRules)
	f.get(longPath, 500, ms)
	f.get(longPath[:800]+"x", 200, ms)
	f.get(longPath[:600], 200, ms, f.otherTenant("endless", `urlPatterns: [{pattern: '(?:c*){1000}d|y', replacement: x}]`))
	f.get(longPath, 200, ms, removed)
	f.Stop(attribution.Ref{Kind: "Ingress", Namespace: "removed", Name: "removed"})
	assert.Empty(t, nonZero(f.sumBy("log_lines_total", "outcome")))
	f.workOff()
	assert.Equal(t, values{"counted": 1, "ignored": 1, "unmeasured": 1}, nonZero(f.sumBy("log_lines_total", "outcome")))
	assert.Equal(t, values{"endless": 1}, nonZero(f.sumBy("requests_lost_total", "ingress")))
	assert.Equal(t, values{"up": 1}, f.sumBy("objective_requests_total", "objective"))
}

func TestALongQueueDoesNotDelayAShortOne(t *testing.T) {
	f := newFixture(t, 5)
	f.measure(web, slowRules)
	other := f.otherTenant("blog", slowRules)
	for range 100 {
		f.get(longPath, 200, ms)
	}
	f.countNextWaiting(&paths.Labeller{})
	f.get(longPath, 200, ms, other)
	f.countNextWaiting(&paths.Labeller{})
	assert.Equal(t, values{"web": 1, "blog": 1}, f.sumBy("requests_total", "ingress"))
}

func TestRunWorksOffTheQueues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 5)
		f.measure(web, slowRules)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go f.Run(ctx, time.Hour)
		synctest.Wait()
		f.Lock()
		f.get(longPath, 200, ms)
		f.Unlock()
		synctest.Wait()
		assert.Equal(t, values{"web": 1}, f.sumBy("requests_total", "ingress"))
	})
}
