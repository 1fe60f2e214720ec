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

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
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
		Use:   "analyze --log FILE... -f OBJECTS",
		Short: "Show the slowest and most failing paths in Traefik's access logs, with no cluster",
		Example: `  kubectl get ingress,ingressroute,urlperformance -A -o yaml >objects.yaml
  kubectl -n traefik logs deployment/traefik | kingpost analyze --log - -f objects.yaml`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&a.logs, "log", nil,
		"an access log, plain or gzip, or - for standard input; further arguments are logs too")
	flags.StringArrayVarP(&a.objects, "filename", "f", nil,
		"a file or folder of routing objects and UrlPerformances, as YAML or JSON; may be repeated")
	flags.StringVarP(&a.output, "output", "o", "table", "table, json or prometheus")
	flags.IntVar(&a.top, "top", meter.DefaultTop, "how many paths to rank, for targets with no collectNTop")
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
	return errors.New(printable.Text(strings.ReplaceAll(err.Error(), "\n", " ")))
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
	case len(a.objects) == 0:
		return errors.New(`-f is required: the routing objects, such as "kubectl get ingress -A -o yaml" prints`)
	case firstStdin >= 0 && slices.Contains(inputs[firstStdin+1:], standardInput):
		return errors.New("standard input can be read only once")
	case writers[a.output] == nil:
		return fmt.Errorf("--output: %q is not table, json or prometheus", a.output)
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
	m := meter.New(0, func(...attribution.Ref) {})
	if err := a.loadObjects(m); err != nil {
		return err
	}
	bar := newProgressBar(a.errOut, a.logs)
	defer bar.clear()
	var unusable []error
	for _, name := range a.logs {
		err := a.readLog(ctx, m, name, bar)
		if isNoRequests(err) {
			unusable = append(unusable, err)
		} else if err != nil {
			return err
		}
	}
	bar.clear()
	if len(unusable) == len(a.logs) {
		return unusable[0]
	}
	// Among several logs, one without requests is only worth a warning, because a rotated file may well be empty.
	for _, err := range unusable {
		a.warn("%v", err)
	}

	m.Tick(time.Now())
	counts := m.LineCounts("")
	for _, ref := range m.Objects() {
		if ambiguity := m.Status(ref).FullAmbiguity; ambiguity != "" && counts.ByOutcome[meter.Ambiguous] > 0 {
			a.warn("%s: %s", ref, ambiguity)
		}
	}
	if err := checkAnyRequestMatched(counts); err != nil {
		return err
	}
	return writers[a.output](a.out, m)
}
