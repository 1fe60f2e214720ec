package resources

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, `rewrite testdata/golden; check it with "make test-router" afterwards`)

func TestGoldenConfigs(t *testing.T) {
	for _, name := range sampleNames(t) {
		objects := loadSample(t, name)
		r := toRouter(t, objects[0])
		plan, err := Build(r, Inputs{Finder: objects, Sources: FindSources(r, objects)})
		require.NoError(t, err, name)
		path, got := "testdata/golden/"+name+".yaml", filesOf(plan)[configFile]
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, name)
	}
}

// Routers have these hashes in their status. A release that changes one restarts such routers all at once.
func TestTheHashOfTheInputsIsStable(t *testing.T) {
	const spec = `clients: [{name: a, keySecretRef: {name: keys, key: a}}],
		vllmEndpoints: [{name: e, model: m, backend: {type: external, url: "https://api.example.test/v1"}}]`
	assert.Equal(t, "e3db87dd77", build(t, spec, secret("keys", "a", "first-key")).InputsHash)
	assert.NotEqual(t, "e3db87dd77", build(t, spec, secret("keys", "a", "other-key")).InputsHash)
}
