package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
)

func newInstall(target *cluster.Target) *cobra.Command {
	cmd := &cobra.Command{Use: "install", Short: "Install or upgrade the manager, and wait until it runs", Args: cobra.NoArgs}
	namespace := cmd.Flags().String("namespace", cluster.DefaultNamespace, "namespace for the manager and the component controllers")
	image := cmd.Flags().String("image", defaultImage(), "Kingpost's image")
	export := cmd.Flags().Bool("export", false, "print the manifests and change nothing; needs no cluster")
	timeout := cmd.Flags().Duration("timeout", 5*time.Minute, "how long to wait")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		manifests, err := install.Render(*namespace, *image)
		if err != nil {
			return err
		}
		if *export {
			return manifests.Export(cmd.OutOrStdout())
		}
		c, err := target.Client(cmd.Context())
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		return manifests.Install(ctx, c, cmd.OutOrStdout())
	}
	return cmd
}
