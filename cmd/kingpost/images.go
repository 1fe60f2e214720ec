package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

func ownImage() clusterconfig.Image {
	return clusterconfig.Image{Name: "kingpost", Default: defaultImage()}
}

func newImages() *cobra.Command {
	cmd := &cobra.Command{Use: "images", Short: "List every image that this release runs by default, for mirroring", Args: cobra.NoArgs}
	own := cmd.Flags().String("image", defaultImage(), "Kingpost's image")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		names := []string{*own}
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
