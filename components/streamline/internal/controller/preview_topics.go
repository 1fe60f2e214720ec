package controller

import (
	"context"
	"errors"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

func (v previewer) topic(ctx context.Context, t *topic) error {
	p, parentErr := v.parentOf(ctx, t)
	v.noteTopicUpgrade(t, p)
	owner, ownerErr := v.ownerOf(ctx, t, p)
	switch want, invalid := topics.WantOfResource(t); {
	case parentErr != nil || ownerErr != nil || p.clusterInfo == nil:
		return errors.Join(parentErr, ownerErr)
	case !isSameResource(owner, t):
		v.dryRun.Report(t, resourceConflict(t, owner))
	case invalid != nil || p.cluster == nil:
		v.dryRun.Report(t, invalidSpec(invalid).Worst(p.available))
	default:
		plan := planTopic(t, p.cluster, conditions.State{}).withTenants(t, p)
		v.dryRun.Report(t, plan.validity, plan.shortfall)
		if t.Status.TopicName == "" && !slices.Contains(p.cluster.Status.KeptTopics, topics.NameOf(t)) {
			v.dryRun.Report(t, plan.brokerWait)
		}
		brokers, _ := p.engine.Brokers(p.cluster.Spec.Replicas)
		for _, difference := range want.LastingDifferences(t.Status.Partitions, brokers, p.engine.TopicQuirks()) {
			v.dryRun.Report(t, conditions.Stalled(streamlinev1.ReasonNotSupported, "%s", difference))
		}
	}
	return nil
}

func (v previewer) parentOf(ctx context.Context, t *topic) (parent, error) {
	if err := v.clusterElsewhere(ctx, names.RefOfTopic(t)); err != nil {
		return parent{}, err
	}
	return v.registry.parentOf(ctx, names.RefOfTopic(t))
}

// ownerOf compares the resources of a topic only once, however many there are.
func (v previewer) ownerOf(ctx context.Context, t *topic, p parent) (owner *topic, err error) {
	key := client.ObjectKey{Namespace: t.Namespace, Name: topicKey(t)}
	if v.owners[key] == nil {
		v.owners[key], err = v.topics.ownerOf(ctx, t, p)
	}
	return v.owners[key], err
}

// deletions does what the finalizers of the deleted users and topics would do.
func (v previewer) deletions(ctx context.Context) error {
	deletedUsers, usersErr := dryrun.Deleted[user](v.dryRun, streamlinev1.GroupVersion.WithKind("StreamlineUser"))
	deletedTopics, topicsErr := dryrun.Deleted[topic](v.dryRun, streamlinev1.GroupVersion.WithKind("StreamlineTopic"))
	errs := []error{usersErr, topicsErr}
	for _, u := range deletedUsers {
		errs = append(errs, v.users.deleteGeneratedSecrets(ctx, u, true))
	}
	for _, t := range deletedTopics {
		p, parentErr := v.parentOf(ctx, t)
		others, othersErr := otherResourcesOf(ctx, v.dryRun, p, t)
		errs = append(errs, parentErr, othersErr)
		if len(others) == 0 && t.Status.TopicName != "" && topics.MayDelete(t) && !common.IsPaused(t) {
			v.dryRun.AddFinding(t, deletionNote(t, p.cluster))
		}
	}
	return errors.Join(errs...)
}

// deletionNote says what becomes of a topic when its last resource goes. c is nil if the cluster goes too.
func deletionNote(t *topic, c *cluster) conditions.State {
	const remedy = "; spec.deletionPolicy: Retain keeps them"
	switch name := t.Status.TopicName; {
	case !topics.DeletesRecords(t):
		return conditions.Ready(streamlinev1.ReasonKeepsRecords,
			"keeps the topic %s unless it is empty; spec.deletionPolicy: Delete deletes its records", name)
	case c == nil:
		return conditions.Ready(streamlinev1.ReasonDeletesRecords,
			"may delete the topic %s and all its records, if it goes before its cluster"+remedy, name)
	case common.IsPaused(c):
		return conditions.Ready(streamlinev1.ReasonDeletesRecords,
			"deletes the topic %s and all its records, once its cluster is no longer paused"+remedy, name)
	default:
		return conditions.Ready(streamlinev1.ReasonDeletesRecords, "deletes the topic %s and all its records"+remedy, name)
	}
}
