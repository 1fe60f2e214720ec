package backup

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
)

// work is what a restore has yet to write, in the order of the fields.
type work struct {
	// imports has one entry for each missing claim.
	imports      []*snapshotImport
	namespaces   []Namespace
	dependencies []*unstructured.Unstructured
	resources    []resourceWork

	// renewed maps the UID that a namespace had in the backup to the one that it has now.
	renewed map[types.UID]types.UID
	// awaited has the resources, as saved, that this or an earlier run restores and that should become Ready.
	awaited []*unstructured.Unstructured
	// notes tell of what is left as it is, and conflicts of what forbids the restore.
	notes, conflicts []string
}

// resourceWork is a resource that is missing, or that an interrupted restore has left paused as live.
type resourceWork struct{ saved, live *unstructured.Unstructured }

func (w *work) isEmpty() bool {
	return len(w.imports)+len(w.namespaces)+len(w.dependencies)+len(w.resources) == 0
}

func (w *work) note(format string, args ...any) {
	w.notes = append(w.notes, fmt.Sprintf(format, args...))
}

func (w *work) conflict(format string, args ...any) {
	w.conflicts = append(w.conflicts, fmt.Sprintf(format, args...))
}

func (r *restorer) hasRestored(obj metav1.Object) bool {
	return obj.GetAnnotations()[common.RestoredAnnotation] == r.archive.ID
}

// findWork compares the backup with the cluster, and returns an error if the restore must not begin. It only reads.
func (r *restorer) findWork(ctx context.Context) (*work, error) {
	w := &work{renewed: map[types.UID]types.UID{}}
	if err := r.checkTenantFlags(); err != nil {
		return nil, err
	}
	var claims corev1.PersistentVolumeClaimList
	if err := r.Client.List(ctx, &claims, client.InNamespace(r.archive.Namespace.Name)); err != nil {
		return nil, err
	}
	r.claims = claims.Items
	live := liveObjects{}
	for _, namespace := range r.archive.namespaces() {
		if slices.Contains(r.SkippedTenants, namespace.Name) {
			continue
		}
		if err := r.findNamespaceWork(ctx, w, namespace, live); err != nil {
			return nil, err
		}
	}
	r.findVolumeWork(w, live)
	slices.SortStableFunc(w.awaited, r.compareOrder)
	slices.SortStableFunc(w.resources, func(a, b resourceWork) int { return r.compareOrder(a.saved, b.saved) })
	if err := r.checkResources(ctx, w); err != nil {
		return nil, err
	}
	if err := r.checkImports(ctx, w.imports); err != nil {
		return nil, err
	}
	// This comes last, so that nobody is told to delete data for a backup that is known to be unusable.
	if len(w.conflicts) > 0 {
		return nil, fmt.Errorf("the namespace %s already has data (%s); to go back to the backup, delete the namespace first",
			r.archive.Namespace.Name, conditions.JoinItems(w.conflicts))
	}
	return w, nil
}

// compareOrder keeps the resources of a kind in the order of their age, because the older of two that ask for the same
// thing gets it. Ages are in whole seconds, so among equals the one that has it comes first.
func (r *restorer) compareOrder(a, b *unstructured.Unstructured) int {
	return cmp.Or(
		cmp.Compare(r.known.position(a), r.known.position(b)),
		a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time),
		cmp.Compare(stateOf(a).Level, stateOf(b).Level),
	)
}

// isOfThisRestore tells a tenant's resource from one that an earlier restore of the same backup wrote. A restore writes
// every claim before any resource.
func (r *restorer) isOfThisRestore(live *unstructured.Unstructured) bool {
	isEarlierClaim := func(claim corev1.PersistentVolumeClaim) bool {
		return r.hasRestored(&claim) && !claim.CreationTimestamp.After(live.GetCreationTimestamp().Time)
	}
	return r.hasRestored(live) &&
		(isRestoring(live) || len(r.archive.Volumes) == 0 || slices.ContainsFunc(r.claims, isEarlierClaim))
}

func (r *restorer) checkTenantFlags() error {
	for _, name := range slices.Concat(r.AssignedTenants, r.SkippedTenants) {
		if !slices.ContainsFunc(r.archive.Tenants, func(tenant Namespace) bool { return tenant.Name == name }) {
			return fmt.Errorf("--assign-tenant or --skip-tenant: the backup has no tenant %q", name)
		}
		if slices.Contains(r.AssignedTenants, name) && slices.Contains(r.SkippedTenants, name) {
			return fmt.Errorf("--assign-tenant and --skip-tenant both name %s", name)
		}
	}
	return nil
}

// orSkip ends the advice on a fault in a namespace. No tenant may keep the others from being restored.
func (r *restorer) orSkip(namespace string) string {
	if namespace == r.archive.Namespace.Name {
		return ""
	}
	return ", or add --skip-tenant " + namespace
}

// liveObjects has the objects that the cluster has under the names in the backup.
type liveObjects map[objectID]*unstructured.Unstructured

func (r *restorer) findNamespaceWork(ctx context.Context, w *work, saved Namespace, live liveObjects) error {
	namespace, isTenant := &corev1.Namespace{}, saved.Name != r.archive.Namespace.Name
	switch found, err := r.find(ctx, "", saved.Name, namespace); {
	case err != nil:
		return err
	case !found:
		w.namespaces = append(w.namespaces, saved)
	case namespace.DeletionTimestamp != nil:
		return fmt.Errorf("the namespace %s is still being deleted; run the restore once it is gone%s",
			saved.Name, r.orSkip(saved.Name))
	case isTenant && namespace.UID != saved.UID && !r.hasRestored(namespace) &&
		!slices.Contains(r.AssignedTenants, saved.Name):
		return fmt.Errorf("the tenant's namespace %s was created after the backup, and may be another team's; "+
			"to give it the old topics and passwords add --assign-tenant %[1]s, or else add --skip-tenant %[1]s", saved.Name)
	default:
		w.renewed[saved.UID] = namespace.UID
	}
	if err := r.readLive(ctx, saved, live); err != nil {
		return err
	}

	// A tenant that has kept any of its resources has deleted the missing ones on purpose.
	isKept := func(obj *unstructured.Unstructured) bool {
		return live[idOf(obj)] != nil && !r.isOfThisRestore(live[idOf(obj)])
	}
	isCurrent := isTenant && !slices.Contains(r.AssignedTenants, saved.Name) &&
		slices.ContainsFunc(saved.Resources, isKept)
	var present []*unstructured.Unstructured
	for _, obj := range saved.Resources {
		if isCurrent && live[idOf(obj)] == nil {
			w.note("%s is left out, because its tenant has deleted it since the backup.", describe(obj))
			continue
		}
		present = append(present, obj)
		r.addResource(w, obj, live[idOf(obj)])
	}
	needed := needsOf(present)
	for _, obj := range saved.Dependencies {
		if !isTenant || needed.has(obj.GetKind(), obj) {
			r.addDependency(w, obj, live[idOf(obj)], isTenant)
		}
	}
	return nil
}

func (r *restorer) readLive(ctx context.Context, saved Namespace, live liveObjects) error {
	for _, obj := range saved.objects() {
		found, err := r.liveCopy(ctx, obj)
		switch {
		case meta.IsNoMatchError(err):
			return fmt.Errorf("the cluster does not serve the kind %s; install Kingpost, and a Platform with the "+
				"component for that kind", obj.GetKind())
		case err != nil:
			return err
		case found != nil && found.GetDeletionTimestamp() != nil:
			return fmt.Errorf("%s is still being deleted; run the restore once it is gone%s",
				describe(obj), r.orSkip(saved.Name))
		}
		live[idOf(obj)] = found
	}
	return nil
}

// addResource also awaits an existing resource that has the saved spec, since that one depends on the restore too.
func (r *restorer) addResource(w *work, saved, live *unstructured.Unstructured) {
	switch {
	case live == nil || r.hasRestored(live) && isRestoring(live):
		w.resources = append(w.resources, resourceWork{saved: saved, live: live})
	case r.hasRestored(live) && live.GetGeneration() == 1:
	case !equality.Semantic.DeepEqual(saved.Object["spec"], live.Object["spec"]) || common.IsPaused(live):
		w.note("%s differs from the one in the backup, and is left as it is.", describe(saved))
		return
	}
	if common.IsPaused(saved) {
		w.note("%s was paused in the backup, and stays paused.", describe(saved))
	} else if r.known.of(saved).IsAwaited {
		w.awaited = append(w.awaited, saved)
	}
}

// addDependency overwrites nothing. A tenant's living Secret is newer than the backup's, and its clients use it.
func (r *restorer) addDependency(w *work, saved, live *unstructured.Unstructured, isTenant bool) {
	switch {
	case live == nil:
		w.dependencies = append(w.dependencies, saved)
	case r.hasRestored(live) || hasSameData(saved, live):
	case r.known.own(saved) && !isTenant:
		w.conflict("the %s %s has other passwords or keys", saved.GetKind(), saved.GetName())
	default:
		w.note("%s differs from the one in the backup, and is left as it is.", describe(saved))
	}
}

func hasSameData(a, b *unstructured.Unstructured) bool {
	return equality.Semantic.DeepEqual(a.Object["data"], b.Object["data"])
}

// findVolumeWork lets a resource get all of its volumes from the backup, or none.
func (r *restorer) findVolumeWork(w *work, live liveObjects) {
	names, owners := sets.New[string](), sets.New[objectID]()
	for _, v := range r.archive.Volumes {
		names.Insert(v.Claim.Name)
		owners.Insert(ownerOf(&v.Claim))
	}
	owners.Delete(objectID{})

	restored, inUse := sets.New[string](), sets.New[objectID]()
	for _, claim := range r.claims {
		switch {
		case names.Has(claim.Name) && r.hasRestored(&claim) && claim.DeletionTimestamp == nil:
			restored.Insert(claim.Name)
			if apply.WasApplied(&claim) {
				inUse.Insert(ownerOf(&claim))
			}
		case names.Has(claim.Name) || owners.Has(ownerOf(&claim)):
			w.conflict("the claim %s exists", claim.Name)
		}
	}
	for i, v := range r.archive.Volumes {
		if restored.Has(v.Claim.Name) {
			continue
		}
		w.imports = append(w.imports, &snapshotImport{Volume: v, name: r.archive.snapshotName(i) + "-restore"})
		if owner := ownerOf(&v.Claim); owners.Has(owner) && (live[owner] != nil || inUse.Has(owner)) {
			w.conflict("the %s %s exists, or has run on its other volumes", owner.kind, owner.name)
			owners.Delete(owner)
		}
	}
}
