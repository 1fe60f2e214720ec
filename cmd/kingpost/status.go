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

type statusOptions struct {
	wait    bool
	timeout time.Duration
	output  string
}

func newStatusCommand(target *cluster.Target) *cobra.Command {
	var o statusOptions
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the state of the Platform, its components and their pods; exit with 0 only if it is Ready",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return o.run(cmd, *target) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.wait, "wait", false, "wait until the Platform is Ready")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "with --wait, how long to wait")
	flags.StringVarP(&o.output, "output", "o", "tree", "output format: tree or json")
	return cmd
}

func (o *statusOptions) run(cmd *cobra.Command, target cluster.Target) error {
	if o.output != "tree" && o.output != "json" {
		return fmt.Errorf("--output: %q is not tree or json", o.output)
	}
	c, err := target.Client(cmd.Context())
	if err != nil {
		return err
	}
	var timeout time.Duration
	if o.wait {
		timeout = o.timeout
	}
	root, err := status.Wait(cmd.Context(), c, components.All(), timeout, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	write := root.WriteText
	if o.output == "json" {
		write = root.WriteJSON
	}
	if err := write(cmd.OutOrStdout()); err != nil {
		return err
	}
	if !root.Ready {
		return errors.New("the Platform is not Ready")
	}
	return nil
}
