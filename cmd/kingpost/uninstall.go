package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
	"kingpost.io/kingpost/components"
)

type uninstallOptions struct {
	namespace       string
	image           string
	controllersOnly bool
	dryRun, yes     bool
	timeout         time.Duration
}

func newUninstallCommand(target *cluster.Target) *cobra.Command {
	var o uninstallOptions
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the Platform, the controllers and the manager, but keep users' resources",
		Long: `Remove the Platform, the controllers and the manager. Users' resources, workloads and volumes stay, and keep
running with nothing to repair them.

On a terminal, the command lists what it would delete and asks first. With no terminal, it does not ask.`,
		Example: `  kingpost uninstall --dry-run
  kingpost uninstall
  kingpost uninstall --yes --context staging`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd, *target) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.namespace, "namespace", "",
		"namespace that Kingpost is installed in (default: detected from the cluster)")
	flags.StringVar(&o.image, "image", defaultImage(),
		"has no effect; it is accepted so that the flags of install can be reused")
	flags.BoolVar(&o.controllersOnly, "controllers-only", false,
		"after Helm or OLM has removed the manager, remove only the controllers and Kingpost's finalizers; "+
			"the Platform and the CRDs stay")
	flags.BoolVar(&o.dryRun, "dry-run", false, "list what would be deleted, and change nothing")
	flags.BoolVarP(&o.yes, "yes", "y", false, "do not ask, even on a terminal")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "how long to wait for the removal to finish")
	return cmd
}

func (o *uninstallOptions) run(cmd *cobra.Command, target cluster.Target) error {
	ctx := cmd.Context()
	c, err := target.Client(ctx)
	if err != nil {
		return err
	}
	removal := install.Removal{Client: c, Components: components.All(), Out: cmd.OutOrStdout(), DryRun: o.dryRun}
	if !o.dryRun && !o.yes && isTerminal(cmd.InOrStdin()) {
		if err := o.askFirst(cmd, target, removal); err != nil {
			return err
		}
	}
	_, err = o.remove(ctx, removal)
	return err
}

// askFirst lists what a removal would delete, and fails unless the user agrees. It writes to standard error, which
// stays on the terminal if the output goes to a file.
func (o *uninstallOptions) askFirst(cmd *cobra.Command, target cluster.Target, removal install.Removal) error {
	config, err := target.Config(cmd.Context())
	if err != nil {
		return err
	}
	var steps bytes.Buffer
	removal.Out, removal.DryRun = &steps, true
	if deleted, err := o.remove(cmd.Context(), removal); err != nil || deleted == 0 {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), &steps)
	if !confirm(cmd.InOrStdin(), cmd.ErrOrStderr(), "Uninstall from the cluster at "+config.Host+"?") {
		return errors.New("cancelled; nothing has been removed")
	}
	return nil
}

func (o *uninstallOptions) remove(ctx context.Context, removal install.Removal) (deleted int, err error) {
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	namespace := o.namespace
	if namespace == "" {
		if namespace, err = install.NamespaceToUninstall(ctx, removal.Client, removal.Components); err != nil {
			return 0, err
		}
	}
	manifests, err := install.Render(cmp.Or(namespace, cluster.DefaultNamespace), o.image)
	if err != nil {
		return 0, err
	}
	if o.controllersOnly {
		return manifests.RemoveControllers(ctx, removal)
	}
	return manifests.Uninstall(ctx, removal)
}
