package components

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sharedAPIs are the folders of apis/ that belong to no component.
var sharedAPIs = []string{"common", "components", "platform"}

// mayImport reports whether the component in a folder may import a package. Of components/ it may import only its own
// folder, and of apis/ only the folder of the same name and the shared ones.
func mayImport(component, importPath string) bool {
	path, ours := strings.CutPrefix(importPath, "kingpost.io/kingpost/")
	if !ours {
		return true
	}
	top, rest, _ := strings.Cut(path, "/")
	folder, _, _ := strings.Cut(rest, "/")
	switch top {
	case "components":
		return folder == component
	case "apis":
		return folder == component || slices.Contains(sharedAPIs, folder)
	}
	return true
}

// forbiddenImports reads every Go file in the components' folders, whatever its build tags, and tests too.
func forbiddenImports(t *testing.T, components fs.FS) (found []string) {
	require.NoError(t, fs.WalkDir(components, ".", func(path string, _ fs.DirEntry, err error) error {
		component, _, inComponent := strings.Cut(path, "/")
		if err != nil || !inComponent || !strings.HasSuffix(path, ".go") {
			return err
		}
		source, err := fs.ReadFile(components, path)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			if importPath := strings.Trim(spec.Path.Value, "\"`"); !mayImport(component, importPath) {
				found = append(found, path+" imports "+importPath)
			}
		}
		return nil
	}))
	return found
}

func TestNoComponentImportsAnother(t *testing.T) {
	assert.Empty(t, forbiddenImports(t, os.DirFS(".")), "move what two components share to pkg/")
}

func TestForbiddenImportsAreFound(t *testing.T) {
	for path, forbidden := range map[string]bool{
		"components/cache/internal/store": false,
		"apis/cache/v1alpha1":             false,
		"apis/platform/v1alpha1":          false,
		"pkg/apply":                       false,
		"components":                      true,
		"components/router":               true,
		"components/cachet":               true,
		"apis/router/v1alpha1":            true,
	} {
		source := &fstest.MapFile{Data: []byte("//go:build integration\n\npackage p\n\nimport _ \"kingpost.io/kingpost/" + path + "\"")}
		var want []string
		if forbidden {
			want = []string{"cache/internal/a_test.go imports kingpost.io/kingpost/" + path}
		}
		assert.Equal(t, want, forbiddenImports(t, fstest.MapFS{"registry.go": source, "cache/internal/a_test.go": source}))
	}
}
