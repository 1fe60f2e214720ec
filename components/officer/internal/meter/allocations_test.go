//go:build !race

package meter

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/paths"
)

// A build with the race detector allocates where the shipped build does not, so it leaves this test out.
func TestAKnownPathCostsNoAllocation(t *testing.T) {
	f := newFixture(t, 5)
	rules, err := paths.Compile(officerv1.UrlPerformanceSpec{IgnoredPathsRegex: []officerv1.Regex{`\.css$`}, MergePathsWithExtensions: []string{"/api"}})
	require.NoError(t, err)
	f.Measure(web, rules, 5)
	for _, text := range [][]byte{
		line("/users/7?a=1", 200, ms, `"RequestHost":"a\u0026b"`, `"entryPointName":"web"`),
		line("/reset/Zk3_x9Qw-Lm2VbT7aYc1RdE8/ann%40example.com", 200, ms),
		line("/api/7", 500, ms, `"KubernetesIngressNamespace":"shop","KubernetesIngressName":"web"`),
		[]byte(`10.0.0.1 - - [02/Mar/2026:10:00:00 +0000] "POST /users/8 HTTP/1.1" 201 1 "-" "-" 1 "websecure-` + router + `" "-" 3ms`),
	} {
		before := f.LineCounts("").ByOutcome[Counted]
		assert.Zero(t, testing.AllocsPerRun(100, func() { f.Line(text) }), "%s", text)
		assert.Equal(t, before+101, f.LineCounts("").ByOutcome[Counted])
	}
}
