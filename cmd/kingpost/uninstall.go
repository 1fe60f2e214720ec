package main

import (
	"cmp"
	"context"
	"io"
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
	timeout         time.Duration
}

func newUninstallCommand(target *cluster.Target) *cobra.Command {
	var o uninstallOptions
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove the Platform, the controllers and the manager, but keep users' resources",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), *target, cmd.OutOrStdout()) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.namespace, "namespace", "",
		"namespace that Kingpost is installed in (default: detected from the cluster)")
	flags.StringVar(&o.image, "image", defaultImage(),
		"has no effect; it is accepted so that the flags of install can be reused")
	flags.BoolVar(&o.controllersOnly, "controllers-only", false,
		"after Helm or OLM has removed the manager, remove only the controllers and Kingpost's finalizers; "+
			"the Platform and the CRDs stay")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "how long to wait for the removal to finish")
	return cmd
}

func (o *uninstallOptions) run(ctx context.Context, target cluster.Target, out io.Writer) error {
	c, err := target.Client(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	namespace := o.namespace
	if namespace == "" {
		if namespace, err = install.NamespaceToUninstall(ctx, c, components.All()); err != nil {
			return err
		}
	}
	manifests, err := install.Render(cmp.Or(namespace, cluster.DefaultNamespace), o.image)
	if err != nil {
		return err
	}
	if o.controllersOnly {
		return manifests.RemoveControllers(ctx, c, components.All(), out)
	}
	return manifests.Uninstall(ctx, c, components.All(), out)
}
