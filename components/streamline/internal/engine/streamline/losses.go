package streamline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
	"kingpost.io/kingpost/components/streamline/internal/losses"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	// clockSkew is how far a node's clock may be behind the API server's.
	clockSkew = time.Minute
	// namesInMessage bounds the topics or groups that a loss's message names.
	namesInMessage = 5
)

// reportVolume adds to the cluster's status what the broker's volume has lost since the last reconcile, and what puts
// that volume at risk. The result is ready unless the volume is full. sidecarReport is a volume.Report as JSON, or is
// empty if the sidecar is that of Kingpost 0.1.
func reportVolume(o engine.Observed, sidecarReport string) (writable conditions.State) {
	c := o.Cluster
	var report volume.Report
	_ = json.Unmarshal([]byte(sidecarReport), &report)
	risk := volumeRisk(c, sidecarReport != "", report)
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionAtRisk, true, risk)

	seen, found := findLosses(o, report.History)
	for _, loss := range found {
		losses.Add(&c.Status.Losses, o.Now, loss)
	}
	c.Status.Volume = &seen

	if report.Full {
		return conditions.Stalled(streamlinev1.ReasonVolumeFull, "the claim %s is full, so the broker refuses records; "+
			"raise the cluster's spec.storage.size, or delete a topic that has spec.deletionPolicy: Delete",
			names.Claim(c, 0))
	}
	return conditions.State{}
}

// findLosses compares a volume with the one in the cluster's status. It returns the new status.volume, and the losses
// that the status has not told of yet.
func findLosses(o engine.Observed, history volume.History) (seen streamlinev1.BrokerVolume, found []streamlinev1.Loss) {
	seen.ID = history.ID
	if claim := o.Claims.Owned[0]; claim != nil {
		seen.Name = claim.Spec.VolumeName
	}
	last := o.Cluster.Status.Volume
	if last != nil {
		if how := replacement(*last, seen, history); how != "" {
			found = replacementLosses(names.Claim(o.Cluster, 0), how)
		} else {
			seen.Name, seen.ID = cmp.Or(seen.Name, last.Name), cmp.Or(seen.ID, last.ID)
			seen.ReportedLosses = last.ReportedLosses
		}
	}
	if history.ID == "" {
		return seen, found
	}
	reported := seen.ReportedLosses
	seen.ReportedLosses = 0 // A volume that was restored from a snapshot counts on from where the snapshot was taken.
	for _, loss := range history.Losses {
		// A resource that takes over a volume does not report again what its predecessor has reported.
		isOwn := last != nil || loss.Time.Add(clockSkew).After(o.Cluster.CreationTimestamp.Time)
		if loss.Number > reported && isOwn {
			found = append(found, describeLoss(loss))
		}
		seen.ReportedLosses = loss.Number
	}
	return seen, found
}

// volumeRisk returns the most urgent way in which the broker can lose records.
func volumeRisk(c *engine.Cluster, sidecarSyncs bool, report volume.Report) conditions.State {
	const singleCopy = "the Streamline broker cannot replicate, so the loss of its volume would lose every record"
	switch {
	case report.Failure != "":
		return conditions.Stalled(streamlinev1.ReasonVolumeFailing,
			"within the last hour, %s. Also, %s", report.Failure, singleCopy)
	case !sidecarSyncs:
		return conditions.Stalled(streamlinev1.ReasonNotSynced,
			"the pod is of an earlier release, and loses acknowledged records at a power cut and by compaction; "+
				"restart it with: kubectl rollout restart statefulset/%s -n %s. Also, %s", c.Name, c.Namespace, singleCopy)
	}
	return conditions.Stalled(streamlinev1.ReasonSingleCopy, singleCopy)
}

// replacement says how a volume differs from the one on which the broker last served, or returns "" if it is the same.
func replacement(last, seen streamlinev1.BrokerVolume, history volume.History) string {
	switch {
	case seen.ID != "" && seen.ID == last.ID:
		return ""
	case history.StartedEmpty:
		return "empty"
	case seen.ID != "" && last.ID != "", seen.Name != "" && last.Name != "" && seen.Name != last.Name:
		return "with another volume"
	}
	return ""
}

func replacementLosses(claim, how string) []streamlinev1.Loss {
	replaced := fmt.Sprintf("the claim %s came back %s", claim, how)
	return []streamlinev1.Loss{
		{Reason: streamlinev1.LossVolumeReplaced, Message: replaced},
		{
			Reason:  streamlinev1.LossRecords,
			Message: replaced + ", and the broker has no other copy of the records and offsets that it held",
		},
	}
}

func describeLoss(loss volume.Loss) streamlinev1.Loss {
	some := strings.Join(loss.Names[:min(len(loss.Names), namesInMessage)], ", ")
	if len(loss.Names) > namesInMessage {
		some += " and more, which the broker's log names"
	}
	switch loss.Damage {
	case volume.DamagedOffsets:
		return streamlinev1.Loss{
			Reason: streamlinev1.LossOffsets,
			Message: "the broker's start could not read the latest offsets of these groups, " +
				"which resume from older offsets or by their auto.offset.reset: " + some,
		}
	case volume.RenamedGroups:
		return streamlinev1.Loss{
			Reason: streamlinev1.LossOffsets,
			Message: "the broker cannot keep a group with a slash in its ID, so the offsets of such groups " +
				"now belong to these IDs, which their consumers have to use: " + some,
		}
	default:
		return streamlinev1.Loss{
			Reason: streamlinev1.LossRecords, Topics: loss.Names,
			Message: "the broker's start found a damaged stretch, which may have held acknowledged records, " +
				"in the log of these topics: " + some,
		}
	}
}
