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
	"kingpost.io/kingpost/components/streamline/internal/warnings"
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
	case v.isHidden(names.RefOfTopic(t)):
		v.checkTopicAlone(t)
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
		var others []*topic
		others, err = v.otherResourcesOf(ctx, t, p)
		v.owners[key] = topics.Owner(append(others, t), func(*topic) bool { return false })
	}
	return v.owners[key], err
}

// otherResourcesOf returns the resources beside t that may manage its topic. It takes a cluster that the caller may not
// read to admit t's namespace.
func (v previewer) otherResourcesOf(ctx context.Context, t *topic, p parent) ([]*topic, error) {
	if !v.isHidden(names.RefOfTopic(t)) {
		return otherResourcesOf(ctx, v.dryRun, p, t)
	}
	all, err := listByTopic(ctx, v.dryRun, t.Namespace, topicKey(t))
	return slices.DeleteFunc(all, func(other *topic) bool { return isSameResource(other, t) }), err
}

// finalizers does what the finalizers of the deleted users and topics would do. It also warns of the new topics that
// adopt a kept one.
func (v previewer) finalizers(ctx context.Context) error {
	var errs []error
	usersErr := dryrun.EachEdit(ctx, v.dryRun, streamlinev1.GroupVersion.WithKind("StreamlineUser"),
		func(edit dryrun.Edit[user], _ dryrun.Warn) {
			if edit.After == nil && !edit.LosesNamespace {
				errs = append(errs, v.users.deleteGeneratedSecrets(ctx, edit.Before, true))
			}
		})
	topicsErr := dryrun.EachEdit(ctx, v.dryRun, streamlinev1.GroupVersion.WithKind("StreamlineTopic"),
		func(edit dryrun.Edit[topic], warn dryrun.Warn) {
			switch {
			case edit.After == nil:
				errs = append(errs, v.topicDeletion(ctx, edit, warn))
			case edit.Before == nil:
				errs = append(errs, v.topicAdoption(ctx, edit.After, warn))
			}
		})
	return errors.Join(usersErr, topicsErr, errors.Join(errs...))
}

func (v previewer) topicAdoption(ctx context.Context, t *topic, warn dryrun.Warn) error {
	p, err := v.parentOf(ctx, t)
	switch ref := names.RefOfTopic(t); {
	case v.isHidden(ref):
		v.dryRun.AddUnseen(dryrun.Unseen{
			What: "The topics that StreamlineCluster " + ref.Cluster.String() + " has kept",
			Why:  "this account may not read that cluster",
			Effect: "a new StreamlineTopic may adopt such a topic, and the plan cannot warn if its retention then " +
				"deletes records",
		})
	case p.cluster != nil && slices.Contains(p.cluster.Status.KeptTopics, topics.NameOf(t)):
		brokers, _ := p.engine.Brokers(p.cluster.Spec.Replicas)
		warnings.Adoption(t, brokers, warn)
	}
	return err
}

// topicDeletion says what becomes of a topic when its last resource goes.
func (v previewer) topicDeletion(ctx context.Context, edit dryrun.Edit[topic], warn dryrun.Warn) error {
	t := edit.Before
	p, parentErr := v.parentOf(ctx, t)
	others, othersErr := v.otherResourcesOf(ctx, t, p)
	isLast := len(others) == 0 || edit.LosesNamespace
	const remedy = "; spec.deletionPolicy: Retain keeps them"
	switch name := t.Status.TopicName; {
	case !isLast || name == "" || !topics.MayDelete(t) || common.IsPaused(t):
	case !topics.DeletesRecords(t):
		if !edit.LosesNamespace {
			v.dryRun.AddFinding(t, conditions.Ready(streamlinev1.ReasonKeepsRecords,
				"keeps the topic %s unless it is empty; spec.deletionPolicy: Delete deletes its records", name))
		}
	case p.cluster == nil && !v.isHidden(names.RefOfTopic(t)):
		warn(dryrun.DeletesRecords, "may delete the topic %s and all its records, if it goes before its cluster"+remedy, name)
	case p.cluster != nil && common.IsPaused(p.cluster):
		warn(dryrun.DeletesRecords,
			"deletes the topic %s and all its records, once its cluster is no longer paused"+remedy, name)
	default:
		warn(dryrun.DeletesRecords, "deletes the topic %s and all its records"+remedy, name)
	}
	return errors.Join(parentErr, othersErr)
}
