package plan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Plan previews a request on the cluster behind c, and changes nothing. It tells warnings of what limits the answer.
func (r *Release) Plan(ctx context.Context, c client.Client, request Request, warnings io.Writer) (*Plan, error) {
	source := dryrun.Online(c)
	n, writes, err := r.preview(ctx, source, request)
	if err != nil {
		return nil, err
	}
	if running := n.runningVersion(ctx); request.Image == "" && running != "" && running != r.Version {
		fmt.Fprintf(warnings, "warning: the cluster runs the release %s, and this is what %s would do; to plan an upgrade, give --image\n", running, r.Version)
	}
	b := newBuilder(n, writes)
	for _, w := range writes {
		if err := b.addWrite(ctx, w); err != nil {
			return nil, err
		}
	}
	latent, err := r.latentFaults(ctx, source, n)
	if err != nil {
		return nil, err
	}
	for _, remark := range n.Remarks() {
		remark.Known = remark.Known || latent.Has(remark)
		b.addRemark(remark)
	}
	return b.finish(), nil
}

// preview returns a run and its writes. What a second run does not repeat cannot be known.
func (r *Release) preview(ctx context.Context, source *dryrun.Source, request Request) (*run, []dryrun.Write, error) {
	first, err := r.run(ctx, source, request, request.reach())
	if err != nil {
		return nil, nil, err
	}
	// Chance comes in only through a Secret, through a new owner's UID, or for want of a cluster.
	writes := first.Writes()
	if !first.Guessed() && !slices.ContainsFunc(writes, func(w dryrun.Write) bool {
		return isSecret(w.GroupKind) || w.Before != nil && w.After != nil && !reflect.DeepEqual(w.Before.GetOwnerReferences(), w.After.GetOwnerReferences())
	}) {
		return first, writes, nil
	}
	second, err := r.run(ctx, source, request, request.reach())
	if err != nil {
		return nil, nil, err
	}
	return first, certain(writes, second.Writes()), nil
}

// latentFaults returns what is wrong even with no request, where a status may have a more urgent cause to give.
func (r *Release) latentFaults(ctx context.Context, source *dryrun.Source, n *run) (sets.Set[dryrun.Remark], error) {
	if !slices.ContainsFunc(n.Remarks(), func(remark dryrun.Remark) bool { return remark.Troubled && !remark.Known }) {
		return nil, nil
	}
	idle, err := r.run(ctx, source, Request{}, n.Namespaces)
	if errors.Is(err, errNotInstalled) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return sets.New(slices.DeleteFunc(idle.Remarks(), func(r dryrun.Remark) bool { return !r.Troubled })...), nil
}

func (r *run) runningVersion(ctx context.Context) string {
	if p, _ := r.platform(ctx); p != nil {
		for _, c := range r.release.components {
			if version := c.Summary(&p.Status.Components).Version; version != "" {
				return version
			}
		}
	}
	return ""
}
