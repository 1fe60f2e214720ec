package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"golang.org/x/term"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
	"kingpost.io/kingpost/cmd/kingpost/internal/plan"
	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/manifest"
)

// errChanges is no failure, and has an exit code of its own.
var errChanges = errors.New("there are changes")

func filesFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArrayP("filename", "f", nil, "a YAML or JSON file, a folder of them, or - for standard input; may be repeated")
}

func newLoader(cmd *cobra.Command, namespace string) (plan.Loader, error) {
	log.SetLogger(logr.Discard()) // The controllers' code would tell of writes that it only previews.
	release, err := plan.NewRelease(version, components.All())
	return plan.Loader{Release: release, In: cmd.InOrStdin(), Warnings: cmd.ErrOrStderr(), Namespace: namespace}, err
}

func newRender() *cobra.Command {
	cmd := &cobra.Command{
		Use: "render -f FILE", Short: "Print the objects that a Platform or a component's resource yields; needs no cluster", Args: cobra.NoArgs,
		Example: "  kingpost render -f platform.yaml -f router.yaml",
	}
	files := filesFlag(cmd)
	var request plan.Request
	cmd.Flags().StringVar(&request.Namespace, "namespace", "", "Kingpost's own namespace (default "+cluster.DefaultNamespace+")")
	cmd.Flags().StringVar(&request.Image, "image", defaultImage(), "Kingpost's image")
	namespace := cmd.Flags().String("default-namespace", "default", "namespace for the resources that name none")
	render := func(out io.Writer) error {
		if len(*files) == 0 {
			return errors.New("-f: name a file or a folder, or - for standard input")
		}
		loader, err := newLoader(cmd, *namespace)
		if err == nil {
			_, err = install.Render(cmp.Or(request.Namespace, cluster.DefaultNamespace), request.Image) // It checks both flags.
		}
		if err == nil {
			request.Applied, err = loader.Load(cmd.Context(), *files)
		}
		if err != nil {
			return err
		}
		if request.Namespace != "" && !cmd.Flags().Changed("default-namespace") && !slices.ContainsFunc(request.Applied, func(d manifest.Document) bool { return d.GetKind() == "Platform" }) {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning: --namespace is Kingpost's own; --default-namespace is for resources that name none")
		}
		return loader.Render(cmd.Context(), request, out, cmd.ErrOrStderr())
	}
	cmd.RunE = func(*cobra.Command, []string) error { return printWhole(cmd.Context(), cmd.OutOrStdout(), render) }
	return cmd
}

func newPlan(target *cluster.Target) *cobra.Command {
	cmd := &cobra.Command{
		Use: "plan -f FILE", Short: "Show what files or a new release would change, restart, delete or be refused; changes nothing", Args: cobra.NoArgs,
		Long: "Show what files or a new release would change, restart, delete or be refused, down to the operands' objects.\n" +
			"It makes only dry runs. The exit code is 0 for no change, 2 for changes, and 1 for an error or a refusal.",
		Example: "  kingpost plan -f clusters/production/\n  kingpost plan -f new/ --delete old/\n  kingpost plan --image registry.example.com/kingpost:0.2.0",
	}
	files := filesFlag(cmd)
	deleted := cmd.Flags().StringArray("delete", nil, "like -f, for objects to delete, less those that -f has")
	var request plan.Request
	cmd.Flags().StringVar(&request.Namespace, "namespace", "", "Kingpost's own namespace (default: where it is found)")
	cmd.Flags().StringVar(&request.Image, "image", "", "also plan \"kingpost install\" with this image, which has to be of this binary's release")
	cmd.Flags().StringArrayVar(&request.PullSecrets, "pull-secret", nil, "as for install, with --image")
	namespace := cmd.Flags().String("default-namespace", "", "namespace for the resources that name none (default: the context's)")
	output := cmd.Flags().StringP("output", "o", "text", "text or json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case *output != "text" && *output != "json":
			return fmt.Errorf("--output: %q is not text or json", *output)
		case len(*files)+len(*deleted) == 0 && request.Image == "":
			return errors.New("nothing to plan: give -f, --delete or --image")
		case len(request.PullSecrets) > 0 && request.Image == "":
			return errors.New("--pull-secret: goes with --image")
		}
		var p *plan.Plan
		err := printWhole(cmd.Context(), cmd.OutOrStdout(), func(out io.Writer) (err error) {
			if p, err = makePlan(cmd, *target, request, *files, *deleted, *namespace); err != nil {
				return err
			} else if *output == "json" {
				return p.WriteJSON(out)
			}
			return p.WriteText(out, wantsColour(cmd.OutOrStdout()))
		})
		switch {
		case err == nil && p.Summary.Refused > 0:
			return fmt.Errorf("%d of the resources would be refused, in whole or in part", p.Summary.Refused)
		case err == nil && p.Changes():
			return errChanges
		}
		return err
	}
	return cmd
}

// makePlan reports a mistake in a file before it reports a cluster that is out of reach.
func makePlan(cmd *cobra.Command, target cluster.Target, request plan.Request, files, deleted []string, namespace string) (*plan.Plan, error) {
	loader, err := newLoader(cmd, cmp.Or(namespace, target.Namespace()))
	if err != nil {
		return nil, err
	}
	connect := sync.OnceValues(func() (client.Client, error) { return target.ClientFor(cmd.Context(), loader.Scheme) })
	loader.Namespaced = func(obj *unstructured.Unstructured) (bool, error) {
		c, err := connect()
		if err != nil {
			return false, err
		}
		return c.IsObjectNamespaced(obj)
	}
	if request.Applied, err = loader.Load(cmd.Context(), files); err != nil {
		return nil, err
	}
	if request.Deleted, err = loader.LoadNames(deleted); err != nil {
		return nil, err
	}
	if given := slices.Concat(files, deleted); len(given) > 0 && len(request.Applied)+len(request.Deleted) == 0 {
		return nil, fmt.Errorf("found no object in %s", strings.Join(given, ", "))
	}
	c, err := connect()
	if err != nil {
		return nil, err
	}
	return loader.Plan(cmd.Context(), c, request, cmd.ErrOrStderr())
}

func wantsColour(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
