package controller

import (
	"cmp"
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/reconciler"
)

// previewer runs the three controllers' own steps on a dry run, and leaves out the steps that talk to a broker.
type previewer struct {
	dryRun   *dryrun.Cluster
	process  dryrun.Process
	registry *clusterRegistry
	clusters *clusterController
	users    *userController
	// owners has the resource that manages each topic, by the namespace and the topicKey.
	owners map[client.ObjectKey]*topic
}

// Preview does in a dry run what the controllers would do, for "kingpost render" and "kingpost plan".
func Preview(ctx context.Context, dryRun *dryrun.Cluster, process dryrun.Process) error {
	clusterObjects, clustersErr := apply.NewUncachedEngine(dryRun, managedBy, "", &cluster{}, switchableKinds...)
	userObjects, usersErr := apply.NewUncachedEngine(dryRun, managedBy, "", &user{})
	if err := errors.Join(clustersErr, usersErr, addIndexes(ctx, dryRun)); err != nil {
		return err
	}
	api, registry := engine.API{Client: dryRun, Uncached: dryRun}, newClusterRegistry(ctx, dryRun, 0)
	v := previewer{
		dryRun: dryRun, process: process, registry: registry, owners: map[client.ObjectKey]*topic{},
		clusters: &clusterController{
			api: api, registry: registry, objects: clusterObjects, userObjects: userObjects, isPreview: true,
			env: component.Environment{Config: process.Config, Image: process.Flag("image")},
		},
		users: &userController{api: api, registry: registry, objects: userObjects},
	}

	previewCluster := func(c *cluster) error { return v.cluster(ctx, c) }
	if err := dryrun.Each(ctx, dryRun, &streamlinev1.StreamlineClusterList{}, previewCluster); err != nil {
		return err
	}
	previewUser := func(u *user) error {
		if err := v.clusterElsewhere(ctx, names.RefOfUser(u)); err != nil {
			return err
		}
		if v.isHidden(names.RefOfUser(u)) {
			_, invalid := access.ParseACLs(u.Spec)
			dryRun.Report(u, invalidSpec(invalid))
			return nil
		}
		return dryrun.Converge(ctx, dryRun, u, v.user)
	}
	if err := dryrun.Each(ctx, dryRun, &streamlinev1.StreamlineUserList{}, previewUser); err != nil {
		return err
	}
	previewTopic := func(t *topic) error { return v.topic(ctx, t) }
	if err := dryrun.Each(ctx, dryRun, &streamlinev1.StreamlineTopicList{}, previewTopic); err != nil {
		return err
	}
	return errors.Join(v.finalizers(ctx), dryrun.EachEdit(ctx, dryRun, clusterKind, v.warnOfHiddenTenants))
}

func (v previewer) cluster(ctx context.Context, c *cluster) error {
	stored, e := c.DeepCopy(), &entry{uid: c.UID}
	if v.process.IsAssumed {
		v.assumeSettings(c)
	}
	var applied appliedCluster
	err := dryrun.Converge(ctx, v.dryRun, c, func(ctx context.Context, c *cluster) (_ reconciler.Outcome, err error) {
		// The pods' policies carry over, because an earlier reconcile may have pruned their Secrets from the dry run.
		e.memory = clusterMemory{policies: e.memory.policies}
		applied, err = v.applyCluster(ctx, c, e)
		return reconciler.Outcome{State: applied.Objects}, err
	})
	v.dryRun.Report(stored, applied.shortfalls...)
	v.dryRun.Report(stored, idleSettings(applied.built))
	v.warnOfWithdrawals(stored, applied.members)
	v.noteClusterUpgrade(stored, c, heldStatefulSets(applied.built))
	v.noteClosedPorts(stored, applied.built.Ports)

	// The users see the end of the rollout, unless that rollout waits for a person.
	info := policyInfo(applied)
	waitsForDeletion := c.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType
	if !waitsForDeletion || applied.StatefulSet == nil || cmp.Or(info.running...) == nil {
		info.running = []*access.Policy{info.applied}
	}
	e.info = &info
	v.registry.entries[client.ObjectKeyFromObject(c)] = e
	return err
}

// warnOfWithdrawals names the tenants that a change would lock out.
func (v previewer) warnOfWithdrawals(stored *cluster, found members) {
	for _, tenant := range stored.Status.Tenants {
		isLost := found.fault.IsReady() && found.tenants[tenant.Namespace].State != tenancy.Admitted
		if tenant.State == streamlinev1.TenantAdmitted && isLost {
			v.dryRun.WarnAbout(stored)(dryrun.CutsClientsOff,
				"ends the logins of the tenant %s, and keeps its topics", tenant.Namespace)
		}
	}
}

// clusterElsewhere previews a tenant's cluster, if that is in a namespace which the dry run does not cover by itself.
func (v previewer) clusterElsewhere(ctx context.Context, ref names.Ref) error {
	if !ref.IsTenant() || v.registry.entries[ref.Cluster] != nil {
		return nil
	}
	c := &cluster{}
	if err := v.dryRun.Get(ctx, ref.Cluster, c); err != nil || c.DeletionTimestamp != nil {
		return client.IgnoreNotFound(err)
	}
	return v.cluster(ctx, c)
}

// applyCluster is clusterController.reconcile up to the point where that needs a broker.
func (v previewer) applyCluster(ctx context.Context, c *cluster, e *entry) (appliedCluster, error) {
	finder := lookup.Limited(tenantsAsInStatus{secretsByName{v.dryRun.Finder(ctx)}, v.dryRun, c})
	refusal, err := v.clusters.chooseEngine(ctx, c, finder)
	e.engine = enginechoice.For(c)
	if err != nil {
		return appliedCluster{}, err
	}
	seen, err := v.clusters.observe(ctx, c, finder, e, refusal)
	if err != nil {
		return appliedCluster{}, err
	}
	applied, err := v.clusters.apply(ctx, seen, e.engine.Preview(seen.Observed), e)
	reportObjects(applied)
	return applied, err
}

// secretsByName keeps a preview from listing the Secrets of all the clusters in a namespace. That list spares a running
// controller a watch on each Secret, and a reconcile asks by name for any Secret that the list lacks.
type secretsByName struct{ lookup.FallibleFinder }

func (f secretsByName) Find(q lookup.Query) []*unstructured.Unstructured {
	if q.Kind == secretKind && q.Name == "" {
		return nil
	}
	return f.FallibleFinder.Find(q)
}

func (v previewer) user(ctx context.Context, u *user) (reconciler.Outcome, error) {
	p, err := v.registry.parentOf(ctx, names.RefOfUser(u))
	if err != nil || p.clusterInfo == nil {
		return reconciler.Outcome{}, err
	}
	if refusal := p.refusedUsers[client.ObjectKeyFromObject(u)]; p.cluster == nil || !refusal.IsReady() {
		return reconciler.Outcome{State: p.available.Worst(refusal)}, nil
	}
	given := p.users[names.Username(u)]
	if p.wanted == nil || !given.Fault.IsReady() && !given.HasLogin {
		return reconciler.Outcome{State: given.Fault}, nil
	}
	isStoppedByPause, err := v.pauseStopsLogin(ctx, u, p, given.Login)
	if err != nil {
		return reconciler.Outcome{}, err
	}
	secret, err := v.users.applyConnectionSecret(ctx, u, p, given.Login, allBrokersStartedWith(u, p) && !isStoppedByPause)
	return reconciler.Outcome{State: given.Fault.Worst(secret.State).Worst(given.Shortfall)}, err
}

// pauseStopsLogin reports whether a user has a new password or kind of login, which the running brokers of a paused
// cluster are not given.
func (v previewer) pauseStopsLogin(ctx context.Context, u *user, p parent, login access.Login) (bool, error) {
	if !p.engine.ChangesUsersLive() || !common.IsPaused(p.cluster) {
		return false, nil
	}
	wanted, live := resources.ConnectionSecret(p.cluster, u, p.policyForClients(), login), &corev1.Secret{}
	err := v.dryRun.Get(ctx, client.ObjectKeyFromObject(wanted), live)
	return !access.SameCredentials(wanted.Data, live.Data), client.IgnoreNotFound(err)
}
