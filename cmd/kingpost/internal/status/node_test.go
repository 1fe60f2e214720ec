package status

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/pkg/conditions"
)

func text(t *testing.T, n Node) string {
	var out strings.Builder
	require.NoError(t, n.WriteText(&out))
	return out.String()
}

func TestWriteText(t *testing.T) {
	deployment := newNode("Deployment", "ns", "d", conditions.Stalled("X", "two\nlines"))
	deployment.Children = []Node{newNode("Pod", "ns", "p", conditions.Ready("X", "running"))}
	root := newNode("Platform", "", "default", conditions.Reconciling("X", "cause"))
	root.Children, root.Notes = []Node{deployment}, []string{"by the way"}

	assert.Equal(t, `Platform default  Reconciling  cause
├─ Deployment d   Stalled      two lines
│  └─ Pod p       Ready        running
└─ Note                        by the way
`, text(t, root))
}

func TestManyResourcesAreCutShortInText(t *testing.T) {
	var root Node
	for i := range 25 {
		root.Children = append(root.Children, Node{Kind: "Topic", Name: fmt.Sprint(i), mayBeLeftOut: true})
	}
	assert.Equal(t, maxShownResources, strings.Count(text(t, root), "Topic"))
	assert.Contains(t, text(t, root), "and 15 more")
}

func TestAMessageCannotSendCommandsToTheTerminal(t *testing.T) {
	assert.Equal(t, "Pod p  Stalled  a [2J b\n", text(t, newNode("Pod", "ns", "p", conditions.Stalled("X", "a\x1b[2J\u009bb"))))
}

func TestNoFormatPassesOnControlCharacters(t *testing.T) {
	const hostile = "a\x1b[2J\r\u009b\u202e\x7fb"
	n := newNode("Pod", "ns", "p", conditions.Stalled("X", hostile))
	n.Warnings, n.Unseen = []Warning{{Object: hostile, Reason: hostile, Message: hostile}}, []string{hostile}
	for _, write := range []func(Node, io.Writer) error{Node.WriteText, Node.WriteJSON, Node.WriteYAML} {
		var out strings.Builder
		require.NoError(t, write(n, &out))
		assert.Contains(t, out.String(), "[2J")
		assert.False(t, strings.ContainsAny(out.String(), "\x1b\r\u009b\u202e\x7f"), "%q", out.String())
	}
}
