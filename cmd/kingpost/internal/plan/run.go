package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/install"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/controllers/platform"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

// Request is a change to a cluster.
type Request struct {
	Applied, Deleted []manifest.Document
	// Namespace is Kingpost's, or "" for wherever it is found.
	Namespace string
	// Image, if set, is to be installed as this release, with PullSecrets.
	Image       string
	PullSecrets []string
}

// origins names the file and document of each applied object.
type origins map[dryrun.Ref]string

func (r Request) origins() origins {
	all := make(origins, len(r.Applied))
	for _, d := range r.Applied {
		all[dryrun.RefOf(d)] = d.Origin
	}
	return all
}

// find returns an object as the files have it, and where. The Platform stands for an internal resource.
func (o origins) find(ref dryrun.Ref) (given dryrun.Ref, origin string, found bool) {
	if isInternal(ref.GroupKind) {
		ref = platformRef
	}
	origin, found = o[ref]
	return ref, origin, found
}

// run is one preview of a Request, from the user's writes down to the operands' objects.
type run struct {
	*dryrun.Cluster
	Request
	release *Release
	offline bool
	given   origins

	gone sets.Set[types.UID]
	// manager is the manager's process, and installs is what that installs.
	manager  dryrun.Process
	installs componentcontroller.Release
}

func (r *Release) run(ctx context.Context, source *dryrun.Source, request Request, namespaces []string) (*run, error) {
	n := &run{Cluster: dryrun.New(source), Request: request, release: r, offline: source.IsOffline(), gone: sets.New[types.UID]()}
	n.Admit, n.Namespaces, n.given = r.admit, namespaces, request.origins()
	for _, step := range []func(context.Context) error{n.upgrade, n.submitFirst, n.findManager, n.managerLoops, n.submitOperands, n.controllerLoops} {
		if err := cmp.Or(step(ctx), n.Err()); err != nil {
			return nil, cmp.Or(n.Err(), err)
		}
	}
	return n, nil
}

// reach returns the namespaces whose resources a Request can affect, or nil for all.
func (r Request) reach() []string {
	namespaces := sets.New[string]()
	for _, d := range slices.Concat(r.Applied, r.Deleted) {
		switch {
		case d.GetKind() == "Namespace":
			namespaces.Insert(d.GetName())
		// A router may have its backend in any namespace, and the manager's Deployment says what runs.
		case d.GetNamespace() == "" || slices.Contains([]string{"Service", "EndpointSlice", "Deployment"}, d.GetKind()) || r.Image != "":
			return nil
		default:
			namespaces.Insert(d.GetNamespace())
		}
	}
	return sets.List(namespaces)
}

// installed returns the manager's Deployment, or nil.
func (r *run) installed(ctx context.Context) (*appsv1.Deployment, error) {
	namespace, err := install.Namespace(ctx, r.Cluster)
	if err != nil || namespace == "" {
		return nil, err
	} else if cmp.Or(r.Namespace, namespace) != namespace {
		return nil, fmt.Errorf("--namespace: that is Kingpost's own, which is %s; --default-namespace is for resources that name none", namespace)
	}
	d := &appsv1.Deployment{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "kingpost-operator"}, d); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return d, nil
}

// upgrade does what "kingpost install" would. Where another tool has installed the manager, only the CRDs are known.
func (r *run) upgrade(ctx context.Context) error {
	if r.Image == "" || r.offline {
		return nil
	}
	manager, err := r.installed(ctx)
	if err != nil {
		return err
	}
	namespace, byCommand := cmp.Or(r.Namespace, cluster.DefaultNamespace), true
	if manager != nil {
		namespace, byCommand = manager.Namespace, install.Applied(manager)
	}
	manifests, err := install.Render(namespace, r.Image, r.PullSecrets...)
	for _, obj := range manifests.Objects() {
		if byCommand {
			refuse(r.Cluster, obj, install.Put(ctx, r.Cluster, obj))
		} else if obj.GetKind() == definitionKind {
			refuse(r.Cluster, obj, submit(ctx, r.Cluster, obj))
		}
	}
	if !byCommand {
		r.Say(manager, conditions.Ready("OtherTool", "the manager and the roles are another tool's to upgrade, and are left out"))
	}
	return err
}

// submitFirst writes all but the operands, whose CRDs the Platform may bring, each after what it may need.
func (r *run) submitFirst(ctx context.Context) error {
	rank := func(d manifest.Document) int {
		return -slices.Index([]string{definitionKind, "Namespace"}, d.GetKind())
	}
	for _, d := range slices.SortedStableFunc(slices.Values(r.Applied), func(a, b manifest.Document) int { return rank(a) - rank(b) }) {
		if !r.release.isOperand(dryrun.RefOf(d).GroupKind) {
			refuse(r.Cluster, d.Unstructured, submit(ctx, r.Cluster, d.Unstructured))
		}
	}
	for _, d := range r.Deleted {
		if _, kept := r.given[dryrun.RefOf(d)]; !kept {
			refuse(r.Cluster, d.Unstructured, r.remove(ctx, d.Unstructured))
		}
	}
	return nil
}

var errNotInstalled = errors.New(`the manager is not installed; run "kingpost install", or give --image to plan that too`)

func (r *run) findManager(ctx context.Context) error {
	d, err := r.installed(ctx)
	r.installs = componentcontroller.Release{Namespace: cmp.Or(r.Namespace, cluster.DefaultNamespace), Image: r.Image, Version: r.release.Version}
	switch {
	case err != nil || d == nil && r.offline:
		return err
	case d == nil:
		return errNotInstalled
	}
	if r.manager, err = r.Start(ctx, d.Namespace, d.Spec.Template.Spec); err != nil {
		return fmt.Errorf("the manager would not start: %w", err)
	}
	own := cmp.Or(r.manager.Flag("image"), r.manager.Config.Chosen(clusterconfig.Image{Name: "kingpost", Default: d.Spec.Template.Spec.Containers[0].Image}))
	if r.installs.Namespace = d.Namespace; r.offline || r.Image == "" {
		r.installs.Image = own
	}
	return nil
}

// platform returns the Platform, or nil.
func (r *run) platform(ctx context.Context) (*platformv1.Platform, error) {
	p := &platformv1.Platform{}
	if err := r.Get(ctx, client.ObjectKey{Name: platformv1.Name}, p); err != nil || p.DeletionTimestamp != nil {
		if meta.IsNoMatchError(err) {
			err = nil
		}
		return nil, client.IgnoreNotFound(err)
	}
	return p, nil
}

func (r *run) managerLoops(ctx context.Context) error {
	p, err := r.platform(ctx)
	if r.manager.Config.Namespace = r.installs.Namespace; p != nil {
		// Only a pod can find the domain out.
		r.manager.Config.Domain = cmp.Or(r.manager.Config.Domain, p.Status.ClusterDomain)
		for _, c := range r.release.components {
			r.manager.Replaces = cmp.Or(r.manager.Replaces, r.replaced(p, c))
		}
		err = platform.Preview(ctx, r.Cluster, r.manager, p, r.release.components)
	}
	for _, c := range r.release.components {
		if err == nil {
			err = componentcontroller.Preview(ctx, r.Cluster, r.manager, r.installs, c)
		}
	}
	return err
}

func (r *run) submitOperands(ctx context.Context) error {
	for _, d := range r.Applied {
		if r.release.isOperand(dryrun.RefOf(d).GroupKind) {
			refuse(r.Cluster, d.Unstructured, submit(ctx, r.Cluster, d.Unstructured))
		}
	}
	return nil
}

// controllerLoops runs each controller with the settings that its Deployment would give it.
func (r *run) controllerLoops(ctx context.Context) error {
	p, err := r.platform(ctx)
	if err != nil {
		return err
	}
	for _, c := range r.release.components {
		var d appsv1.Deployment
		own := dryrun.Process{Args: []string{"--image=" + r.installs.Image}, Config: clusterconfig.Config{Replacements: r.manager.Config.Replacements}}
		switch err := r.Get(ctx, client.ObjectKey{Namespace: r.installs.Namespace, Name: "kingpost-" + c.Name}, &d); {
		case client.IgnoreNotFound(err) != nil:
			return err
		case err == nil && ptr.Deref(d.Spec.Replicas, 1) > 0:
			if own, err = r.Start(ctx, d.Namespace, d.Spec.Template.Spec); err != nil {
				r.Say(&d, conditions.Stalled(common.ReasonCrashing, "the controller would not start: %v", err))
				continue
			}
		case !r.offline || p != nil:
			r.sayUnattended(c.Name)
			continue
		}
		if own.Config.Namespace = r.installs.Namespace; p != nil && componentcontroller.VersionOf(&d) == r.release.Version {
			own.Replaces = r.replaced(p, c)
		}
		if c.Preview != nil {
			if err := c.Preview(ctx, r.Cluster, own); err != nil {
				return err
			}
		}
	}
	return nil
}

// replaced returns the release of a component that runs now, if the request upgrades it to another.
func (r *run) replaced(p *platformv1.Platform, c component.Component) string {
	if running := c.Summary(&p.Status.Components).Version; r.Image != "" && running != r.release.Version {
		return running
	}
	return ""
}

func (r *run) sayUnattended(component string) {
	for _, d := range r.Applied {
		if r.release.servedBy[dryrun.RefOf(d).GroupKind] == component {
			r.Say(d.Unstructured, conditions.Reconciling("Unattended", "nothing acts on it while the component %s has no controller", component))
		}
	}
}
