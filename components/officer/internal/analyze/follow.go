package analyze

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"kingpost.io/kingpost/components/officer/internal/attribution"
	"kingpost.io/kingpost/components/officer/internal/meter"
	"kingpost.io/kingpost/components/officer/internal/tail"
)

// followAndServe implements --follow. It keeps reading the logs and serves the metrics until ctx ends.
func (a *analyzer) followAndServe(ctx context.Context) error {
	m := a.newWarningMeter()
	if err := a.loadObjects(m); err != nil {
		return err
	}
	if i := slices.IndexFunc(a.logs, isEncoded); i >= 0 {
		return fmt.Errorf("--follow: %s is gzip or UTF-16, which cannot be followed; "+
			"leave out --follow, or pass the file on standard input", a.logs[i])
	}
	listener, err := net.Listen("tcp", a.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}

	group, ctx := errgroup.WithContext(ctx)
	for _, name := range a.logs {
		if name == standardInput {
			group.Go(func() error { return a.followStandardInput(ctx, m) })
			continue
		}
		file := a.newFollower(m, name)
		// Opening the file now ensures that every line written after the address is printed gets counted.
		file.Poll()
		group.Go(func() error {
			file.Run(ctx)
			return nil
		})
	}
	server := &http.Server{Handler: m.Handler(), ReadHeaderTimeout: 10 * time.Second}
	group.Go(func() error {
		m.Run(ctx, a.tickInterval)
		return server.Close()
	})
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	a.warn("serving http://%s/metrics", listener.Addr())
	return group.Wait()
}

// newWarningMeter returns a Meter that prints its problems as warnings whenever they change.
func (a *analyzer) newWarningMeter() *meter.Meter {
	var m *meter.Meter
	m = meter.New(a.window, func(refs ...attribution.Ref) {
		if len(refs) == 0 {
			for _, problem := range m.Problems() {
				a.warn("%s", problem)
			}
		}
	})
	return m
}

// newFollower returns a Follower for a log file that prints a warning whenever it has a new problem.
func (a *analyzer) newFollower(m *meter.Meter, name string) *tail.Follower {
	var file *tail.Follower
	file = tail.New(name, a.fromStart, m.Open(sourceName(name)), func() {
		if problem := file.Problem(); problem != "" {
			a.warn("%s; still trying", problem)
		}
	})
	return file
}

// followStandardInput reads standard input to its end. Neither an input without requests nor an interrupt is an error.
func (a *analyzer) followStandardInput(ctx context.Context, m *meter.Meter) error {
	err := a.readLog(ctx, m, standardInput, &progressBar{})
	if isNoRequests(err) || ctx.Err() != nil {
		return nil
	}
	return err
}
