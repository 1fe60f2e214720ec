package streamline

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// firstRelease is the one whose defaults differ from today's.
const firstRelease = "0.1"

func upgradeNote(format string, args ...any) conditions.State {
	return conditions.Ready(common.ReasonUpgrade, format, args...)
}

// noteClusterUpgrade says how an upgrade changes a cluster's behaviour. stored is the cluster as it is now, and c as
// this release would leave it.
func (v previewer) noteClusterUpgrade(stored, c *cluster) {
	fromFirst := v.own.UpgradesFrom(firstRelease) && isFromFirstRelease(stored)
	isPending := func(c *cluster) bool {
		return meta.IsStatusConditionTrue(c.Status.Conditions, streamlinev1.ConditionRestartPending)
	}
	if isPending(c) && !isPending(stored) {
		note := upgradeNote("its brokers keep running, and their change of pod is pending until the next edit or "+
			"\"kubectl rollout restart statefulset/%s -n %s\"", c.Name, c.Namespace)
		if fromFirst && !engine.IsKafka(c) {
			note.Message += "; only then is the volume synced before each answer, which makes records survive a power cut and writes slower"
		}
		if fromFirst && engine.IsKafka(c) {
			note.Message += "; from then on Kafka syncs each write, which makes records survive the power cut of all replicas and writes slower"
		}
		v.world.Say(stored, note)
	}
	if !fromFirst || engine.IsKafka(c) || c.Spec.Image != "" {
		return
	}
	if c.Spec.Engine == "" {
		v.world.Say(stored, upgradeNote("keeps the engine Streamline, but the same spec with no claim would now give Kafka; "+
			"set spec.engine to Streamline"))
	}
	if v.own.Config.Chosen(engine.Of(c).DefaultImage()) == "" {
		v.world.Say(stored, upgradeNote("keeps the image %s, which is no longer a default; set spec.image to it", c.Status.Image))
	}
}

// noteClosedPorts says which of a cluster's ports an upgrade closes to other namespaces.
func (v previewer) noteClosedPorts(stored *cluster, ports netpolicy.Ports) {
	note := ports.UpgradeNote(stored, resources.Selector(stored))
	if note != "" && v.own.UpgradesFrom(firstRelease) && isFromFirstRelease(stored) && resources.HasPolicy(stored) {
		v.world.Say(stored, upgradeNote("%s", note))
	}
}

// noteTopicUpgrade says how an upgrade changes the behaviour of a topic on the cluster c, which may be nil.
func (v previewer) noteTopicUpgrade(t *topic, c *cluster) {
	if !v.own.UpgradesFrom(firstRelease) {
		return
	}
	if t.Spec.DeletionPolicy == "" {
		v.world.Say(t, upgradeNote("deleting this resource now keeps the topic if it holds records; "+
			"spec.deletionPolicy: Delete deletes them as before"))
	}
	if c == nil || !engine.IsKafka(c) {
		return
	}
	brokers, _ := engine.Of(c).Brokers(c.Spec.Replicas)
	switch has := t.Status.ReplicationFactor; {
	case has == 0 && t.Spec.ReplicationFactor == 0 && brokers >= planner.Voters:
		v.world.Say(t, upgradeNote("is to be created with 3 replicas, and not 2"))
	case has > 0 && has < planner.Voters && t.Spec.ReplicationFactor < planner.Voters:
		remedy := "set spec.replicationFactor to 3"
		if brokers < planner.Voters {
			remedy = "give the cluster 3 brokers, and " + remedy
		}
		v.world.Say(t, upgradeNote("keeps its replication factor of %d and is not moved, so it is reported as AtRisk; %s", has, remedy))
	}
}
