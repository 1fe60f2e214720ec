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
