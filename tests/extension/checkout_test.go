package extension

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const original = "../.."

// checkout is a copy of the repository that a test may change.
type checkout struct {
	t    testing.TB
	root string
}

// sourceFiles returns the content of every file below root, by its path. It leaves out Git's files, tools and builds.
func sourceFiles(t testing.TB, root string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if entry.IsDir() && (path == "bin" || path == "dist" || strings.HasPrefix(path, ".")) {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() || path == ".git" {
			return nil
		}
		content, err := os.ReadFile(filepath.Join(root, path))
		files[path] = string(content)
		return err
	}))
	return files
}

func copyCheckout(t testing.TB) checkout {
	c := checkout{t: t, root: t.TempDir()}
	for path, content := range sourceFiles(t, original) {
		c.write(path, content)
	}
	return c
}

// changes returns the paths of the files that the original lacks, and of the files that differ from the original.
func (c checkout) changes() (added, edited []string) {
	before := sourceFiles(c.t, original)
	for path, content := range sourceFiles(c.t, c.root) {
		old, existed := before[path]
		switch {
		case !existed:
			added = append(added, path)
		case old != content:
			edited = append(edited, path)
		}
	}
	slices.Sort(added)
	slices.Sort(edited)
	return added, edited
}

func (c checkout) path(name string) string { return filepath.Join(c.root, name) }

func (c checkout) read(name string) string {
	c.t.Helper()
	content, err := os.ReadFile(c.path(name))
	require.NoError(c.t, err)
	return string(content)
}

// write makes every file executable, so that the scripts among them can run.
func (c checkout) write(name, content string) {
	c.t.Helper()
	require.NoError(c.t, os.MkdirAll(filepath.Dir(c.path(name)), 0o700))
	require.NoError(c.t, os.WriteFile(c.path(name), []byte(content), 0o700))
}

// insertAfter adds text after the first occurrence of anchor in a file.
func (c checkout) insertAfter(name, anchor, text string) {
	c.t.Helper()
	before, after, found := strings.Cut(c.read(name), anchor)
	require.True(c.t, found, "%s does not contain %q", name, anchor)
	c.write(name, before+anchor+text+after)
}

// addLine adds a line below the first line of a file that contains anchor.
func (c checkout) addLine(name, anchor, line string) {
	c.t.Helper()
	lines := strings.Split(c.read(name), "\n")
	index := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, anchor) })
	require.NotEqual(c.t, -1, index, "%s does not contain %q", name, anchor)
	c.write(name, strings.Join(slices.Insert(lines, index+1, line), "\n"))
}
