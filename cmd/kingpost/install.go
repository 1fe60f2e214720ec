package main

import (
	"context"
	"errors"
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
		Long: `Install or upgrade the manager, and wait until it runs. An upgrade keeps the manager's namespace and pull
secrets, and says which image it replaces. The command gives up early if the image cannot be pulled.`,
		Example: `  kingpost install
  kingpost install --image mirror.example.com/kingpost:0.2.0 --pull-secret mirror
  kingpost install --export >install.yaml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd, *target) },
	}
	addImageFlag(cmd, &o.image)
	flags := cmd.Flags()
	flags.StringVar(&o.namespace, "namespace", cluster.DefaultNamespace,
		"namespace to install the manager and the components' controllers in; an upgrade keeps the present one")
	flags.StringArrayVar(&o.pullSecrets, "pull-secret", nil,
		"name of a Secret in that namespace for pulling the manager's image; may be repeated "+
			`(default: those of the installed manager; "" means none)`)
	flags.BoolVar(&o.export, "export", false, "print the manifests instead of applying them; needs no cluster")
	flags.BoolVar(&o.operandCRDs, "operand-crds", false,
		"with --export, print the components' CRDs instead, marked as managed by Kingpost")
	flags.DurationVar(&o.timeout, "timeout", defaultTimeout, "how long to wait for the manager to run")
	for _, other := range []string{"namespace", "image", "pull-secret"} {
		cmd.MarkFlagsMutuallyExclusive("operand-crds", other)
	}
	return cmd
}

func (o *installOptions) run(cmd *cobra.Command, target cluster.Target) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	if o.operandCRDs {
		if !o.export {
			return errors.New("--operand-crds: needs --export; in a cluster, the manager installs these CRDs")
		}
		return install.ExportOperandCRDs(out, components.All())
	}
	// This comes before any request, so that a wrong flag is reported even if the cluster cannot be reached.
	manifests, err := o.render(cmd, install.Settings{})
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
	installed, err := install.InstalledSettings(ctx, c)
	if err != nil {
		return err
	}
	if manifests, err = o.render(cmd, installed); err != nil {
		return err
	}
	return manifests.Install(ctx, c, out)
}

// render returns the manifests, with the installed namespace and pull secrets unless the flags name others.
func (o *installOptions) render(cmd *cobra.Command, installed install.Settings) (install.Manifests, error) {
	namespace := o.namespace
	if installed.Namespace != "" && !cmd.Flags().Changed("namespace") {
		namespace = installed.Namespace
	}
	return install.Render(namespace, o.image, installed.PullSecretsAfter(o.pullSecrets)...)
}
