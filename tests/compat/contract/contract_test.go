package contract

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// expect checks that a change is a break with the given words in its message. If words is "", it checks that the
// change is an addition.
func expect(t *testing.T, area Area, before, after Surface, words string) {
	t.Helper()
	breaks, additions := area.Compare(before, after)
	if words == "" {
		assert.Empty(t, breaks)
		assert.NotEmpty(t, additions)
	} else {
		assert.Contains(t, strings.Join(breaks, "\n"), words)
	}
}

// edit replaces old with new in a text. words is passed to expect.
type edit struct{ name, old, new, words string }

func expectEach(t *testing.T, area Area, text string, describe func(*testing.T, string) Surface, edits []edit) {
	before := describe(t, text)
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			require.Contains(t, text, e.old)
			expect(t, area, before, describe(t, strings.Replace(text, e.old, e.new, 1)), e.words)
		})
	}
}

func TestSelectors(t *testing.T) {
	const objects = `{kind: Deployment, metadata: {name: a}, spec: {selector: {matchLabels: {app: a}}}}
{kind: Service, metadata: {name: b}, spec: {selector: {app: b}}}
{kind: NetworkPolicy, metadata: {name: c}, spec: {podSelector: {matchLabels: {app: c}}}}`
	expectEach(t, Selectors, objects, func(t *testing.T, text string) Surface {
		s := Surface{}
		for line := range strings.Lines(text) {
			var obj unstructured.Unstructured
			require.NoError(t, yaml.Unmarshal([]byte(line), &obj))
			s.AddSelector(&obj)
		}
		return s
	}, []edit{
		{"a workload's gains a label", "app: a", "app: a, version: v1", "Deployment a: was"},
		{"a Service's changes", "app: b", "app: other", "Service b: was"},
		{"a policy's changes", "app: c", "app: other", "NetworkPolicy c: was"},
		{"an object is renamed", "name: a", "name: other", "Deployment a: is gone"},
		{"an object is added", "\n", "\n{kind: Service, metadata: {name: d}, spec: {selector: {app: d}}}\n", ""},
	})
}

func TestOnlyAdditionsAreRecorded(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "tests/compat/baseline/selectors.txt")
	t.Setenv(RecordVariable, "")
	require.ErrorIs(t, Selectors.Check(root, Surface{}), os.ErrNotExist)
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
	require.NoError(t, os.WriteFile(file, []byte("a\t1\n"), 0o600))
	require.NoError(t, Selectors.Check(root, Surface{"a": "1"}))
	require.ErrorContains(t, Selectors.Check(root, Surface{"a": "1", "b": "2"}), "hack/compat record")

	t.Setenv(RecordVariable, "yes")
	require.NoError(t, Selectors.Check(root, Surface{"a": "1", "b": "2"}))
	require.ErrorContains(t, Selectors.Check(root, Surface{"a": "1", "c": "3"}), "b: is gone")
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "a\t1\nb\t2\n", string(content))

	require.NoError(t, os.WriteFile(file, []byte("a\t1\na\t2\n"), 0o600))
	require.ErrorContains(t, Selectors.Check(root, Surface{"a": "2"}), "selectors.txt:2")
}
