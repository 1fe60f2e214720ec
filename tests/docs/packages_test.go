package docs

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pathsInTables returns the code spans in the first column of a page's tables, without any final slash. Table headings
// and code blocks are left out.
func pathsInTables(page string) (paths []string) {
	lines := strings.Split(codeBlock.ReplaceAllString(page, ""), "\n")
	for i, line := range lines {
		row, isRow := strings.CutPrefix(strings.TrimSpace(line), "|")
		isHeading := i+1 < len(lines) && strings.HasPrefix(strings.ReplaceAll(lines[i+1], " ", ""), "|---")
		if !isRow || isHeading {
			continue
		}
		firstCell, _, _ := strings.Cut(row, "|")
		for _, span := range codeSpan.FindAllString(firstCell, -1) {
			paths = append(paths, strings.TrimSuffix(strings.Trim(span, "`"), "/"))
		}
	}
	return paths
}

// nestedPath matches "pkg/apply", but not the annotation "kingpost.io/owner".
var nestedPath = regexp.MustCompile(`^[a-z]+/\S+$`)

// isBelow reports whether path is the folder itself or lies in it.
func isBelow(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

// compareWithPackages returns what is wrong with a page's tables. Other tables have field names and annotations in
// their first column, so a code span counts as a path only if it looks like a nestedPath, or if it starts with
// a top-level folder that exists.
func compareWithPackages(page string, packages []string, exists func(path string) bool) (problems []string) {
	paths := pathsInTables(page)
	for _, pkg := range packages {
		named := slices.Contains(paths, pkg) || isBelow(pkg, "apis") && slices.Contains(paths, "apis/...")
		if !named && !isBelow(pkg, "tests") && !isBelow(pkg, "hack") {
			problems = append(problems, "no table names the package "+pkg)
		}
	}
	for _, path := range paths {
		top, _, _ := strings.Cut(path, "/")
		isPath := top != "" && exists(top) || nestedPath.MatchString(path)
		if isPath && path != "apis/..." && !exists(path) {
			problems = append(problems, "a table names "+path+", which does not exist")
		}
	}
	return problems
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	list := exec.Command("go", "list", "-find", "./...")
	list.Dir = checkout
	list.Stderr = os.Stderr
	output, err := list.Output()
	require.NoError(t, err)
	packages := strings.Fields(strings.ReplaceAll(string(output), "kingpost.io/kingpost/", ""))
	require.Contains(t, packages, "cmd/kingpost")

	page, err := os.ReadFile(checkout + "docs/architecture.md")
	require.NoError(t, err)
	exists := func(path string) bool {
		_, err := os.Stat(checkout + path)
		return err == nil
	}
	for _, problem := range compareWithPackages(string(page), packages, exists) {
		t.Error("docs/architecture.md:", problem)
	}
}

func TestCompareWithPackages(t *testing.T) {
	packages := []string{"apis/common", "apis/router/v1alpha1", "pkg/a", "pkg/a/b", "hack/tool", "tests/suite"}
	exists := func(path string) bool {
		return path == "charts" || slices.ContainsFunc(packages, func(pkg string) bool { return isBelow(pkg, path) })
	}
	const table = "| Folder | Job |\n|---|---|\n| `apis/...` | Types. |\n| `pkg/a/` | A. |\n"
	missing := []string{"no table names the package pkg/a/b"}
	for name, c := range map[string]struct {
		rest string
		want []string
	}{
		"every package is named":             {rest: "| `pkg/a/b` | B. |"},
		"a row names several folders":        {rest: "| `charts/`, [`pkg/a/b`](b.md) | B. |"},
		"a second table names the package":   {rest: "\n| More | Job |\n|---|---|\n| `pkg/a/b` | B. |"},
		"fields and annotations are no path": {rest: "| `pkg/a/b` | B. |\n| `status.inventory`, `kingpost.io/owner`, `/metrics` | C. |"},
		"a parent does not name its child":   {want: missing},
		"a short name is not enough":         {rest: "| `b` | B. |", want: missing},
		"another column does not count":      {rest: "| B | `pkg/a/b` |", want: missing},
		"prose does not count":               {rest: "\nSee `pkg/a/b`.", want: missing},
		"a heading does not count":           {rest: "\n| `pkg/a/b` | Job |\n|---|---|", want: missing},
		"a code block does not count":        {rest: "```\n| `pkg/a/b` | B. |\n```", want: missing},
		"only apis may end in dots":          {rest: "| `pkg/...` | B. |", want: append(missing, "a table names pkg/..., which does not exist")},
		"a path is not written in full":      {rest: "| `pkg/a/b`, `a/b` | B. |", want: []string{"a table names a/b, which does not exist"}},
		"a folder is gone":                   {rest: "| `pkg/a/b`, `pkg/old` | B. |", want: []string{"a table names pkg/old, which does not exist"}},
	} {
		assert.Equal(t, c.want, compareWithPackages(table+c.rest, packages, exists), name)
	}
}
