package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

var errInterrupted = errors.New("interrupted")

// interactive are the commands that have nothing to hand over or to put in order when they are told to stop.
var interactive = []string{"analyze", "install", "plan", "render", "status", "uninstall"}

// stopGrace is how long such a command has to end by itself.
const stopGrace = time.Second

// execute runs a command line until ctx ends. It then leaves an interactive command behind if that does not return,
// since nothing can cancel a read from a pipe, a write to one, or the discovery of a cluster's kinds.
func execute(ctx context.Context, root *cobra.Command, args []string) error {
	root.SetArgs(args)
	if cmd, _, err := root.Find(args); err != nil || cmd.Parent() != root || !slices.Contains(interactive, cmd.Name()) {
		return root.ExecuteContext(ctx)
	}
	return await(ctx, stopGrace, func() error { return root.ExecuteContext(ctx) })
}

// await returns the result of work, unless that is still at it a grace period after ctx has ended.
func await(ctx context.Context, grace time.Duration, work func() error) error {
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

// cutShort ends an output that is not whole. It is neither YAML nor JSON, wherever the cut falls.
const cutShort = "\n---\n@kingpost was interrupted, and this output is incomplete"

// printWhole prints what produce writes, once that has succeeded. It returns at once if ctx ends before that, and ends
// the output with cutShort if ctx ends in the middle of it.
func printWhole(ctx context.Context, out io.Writer, produce func(io.Writer) error) error {
	var text bytes.Buffer
	if err := await(ctx, 0, func() error { return produce(&text) }); ctx.Err() != nil {
		return errInterrupted // The signal may also have ended the program that feeds standard input.
	} else if err != nil {
		return err
	}
	for piece := range slices.Chunk(text.Bytes(), 4<<10) {
		if ctx.Err() != nil {
			fmt.Fprintln(out, cutShort)
			return fmt.Errorf("%w; the output is incomplete", errInterrupted)
		} else if _, err := out.Write(piece); err != nil {
			return err
		}
	}
	return nil
}
