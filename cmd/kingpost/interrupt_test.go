package main

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// streamFunc is a stream that calls a function for each read or write. It has no content.
type streamFunc func(data []byte)

func (f streamFunc) Read(p []byte) (int, error)  { f(p); return 0, io.EOF }
func (f streamFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func executeOn(ctx context.Context, in io.Reader, out io.Writer, line string) error {
	root := newRootCommand()
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(io.Discard)
	return execute(ctx, root, append(strings.Fields(line), "--kubeconfig", os.DevNull))
}

func TestACommandThatWaitsForInputStops(t *testing.T) {
	for _, line := range []string{"render -f -", "plan -f -", "plan --delete -", "analyze --log access.log -f -"} {
		ctx, interrupt := context.WithCancel(t.Context())
		var out strings.Builder
		err := executeOn(ctx, streamFunc(func([]byte) { interrupt(); <-t.Context().Done() }), &out, line)
		require.ErrorIs(t, err, errInterrupted, line)
		assert.Empty(t, out.String(), line)
	}
}

func TestInputThatEndsWithAnInterruptionIsNotRendered(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var out strings.Builder
	in := io.MultiReader(strings.NewReader(router), streamFunc(func([]byte) { interrupt() }))
	require.ErrorIs(t, executeOn(ctx, in, &out, "render -f -"), errInterrupted)
	assert.Empty(t, out.String())
}

func TestRenderStopsThoughNobodyReadsItsOutput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	unread := streamFunc(func([]byte) { interrupt(); <-t.Context().Done() })
	require.ErrorIs(t, executeOn(ctx, strings.NewReader(router), unread, "render -f -"), errInterrupted)
}

func TestOutputThatIsInterruptedIsNotValidYAML(t *testing.T) {
	whole, _, err := kingpost(both, "render", "-f", "-")
	require.NoError(t, err)
	require.Greater(t, len(whole), 20<<10)
	for cut := 1; cut+4<<10 < len(whole); cut += 4 << 10 {
		ctx, interrupt := context.WithCancel(t.Context())
		var out strings.Builder
		err := printBuffered(ctx, streamFunc(func(data []byte) {
			if out.Write(data); out.Len() >= cut {
				interrupt()
			}
		}), func(w io.Writer) error { _, err := io.WriteString(w, whole); return err })
		require.EqualError(t, err, "interrupted; the output is incomplete")

		stream := yaml.NewDecoder(strings.NewReader(out.String()))
		for err = nil; err == nil; {
			err = stream.Decode(&yaml.Node{})
		}
		assert.NotErrorIs(t, err, io.EOF)
	}
}
