// Package restart asks a controller to replace a resource's pods, and follows the roll. It deletes no pod itself.
package restart

import (
	"context"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/printable"
)

const pollInterval = time.Second

// Roll is a restart that has been asked for.
type Roll struct {
	cluster  *operand.Cluster
	resource operand.Resource
	start    start
	out      io.Writer
}

func (r *Roll) say(format string, args ...any) {
	fmt.Fprintln(r.out, printable.OneLine(fmt.Sprintf(format, args...)))
}

// Wait prints the roll's progress until it is done, a new fault needs a person, or the timeout has passed.
func (r *Roll) Wait(ctx context.Context, timeout time.Duration) error {
	deadline := time.After(timeout)
	var last string
	for {
		seen, err := observe(ctx, r.cluster, r.resource)
		var p progress
		switch {
		case apierrors.IsNotFound(err) || apierrors.IsForbidden(err):
			return err
		case err != nil: // The API server may be back soon, and the roll does not depend on this command.
			p.text = err.Error()
		default:
			p = seen.progress(r.start)
		}
		switch {
		case p.hasFailed:
			return fmt.Errorf(`the restart needs your help: %s; "kingpost status %s" says more`, p.text, r.resource.Argument())
		case p.isDone:
			r.say("Restarted %s: %s", r.resource, p.text)
			return nil
		case p.text != last && ctx.Err() == nil:
			r.say("%s", p.text)
			last = p.text
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("interrupted; the restart of %s goes on", r.resource)
		case <-deadline:
			return fmt.Errorf("gave up waiting after %s, and the restart of %s goes on: %s", timeout, r.resource, last)
		case <-time.After(pollInterval):
		}
	}
}
