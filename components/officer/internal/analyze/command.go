// Package analyze is "kingpost analyze": the officer's pipeline over files, with no cluster.
package analyze

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/paths"
	"kingpost.io/kingpost/components/officer/internal/printable"
	"kingpost.io/kingpost/components/officer/internal/tail"
)

const standardInput = "-"

type run struct {
	logs, objects     []string
	output, listen    string
	top               int
	follow, fromStart bool
	window            time.Duration

	in          io.Reader
	out, errors io.Writer
}

// Command returns the command.
func Command() *cobra.Command {
	var r run
	cmd := &cobra.Command{
		Use:   "analyze --log FILE... -f OBJECTS",
		Short: "Show the slowest and most failing paths in Traefik's access logs, with no cluster",
		Example: `  kubectl get ingress,ingressroute,urlperformance -A -o yaml >objects.yaml
  kubectl -n traefik logs deployment/traefik | kingpost analyze --log - -f objects.yaml`,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&r.logs, "log", nil, "an access log, plain or gzip, or - for standard input; further arguments are logs too")
	flags.StringArrayVarP(&r.objects, "filename", "f", nil, "a file or folder of routing objects and UrlPerformances, as YAML or JSON; may be repeated")
	flags.StringVarP(&r.output, "output", "o", "table", "table, json or prometheus")
	flags.IntVar(&r.top, "top", meter.DefaultTop, "how many paths to rank, for targets with no collectNTop")
	flags.BoolVar(&r.follow, "follow", false, "keep reading, and serve metrics")
	flags.StringVar(&r.listen, "listen", ":8084", "with --follow, the address of /metrics")
	flags.DurationVar(&r.window, "window", meter.DefaultWindow, "with --follow, the time that the ranking covers")
	flags.BoolVar(&r.fromStart, "from-start", false, "with --follow, also count what the files hold already")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r.logs, r.in, r.out, r.errors = append(r.logs, args...), cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
		for _, name := range []string{"listen", "window", "from-start"} {
			if flags.Changed(name) && !r.follow {
				return fmt.Errorf("--%s needs --follow", name)
			}
		}
		if r.follow && flags.Changed("output") {
			return errors.New("--output has no effect with --follow, which serves metrics")
		}
		if err := r.check(); err != nil {
			return err
		}
		r.dropRepeats()
		if r.follow {
			return asText(r.serve(cmd.Context()))
		}
		return asText(r.once(cmd.Context()))
	}
	return cmd
}

// asText makes an error printable, since it may quote a file's name or its content.
func asText(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(printable.Text(strings.ReplaceAll(err.Error(), "\n", " ")))
}

func (r *run) check() error {
	inputs := slices.Concat(r.logs, r.objects)
	first := slices.Index(inputs, standardInput)
	switch {
	case len(r.logs) == 0:
		return errors.New("--log is required: a file, or - for standard input")
	case len(r.objects) == 0:
		return errors.New(`-f is required: the routing objects, such as "kubectl get ingress -A -o yaml" prints`)
	case first >= 0 && slices.Contains(inputs[first+1:], standardInput):
		return errors.New("standard input can be read only once")
	case writers[r.output] == nil:
		return fmt.Errorf("--output: %q is not table, json or prometheus", r.output)
	case r.top < 1 || r.top > paths.MaxTop:
		return fmt.Errorf("--top: must be from 1 to %d", paths.MaxTop)
	case r.window < time.Second:
		return errors.New("--window: must be a second or more")
	}
	return nil
}

func (r *run) warn(format string, args ...any) {
	fmt.Fprintln(r.errors, "kingpost:", printable.Text(fmt.Sprintf(format, args...)))
}

func (r *run) once(ctx context.Context) error {
	m := meter.New(0, func(...attribution.Ref) {})
	if err := r.load(m); err != nil {
		return err
	}
	bar := newProgress(r.errors, r.logs)
	defer bar.clear()
	var unusable []error
	for _, name := range r.logs {
		err := r.read(ctx, m, name, bar)
		if _, ok := errors.AsType[noRequests](err); ok {
			unusable = append(unusable, err)
		} else if err != nil {
			return err
		}
	}
	bar.clear()
	if len(unusable) == len(r.logs) {
		return unusable[0]
	}
	for _, err := range unusable { // A rotated file may well be empty.
		r.warn("%v", err)
	}
	m.Tick(time.Now())
	for _, ref := range m.Objects() {
		if clash := m.Status(ref).FullClash; clash != "" && m.Lines("").Of[meter.Ambiguous] > 0 {
			r.warn("%s: %s", ref, clash)
		}
	}
	if err := unmatched(m.Lines("")); err != nil {
		return err
	}
	return writers[r.output](r.out, m)
}

func (r *run) serve(ctx context.Context) error {
	var m *meter.Meter
	m = meter.New(r.window, func(refs ...attribution.Ref) {
		if len(refs) == 0 {
			for _, problem := range m.Problems() {
				r.warn("%s", problem)
			}
		}
	})
	if err := r.load(m); err != nil {
		return err
	}
	if i := slices.IndexFunc(r.logs, isEncoded); i >= 0 {
		return fmt.Errorf("--follow: %s is gzip or UTF-16, which is read only without it, or from standard input", r.logs[i])
	}
	listener, err := net.Listen("tcp", r.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, name := range r.logs {
		if name == standardInput {
			group.Go(func() error {
				err := r.read(ctx, m, name, &progress{})
				if _, ok := errors.AsType[noRequests](err); ok || ctx.Err() != nil {
					return nil
				}
				return err
			})
			continue
		}
		var file *tail.Follower
		file = tail.New(name, r.fromStart, m.Open(sourceName(name)), func() {
			if problem := file.Problem(); problem != "" {
				r.warn("%s; still trying", problem)
			}
		})
		file.Poll() // Whatever is written once the address is shown counts.
		group.Go(func() error { file.Run(ctx); return nil })
	}
	server := &http.Server{Handler: m.Handler(), ReadHeaderTimeout: 10 * time.Second}
	group.Go(func() error { m.Run(ctx); return server.Close() })
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	r.warn("serving http://%s/metrics", listener.Addr())
	return group.Wait()
}
