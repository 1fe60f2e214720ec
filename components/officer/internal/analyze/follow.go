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
	"kingpost.io/kingpost/components/officer/internal/resume"
	"kingpost.io/kingpost/components/officer/internal/tail"
)

// followAndServe implements --follow. It keeps reading the logs and serves the metrics until ctx ends.
func (a *analyzer) followAndServe(ctx context.Context) error {
	m, err := a.newWarningMeter()
	if err != nil {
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
	ledger := resume.NewLedger(m.Open)
	group.Go(func() error {
		ledger.Run(ctx)
		return nil
	})
	for _, name := range a.logs {
		if name == standardInput {
			group.Go(func() error { return a.followStandardInput(ctx, m) })
			continue
		}
		file := a.newFollower(ledger, name)
		// Opening the file now ensures that every line written after the address is printed gets counted.
		file.Poll()
		group.Go(func() error {
			file.Run(ctx)
			return nil
		})
	}
	server := &http.Server{Handler: m.Handler(nil), ReadHeaderTimeout: 10 * time.Second}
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
func (a *analyzer) newWarningMeter() (m *meter.Meter, _ error) {
	warn := func(refs ...attribution.Ref) {
		if len(refs) == 0 {
			for _, problem := range m.Problems() {
				a.warn("%s", problem)
			}
		}
	}
	return a.newMeter(meter.Options{Window: a.window, Changed: warn})
}

// newFollower returns a Follower for a log file that prints a warning whenever it has a new problem.
func (a *analyzer) newFollower(ledger *resume.Ledger, name string) *tail.Follower {
	var file *tail.Follower
	file = tail.New(tail.Source{Name: sourceName(name), Path: name, FromStart: a.fromStart}, ledger, func() {
		if problem := file.Problem(); problem != "" {
			a.warn("%s; still trying", problem)
		}
	})
	return file
}

// followStandardInput reads standard input to its end. It does not fail for what that input holds.
func (a *analyzer) followStandardInput(ctx context.Context, m *meter.Meter) error {
	err := a.readLog(ctx, m, standardInput, &progressBar{})
	if isDamage(err) {
		a.warn("%v", err)
	}
	if isDamage(err) || isNoRequests(err) || ctx.Err() != nil {
		return nil
	}
	return err
}
