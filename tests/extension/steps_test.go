// Package extension adds a fourth component to a copy of the checkout, by the steps in CONTRIBUTING.md. With the build
// tag e2e, it also runs the generators, and then runs the component on a real API server.
package extension

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const maxEditedFiles = 6

// writeNewFiles is step 1 of "Adding a component".
func (c checkout) writeNewFiles() {
	require.NoError(c.t, os.CopyFS(c.root, os.DirFS("testdata")))
	rename := strings.NewReplacer("Router", "Cache", "router", "cache")
	c.write("apis/components/v1alpha1/cache.go", rename.Replace(c.read("apis/components/v1alpha1/router.go")))
}

// editExistingFiles is step 2.
func (c checkout) editExistingFiles() {
	const platformAPI = "apis/platform/v1alpha1/components.go"
	c.addLine(platformAPI, "type Components struct {",
		"// Cache runs the controller of Shelves.\n// +optional\nCache *ComponentSettings `json:\"cache,omitempty\"`")
	c.addLine(platformAPI, "type ComponentSummaries struct {",
		"// Cache is the status of the cache.\n// +optional\nCache ComponentSummary `json:\"cache,omitzero\"`")

	c.addLine("components/registry.go", "import (", `"kingpost.io/kingpost/components/cache"`)
	c.addLine("components/registry.go", "streamline.Component(),", "cache.Component(),")

	const accounts = "tests/security/accounts_test.go"
	c.insertAfter(accounts, "platforms/finalizers ", "caches caches/status caches/finalizers shelves ")
	c.insertAfter(accounts, "platforms/status* ", "caches* shelves ")
	c.insertAfter(accounts, "Entry(", `"the cache", "cache", needs{
		writes: "shelves shelves/status shelves/finalizers configmaps events", writesAtHome: lease,
	}),
	Entry(`)
	c.addLine("tests/gitops/testdata/platform.yaml", "{name: pushed, otlp:", "    cache: *component")

	c.addLine("docs/architecture.md", "| `components", "| `components/cache`, `apis/cache/v1alpha1` | The cache. |")
	c.addLine("README.md", "(docs/streamline.md)", "| [Cache](docs/cache.md) | `Shelf` | a ConfigMap |")
}

// documentedPaths returns the first column of the table in CONTRIBUTING.md whose first heading is given.
func documentedPaths(t *testing.T, c checkout, heading string) (paths []string) {
	_, table, found := strings.Cut(c.read("CONTRIBUTING.md"), "\n| "+heading+" |")
	require.True(t, found, "CONTRIBUTING.md has no table with the heading %q", heading)
	table, _, _ = strings.Cut(table, "\n\n")
	for _, match := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\|").FindAllStringSubmatch(table, -1) {
		paths = append(paths, match[1])
	}
	return paths
}

func TestTheStepsTouchJustTheFilesThatContributingNames(t *testing.T) {
	c := copyCheckout(t)
	c.writeNewFiles()
	c.editExistingFiles()
	added, edited := c.changes()

	assert.LessOrEqual(t, len(edited), maxEditedFiles, "generate one of %v", edited)
	assert.ElementsMatch(t, documentedPaths(t, c, "Existing file"), edited)
	for _, path := range edited {
		firstLine, _, _ := strings.Cut(c.read(path), "\n")
		assert.NotContains(t, strings.ToLower(firstLine), "generated", "the edit of %s would be overwritten", path)
	}

	// A folder in the table stands for the files in it.
	documented := documentedPaths(t, c, "New file")
	for i, path := range added {
		if folder := path[:strings.LastIndex(path, "/")+1]; slices.Contains(documented, folder) {
			added[i] = folder
		}
	}
	assert.ElementsMatch(t, documented, slices.Compact(added))
}
