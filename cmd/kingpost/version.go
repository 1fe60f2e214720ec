package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// The Makefile sets these at link time.
var (
	version = "0.2.0"
	commit  string
	image   string
)

// defaultImage returns the image that was built with this binary.
func defaultImage() string { return cmp.Or(image, "localhost/kingpost:"+version) }

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and the commit",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			revision := cmp.Or(commit, vcsRevision(), "unknown")
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "kingpost %s (commit %s)\n", version, revision)
			return err
		},
	}
}

// vcsRevision returns the commit that a plain "go build" recorded in the binary, or "".
func vcsRevision() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
