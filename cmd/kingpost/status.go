package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/status"
	"kingpost.io/kingpost/components"
)

func newStatus(target *cluster.Target) *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "Show the tree from the Platform to its pods, and exit 0 only when it is Ready", Args: cobra.NoArgs}
	wait := cmd.Flags().Bool("wait", false, "wait until the Platform is Ready")
	timeout := cmd.Flags().Duration("timeout", 5*time.Minute, "how long --wait waits")
	output := cmd.Flags().StringP("output", "o", "tree", "tree or json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		write := status.Node.WriteText
		if *output == "json" {
			write = status.Node.WriteJSON
		} else if *output != "tree" {
			return fmt.Errorf("--output: %q is not tree or json", *output)
		}
		c, err := target.Client(cmd.Context())
		if err != nil {
			return err
		}
		patience := *timeout
		if !*wait {
			patience = 0
		}
		root, err := status.Await(cmd.Context(), c, components.All(), patience, cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		if err := write(root, cmd.OutOrStdout()); err != nil || root.Ready {
			return err
		}
		return errors.New("the Platform is not Ready")
	}
	return cmd
}
