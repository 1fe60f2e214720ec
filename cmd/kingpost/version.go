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

// defaultImage is the image that was built with this binary.
func defaultImage() string { return cmp.Or(image, "localhost/kingpost:"+version) }

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and the commit",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "kingpost %s (commit %s)\n", version, cmp.Or(commit, builtFrom(), "unknown"))
			return err
		},
	}
}

// builtFrom returns the commit that a plain "go build" recorded, if it did.
func builtFrom() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
