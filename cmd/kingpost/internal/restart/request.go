package restart

import (
	"context"
	"fmt"
	"io"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	fieldManager = client.FieldOwner("kingpost-restart")
	// controllerPatience is how long the controller gets to take up a request. It outlasts a change of leader.
	controllerPatience     = 30 * time.Second
	controllerPollInterval = 250 * time.Millisecond
)

// Request asks for a restart, unless one is under way, and returns once the controller has taken it up. It leaves no
// request lying, since that would restart the pods at a time that nobody expects.
func Request(ctx context.Context, c *operand.Cluster, r operand.Resource, out io.Writer) (*Roll, error) {
	if server, exists := c.ServerOf(r); exists {
		return nil, fmt.Errorf("%s has no pods of its own; it is served by those of %s", r, server)
	}
	roll := &Roll{cluster: c, resource: r, out: out}
	var before observed
	var request string
	err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		before, request, err = roll.ask(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	if request == "" {
		roll.say("A restart of %s is already under way.", r)
		roll.start = before.startOfFollowing()
		return roll, nil
	}
	roll.say("Asked for a restart of %s.", r)
	for _, g := range before.groups {
		if interrupts(g.Workload) {
			roll.say("%s cannot spare a pod, so clients may be cut off while one restarts.", g.Workload)
		}
	}
	roll.start = before.startOfRequest()
	return roll, roll.awaitController(ctx, before, request)
}

// ask writes a new request, and returns it with what it saw before. The request is "" if a restart is under way.
func (r *Roll) ask(ctx context.Context) (seen observed, request string, err error) {
	seen, err = observe(ctx, r.cluster, r.resource)
	if err != nil {
		return seen, "", err
	}
	if cause := seen.obstacle(); cause != "" {
		return seen, "", fmt.Errorf("%s is not restarted, because %s", r.resource, cause)
	}
	if seen.isUnderWay() {
		return seen, "", nil
	}
	request = workload.NextRestartRequest(seen.resource.GetAnnotations()[common.RestartAnnotation], time.Now())
	if err := r.annotate(ctx, seen.resource, request); err != nil {
		return seen, "", fmt.Errorf("ask for a restart of %s: %w", r.resource, err)
	}
	return seen, request, nil
}

// annotate sets a resource's request, or removes it for "". It fails with a conflict if the resource has changed.
func (r *Roll) annotate(ctx context.Context, resource operand.Resource, request string) error {
	changed, _ := resource.DeepCopyObject().(client.Object)
	annotations := changed.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[common.RestartAnnotation] = request
	if request == "" {
		delete(annotations, common.RestartAnnotation)
	}
	changed.SetAnnotations(annotations)
	patch := client.MergeFromWithOptions(resource.Object, client.MergeFromWithOptimisticLock{})
	return r.cluster.Patch(ctx, changed, patch, fieldManager)
}

// awaitController waits until a pod template has a new request. If none gets one, it withdraws the request.
func (r *Roll) awaitController(ctx context.Context, before observed, request string) error {
	seen := before
	isTakenUp := func(ctx context.Context) (bool, error) {
		if now, err := observe(ctx, r.cluster, r.resource); err == nil { // The API server may be back soon.
			seen = now
		}
		return seen.hasNewRequestSince(before), nil
	}
	if wait.PollUntilContextTimeout(ctx, controllerPollInterval, controllerPatience, true, isTakenUp) == nil {
		return nil
	}

	cause := "the command was interrupted"
	if ctx.Err() == nil {
		cause = seen.whyNotTakenUp(request)
	}
	ctx = context.WithoutCancel(ctx)
	if err := r.withdraw(ctx, before, request); err != nil {
		return fmt.Errorf("%s has not started to restart, because %s; it may do so later unless you remove its "+
			"annotation %s, which failed: %w", r.resource, cause, common.RestartAnnotation, err)
	}
	if atLastMoment, _ := isTakenUp(ctx); atLastMoment {
		return nil
	}
	return fmt.Errorf("%s is not restarted, and the request is withdrawn, because %s", r.resource, cause)
}

// withdraw takes a request back, unless someone else has replaced it. The value that it leaves restarts nothing,
// whether or not the controller has taken up the request meanwhile.
func (r *Roll) withdraw(ctx context.Context, before observed, request string) error {
	original := workload.OriginalRestartRequest(before.resource.GetAnnotations()[common.RestartAnnotation])
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		resource, err := r.cluster.Reread(ctx, r.resource)
		if err != nil || resource.GetAnnotations()[common.RestartAnnotation] != request {
			return client.IgnoreNotFound(err)
		}
		return r.annotate(ctx, resource, original)
	})
}

// whyNotTakenUp says what is known of why no pod template has got a request.
func (o observed) whyNotTakenUp(request string) string {
	if o.resource.GetAnnotations()[common.RestartAnnotation] != request {
		return "someone else has changed its annotation " + common.RestartAnnotation
	}
	cause := fmt.Sprintf("its controller has not taken it up in %s", controllerPatience)
	if state := o.resource.State(); !state.IsReady() && state.Reason != common.ReasonNotObserved {
		return fmt.Sprintf("%s; it is %s: %s", cause, state.Level, state.Message)
	}
	return fmt.Sprintf("%s; ask the cluster's admin whether %s runs",
		cause, cluster.ControllerName(o.resource.Kind.Component.Name))
}
