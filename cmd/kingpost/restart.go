package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/restart"
)

func newRestartCommand(target *cluster.Target) *cobra.Command {
	var (
		namespace string
		wait      bool
		timeout   time.Duration
	)
	cmd := &cobra.Command{
		Use:   "restart (NAME | KIND/NAME)",
		Short: "Replace a resource's pods in a safe roll, and wait until that is done",
		Long: `The command asks the resource's controller for new pods, by the same rules as a change of its spec. Kafka
restarts one broker at a time, and only while the cluster can spare it. A router's old pods serve until new ones are
ready. If the controller does not take up the request, the command withdraws it. A roll that has begun goes on if the
command ends. Run the command again to follow it.`,
		Example: `  kingpost restart chat -n shop
  kingpost restart streamlinecluster/events --timeout 30m`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if timeout <= 0 {
				return fmt.Errorf("--timeout: %s is not above zero; --wait=false does not wait for the roll", timeout)
			}
			c, resource, err := findResource(cmd, *target, namespace, args)
			if err != nil {
				return err
			}
			roll, err := restart.Request(cmd.Context(), c, resource, cmd.OutOrStdout())
			if err != nil || !wait {
				return err
			}
			return roll.Wait(cmd.Context(), timeout)
		},
	}
	addResourceNamespaceFlag(cmd, &namespace)
	cmd.Flags().BoolVar(&wait, "wait", true, "wait until every pod is new and ready")
	cmd.Flags().DurationVar(&timeout, "timeout", defaultTimeout, "how long to wait for the roll")
	return cmd
}
