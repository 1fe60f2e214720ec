package main

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
	"kingpost.io/kingpost/components"
)

type installOptions struct {
	namespace   string
	image       string
	pullSecrets []string
	export      bool
	operandCRDs bool
	timeout     time.Duration
}

func newInstallCommand(target *cluster.Target) *cobra.Command {
	var o installOptions
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Install or upgrade the manager, and wait until it runs",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), *target, cmd.OutOrStdout()) },
	}
	addImageFlag(cmd, &o.image)
	flags := cmd.Flags()
	flags.StringVar(&o.namespace, "namespace", cluster.DefaultNamespace,
		"namespace to install the manager and the components' controllers in")
	flags.StringArrayVar(&o.pullSecrets, "pull-secret", nil,
		"name of a Secret in that namespace for pulling the manager's image; may be repeated")
	flags.BoolVar(&o.export, "export", false, "print the manifests instead of applying them; needs no cluster")
	flags.BoolVar(&o.operandCRDs, "operand-crds", false,
		"with --export, print the components' CRDs instead, marked as managed by Kingpost")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "how long to wait for the manager to run")
	for _, other := range []string{"namespace", "image", "pull-secret"} {
		cmd.MarkFlagsMutuallyExclusive("operand-crds", other)
	}
	return cmd
}

func (o *installOptions) run(ctx context.Context, target cluster.Target, out io.Writer) error {
	if o.operandCRDs {
		if !o.export {
			return errors.New("--operand-crds: needs --export; in a cluster, the manager installs these CRDs")
		}
		return install.ExportOperandCRDs(out, components.All())
	}
	manifests, err := install.Render(o.namespace, o.image, o.pullSecrets...)
	if err != nil {
		return err
	}
	if o.export {
		return manifests.Export(out)
	}
	c, err := target.Client(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	return manifests.Install(ctx, c, out)
}
