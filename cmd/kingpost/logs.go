package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/logs"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/printable"
)

func newLogsCommand(target *cluster.Target) *cobra.Command {
	var namespace string
	var o logs.Options
	cmd := &cobra.Command{
		Use:   "logs (NAME | KIND/NAME)",
		Short: "Print the logs of a resource's pods",
		Long: `The command prints the logs of every container in a resource's pods, each line after its pod and container.
For a topic or a user, those are the pods of its cluster. If there is no log that you may read, it says why, and shows
the resource's status instead.`,
		Example: `  kingpost logs chat -n shop --tail 20
  kingpost logs semanticrouter/chat -c processor --since 10m --follow
  kingpost logs streamlinecluster/events --previous`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.Validate(); err != nil {
				return err
			}
			c, resource, err := findResource(cmd, *target, namespace, args)
			if err != nil {
				return err
			}
			err = logs.Print(cmd.Context(), c, resource, o, cmd.OutOrStdout(), cmd.ErrOrStderr())
			if _, hasNone := errors.AsType[logs.NoneError](err); !hasNone {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "There is no log to show: %s. This is the status instead.\n",
				printable.OneLine(err.Error()))
			query := operand.Query{Namespace: resource.GetNamespace(), Kind: resource.Kind.Kind, Name: resource.GetName()}
			node, err := newStatusReader(cmd, *target, c).Resources(cmd.Context(), query)
			if err != nil {
				return err
			}
			return node.WriteText(cmd.OutOrStdout())
		},
	}
	addResourceNamespaceFlag(cmd, &namespace)
	flags := cmd.Flags()
	flags.StringVarP(&o.Container, "container", "c", "", "print only this container's logs (default: all containers)")
	flags.BoolVarP(&o.Follow, "follow", "f", false, "keep printing, also from pods and containers that start later")
	flags.BoolVarP(&o.Previous, "previous", "p", false, "print the last run that has ended, such as one that crashed")
	flags.Int64Var(&o.Tail, "tail", logs.AllLines, "how many of each container's last lines to print, or -1 for all")
	flags.DurationVar(&o.Since, "since", 0, "print only lines that are newer than this, such as 10m")
	flags.BoolVar(&o.Timestamps, "timestamps", false, "print the time at which the node recorded each line")
	return cmd
}
