// Package restart asks a controller to replace a resource's pods, and follows the roll. It deletes no pod itself.
package restart

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	pollInterval = time.Second
	fieldManager = client.FieldOwner("kingpost-restart")
)

// Roll is a restart that has been asked for.
type Roll struct {
	cluster  *operand.Cluster
	resource operand.Resource
	// request is the value of the annotation that the new pods carry.
	request string
	// before is the resource's state at the start.
	before conditions.State
	out    io.Writer
}

// Request asks for a restart, unless one is under way or the controller would not carry it out.
func Request(ctx context.Context, c *operand.Cluster, r operand.Resource, out io.Writer) (*Roll, error) {
	if server, exists := c.ServerOf(r); exists {
		return nil, fmt.Errorf("%s has no pods of its own; it is served by those of %s", r, server)
	}
	seen, err := observe(ctx, c, r)
	if err != nil {
		return nil, err
	}
	if cause := seen.obstacle(); cause != "" {
		return nil, fmt.Errorf("%s is not restarted, because %s", r, cause)
	}
	roll := &Roll{cluster: c, resource: r, request: seen.request(), before: seen.resource.State(), out: out}
	if roll.request != "" && seen.hasOldPods(roll.request) {
		roll.say("A restart of %s is already under way.", r)
		return roll, nil
	}

	roll.request = time.Now().UTC().Format(time.RFC3339Nano)
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:%q}}}`,
		r.GetUID(), common.RestartAnnotation, roll.request)
	err = c.Patch(ctx, seen.resource.Object, client.RawPatch(types.MergePatchType, patch), fieldManager)
	if err != nil {
		return nil, fmt.Errorf("ask for a restart of %s: %w", r, err)
	}
	roll.say("Asked for a restart of %s.", r)
	for _, w := range seen.workloads {
		if interrupts(w) {
			roll.say("%s cannot spare a pod, so clients may be cut off while one restarts.", w)
		}
	}
	return roll, nil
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
			r.request = cmp.Or(seen.request(), r.request) // Someone may have asked for a newer restart.
			p = seen.progress(r.request, r.before)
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
