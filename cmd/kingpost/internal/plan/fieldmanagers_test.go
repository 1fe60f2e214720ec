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
		count := testing.AllocsPerRun(1, func() { part, _ = owned.extract(whole) })
		assert.Equal(t, map[string]any{"ports": ports[:size], "names": names[:size]}, part)
		return count
	}
	assert.Less(t, allocations(500), 12*allocations(50))
}

func TestTheMainFieldManagerOwnsTheMostFieldsOfTheFile(t *testing.T) {
	entry := func(manager, operation, fields string) string {
		return fmt.Sprintf("{manager: %s, operation: %s, fieldsV1: %s},", manager, operation, fields)
	}
	const one, both = `{"f:spec": {"f:a": {}}}`, `{"f:spec": {"f:a": {}, "f:b": {}}}`
	file := parseObject(t, "metadata: {name: a}, spec: {a: 1, b: 2}")
	for name, c := range map[string]struct{ entries, want string }{
		"more fields win":            {entry("flux", "Apply", one) + entry("helm", "Update", both), "helm"},
		"a server-side apply ties":   {entry("kubectl", "Update", both) + entry("flux", "Apply", both), "flux"},
		"an update does not tie":     {entry("flux", "Apply", both) + entry("kubectl", "Update", both), "flux"},
		"an added label is no match": {entry("labeller", "Apply", `{"f:metadata": {"f:labels": {}}}`), ""},
		"Kingpost is no user's tool": {entry("kingpost", "Apply", both), ""},
	} {
		live := parseObject(t, "metadata: {managedFields: ["+c.entries+"]}")
		assert.Equal(t, c.want, mainFieldManager(file, live).Manager, name)
	}
}
