package streamline

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

// servedVolume is what a reconcile sees. With no ID, the pod is one of Kingpost 0.1.
type servedVolume struct {
	name string
	volume.History
}

// observeVolume reports on a volume, and returns whether it is writable.
func observeVolume(t *testing.T, c *engine.Cluster, seen servedVolume, full bool) conditions.State {
	var report []byte
	if seen.ID != "" {
		var err error
		report, err = json.Marshal(volume.Report{History: seen.History, Full: full})
		require.NoError(t, err)
	}
	claim := &corev1.PersistentVolumeClaim{Spec: corev1.PersistentVolumeClaimSpec{VolumeName: seen.name}}
	claims := resources.Claims{Owned: map[int32]*corev1.PersistentVolumeClaim{0: claim}}
	return reportVolume(engine.Observed{Cluster: c, Claims: claims, Now: time.Now()}, string(report))
}

func newStreamlineCluster() *engine.Cluster {
	c := &engine.Cluster{ObjectMeta: metav1.ObjectMeta{Name: "orders", CreationTimestamp: metav1.Now()}}
	c.Spec.Engine, c.Status.Engine = streamlinev1.EngineStreamline, streamlinev1.EngineStreamline
	return c
}

func TestEachLossOfAStreamlineVolumeIsAddedOnce(t *testing.T) {
	old := volume.Loss{Number: 1, Time: time.Now().Add(-time.Hour), Damage: volume.DamagedRecords, Names: []string{"t"}}
	recent := volume.Loss{Number: 2, Time: time.Now(), Damage: volume.DamagedOffsets, Names: []string{"g"}}
	fresh := func(name, id string, found ...volume.Loss) servedVolume {
		return servedVolume{name, volume.History{ID: id, StartedEmpty: true, Losses: found}}
	}
	replaced := []string{streamlinev1.LossVolumeReplaced, streamlinev1.LossRecords}
	for name, c := range map[string]struct {
		seen []servedVolume
		want []string
	}{
		"a new cluster":                    {[]servedVolume{fresh("pv", "a")}, nil},
		"a wiped volume":                   {[]servedVolume{fresh("pv", "a"), fresh("pv", "b")}, replaced},
		"a volume that was copied":         {[]servedVolume{fresh("pv", "a"), fresh("copy", "a")}, nil},
		"a volume of another cluster":      {[]servedVolume{fresh("pv", "a"), {"pv", volume.History{ID: "b"}}}, replaced},
		"the first pod after 0.1":          {[]servedVolume{{name: "pv"}, {"pv", volume.History{ID: "a"}}}, nil},
		"that pod on a wiped volume":       {[]servedVolume{{name: "pv"}, fresh("pv", "a")}, replaced},
		"a new claim under a pod of 0.1":   {[]servedVolume{{name: "pv"}, {name: "new"}}, replaced},
		"damage":                           {[]servedVolume{fresh("pv", "a"), fresh("pv", "a", old, recent)}, []string{streamlinev1.LossRecords, streamlinev1.LossOffsets}},
		"damage from before the resource":  {[]servedVolume{fresh("pv", "a", old, recent)}, []string{streamlinev1.LossOffsets}},
		"a history that was once not read": {[]servedVolume{fresh("pv", "a", recent), {name: "pv"}, fresh("pv", "a", recent)}, []string{streamlinev1.LossOffsets}},
	} {
		resource := newStreamlineCluster()
		var reasons []string
		for _, seen := range c.seen {
			for range 2 {
				observeVolume(t, resource, seen, false)
				for _, loss := range resource.Status.Losses {
					reasons = append(reasons, loss.Reason)
				}
				resource.Status.Losses = nil // as when they are acknowledged
			}
		}
		assert.Equal(t, c.want, reasons, name)
	}
}

func TestAFullStreamlineVolumeIsNamedWithTheWayOut(t *testing.T) {
	refusal := observeVolume(t, newStreamlineCluster(), servedVolume{"pv", volume.History{ID: "a"}}, true)
	assert.Contains(t, refusal.Message, "the claim data-orders-0 is full, so the broker refuses records; raise the cluster's spec.storage.size")
	assert.True(t, refusal.IsStalled())
}

func TestTheMostUrgentRiskOfAStreamlineVolumeIsNamed(t *testing.T) {
	c := newStreamlineCluster()
	assert.Equal(t, "SingleCopy", volumeRisk(c, true, volume.Report{}).Reason)
	assert.Contains(t, volumeRisk(c, false, volume.Report{}).Message, "at a power cut")
	assert.Equal(t, "VolumeFailing", volumeRisk(c, true, volume.Report{Failure: "the volume has failed a write"}).Reason)
}

func TestAFullVolumeRefusesTheWritesOfEveryTopic(t *testing.T) {
	report, err := json.Marshal(volume.Report{Full: true})
	require.NoError(t, err)
	o := outcome{brokers: []worker.Broker{{}}, contact: &worker.Contact{}}
	o.Cluster, o.brokers[0].Policy, o.contact.SidecarReport = newStreamlineCluster(), &access.Policy{}, string(report)
	health := o.Report()
	assert.Equal(t, streamlinev1.ReasonVolumeFull, health.Writable.Reason)
	assert.Equal(t, health.Writable, health.TopicsWritable)
}
