package losses

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

func TestALossIsReportedUntilItIsAcknowledged(t *testing.T) {
	c := &streamlinev1.StreamlineCluster{}
	report := func() string { return Report(c, &c.Status.Status, &c.Status.Losses).Message }

	Add(&c.Status.Losses, noon, streamlinev1.Loss{Reason: streamlinev1.LossVolumeReplaced, Message: "a volume is empty"})
	assert.Empty(t, report(), "a replaced volume alone does not hold Ready back")
	assert.True(t, meta.IsStatusConditionTrue(c.Status.Conditions, "VolumeReplaced"))

	Add(&c.Status.Losses, noon, streamlinev1.Loss{Reason: streamlinev1.LossRecords, Message: "records are gone"})
	assert.Equal(t, "records are gone; to acknowledge that, annotate this resource with kingpost.io/acknowledge-loss=20260304T120000.001Z", report())
	assert.True(t, meta.IsStatusConditionTrue(c.Status.Conditions, "DataLost"))

	c.Annotations = map[string]string{"kingpost.io/acknowledge-loss": "20260304T120000.001Z"}
	assert.Empty(t, report())
	assert.Empty(t, c.Status.Losses)
	assert.Empty(t, c.Status.Conditions)

	Add(&c.Status.Losses, noon.Add(time.Hour), streamlinev1.Loss{Reason: streamlinev1.LossOffsets, Message: "offsets are gone"})
	assert.Contains(t, report(), "offsets are gone", "an old acknowledgement hides no later loss")
}

func TestReplacedVolumesDoNotPushLostRecordsOffTheList(t *testing.T) {
	var all []streamlinev1.Loss
	Add(&all, noon, streamlinev1.Loss{Reason: streamlinev1.LossRecords})
	for range 50 {
		Add(&all, noon, streamlinev1.Loss{Reason: streamlinev1.LossVolumeReplaced})
	}
	require.Len(t, all, 20)
	assert.Equal(t, streamlinev1.LossRecords, all[0].Reason)
}
