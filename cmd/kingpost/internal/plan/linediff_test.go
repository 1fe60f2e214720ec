package plan

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLongTextsShowTheLinesThatChange(t *testing.T) {
	from := make([]string, 5*maxAlignedLines)
	for i := range from {
		from[i] = strconv.Itoa(i)
	}
	to := slices.Clone(from)
	to[50] = "a"
	assert.Equal(t, []string{"  49", "- 50", "+ a", "  51"}, changedLines(from, to))

	to[9000] = "b"
	assert.Equal(t, []string{"- 50", "- 9000", "+ a", "+ b"}, changedLines(from, to))

	to[50], to[9000] = "9000", "50"
	assert.Equal(t, []string{"the same lines, in another order"}, changedLines(from, to))
}
