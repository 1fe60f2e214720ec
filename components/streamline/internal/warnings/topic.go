package warnings

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/tenancy"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/dryrun"
)

type topic = streamlinev1.StreamlineTopic

// warnOfTopics warns of the edits of topics' resources. If a deleted resource hands its topic over to another, as when
// it is renamed, the two are compared as one edit.
func warnOfTopics(ctx context.Context, c *dryrun.Cluster) error {
	type topicKey struct {
		cluster types.NamespacedName
		name    string
	}
	keyOf := func(t *topic) topicKey { return topicKey{names.RefOfTopic(t).Cluster, topics.NameOf(t)} }
	var deleted []*topic
	remaining := map[topicKey][]*topic{}
	kind := streamlinev1.GroupVersion.WithKind("StreamlineTopic")
	err := dryrun.EachResource(ctx, c, kind, func(edit dryrun.Edit[topic], warn dryrun.Warn) {
		if edit.After == nil {
			deleted = append(deleted, edit.Before)
			return
		}
		remaining[keyOf(edit.After)] = append(remaining[keyOf(edit.After)], edit.After)
		warnOfTopic(edit, warn)
	})
	for _, t := range deleted {
		edit := dryrun.Edit[topic]{Before: t}
		if others := remaining[keyOf(t)]; len(others) > 0 && t.Status.TopicName != "" {
			edit.After = topics.Owner(others, func(*topic) bool { return false })
		}
		warnOfTopic(edit, c.WarnAbout(cmp.Or(edit.After, t)))
	}
	return err
}

// warnOfTopic warns of an edit of a topic's resource. What a deletion does to the records depends on other resources,
// so that is left to the preview of the controller.
func warnOfTopic(edit dryrun.Edit[topic], warn dryrun.Warn) {
	before, after := edit.Before, edit.After
	if before == nil {
		return
	}
	warnOfGrants(before, after, warn)
	if after == nil {
		return
	}
	// The controller refuses a spec with an error, which thus asks for nothing.
	asked, _ := topics.WantOf(before.Spec)
	wanted, _ := topics.WantOf(after.Spec)
	// The end of a pause also brings the edits that were made during that pause.
	resumes := common.IsPaused(before) && !common.IsPaused(after)

	had := cmp.Or(before.Status.ReplicationFactor, asked.Factor)
	if factor := wanted.Factor; (resumes || factor != asked.Factor) && factor > 0 && factor < had {
		warn(dryrun.LowersReplication, "spec.replicationFactor: each partition goes from %d replicas to %d", had, factor)
	}
	// The status has the broker's own values. A setting that is removed from the spec keeps its value.
	current := merged(defaultsOn(usualBrokers), asked.Settings, before.Status.Config)
	next := maps.Clone(current)
	for key, value := range wanted.Settings {
		if resumes || value != asked.Settings[key] {
			next[key] = value
		}
	}
	warnOfSettings(current, next, policiesIn(next), "", warn)
}

// Adoption warns of a new resource for a topic that was kept with its records, on a number of brokers. Only the brokers
// know that topic's settings, so the spec is compared with a topic that deletes nothing and has the default replicas.
func Adoption(t *topic, brokers int32, warn dryrun.Warn) {
	wanted, _ := topics.WantOf(t.Spec)
	const adopts = "adopts the kept topic %s and sets its %s to %v; if that is a change, %s"
	if wanted.Factor > 0 && wanted.Factor < min(brokers, usualBrokers) {
		warn(dryrun.LowersReplication, adopts, topics.NameOf(t), "replication factor", wanted.Factor,
			"each partition loses replicas")
	}
	safest := merged(defaultsOn(brokers), settings{retentionMs: unlimited, cleanupPolicy: ""})
	policies := anyPolicy
	if wanted.Settings[cleanupPolicy] != "" {
		policies = policiesIn(wanted.Settings)
	}
	for _, h := range harms(safest, merged(defaultsOn(brokers), wanted.Settings), policies) {
		if value := wanted.Settings[h.key]; value != "" {
			warn(h.warningType, adopts, topics.NameOf(t), h.key, value, h.effect)
		}
	}
}

// warnOfGrants names the operations that other namespaces lose. after is nil if the resource is deleted.
func warnOfGrants(before, after *topic, warn dryrun.Warn) {
	remaining := map[streamlinev1.Namespace][]string{}
	if after != nil {
		for _, grant := range after.Spec.Grants {
			remaining[grant.Namespace] = tenancy.GrantedOperations(grant)
		}
	}
	for _, grant := range before.Spec.Grants {
		if lost := sets.New(tenancy.GrantedOperations(grant)...).Delete(remaining[grant.Namespace]...); len(lost) > 0 {
			warn(dryrun.CutsClientsOff, "spec.grants: the users of the namespace %s lose these operations: %s",
				grant.Namespace, strings.Join(sets.List(lost), ", "))
		}
	}
}
