package streamline

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

func (v previewer) topic(ctx context.Context, t *topic) error {
	p, parentErr := v.topics.parentOf(ctx, t.Namespace, t.Spec.ClusterRef)
	owner, ownerErr := v.owner(ctx, t)
	switch want, mistake := topics.WantOf(t.Spec); {
	case parentErr != nil || ownerErr != nil:
		return errors.Join(parentErr, ownerErr)
	case owner.Name != t.Name:
		v.world.Report(t, rivalled(t, owner))
	case mistake != nil || p.cluster == nil:
		v.world.Report(t, invalid(mistake).Or(p.available))
	default:
		brokers, _ := engine.Of(p.cluster).Brokers(p.cluster.Spec.Replicas)
		for _, difference := range want.Outlook(t.Status.Partitions, brokers, engine.Of(p.cluster).Quirks()) {
			v.world.Report(t, conditions.Stalled(streamlinev1.ReasonNotSupported, "%s", difference))
		}
	}
	return nil
}

// owner compares the resources of a topic only once, however many there are.
func (v previewer) owner(ctx context.Context, t *topic) (owner *topic, err error) {
	key := client.ObjectKey{Namespace: t.Namespace, Name: topicKey(t)}
	if v.owners[key] == nil {
		v.owners[key], err = v.topics.owner(ctx, t)
	}
	return v.owners[key], err
}

func (v previewer) finalize(ctx context.Context) error {
	users, usersErr := dryrun.Deleted[user](v.world, streamlinev1.GroupVersion.WithKind("StreamlineUser"))
	gone, topicsErr := dryrun.Deleted[topic](v.world, streamlinev1.GroupVersion.WithKind("StreamlineTopic"))
	errs := []error{usersErr, topicsErr}
	for _, u := range users {
		errs = append(errs, v.users.deleteGenerated(ctx, u))
	}
	for _, t := range gone {
		p, parentErr := v.topics.parentOf(ctx, t.Namespace, t.Spec.ClusterRef)
		heirs, rivalsErr := v.topics.rivals(ctx, t)
		if errs = append(errs, parentErr, rivalsErr); len(heirs) == 0 && t.Status.TopicName != "" && topics.MayDelete(t) && !common.IsPaused(t) {
			v.world.Say(t, deletionNote(t, p.cluster))
		}
	}
	return errors.Join(errs...)
}

// deletionNote says what becomes of a topic when its last resource goes. c is nil if the cluster goes too.
func deletionNote(t *topic, c *cluster) conditions.State {
	const remedy = "; spec.deletionPolicy: Retain keeps them"
	switch name := t.Status.TopicName; {
	case !topics.DeletesRecords(t):
		return conditions.Ready(streamlinev1.ReasonKeepsRecords, "keeps the topic %s unless it is empty; spec.deletionPolicy: Delete deletes its records", name)
	case c == nil:
		return conditions.Ready(streamlinev1.ReasonDeletesRecords, "may delete the topic %s and all its records, if it goes before its cluster"+remedy, name)
	case common.IsPaused(c):
		return conditions.Ready(streamlinev1.ReasonDeletesRecords, "deletes the topic %s and all its records, once its cluster is no longer paused"+remedy, name)
	default:
		return conditions.Ready(streamlinev1.ReasonDeletesRecords, "deletes the topic %s and all its records"+remedy, name)
	}
}
