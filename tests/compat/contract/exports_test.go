package contract

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const source = `package pool
const Limit = 10
var Default Pool
type Mode string
type inner struct{ Depth int }
func (inner) Close() {}
type Pool struct { inner; Size int; hidden int }
type Options struct{ Done func(cause error) }
func (p Pool) Take(count int) error { return nil }
type Taker interface{ Take(count int) error }
func New(size int) *Pool { return nil }
func First[T any](items []T) {}
`

func ofSource(t *testing.T, text string) Surface {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "pool.go", text, 0)
	require.NoError(t, err)
	pkg, err := new(types.Config).Check("example.test/pool", files, []*ast.File{file}, nil)
	require.NoError(t, err)
	s := Surface{}
	s.ofPackage(pkg, "example.test")
	return s
}

func TestExports(t *testing.T) {
	expectEach(t, Exports, source, ofSource, []edit{
		{"a function is unexported", "func New", "func create", "pool.New: is gone"},
		{"another parameter", "size int)", "size int, more bool)", "pool.New: was func(int) *Pool"},
		{"another result", "*Pool {", "Taker {", "pool.New: was"},
		{"a narrower constraint", "T any", "T comparable", "pool.First: was"},
		{"another constant", "= 10", "= 11", "pool.Limit: was"},
		{"another variable", "Default Pool", "Default *Pool", "pool.Default: was"},
		{"another underlying type", "Mode string", "Mode int", "pool.Mode: was"},
		{"a field is removed", "Size int; ", "", "pool.Pool.Size: is gone"},
		{"a field has another type", "Size int", "Size int32", "pool.Pool.Size: was"},
		{"a promoted field is removed", "Depth", "depth", "pool.Pool.Depth: is gone"},
		{"a promoted method is removed", "Close", "close", "pool.Pool.Close: is gone"},
		{"a method needs a pointer", "(p Pool)", "(p *Pool)", "is pointer method"},
		{"a struct cannot be compared", "hidden int", "hidden []int", "pool.Pool ==: is gone"},
		{"an interface gains a method", "error }\nfunc New", "error; Put() }\nfunc New", "pool.Taker: was"},
		{"a new field", "Size int", "Size, Spare int", ""},
		{"a new function", "func New", "func Old() {}\nfunc New", ""},
	})
}

func TestPrivateNamesAreNoPromise(t *testing.T) {
	renamed := strings.NewReplacer("count", "n", "size", "n", "cause", "err", "hidden", "secret", "inner", "core").Replace(source)
	assert.Equal(t, ofSource(t, source), ofSource(t, renamed))
}

func TestOnlyImportablePackagesCount(t *testing.T) {
	folder, s := t.TempDir(), Surface{}
	require.NoError(t, os.CopyFS(folder, fstest.MapFS{
		"go.mod":             {Data: []byte("module example.test\n")},
		"open/a.go":          {Data: []byte("package open\nconst A = 1")},
		"open/internal/a.go": {Data: []byte("package internal\nconst A = 1")},
		"tool/a.go":          {Data: []byte("package main\nconst A = 1\nfunc main() {}")},
		"suite/a_test.go":    {Data: []byte("package suite\nconst A = 1")},
	}))
	require.NoError(t, s.OfModule(folder))
	assert.Equal(t, []string{"open", "open.A"}, slices.Sorted(maps.Keys(s)))
}
