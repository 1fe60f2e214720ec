package main

import (
	"time"

	"github.com/spf13/cobra"
)

// defaultTimeout is the default of every --timeout.
const defaultTimeout = 5 * time.Minute

func addImageFlag(cmd *cobra.Command, image *string) {
	cmd.Flags().StringVar(image, "image", defaultImage(), "Kingpost's container image")
}

func addFilesFlag(cmd *cobra.Command, files *[]string) {
	cmd.Flags().StringArrayVarP(files, "filename", "f", nil,
		"a YAML or JSON file, a folder of such files, or - for standard input; may be repeated")
}
