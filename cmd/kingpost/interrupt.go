package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

var errInterrupted = errors.New("interrupted")

const (
	// stopGrace is how long a user's command gets to return after a signal.
	stopGrace = time.Second
	// cleanupGrace takes its place for a command with cleansUpAnnotation, which has changes to undo.
	cleanupGrace       = 45 * time.Second
	cleansUpAnnotation = "cleans-up"
)

// execute runs a command line. After ctx has ended, it waits only briefly for a user's command, because nothing can
// cancel a read from a pipe, a write to a pipe, or the discovery of a cluster's kinds. A server gets all the time that
// it needs to release its lease and to finish its requests.
func execute(ctx context.Context, root *cobra.Command, args []string) error {
	root.SetArgs(args)
	cmd, _, err := root.Find(args)
	if err != nil || !isUsersCommand(cmd) {
		return root.ExecuteContext(ctx)
	}
	grace := stopGrace
	if cmd.Annotations[cleansUpAnnotation] != "" {
		grace = cleanupGrace
		var stop context.CancelFunc
		ctx, stop = outliveTerminal(ctx)
		defer stop()
	}
	return runWithGrace(ctx, grace, func() error { return root.ExecuteContext(ctx) })
}

// outliveTerminal lets a command clean up after its terminal or the reader of its output has gone. The context ends
// with the terminal, unless the command runs under nohup.
func outliveTerminal(ctx context.Context) (context.Context, context.CancelFunc) {
	signal.Ignore(syscall.SIGPIPE)
	if signal.Ignored(syscall.SIGHUP) {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// runWithGrace returns the result of work. If work is still running a grace period after ctx has ended, runWithGrace
// leaves it running and returns errInterrupted.
func runWithGrace(ctx context.Context, grace time.Duration, work func() error) error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-result:
		return err
	case <-time.After(grace):
		return errInterrupted
	}
}

// incompleteMarker ends an incomplete output. It makes the output invalid as YAML and as JSON, wherever the output was
// cut, so that no tool takes a part for the whole.
const incompleteMarker = "\n---\n@kingpost was interrupted, and this output is incomplete"

// printChunkSize is how much is printed between two checks for a signal.
const printChunkSize = 4 << 10

// printBuffered buffers what produce writes, and prints it only if produce succeeds. If ctx ends before that, it prints
// nothing and returns at once. If ctx ends during the printing, it ends the output with incompleteMarker.
func printBuffered(ctx context.Context, out io.Writer, produce func(io.Writer) error) error {
	var text bytes.Buffer
	err := runWithGrace(ctx, 0, func() error { return produce(&text) })
	if ctx.Err() != nil {
		// Even a success does not count: the signal may have ended the program that feeds standard input too early.
		return errInterrupted
	}
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(text.Bytes(), printChunkSize) {
		if ctx.Err() != nil {
			fmt.Fprintln(out, incompleteMarker)
			return fmt.Errorf("%w; the output is incomplete", errInterrupted)
		}
		if _, err := out.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}
