// Package source_test checks the rules of CONTRIBUTING.md that no linter has.
package source_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var product = []string{"cmd", "components", "controllers", "pkg"}

// rule reports whether a node breaks it.
type rule func(ast.Node) bool

// breaches returns the position of each node that breaks a rule, in the handwritten source below the folders.
func breaches(t *testing.T, breaks rule, folders ...string) (positions []string) {
	files := token.NewFileSet()
	for _, folder := range folders {
		require.NoError(t, filepath.WalkDir(filepath.Join("..", "..", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.ParseComments)
			if err != nil || ast.IsGenerated(file) {
				return err
			}
			for node := range ast.Preorder(file) {
				if breaks(node) {
					positions = append(positions, strings.TrimPrefix(files.Position(node.Pos()).String(), "../../"))
				}
			}
			return nil
		}))
	}
	return positions
}

func check(t *testing.T, advice string, breaks rule, folders ...string) {
	for _, position := range breaches(t, breaks, folders...) {
		t.Errorf("%s: %s", position, advice)
	}
}

func isText(e ast.Expr) bool {
	literal, ok := e.(*ast.BasicLit)
	return ok && literal.Kind == token.STRING && literal.Value != `""`
}

func holdsText(n ast.Node) bool {
	for node := range ast.Preorder(n) {
		if e, ok := node.(ast.Expr); ok && isText(e) {
			return true
		}
	}
	return false
}

func matches(pattern string) func(ast.Expr) bool {
	compiled := regexp.MustCompile(pattern)
	return func(e ast.Expr) bool { return e != nil && compiled.MatchString(types.ExprString(e)) }
}

var (
	isReason      = matches(`(^|\.)[Rr]eason$`)
	namesReason   = matches(`^[Rr]eason|Reasons?$`)
	makesState    = matches(`^(conditions\.)?(Ready|Reconciling|Stalled)$`)
	isOwnMessage  = matches(`([sS]tate|[vV]erdict|[cC]ondition|[rR]emark|why)\.Message$`)
	searchesText  = matches(`^strings\.(Contains|HasPrefix|HasSuffix|Cut|CutPrefix|Index|TrimPrefix)$`)
	searchesSlice = matches(`^slices\.Contains$`)
)

func literalReason(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CallExpr:
		return makesState(n.Fun) && len(n.Args) > 0 && isText(n.Args[0]) ||
			searchesSlice(n.Fun) && isReason(n.Args[1]) && holdsText(n.Args[0])
	case *ast.BinaryExpr:
		return (n.Op == token.EQL || n.Op == token.NEQ) && (isReason(n.X) && isText(n.Y) || isReason(n.Y) && isText(n.X))
	case *ast.KeyValueExpr:
		return isReason(n.Key) && isText(n.Value)
	case *ast.AssignStmt:
		for i, value := range n.Rhs {
			if isReason(n.Lhs[i]) && isText(value) {
				return true
			}
		}
	case *ast.ValueSpec:
		return namesReason(n.Names[0]) && holdsText(n)
	case *ast.SwitchStmt:
		return isReason(n.Tag) && slices.ContainsFunc(n.Body.List, func(clause ast.Stmt) bool {
			c, ok := clause.(*ast.CaseClause)
			return ok && slices.ContainsFunc(c.List, isText)
		})
	}
	return false
}

func matchedMessage(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && searchesText(call.Fun) && isOwnMessage(call.Args[0]) && holdsText(call.Args[1])
}

func undocumentedReason(n ast.Node) bool {
	spec, ok := n.(*ast.ValueSpec)
	return ok && strings.HasPrefix(spec.Names[0].Name, "Reason") && !strings.HasPrefix(spec.Doc.Text(), spec.Names[0].Name+" ")
}

func headerAssignsState(n ast.Node) bool {
	var header ast.Stmt
	switch n := n.(type) {
	case *ast.IfStmt:
		header = n.Init
	case *ast.SwitchStmt:
		header = n.Init
	}
	assignment, ok := header.(*ast.AssignStmt)
	return ok && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
		_, isVariable := target.(*ast.Ident)
		return !isVariable
	})
}

func TestReasonsAreConstantsOfTheAPI(t *testing.T) {
	check(t, "use a Reason constant from apis/", literalReason, product...)
}

func TestReasonsAreDocumented(t *testing.T) {
	check(t, "say in a comment what this reason means", undocumentedReason, "apis")
}

func TestNoCodeMatchesOurMessages(t *testing.T) {
	check(t, "decide by a reason or a typed value, since a message may be reworded", matchedMessage, product...)
}

func TestHeadersAssignNoState(t *testing.T) {
	check(t, "assign this field or element in a statement of its own", headerAssignsState, product...)
}

func TestRulesFindBreaches(t *testing.T) {
	for name, breaks := range map[string]rule{
		"reasons": literalReason, "messages": matchedMessage, "comments": undocumentedReason, "headers": headerAssignsState,
	} {
		assert.NotEmpty(t, breaches(t, breaks, "tests/source/testdata/"+name), name)
	}
}
