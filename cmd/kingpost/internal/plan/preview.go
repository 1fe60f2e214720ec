package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	platformcontroller "kingpost.io/kingpost/controllers/platform"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

var errNotInstalled = errors.New(
	`the manager is not installed; run "kingpost install", or give --image to plan that too`)

// preview is one dry run of a Request. It makes the user's writes, and then runs the manager's and the components'
// controllers on the result.
type preview struct {
	source  *dryrun.Source
	cluster *dryrun.Cluster
	release *Release
	request Request
	applied documentIndex
	offline bool

	// deletedUIDs holds the objects that the request has deleted so far, with their dependents.
	deletedUIDs sets.Set[types.UID]
	// manager is the manager's process, and managerRelease is the release whose controllers that process installs.
	// findManager sets both.
	manager        dryrun.Process
	managerRelease componentcontroller.Release
}

// runPreview previews a request. It reconciles the users' resources in the given namespaces, or in all if there are
// none.
func (r *Release) runPreview(
	ctx context.Context, source *dryrun.Source, request Request, namespaces []string,
) (*preview, error) {
	p := &preview{
		cluster:     dryrun.New(source),
		release:     r,
		request:     request,
		applied:     indexDocuments(request.Applied),
		offline:     source.IsOffline(),
		source:      source,
		deletedUIDs: sets.New[types.UID](),
	}
	p.cluster.Admit = r.admit
	p.cluster.Namespaces = namespaces
	steps := []func(context.Context) error{
		p.installManager,
		p.applyNonOperands,
		p.deleteRequested,
		p.findManager,
		p.runManager,
		p.applyOperands,
		p.runComponents,
		p.warnOfEdits,
	}
	if source.IsLimited() {
		steps = []func(context.Context) error{
			p.applyNonOperands, p.deleteRequested, p.applyOperands, p.runAssumedComponents, p.warnOfEdits,
		}
	}
	for _, step := range steps {
		stepErr := step(ctx)
		if err := cmp.Or(p.cluster.Err(), stepErr); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// note adds a message about an object to the output. Reasons are never printed, so a note has none.
func (p *preview) note(obj client.Object, format string, args ...any) {
	p.cluster.AddFinding(obj, conditions.Ready("", format, args...))
}

// reportRefusal records err, unless it is nil, as the cluster's refusal of one of the user's own writes.
func (p *preview) reportRefusal(obj object, err error) {
	if err == nil {
		return
	}
	message := err.Error()
	if meta.IsNoMatchError(err) {
		message = fmt.Sprintf("the cluster does not serve the kind %s in %s", obj.GetKind(), obj.GetAPIVersion())
	} else if _, cause, found := strings.Cut(message, "strict decoding error: "); found {
		message = cause // Before the cause, the API server quotes the whole object.
	}
	p.cluster.AddFinding(obj, conditions.Stalled(common.ReasonRefused, "%s", message))
}

// managerDeployment returns the manager's Deployment, or nil if there is none.
func (p *preview) managerDeployment(ctx context.Context) (*appsv1.Deployment, error) {
	namespace, err := install.Namespace(ctx, p.cluster)
	if err != nil || namespace == "" {
		return nil, err
	}
	if err := p.request.checkNamespace(namespace); err != nil {
		return nil, err
	}
	deployment := &appsv1.Deployment{}
	name := client.ObjectKey{Namespace: namespace, Name: cluster.ManagerName}
	if err := p.cluster.Get(ctx, name, deployment); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return deployment, nil
}

// platform returns the Platform, or nil if there is none or it is being deleted.
func (p *preview) platform(ctx context.Context) (*platformv1.Platform, error) {
	platform := &platformv1.Platform{}
	err := p.cluster.Get(ctx, client.ObjectKey{Name: platformv1.Name}, platform)
	switch {
	case meta.IsNoMatchError(err):
		return nil, nil
	case err != nil:
		return nil, client.IgnoreNotFound(err)
	case platform.DeletionTimestamp != nil:
		return nil, nil
	}
	return platform, nil
}

// installManager does what "kingpost install" would do, if the request has an image. If another tool has installed the
// manager, it applies only the CRDs, since it cannot know what else that tool would write.
func (p *preview) installManager(ctx context.Context) error {
	if p.request.Image == "" || p.offline {
		return nil
	}
	manager, err := p.managerDeployment(ctx)
	if err != nil {
		return err
	}
	installed := install.Settings{Namespace: cmp.Or(p.request.Namespace, cluster.DefaultNamespace)}
	if manager != nil {
		installed = install.SettingsOf(manager)
	}
	pullSecrets := installed.PullSecretsAfter(p.request.PullSecrets)
	manifests, err := install.Render(installed.Namespace, p.request.Image, pullSecrets...)
	if err != nil {
		return err
	}
	if manager == nil || install.WasAppliedByInstall(manager) {
		for _, obj := range manifests.Objects() {
			p.reportRefusal(obj, install.ApplyObject(ctx, p.cluster, obj))
		}
		return nil
	}
	for _, obj := range manifests.Objects() {
		if obj.GetKind() == crdKind {
			p.apply(ctx, obj)
		}
	}
	p.note(manager, "another tool installed the manager, so this plan leaves out the manager and its roles")
	return nil
}

// apply writes an object from the user's files, and records a refusal.
func (p *preview) apply(ctx context.Context, obj object) {
	err := p.cluster.AsCaller(func() error { return applyAsUser(ctx, p.cluster, obj) })
	// A tenant's files often have its Namespace, which it may not write. kubectl sends nothing if that is unchanged.
	if !p.source.IsLimited() || !apierrors.IsForbidden(err) || !p.isAlreadyApplied(ctx, obj) {
		p.reportRefusal(obj, err)
	}
}

// applyNonOperands applies all documents but the operands, which wait because the Platform may bring their CRDs.
func (p *preview) applyNonOperands(ctx context.Context) error {
	documents := slices.Clone(p.request.Applied)
	slices.SortStableFunc(documents, func(a, b manifest.Document) int { return applyRank(a) - applyRank(b) })
	for _, document := range documents {
		if !p.release.isOperand(dryrun.RefOf(document).GroupKind) {
			p.apply(ctx, document.Unstructured)
		}
	}
	return nil
}

// applyRank sorts Namespaces and CRDs before the objects that may need them.
func applyRank(document manifest.Document) int {
	switch document.GetKind() {
	case "Namespace":
		return 0
	case crdKind:
		return 1
	}
	return 2
}

// deleteRequested deletes the request's deleted objects, except for those that the request also applies.
func (p *preview) deleteRequested(ctx context.Context) error {
	for _, document := range p.request.Deleted {
		if !p.applied.has(dryrun.RefOf(document)) {
			p.reportRefusal(document.Unstructured, p.deleteAsCaller(ctx, document.Unstructured))
		}
	}
	return nil
}

// findManager reads the manager's settings from its Deployment. With no cluster, the request's settings may stand in.
func (p *preview) findManager(ctx context.Context) error {
	deployment, err := p.managerDeployment(ctx)
	if err != nil {
		return err
	}
	p.managerRelease = componentcontroller.Release{
		Namespace: cmp.Or(p.request.Namespace, cluster.DefaultNamespace),
		Image:     p.request.Image,
		Version:   p.release.Version,
	}
	if deployment == nil {
		if p.offline {
			return nil
		}
		return errNotInstalled
	}
	pod := deployment.Spec.Template.Spec
	p.manager, err = p.cluster.ProcessOf(ctx, deployment.Namespace, pod)
	if err != nil {
		return fmt.Errorf("the manager would not start: %w", err)
	}
	p.managerRelease.Namespace = deployment.Namespace
	if p.offline || p.request.Image == "" {
		ownImage := clusterconfig.Image{Name: "kingpost", Default: pod.Containers[0].Image}
		p.managerRelease.Image = cmp.Or(p.manager.Flag("image"), p.manager.Config.ImageFor(ownImage))
	}
	return nil
}

// runManager runs the Platform's controller, and then the controller that installs each component.
func (p *preview) runManager(ctx context.Context) error {
	platform, err := p.platform(ctx)
	if err != nil {
		return err
	}
	p.manager.Config.Namespace = p.managerRelease.Namespace
	if platform != nil {
		// Only a process in a pod can detect the cluster's domain, so the preview takes it from the status.
		p.manager.Config.Domain = cmp.Or(p.manager.Config.Domain, platform.Status.ClusterDomain)
		for _, c := range p.release.components {
			p.manager.PreviousVersion = cmp.Or(p.manager.PreviousVersion, p.upgradedFrom(platform, c))
		}
		if err := platformcontroller.Preview(ctx, p.cluster, p.manager, platform, p.release.components); err != nil {
			return err
		}
	}
	for _, c := range p.release.components {
		if err := componentcontroller.Preview(ctx, p.cluster, p.manager, p.managerRelease, c); err != nil {
			return err
		}
	}
	return nil
}

// upgradedFrom returns the version of a component that runs now, if the request upgrades it. Otherwise it returns "".
func (p *preview) upgradedFrom(platform *platformv1.Platform, c component.Component) string {
	running := c.Summary(&platform.Status.Components).Version
	if p.request.Image == "" || running == p.release.Version {
		return ""
	}
	return running
}

func (p *preview) applyOperands(ctx context.Context) error {
	for _, document := range p.request.Applied {
		if p.release.isOperand(dryrun.RefOf(document).GroupKind) {
			p.apply(ctx, document.Unstructured)
		}
	}
	return nil
}

func (p *preview) runComponents(ctx context.Context) error {
	platform, err := p.platform(ctx)
	if err != nil {
		return err
	}
	for _, c := range p.release.components {
		if err := p.runComponent(ctx, platform, c); err != nil {
			return err
		}
	}
	return nil
}

// runComponent runs a component's controllers with the settings that their Deployment would give them. platform is nil
// if there is no Platform.
func (p *preview) runComponent(ctx context.Context, platform *platformv1.Platform, c component.Component) error {
	var deployment appsv1.Deployment
	name := client.ObjectKey{Namespace: p.managerRelease.Namespace, Name: cluster.ControllerName(c.Name)}
	err := p.cluster.Get(ctx, name, &deployment)
	if client.IgnoreNotFound(err) != nil {
		return err
	}

	var process dryrun.Process
	switch {
	case err == nil && ptr.Deref(deployment.Spec.Replicas, 1) > 0:
		process, err = p.cluster.ProcessOf(ctx, deployment.Namespace, deployment.Spec.Template.Spec)
		if err != nil {
			failure := conditions.Stalled(common.ReasonCrashing, "the controller would not start: %v", err)
			p.cluster.AddFinding(&deployment, failure)
			return nil
		}
	case p.offline && platform == nil: // If "render" is given no Platform, every component runs with its defaults.
		process.Args = []string{"--image=" + p.managerRelease.Image}
		process.Config.ImageOverrides = p.manager.Config.ImageOverrides
	default:
		p.noteNoController(c.Name)
		return nil
	}
	process.Config.Namespace = p.managerRelease.Namespace
	if platform != nil && componentcontroller.VersionOf(&deployment) == p.release.Version {
		process.PreviousVersion = p.upgradedFrom(platform, c)
	}
	if c.Preview == nil {
		return nil
	}
	return c.Preview(ctx, p.cluster, process)
}

// noteNoController adds a note to each applied resource of a component whose controllers would not run.
func (p *preview) noteNoController(componentName string) {
	for _, document := range p.request.Applied {
		if p.release.componentOf[dryrun.RefOf(document).GroupKind] == componentName {
			p.note(document.Unstructured, "nothing acts on it while the component %s has no controller", componentName)
		}
	}
}
