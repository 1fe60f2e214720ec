package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/plan"
	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/dryrun"
)

// errPlanHasChanges is not a failure. It makes the process exit with the code 2, and is not printed.
var errPlanHasChanges = errors.New("there are changes")

// errPlanHasWarnings makes the process exit with the code 3.
var errPlanHasWarnings = errors.New("the plan has warnings that --fail-on names")

// anyWarning is the value of --fail-on that stands for every type of warning.
const anyWarning = "any"

// failOnValues returns the values that --fail-on takes.
func failOnValues() []string {
	values := []string{anyWarning}
	for _, warningType := range dryrun.WarningTypes() {
		values = append(values, string(warningType))
	}
	return values
}

type planOptions struct {
	failOn           []string
	files            []string
	deletedFiles     []string
	namespace        string
	image            string
	pullSecrets      []string
	defaultNamespace string
	output           string
}

func newPlanCommand(target *cluster.Target) *cobra.Command {
	var o planOptions
	cmd := &cobra.Command{
		Use:   "plan -f FILE",
		Short: "Show what applying files or upgrading Kingpost would do to the cluster; changes nothing",
		Long: `Show what applying files or upgrading Kingpost would do to the cluster: which objects would be created,
changed or deleted, which pods would restart, and which resources would be refused. The plan includes the
objects that the controllers create for your resources.

The plan warns of what deletes records, lowers replication, opens a port or cuts clients off. The role admin
in your own namespace is enough; the plan then says what it could not see.

Every write is a dry run, so nothing changes. The exit code is 0 if there are no changes, 2 if there are
changes, 3 if there is a warning that --fail-on names, and 1 for an error or a refusal.`,
		Example: `  kingpost plan -f clusters/production/
  kingpost plan -f new/ --delete old/
  kingpost plan -f new/ --delete old/ --fail-on any
  kingpost plan -f topics.yaml --default-namespace shop --fail-on DeletesRecords,LowersReplication
  kingpost plan --image registry.example.com/kingpost:0.2.0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd, *target) },
	}
	addFilesFlag(cmd, &o.files)
	flags := cmd.Flags()
	flags.StringArrayVar(&o.deletedFiles, "delete", nil,
		"a file or folder of objects to delete, except for the objects that -f also has; may be repeated")
	flags.StringVar(&o.namespace, "namespace", "",
		"namespace that Kingpost is installed in (default: detected from the cluster)")
	flags.StringVar(&o.image, "image", "",
		`also plan "kingpost install" with this image, which must be of the same release as this binary`)
	flags.StringArrayVar(&o.pullSecrets, "pull-secret", nil,
		"with --image, name of a Secret for pulling the manager's image; may be repeated "+
			`(default: those of the installed manager; "" means none)`)
	flags.StringVar(&o.defaultNamespace, "default-namespace", "",
		"namespace for the resources that do not set one (default: the kubeconfig context's namespace)")
	flags.StringSliceVar(&o.failOn, "fail-on", nil,
		"exit with the code 3 if there is a warning of one of these types: "+strings.Join(failOnValues(), ", "))
	flags.StringVarP(&o.output, "output", "o", "text", "output format: text or json")
	return cmd
}

func (o *planOptions) validate() error {
	for _, value := range o.failOn {
		if !slices.Contains(failOnValues(), value) {
			return fmt.Errorf("--fail-on: %q is not one of %s", value, strings.Join(failOnValues(), ", "))
		}
	}
	switch {
	case o.output != "text" && o.output != "json":
		return fmt.Errorf("--output: %q is not text or json", o.output)
	case len(o.files) == 0 && len(o.deletedFiles) == 0 && o.image == "":
		return errors.New("nothing to plan: give -f, --delete or --image")
	case len(o.pullSecrets) > 0 && o.image == "":
		return errors.New("--pull-secret: needs --image")
	}
	return nil
}

func (o *planOptions) run(cmd *cobra.Command, target cluster.Target) error {
	if err := o.validate(); err != nil {
		return err
	}
	var result *plan.Plan
	err := printBuffered(cmd.Context(), cmd.OutOrStdout(), func(out io.Writer) error {
		var err error
		if result, err = o.makePlan(cmd, target); err != nil {
			return err
		}
		if o.output == "json" {
			return result.WriteJSON(out)
		}
		return result.WriteText(out, wantsColour(cmd.OutOrStdout()))
	})
	switch {
	case err != nil:
		return err
	case result.Summary.Refused > 0:
		return fmt.Errorf("%d of the resources would be refused, in whole or in part", result.Summary.Refused)
	case slices.ContainsFunc(result.Warnings, o.failsOn):
		return errPlanHasWarnings
	case result.HasChanges():
		return errPlanHasChanges
	}
	return nil
}

func (o *planOptions) failsOn(warning plan.Warning) bool {
	return slices.Contains(o.failOn, anyWarning) || slices.Contains(o.failOn, string(warning.Type))
}

// makePlan loads the files and previews them. It connects only when it has to, so that it reports an error in a file
// even if the cluster cannot be reached.
func (o *planOptions) makePlan(cmd *cobra.Command, target cluster.Target) (_ *plan.Plan, err error) {
	// Go exits with 2 after a panic. Here that code means a harmless change, and would pass a pull request.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v: %s", cause, debug.Stack())
		}
	}()
	ctx := cmd.Context()
	loader, err := newLoader(cmd, cmp.Or(o.defaultNamespace, target.Namespace()))
	if err != nil {
		return nil, err
	}
	connect := sync.OnceValues(func() (client.Client, error) { return target.ClientFor(ctx, loader.Scheme) })
	loader.IsNamespaced = func(obj *unstructured.Unstructured) (bool, error) {
		c, err := connect()
		if err != nil {
			return false, err
		}
		return c.IsObjectNamespaced(obj)
	}
	applied, err := loader.Load(ctx, o.files)
	if err != nil {
		return nil, err
	}
	deleted, err := loader.LoadNames(o.deletedFiles)
	if err != nil {
		return nil, err
	}
	if paths := slices.Concat(o.files, o.deletedFiles); len(paths) > 0 && len(applied) == 0 && len(deleted) == 0 {
		return nil, fmt.Errorf("found no object in %s", strings.Join(paths, ", "))
	}
	c, err := connect()
	if err != nil {
		return nil, err
	}
	request := plan.Request{
		Applied:     applied,
		Deleted:     deleted,
		Namespace:   o.namespace,
		Image:       o.image,
		PullSecrets: o.pullSecrets,
	}
	return loader.Plan(ctx, c, request, cmd.ErrOrStderr())
}

// newLoader returns the Loader for "plan" and "render", and turns logging off.
func newLoader(cmd *cobra.Command, defaultNamespace string) (plan.Loader, error) {
	log.SetLogger(logr.Discard()) // The controllers would log writes that are only previewed.
	release, err := plan.NewRelease(version, components.All())
	return plan.Loader{
		Release:          release,
		In:               cmd.InOrStdin(),
		Warnings:         cmd.ErrOrStderr(),
		DefaultNamespace: defaultNamespace,
	}, err
}

func wantsColour(out io.Writer) bool {
	return isTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
