package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// An account that may not read the install gets a limited plan. The controllers then run with assumed settings, once
// without the request and once with it, and the plan has only the difference between the two.

// installRefusal returns the API server's error if the caller may not read the install or the Platform, and else nil.
func (r *Release) installRefusal(ctx context.Context, source *dryrun.Source) error {
	probe := &preview{cluster: dryrun.New(source), release: r}
	_, managerErr := probe.managerDeployment(ctx)
	_, platformErr := probe.platform(ctx)
	if err := cmp.Or(managerErr, platformErr); apierrors.IsForbidden(err) {
		return err
	}
	return nil
}

// limitedPlan is Plan for an account that may not read the install.
func (r *Release) limitedPlan(ctx context.Context, source *dryrun.Source, request Request) (*Plan, error) {
	request, unreadable := withoutUnreadable(ctx, source, request)
	namespaces := request.namespaces()
	source.LimitTo(namespaces)
	base, baseChanges, err := r.previewChanges(ctx, source, Request{Namespace: request.Namespace}, namespaces)
	if err != nil {
		return nil, err
	}
	p, changes, err := r.previewChanges(ctx, source, request, namespaces)
	if err != nil {
		return nil, err
	}
	for _, document := range unreadable {
		p.cluster.AddFinding(document.Unstructured, conditions.Stalled(common.ReasonRefused,
			"this account may not read it, and so can neither plan nor make a change to it"))
	}
	changes = newBaseline(base, baseChanges).subtractFrom(p, changes)

	alreadyThere := sets.New(base.cluster.Warnings()...)
	warnings := slices.DeleteFunc(slices.Clone(p.cluster.Warnings()), alreadyThere.Has)
	plan, err := p.buildPlan(ctx, changes, unreadyFindings(base), warnings)
	if err != nil {
		return nil, err
	}
	plan.Unseen = append(unseenByAll(namespaces), p.cluster.Unseen()...)
	return plan, nil
}

// unseenByAll returns what every limited plan lacks.
func unseenByAll(namespaces []string) []dryrun.Unseen {
	unseen := []dryrun.Unseen{{
		What: "The Platform and Kingpost's controllers",
		Why:  "this account may not read them",
		Effect: "the plan assumes that the controllers run this release, and leaves out what the Platform's settings " +
			"add, such as a proxy or a ServiceMonitor",
	}}
	if len(namespaces) > 0 {
		unseen = append(unseen, dryrun.Unseen{
			What:   "Namespaces other than " + strings.Join(namespaces, ", "),
			Why:    "this account may not read the whole cluster",
			Effect: "the plan leaves out what the files would change there",
		})
	}
	return unseen
}

// withoutUnreadable takes the documents that the caller may not read out of a request, and returns them too.
func withoutUnreadable(ctx context.Context, source *dryrun.Source, request Request) (Request, []manifest.Document) {
	var unreadable []manifest.Document
	isUnreadable := func(document manifest.Document) bool {
		// Any other error comes up again in the preview.
		_, err := dryrun.New(source).Lookup(ctx, document.GroupVersionKind(), client.ObjectKeyFromObject(document))
		if apierrors.IsForbidden(err) {
			unreadable = append(unreadable, document)
		}
		return apierrors.IsForbidden(err)
	}
	request.Applied = slices.DeleteFunc(slices.Clone(request.Applied), isUnreadable)
	request.Deleted = slices.DeleteFunc(slices.Clone(request.Deleted), isUnreadable)
	return request, unreadable
}

// runAssumedComponents runs every component's controllers, with the settings that the caller's namespaces show.
func (p *preview) runAssumedComponents(ctx context.Context) error {
	if len(p.cluster.Namespaces) == 0 {
		return nil
	}
	var namespace string
	err := dryrun.Each(ctx, p.cluster, &networkingv1.NetworkPolicyList{}, func(policy *networkingv1.NetworkPolicy) error {
		namespace = cmp.Or(namespace, netpolicy.ControllersNamespace(policy))
		return nil
	})
	err = cmp.Or(err, p.request.checkNamespace(namespace))
	process := dryrun.Process{
		IsAssumed: true,
		Args:      []string{"--image=" + unknown},
		Config:    clusterconfig.Config{Namespace: cmp.Or(namespace, p.request.Namespace, cluster.DefaultNamespace)},
	}
	for _, c := range p.release.components {
		if err == nil && c.Preview != nil {
			err = c.Preview(ctx, p.cluster, process)
		}
	}
	return err
}

// isAlreadyApplied reports whether applying a document would leave its object as it is. It needs no right to write.
func (p *preview) isAlreadyApplied(ctx context.Context, obj object) bool {
	trial := dryrun.New(p.source)
	isChanged := func(change dryrun.Change) bool { return !isUnchanged(change) }
	return applyAsUser(ctx, trial, obj) == nil && !slices.ContainsFunc(trial.Changes(), isChanged)
}
