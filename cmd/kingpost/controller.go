package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	ctrl "sigs.k8s.io/controller-runtime"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/manager"
	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/leasenote"
)

// newControllerCommand returns "kingpost controller", which has a subcommand for each component.
func newControllerCommand(target *cluster.Target) *cobra.Command {
	cmd := &cobra.Command{Use: "controller NAME", Short: "Run one component's controllers", Args: cobra.ArbitraryArgs}
	options := addManagerFlags(cmd.PersistentFlags())
	var names []string
	for _, c := range components.All() {
		names = append(names, c.Name)
		cmd.AddCommand(newComponentCommand(c, target, options))
	}
	// This runs only if the arguments name no subcommand.
	cmd.RunE = func(*cobra.Command, []string) error {
		return fmt.Errorf("controller: name one of %s", strings.Join(names, ", "))
	}
	return cmd
}

func newComponentCommand(c component.Component, target *cluster.Target, options *manager.Options) *cobra.Command {
	cmd := &cobra.Command{Use: c.Name, Short: "Run the controllers of the " + c.Name + " component", Args: cobra.NoArgs}
	addControllers := c.Controllers(cmd.Flags())
	readConfig := func() (clusterconfig.Config, error) { return clusterconfig.Config{}, nil }
	if c.RunsPods {
		readConfig = clusterconfig.Flags(cmd.Flags())
	}
	setup := func(ctx context.Context, mgr ctrl.Manager) error {
		if err := c.AddToScheme(mgr.GetScheme()); err != nil {
			return err
		}
		config, err := readConfig()
		if err != nil {
			return err
		}
		config.Namespace = options.Namespace
		environment := component.Environment{Config: config, Image: options.Image, Handover: options.Handover}
		return addControllers(ctx, mgr, environment)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options.Handover = &leasenote.Note{}
		return manager.Run(cmd.Context(), *target, cluster.ControllerName(c.Name), *options, setup)
	}
	return cmd
}
