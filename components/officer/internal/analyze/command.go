// Package analyze implements "kingpost analyze", which runs the officer's pipeline over log files, with no cluster.
package analyze

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/pkg/printable"
)

// standardInput is the file name that stands for standard input.
const standardInput = "-"

// analyzer holds the flags and the streams of one run of the command.
type analyzer struct {
	logs      []string
	objects   []string
	output    string
	top       int
	follow    bool
	listen    string
	window    time.Duration
	fromStart bool

	// tickInterval is how often --follow ranks the paths.
	tickInterval time.Duration

	in          io.Reader
	out, errOut io.Writer
}

// Command returns the command "kingpost analyze".
func Command() *cobra.Command { return newCommand(meter.TickInterval) }

func newCommand(tickInterval time.Duration) *cobra.Command {
	a := analyzer{tickInterval: tickInterval}
	cmd := &cobra.Command{
		Use:   "analyze --log FILE... [-f OBJECTS]",
		Short: "Show the objectives and the ranked paths in Traefik's access logs, with no cluster",
		Example: `  kubectl get ingress,ingressroute,urlperformance,namespace -A -o yaml >objects.yaml
  kubectl -n traefik logs deployment/traefik | kingpost analyze --log - -f objects.yaml
  kingpost analyze --log access.log access.log.*.gz -o html >report.html`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&a.logs, "log", nil,
		"an access log, plain or gzip, or - for standard input; further arguments are logs too")
	flags.StringArrayVarP(&a.objects, "filename", "f", nil,
		"a file or folder of routing objects and UrlPerformances, as YAML or JSON; may be repeated; "+
			"without it, each router is a target")
	flags.StringVarP(&a.output, "output", "o", "table", "table, json, html or prometheus")
	flags.IntVar(&a.top, "top", meter.DefaultTop, "how many paths each ranking has, for targets with no collectNTop")
	flags.BoolVar(&a.follow, "follow", false, "keep reading, and serve metrics")
	flags.StringVar(&a.listen, "listen", ":8084", "with --follow, the address of /metrics")
	flags.DurationVar(&a.window, "window", meter.DefaultWindow, "with --follow, the time that the ranking covers")
	flags.BoolVar(&a.fromStart, "from-start", false, "with --follow, also count what the files hold already")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.logs = append(a.logs, args...)
		a.in = cmd.InOrStdin()
		a.out = cmd.OutOrStdout()
		a.errOut = cmd.ErrOrStderr()
		if err := a.validate(flags); err != nil {
			return err
		}
		a.dropDuplicateLogs()
		if a.follow {
			return printableError(a.followAndServe(cmd.Context()))
		}
		return printableError(a.analyzeOnce(cmd.Context()))
	}
	return cmd
}

// printableError makes an error safe to print, because it may quote the name or the content of a file.
func printableError(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(printable.Text(strings.ReplaceAll(err.Error(), "\n", "; ")))
}

func (a *analyzer) validate(flags *pflag.FlagSet) error {
	for _, name := range []string{"listen", "window", "from-start"} {
		if flags.Changed(name) && !a.follow {
			return fmt.Errorf("--%s needs --follow", name)
		}
	}
	inputs := slices.Concat(a.logs, a.objects)
	firstStdin := slices.Index(inputs, standardInput)
	switch {
	case a.follow && flags.Changed("output"):
		return errors.New("--output has no effect with --follow, which serves metrics")
	case len(a.logs) == 0:
		return errors.New("--log is required: a file, or - for standard input")
	case firstStdin >= 0 && slices.Contains(inputs[firstStdin+1:], standardInput):
		return errors.New("standard input can be read only once")
	case writers[a.output] == nil:
		return fmt.Errorf("--output: %q is not table, json, html or prometheus", a.output)
	case a.top < 1 || a.top > paths.MaxTop:
		return fmt.Errorf("--top: must be from 1 to %d", paths.MaxTop)
	case a.window < time.Second:
		return errors.New("--window: must be a second or more")
	}
	return nil
}

func (a *analyzer) warn(format string, args ...any) {
	fmt.Fprintln(a.errOut, "kingpost:", printable.Text(fmt.Sprintf(format, args...)))
}

// analyzeOnce reads each log to its end, and prints the result.
func (a *analyzer) analyzeOnce(ctx context.Context) error {
	r := &result{}
	var options meter.Options
	if a.output == "html" {
		r.timelines = newTimelines()
		options.Counted = r.timelines.add
	}
	m, err := a.newMeter(options)
	if err != nil {
		return err
	}
	r.meter = m
	r.damage, err = a.readLogs(ctx, m)
	if err != nil {
		return err
	}

	counts := m.LineCounts("")
	for _, ref := range m.Objects() {
		if ambiguity := m.Status(ref).FullAmbiguity; ambiguity != "" && counts.ByOutcome[meter.Ambiguous] > 0 {
			a.warn("%s: %s", ref, ambiguity)
		}
	}
	if err := checkAnyRequestMatched(counts); err != nil {
		return err
	}
	return writers[a.output](a.out, r)
}

// readLogs counts the lines of every log. It returns a message for each log that could be read only in part.
func (a *analyzer) readLogs(ctx context.Context, m *meter.Meter) (damage []string, _ error) {
	bar := newProgressBar(a.errOut, a.logs)
	defer bar.clear()
	var warnings []error
	for _, name := range a.logs {
		err := a.readLog(ctx, m, name, bar)
		if isDamage(err) {
			damage = append(damage, err.Error())
		} else if err != nil && !isNoRequests(err) {
			return nil, err
		}
		if err != nil {
			warnings = append(warnings, err)
		}
	}
	bar.clear()
	if m.LineCounts("").Requests() == 0 {
		return nil, errors.Join(warnings...)
	}
	// Among several logs, one without requests is only worth a warning, because a rotated file may well be empty.
	for _, err := range warnings {
		a.warn("%v", err)
	}
	return damage, nil
}
