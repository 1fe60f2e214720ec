package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
	"kingpost.io/kingpost/cmd/kingpost/internal/plan"
	"kingpost.io/kingpost/pkg/manifest"
)

type renderOptions struct {
	files            []string
	namespace        string
	image            string
	defaultNamespace string
}

func newRenderCommand() *cobra.Command {
	var o renderOptions
	cmd := &cobra.Command{
		Use:     "render -f FILE",
		Short:   "Print the objects that Kingpost would create for the resources in files; needs no cluster",
		Example: "  kingpost render -f platform.yaml -f router.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printBuffered(cmd.Context(), cmd.OutOrStdout(), func(out io.Writer) error { return o.run(cmd, out) })
		},
	}
	addFilesFlag(cmd, &o.files)
	addImageFlag(cmd, &o.image)
	flags := cmd.Flags()
	flags.StringVar(&o.namespace, "namespace", "",
		"namespace that Kingpost is installed in (default "+cluster.DefaultNamespace+")")
	flags.StringVar(&o.defaultNamespace, "default-namespace", "default",
		"namespace for the resources that do not set one")
	return cmd
}

func (o *renderOptions) run(cmd *cobra.Command, out io.Writer) error {
	if len(o.files) == 0 {
		return errors.New("-f: name a file or a folder, or - for standard input")
	}
	loader, err := newLoader(cmd, o.defaultNamespace)
	if err != nil {
		return err
	}
	// The install is rendered only because that validates --namespace and --image.
	if _, err := install.Render(cmp.Or(o.namespace, cluster.DefaultNamespace), o.image); err != nil {
		return err
	}
	documents, err := loader.Load(cmd.Context(), o.files)
	if err != nil {
		return err
	}
	// Whoever sets --namespace and gives no Platform probably expects the meaning that the flag has in kubectl.
	isPlatform := func(document manifest.Document) bool { return document.GetKind() == "Platform" }
	if o.namespace != "" && !cmd.Flags().Changed("default-namespace") && !slices.ContainsFunc(documents, isPlatform) {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning: --namespace is the namespace that Kingpost is installed in; "+
			"for resources that set no namespace, use --default-namespace")
	}
	request := plan.Request{Applied: documents, Namespace: o.namespace, Image: o.image}
	return loader.Render(cmd.Context(), request, out, cmd.ErrOrStderr())
}
