package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/cmd/kingpost/internal/privatefile"
	"kingpost.io/kingpost/cmd/kingpost/internal/report"
	"kingpost.io/kingpost/components"
)

const archiveSuffix = ".tar.gz"

type reportOptions struct {
	output    string
	overwrite bool
	request   report.Request
}

func newReportCommand(target *cluster.Target) *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Collect the objects, Events, logs and versions of an incident in one file, without credentials",
		Long: fmt.Sprintf(`Collect the objects, Events, logs and versions of an incident in one file, without credentials.

The command reads each Secret that you may list, in order to remove its values from every file. It also hides
variables' values, and whatever has the name or the form of a credential. It keeps at most the last %d MiB of a log,
and lists what it could not see. Only you can read the file.`, report.MaxLogSize>>20),
		Example: `  # Everything, as the cluster's admin.
  kingpost report -o incident.tar.gz

  # One team's resources, with the logs of the last two hours. The role admin in that namespace is enough.
  kingpost report -n shop --since 2h -o shop.tar.gz

  # No logs.
  kingpost report --tail 0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd, *target) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "the file to write (default: kingpost-report-TIME.tar.gz)")
	flags.BoolVar(&o.overwrite, "overwrite", false, "replace the file if it exists")
	flags.StringVarP(&o.request.Namespace, "namespace", "n", "",
		"take users' resources from this namespace only (default: all namespaces)")
	flags.Int64Var(&o.request.LogLines, "tail", 10000, "the most lines from the end of each log; 0 leaves the logs out")
	flags.DurationVar(&o.request.LogAge, "since", 0, "only the lines of this last period, such as 2h (default: all)")
	completeAsPath(cmd, "output")
	return cmd
}

func (o *reportOptions) validate() error {
	switch {
	case !strings.HasSuffix(o.output, archiveSuffix):
		return fmt.Errorf("--output: %q is not the name of a file that ends in %s", o.output, archiveSuffix)
	case o.request.LogLines < 0:
		return fmt.Errorf("--tail: %d is negative", o.request.LogLines)
	case o.request.LogAge < 0:
		return fmt.Errorf("--since: %s is negative", o.request.LogAge)
	}
	_, err := operand.ParseQuery(o.request.Namespace, nil)
	return err
}

func (o *reportOptions) run(cmd *cobra.Command, target cluster.Target) error {
	o.output = cmp.Or(o.output, "kingpost-report-"+time.Now().UTC().Format("20060102-150405")+archiveSuffix)
	if err := o.validate(); err != nil {
		return err
	}
	var summary *report.Summary
	err := privatefile.Write(cmd.Context(), o.output, o.overwrite, func(file io.Writer) (err error) {
		summary, err = o.write(cmd, target, file)
		return err
	})
	switch {
	case err == nil:
		o.printSummary(cmd, summary)
		return nil
	case cmd.Context().Err() != nil:
		return fmt.Errorf("%w; no report was written", errInterrupted)
	case errors.Is(err, privatefile.ErrExists):
		return fmt.Errorf("--output: %w; choose another name, or pass --overwrite", err)
	case errors.Is(err, report.ErrNoResources) && o.request.Namespace == "":
		return fmt.Errorf("%w in all namespaces; name yours with --namespace", err)
	case errors.Is(err, report.ErrNoResources):
		return fmt.Errorf("%w in the namespace %s", err, o.request.Namespace)
	}
	return err
}

func (o *reportOptions) write(cmd *cobra.Command, target cluster.Target, file io.Writer) (*report.Summary, error) {
	ctx, request := cmd.Context(), o.request
	connection, err := operand.Connect(ctx, target, components.All())
	if err != nil {
		return nil, err
	}
	request.Cluster = connection
	request.Progress = cmd.ErrOrStderr()
	request.PrintVersions = func(out io.Writer) error {
		fmt.Fprintln(out, ownVersion())
		return printClusterVersions(ctx, target, out)
	}
	// The dots are trimmed so that no name leads out of the folder in which the archive is unpacked.
	folder := strings.Trim(strings.TrimSuffix(filepath.Base(o.output), archiveSuffix), ".")
	return report.Write(ctx, request, cmp.Or(folder, "report"), file)
}

// maxShownGaps is how many of the things that a report lacks are named on the terminal.
const maxShownGaps = 20

func (o *reportOptions) printSummary(cmd *cobra.Command, summary *report.Summary) {
	for i, line := range summary.NotSeen {
		if i == maxShownGaps {
			line = fmt.Sprintf("%d more, which %s lists", len(summary.NotSeen)-i, report.SummaryFile)
		}
		if i <= maxShownGaps {
			fmt.Fprintln(cmd.ErrOrStderr(), "not seen:", line)
		}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "wrote %s (objects: %d, Events: %d, logs: %d)\n",
		o.output, summary.Objects, summary.Events, summary.Logs)
}
