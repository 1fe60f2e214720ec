package backup

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/lookup"
)

// collect reads all of a backup but its snapshots. It runs before the snapshots are taken, so that no status in the
// file tells of a topic or a record that the snapshots lack.
func (c Cluster) collect(ctx context.Context, namespace *corev1.Namespace, skipped []string, archive *Archive) error {
	known, own := kindsOf(c.Components), savedNamespace(namespace)
	for _, kind := range known {
		resources, err := c.listResources(ctx, own.Name, kind.Kind)
		if err != nil {
			return err
		}
		own.Resources = append(own.Resources, resources...)
	}
	needed := needsOf(own.Resources)
	// The claims and the Secrets of a deleted cluster still hold its records and its passwords.
	isWanted := func(kind string, obj metav1.Object) bool { return needed.has(kind, obj) || known.own(obj) }

	var err error
	own.Dependencies, err = c.collectDependencies(ctx, own.Name, isWanted)
	if err != nil {
		return err
	}
	archive.Volumes, err = c.collectVolumes(ctx, own.Name, isWanted)
	if err != nil {
		return err
	}
	if len(own.Resources)+len(archive.Volumes) == 0 {
		return fmt.Errorf("the namespace %s has no resource and no claim of Kingpost's to back up", own.Name)
	}
	archive.Namespace = own
	archive.Tenants, err = c.collectTenants(ctx, own, skipped)
	if err != nil {
		return err
	}
	return checkNoneIsRestoring(own.Resources)
}

func savedNamespace(namespace *corev1.Namespace) Namespace {
	return Namespace{
		Name: namespace.Name, UID: namespace.UID, Labels: namespace.Labels, Annotations: namespace.Annotations,
	}
}

func checkNoneIsRestoring(resources []*unstructured.Unstructured) error {
	for _, resource := range resources {
		if isRestoring(resource) {
			return fmt.Errorf("the restore of %s has not finished; run that restore again", describe(resource))
		}
	}
	return nil
}

// selection says whether an object belongs in the backup.
type selection func(kind string, obj metav1.Object) bool

// collectDependencies leaves out what a controller renders, which the restored resource gets anew. It lists only
// metadata, so that it never reads the data of an unrelated Secret.
func (c Cluster) collectDependencies(
	ctx context.Context, namespace string, isWanted selection,
) (dependencies []*unstructured.Unstructured, err error) {
	for _, kind := range []schema.GroupVersionKind{secretKind, configMapKind} {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(kind)
		if err := c.Client.List(ctx, list, client.InNamespace(namespace)); err != nil {
			return nil, err
		}
		for _, item := range list.Items {
			if !isWanted(kind.Kind, &item) || apply.HasRenderedData(&item) {
				continue
			}
			obj := &unstructured.Unstructured{}
			obj.SetGroupVersionKind(kind)
			if found, err := c.find(ctx, namespace, item.Name, obj); err != nil {
				return nil, err
			} else if found {
				dependencies = append(dependencies, obj)
			}
		}
	}
	return dependencies, nil
}

func (c Cluster) collectVolumes(ctx context.Context, namespace string, isWanted selection) (all []Volume, err error) {
	var claims corev1.PersistentVolumeClaimList
	if err := c.Client.List(ctx, &claims, client.InNamespace(namespace)); err != nil {
		return nil, err
	}
	for _, claim := range claims.Items {
		switch {
		case isEphemeral(&claim) || !isWanted(claimKind.Kind, &claim):
		case claim.DeletionTimestamp != nil:
			return nil, fmt.Errorf("the claim %s is being deleted, and so cannot get a snapshot", claim.Name)
		case claim.Status.Phase == corev1.ClaimBound:
			all = append(all, Volume{Claim: claim})
		case claim.Spec.VolumeName != "":
			return nil, fmt.Errorf("the claim %s is %s, and so cannot get a snapshot", claim.Name, claim.Status.Phase)
		case claim.Spec.DataSource != nil:
			c.say("The claim %s is left out, because no pod has used it yet. Its data is only in the %s %s, so keep that.",
				claim.Name, claim.Spec.DataSource.Kind, claim.Spec.DataSource.Name)
		default:
			c.say("The claim %s has no volume yet, and is left out.", claim.Name)
		}
	}
	return all, nil
}

func isEphemeral(claim *corev1.PersistentVolumeClaim) bool {
	controller := metav1.GetControllerOf(claim)
	return controller != nil && controller.Kind == "Pod"
}

// collectTenants reads only namespaces that a cluster has admitted, since any namespace can name a cluster.
func (c Cluster) collectTenants(ctx context.Context, own Namespace, skipped []string) (tenants []Namespace, err error) {
	admitted := c.admittedTenants(own)
	for _, name := range skipped {
		delete(admitted, name)
	}
	for _, name := range slices.Sorted(maps.Keys(admitted)) {
		namespace := &corev1.Namespace{}
		if _, err := c.find(ctx, "", name, namespace); err != nil {
			return nil, err
		}
		if !slices.Contains(admitted[name], namespace.UID) || namespace.DeletionTimestamp != nil {
			continue
		}
		tenant := savedNamespace(namespace)
		tenant.Resources, err = c.hostedResources(ctx, name, own.Name)
		if err != nil {
			return nil, err
		}
		if len(tenant.Resources) == 0 {
			continue
		}
		tenant.Dependencies, err = c.collectDependencies(ctx, name, needsOf(tenant.Resources).has)
		if err != nil {
			return nil, err
		}
		tenants = append(tenants, tenant)
	}
	return tenants, nil
}

// admittedTenants returns, by name, the UIDs under which the namespace's clusters know their tenants.
func (c Cluster) admittedTenants(own Namespace) map[string][]types.UID {
	admitted := map[string][]types.UID{}
	for _, obj := range own.Dependencies {
		for _, component := range c.Components {
			if obj.GroupVersionKind() != secretKind || component.Backup.TenantsIn == nil {
				continue
			}
			for name, uid := range component.Backup.TenantsIn(lookup.Decode[corev1.Secret](obj)) {
				admitted[name] = append(admitted[name], uid)
			}
		}
	}
	delete(admitted, own.Name)
	return admitted
}

// hostedResources returns the resources of a namespace whose data is in the namespace host.
func (c Cluster) hostedResources(
	ctx context.Context, namespace, host string,
) (hosted []*unstructured.Unstructured, err error) {
	for _, kind := range kindsOf(c.Components) {
		if kind.Host == nil {
			continue
		}
		resources, err := c.listResources(ctx, namespace, kind.Kind)
		if err != nil {
			return nil, err
		}
		for _, resource := range resources {
			if kind.Host(resource).Namespace == host {
				hosted = append(hosted, resource)
			}
		}
	}
	return hosted, nil
}
