package plan

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAManagersItemsAreFoundWithoutComparingEachPair(t *testing.T) {
	allocations := func(size int) float64 {
		owned := fieldSet{"f:ports": {".": nil}, "f:names": {}}
		var ports, names []any
		for i := range int64(2 * size) {
			ports = append(ports, map[string]any{"port": i}) // The protocol is left out.
			names = append(names, fmt.Sprint(i))
			if i < int64(size) {
				owned["f:ports"][fmt.Sprintf(`k:{"port":%d,"protocol":"TCP"}`, i)] = nil
				owned["f:names"][fmt.Sprintf(`v:"%d"`, i)] = nil
			}
		}
		var part any
		whole := map[string]any{"ports": ports, "names": names}
		count := testing.AllocsPerRun(1, func() { part = owned.part(whole, new(0)) })
		assert.Equal(t, map[string]any{"ports": ports[:size], "names": names[:size]}, part)
		return count
	}
	assert.Less(t, allocations(500), 12*allocations(50))
}
