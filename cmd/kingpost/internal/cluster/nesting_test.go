package cluster

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyWhatIsNestedTooDeeplyIsCut(t *testing.T) {
	nested := func(depth int, inner string) string {
		return `{"a":` + strings.Repeat("[", depth-1) + inner + strings.Repeat("]", depth-1) + `,"b":1}`
	}
	brackets := `"\\\"` + strings.Repeat("[{", maxDepth) + `\\"`
	for given, want := range map[string]string{
		nested(maxDepth-1, brackets):         nested(maxDepth-1, brackets),
		nested(10_001, brackets) + `{"c":2}`: nested(maxDepth, "") + `{"c":2}`,
	} {
		got, err := io.ReadAll(&depthLimitReader{ReadCloser: io.NopCloser(iotest.HalfReader(strings.NewReader(given)))})
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}
