package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// ownImage describes Kingpost's own image, which an environment variable may replace.
func ownImage() clusterconfig.Image {
	return clusterconfig.Image{Name: "kingpost", Default: defaultImage()}
}

func newImagesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "images",
		Short: "List every image that this release runs by default, so that you can mirror them",
		Example: `  kingpost images
  kingpost images --image registry.example.com/kingpost:` + version,
		Args: cobra.NoArgs,
	}
	var kingpostImage string
	addImageFlag(cmd, &kingpostImage)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		names := []string{kingpostImage}
		for _, c := range components.All() {
			for _, image := range c.Images {
				if image.Default != "" {
					names = append(names, image.Default)
				}
			}
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(names, "\n"))
		return err
	}
	return cmd
}
