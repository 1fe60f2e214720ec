package routerconfig

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// Router v0.3.0's own loader accepts the files in testdata. Check a changed one against it again.
func TestRender(t *testing.T) {
	for spec, file := range map[string]string{
		`{}`: "empty.yaml",
		`{semantic_cache: {enabled: false, max_entries: 5}, observability: {tracing: {enabled: false}}}`: "empty.yaml",
		`{semantic_cache: {max_entries: 10000}, observability: {tracing: {enabled: true}}}`:              "cache-and-tracing.yaml",
	} {
		var config routerv1.Config
		require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &config))
		got, err := Render("prod-router", config)
		require.NoError(t, err)
		want, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), spec)
	}
}

func TestAZeroThatWasAskedForIsWritten(t *testing.T) {
	got, err := Render("r", routerv1.Config{SemanticCache: &routerv1.SemanticCache{SimilarityThreshold: "0", TTLSeconds: new(int32)}})
	require.NoError(t, err)
	assert.Contains(t, string(got), "similarity_threshold: 0\n")
	assert.Contains(t, string(got), "ttl_seconds: 0\n")
}
