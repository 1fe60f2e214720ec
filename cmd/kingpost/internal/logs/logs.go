// Package logs prints the logs of a user's resource.
package logs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
)

// AllLines is the value of Options.Tail that sets no limit.
const AllLines = -1

// Options are the command's flags.
type Options struct {
	Container                    string
	Follow, Previous, Timestamps bool
	Tail                         int64
	Since                        time.Duration
}

// Validate names a flag whose value cannot be used.
func (o Options) Validate() error {
	switch {
	case o.Tail < AllLines:
		return fmt.Errorf("--tail: %d is not a number of lines, or -1 for all", o.Tail)
	case o.Since < 0:
		return fmt.Errorf("--since: %s is negative", o.Since)
	case o.Follow && o.Previous:
		return errors.New("--follow and --previous exclude each other, since a run that has ended prints no more")
	}
	return nil
}

// NoneError says why there is no log that the user can read.
type NoneError string

func (e NoneError) Error() string { return string(e) }

// Print writes the logs of a resource's pods to out. It tells notes of each log that it leaves out.
func Print(ctx context.Context, c *operand.Cluster, r operand.Resource, o Options, out, notes io.Writer) error {
	printer := &printer{out: out, notes: notes, timestamps: o.Timestamps}
	owner, err := ownerOfPods(ctx, c, r)
	if err != nil {
		return err
	}
	workloads, _, err := c.Workloads(ctx, owner)
	switch {
	case err != nil:
		return unreadable("the pods of "+owner.String(), err)
	case len(workloads) == 0:
		return NoneError(owner.String() + " has no pods")
	case owner.GetUID() != r.GetUID():
		printer.note(fmt.Sprintf("%s has no pods of its own, so these are the logs of %s", r, owner))
	}
	list := func(ctx context.Context) ([]corev1.Pod, error) { return c.Pods(ctx, workloads...) }
	pods, err := list(ctx)
	if err != nil {
		return unreadable("the pods of "+owner.String(), err)
	}
	if err := checkContainer(o.Container, workloads, pods); err != nil {
		return err
	}
	s := session{Options: o, printer: printer, pods: c.Core.Pods(owner.GetNamespace())}
	switch {
	case o.Follow:
		err = s.follow(ctx, pods, list)
	case len(pods) == 0:
		return NoneError(owner.String() + " has no pods")
	default:
		err = s.printOnce(ctx, pods)
	}
	if apierrors.IsForbidden(err) {
		return unreadable("the logs of "+owner.String(), err)
	}
	return err
}

// ownerOfPods returns the resource itself, or the one whose pods serve it.
func ownerOfPods(ctx context.Context, c *operand.Cluster, r operand.Resource) (operand.Resource, error) {
	server, exists := c.ServerOf(r)
	if !exists {
		return r, nil
	}
	server, err := c.Reread(ctx, server)
	switch {
	case apierrors.IsNotFound(err):
		return r, NoneError(fmt.Sprintf("%s has no pods of its own, and %s does not exist", r, server))
	case apierrors.IsForbidden(err):
		return r, NoneError(fmt.Sprintf("%s has no pods of its own, and you may not read those of %s; "+
			"an admin of that namespace can", r, server))
	}
	return server, err
}

// unreadable turns a refusal into a NoneError.
func unreadable(what string, err error) error {
	if apierrors.IsForbidden(err) {
		return NoneError(operand.Unseen(what, err))
	}
	return fmt.Errorf("read %s: %w", what, err)
}

// checkContainer refuses a name that no container has, in the templates or in the pods, where a mesh may add one.
func checkContainer(name string, workloads []operand.Workload, pods []corev1.Pod) error {
	var specs []corev1.PodSpec
	for _, w := range workloads {
		specs = append(specs, w.Template.Spec)
	}
	for _, pod := range pods {
		specs = append(specs, pod.Spec)
	}
	var names []string
	for _, spec := range specs {
		for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
			names = append(names, container.Name)
		}
	}
	if name == "" || slices.Contains(names, name) {
		return nil
	}
	slices.Sort(names)
	return fmt.Errorf("--container: %q is none of %s", name, strings.Join(slices.Compact(names), ", "))
}
