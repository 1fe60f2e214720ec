package controller

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

type fixedOutcome struct {
	engine.Outcome
	health engine.Health
}

func (o fixedOutcome) Report() engine.Health { return o.health }

func TestReadyGivesTheMostUrgentCause(t *testing.T) {
	usable, silent := &worker.Contact{}, &worker.Contact{State: conditions.Reconciling("Unreachable", "connection closed")}
	joining, offline := conditions.Reconciling("Joining", "a broker"), conditions.Reconciling("PartitionsOffline", "a partition")
	shortfall := []conditions.State{conditions.Stalled("ClaimDiffers", "cannot shrink")}
	for name, c := range map[string]struct {
		health           engine.Health
		shortfalls       []conditions.State
		reason, ofOthers string
	}{
		"all is well":               {health: engine.Health{Contact: usable}, reason: "Running"},
		"no pod":                    {reason: "NoPodReady", ofOthers: "ClusterUnavailable"},
		"a broker that joins":       {health: engine.Health{Contact: usable, Rollout: joining}, reason: "Joining"},
		"silence explains a join":   {health: engine.Health{Contact: silent, Rollout: joining}, reason: "Unreachable", ofOthers: "ClusterUnavailable"},
		"a shortfall":               {health: engine.Health{Contact: usable}, shortfalls: shortfall, reason: "ClaimDiffers"},
		"an outage beats that":      {health: engine.Health{Contact: usable, Writable: offline}, shortfalls: shortfall, reason: "PartitionsOffline"},
		"a rollout beats that, too": {health: engine.Health{Contact: usable, Rollout: joining}, shortfalls: shortfall, reason: "Joining"},
	} {
		applied := appliedCluster{shortfalls: c.shortfalls}
		applied.Cluster = &cluster{}
		state, info := reportCluster(applied, fixedOutcome{health: c.health})
		assert.Equal(t, c.reason, state.Reason, name)
		assert.Equal(t, c.ofOthers, info.available.Reason, name)
		assert.Equal(t, c.shortfalls != nil, meta.IsStatusConditionTrue(applied.Cluster.Status.Conditions, "Degraded"), name)
	}
}

func TestAFullDiskIsNamed(t *testing.T) {
	exitedWith := func(message string) engine.Observed {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "events-1"}}
		exit := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Message: message}}
		pod.Status.ContainerStatuses = []corev1.ContainerStatus{{Name: "broker", State: exit}}
		return engine.Observed{Cluster: &cluster{ObjectMeta: metav1.ObjectMeta{Name: "events"}}, Pods: []engine.Pod{{Pod: pod, ID: 1}}}
	}
	for _, message := range []string{
		"java.lang.InternalError: a fault occurred in an unsafe memory access operation",
		"cannot write to the disk: dd: error writing '/var/lib/kafka/data/tmp/probe': No space left on device",
	} {
		assert.Equal(t, "the disk of the broker events-1 is full; raise spec.storage.size, or make room on the claim data-events-1",
			fullVolume(exitedWith(message)).Message)
	}
	assert.True(t, fullVolume(exitedWith("Invalid value many for configuration num.io.threads")).IsReady())
}

func TestAnAcknowledgedLossStaysListedUntilItsBrokerJoins(t *testing.T) {
	c := &cluster{}
	c.Status.EmptyBrokers = []int32{0}
	losses.Add(&c.Status.Losses, time.Now(), streamlinev1.Loss{Reason: streamlinev1.LossRecords, Message: "single-0 is gone"})
	state := reportLossesOfCluster(c, conditions.Reconciling(streamlinev1.ReasonEmptyVolume, "events-0 has an empty volume"))
	assert.Contains(t, state.Message, "events-0 has an empty volume. Also, single-0 is gone")

	c.Annotations = map[string]string{streamlinev1.AcknowledgeLossAnnotation: c.Status.Losses[0].ID}
	for range 2 {
		assert.True(t, reportLossesOfCluster(c, conditions.State{}).IsReady())
		assert.Len(t, c.Status.Losses, 1, "the engine would otherwise record the loss again")
	}
	c.Status.EmptyBrokers = nil
	reportLossesOfCluster(c, conditions.State{})
	assert.Empty(t, c.Status.Losses)
}

func TestAStallOfTheFirstReleaseCountsAsAppliedIfItCameAfterTheStatefulSet(t *testing.T) {
	for message, applied := range map[string]int64{"PodDisruptionBudget events: exists": 4, "StatefulSet events: exists": -1} {
		c := &cluster{}
		c.Status.Image = "kafka"
		conditions.Set(&c.Status.Status, 4, conditions.Stalled("NotOurs", "%s", message))
		migrateStatus(c)
		assert.Equal(t, applied, c.Status.AppliedGeneration, message)
	}
}

func TestTopicsAreToldWhenNoneOfThemCanBeWritten(t *testing.T) {
	applied, full := appliedCluster{}, conditions.Stalled(streamlinev1.ReasonVolumeFull, "the claim is full")
	applied.Cluster = &cluster{}
	_, info := reportCluster(applied, fixedOutcome{health: engine.Health{Contact: &worker.Contact{}, TopicsWritable: full}})
	assert.Equal(t, full, info.writable)
}
