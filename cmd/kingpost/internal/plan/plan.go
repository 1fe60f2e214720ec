// Package plan implements "kingpost plan" and "kingpost render". Both run the controllers' own code in a preview, in
// which every write is a dry run. Plan reports what would change in a cluster, and Render prints the objects that the
// controllers would create in an empty cluster.
package plan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/dryrun"
)

// Plan previews a request on the cluster behind c, and changes nothing. If the plan may be inaccurate, it writes the
// cause to warnings.
func (r *Release) Plan(ctx context.Context, c client.Client, request Request, warnings io.Writer) (*Plan, error) {
	source := dryrun.Online(c)
	if err := r.installRefusal(ctx, source); err != nil {
		if request.Image != "" {
			return nil, fmt.Errorf("--image: only an account that may read the install can plan an upgrade: %w", err)
		}
		return r.limitedPlan(ctx, source, request)
	}
	p, changes, err := r.previewChanges(ctx, source, request, request.affectedNamespaces())
	if err != nil {
		return nil, err
	}
	if running := p.runningVersion(ctx); request.Image == "" && running != "" && running != r.Version {
		fmt.Fprintf(warnings, "warning: the cluster runs release %s, but this plan shows what release %s would do; "+
			"to plan an upgrade, give --image\n", running, r.Version)
	}
	preexisting, err := r.findingsWithoutRequest(ctx, source, p)
	if err != nil {
		return nil, err
	}
	return p.buildPlan(ctx, changes, preexisting, p.cluster.Warnings())
}

// buildPlan returns the Plan for a preview's changes and warnings. preexisting holds findings that are not the
// request's fault.
func (p *preview) buildPlan(
	ctx context.Context, changes []dryrun.Change, preexisting sets.Set[dryrun.Finding], warnings []dryrun.Warning,
) (*Plan, error) {
	b := newBuilder(p, changes)
	for _, change := range changes {
		if err := b.addChange(ctx, change); err != nil {
			return nil, err
		}
	}
	for _, finding := range p.cluster.Findings() {
		finding.Preexisting = finding.Preexisting || preexisting.Has(finding)
		b.addFinding(finding)
	}
	return b.build(slices.Concat(warnings, p.release.policyWarnings(changes))), nil
}

// previewChanges previews a request and returns its changes. If they may hold random values, it previews the request a
// second time, and marks every value that differs as unknown.
func (r *Release) previewChanges(
	ctx context.Context, source *dryrun.Source, request Request, namespaces []string,
) (*preview, []dryrun.Change, error) {
	first, err := r.runPreview(ctx, source, request, namespaces)
	if err != nil {
		return nil, nil, err
	}
	changes := first.cluster.Changes()
	if !first.cluster.UsedRandomHost() && !slices.ContainsFunc(changes, mayBeRandom) {
		return first, changes, nil
	}
	second, err := r.runPreview(ctx, source, request, namespaces)
	if err != nil {
		return nil, nil, err
	}
	return first, markUnknown(changes, second.cluster.Changes()), nil
}

// findingsWithoutRequest returns the findings that resources which are not Ready have even with an empty request. A
// status shows only the most urgent problem, so a finding that is not in the status need not be the request's fault.
func (r *Release) findingsWithoutRequest(
	ctx context.Context, source *dryrun.Source, p *preview,
) (sets.Set[dryrun.Finding], error) {
	mayBePreexisting := func(finding dryrun.Finding) bool { return finding.AlreadyUnready && !finding.Preexisting }
	if !slices.ContainsFunc(p.cluster.Findings(), mayBePreexisting) {
		return nil, nil
	}
	unchanged, err := r.runPreview(ctx, source, Request{}, p.cluster.Namespaces)
	if errors.Is(err, errNotInstalled) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return unreadyFindings(unchanged), nil
}

// unreadyFindings returns a preview's findings about resources that are already not Ready.
func unreadyFindings(p *preview) sets.Set[dryrun.Finding] {
	findings := sets.New[dryrun.Finding]()
	for _, finding := range p.cluster.Findings() {
		if finding.AlreadyUnready {
			findings.Insert(finding)
		}
	}
	return findings
}

// runningVersion returns the release that the Platform's status reports for its components, or "".
func (p *preview) runningVersion(ctx context.Context) string {
	platform, _ := p.platform(ctx)
	if platform == nil {
		return ""
	}
	for _, c := range p.release.components {
		if version := c.Summary(&platform.Status.Components).Version; version != "" {
			return version
		}
	}
	return ""
}
