package digest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Clusters store these hashes, so they must never change.
func TestOfHashesTheJSONOfAValue(t *testing.T) {
	value := map[string]int{"b": 2, "a": 1}
	for size, want := range map[int]string{4: "43258cff", 8: "43258cff783fe703"} {
		got, err := Of(value, size)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := Of(func() {}, 4)
	assert.Error(t, err)
}
