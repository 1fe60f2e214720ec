package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/cmd/kingpost/internal/status"
	"kingpost.io/kingpost/components"
)

type statusOptions struct {
	namespace     string
	allNamespaces bool
	wait          bool
	timeout       time.Duration
	output        string
}

var statusWriters = map[string]func(status.Node, io.Writer) error{
	"tree": status.Node.WriteText, "json": status.Node.WriteJSON, "yaml": status.Node.WriteYAML,
}

func newStatusCommand(target *cluster.Target) *cobra.Command {
	var o statusOptions
	cmd := &cobra.Command{
		Use:   "status [NAME | KIND/NAME]",
		Short: "Show the state of the Platform or of your resources, down to the cause; exit with 0 only if Ready",
		Long: `With no argument, status shows the Platform, its components and their pods. With -n or -A, it shows users'
resources, and for each that is not Ready also its pods, claims and Warning Events. With a name, it shows all of that
for one resource. It needs no right outside the resources' namespace, and says what it could not see.`,
		Example: `  kingpost status --wait
  kingpost status -n shop
  kingpost status -A
  kingpost status streamlinecluster/events -n shop -o yaml`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, *target, args) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.namespace, "namespace", "n", "",
		"show the resources of this namespace (default with a name: the kubeconfig's)")
	flags.BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "show the resources of all namespaces")
	flags.BoolVar(&o.wait, "wait", false, "wait until what is shown is Ready")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "with --wait, how long to wait")
	flags.StringVarP(&o.output, "output", "o", "tree", "output format: tree, json or yaml")
	return cmd
}

func (o *statusOptions) run(cmd *cobra.Command, target cluster.Target, args []string) error {
	write, isKnown := statusWriters[o.output]
	if !isKnown {
		return fmt.Errorf("--output: %q is not tree, json or yaml", o.output)
	}
	query, err := o.query(target, args)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	c, err := operand.Connect(ctx, target, components.All())
	if err != nil {
		return err
	}
	reader := newStatusReader(cmd, target, c)
	read := func() (status.Node, error) {
		if query == (operand.Query{}) && !o.allNamespaces {
			return reader.Platform(ctx)
		}
		return reader.Resources(ctx, query)
	}
	var timeout time.Duration
	if o.wait {
		timeout = o.timeout
	}
	root, err := status.Wait(ctx, read, timeout, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if err := write(root, cmd.OutOrStdout()); err != nil {
		return err
	}
	return root.Err()
}

func (o *statusOptions) query(target cluster.Target, args []string) (operand.Query, error) {
	if o.allNamespaces && o.namespace != "" {
		return operand.Query{}, errors.New("--namespace and --all-namespaces exclude each other")
	}
	if len(args) > 0 && !o.allNamespaces {
		return operand.ParseQuery(cmp.Or(o.namespace, target.Namespace()), args)
	}
	return operand.ParseQuery(o.namespace, args)
}
