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
	"kingpost.io/kingpost/components/streamline/internal/worker"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	reasonVolumeFailing = "VolumeFailing"
	// clockSkew is how far a node's clock may be behind the API server's.
	clockSkew = time.Minute
	// namesInMessage bounds the topics or groups that a loss's message names.
	namesInMessage = 5
)

// noteStreamlineVolume adds to the status what the Streamline broker's volume has lost since the last pass, what
// puts it at risk, and whether it is full. contact is nil if no pod is ready.
func (p *pass) noteStreamlineVolume(contact *worker.Contact, now time.Time) {
	if engine.IsKafka(p.cluster) || contact == nil || !contact.State.IsReady() {
		return
	}
	var report volume.Report
	_ = json.Unmarshal([]byte(contact.SidecarReport), &report) // The sidecar of Kingpost 0.1 sends none.
	claim, history := names.Claim(p.cluster, 0), report.History
	conditions.Flag(&p.Status.Status, p.Generation, streamlinev1.ConditionAtRisk, true, p.volumeRisk(contact.SidecarReport != "", report))
	if report.Full {
		p.view.writable = conditions.Stalled(reasonVolumeFull, "the claim %s is full, so the broker refuses records; "+
			"raise the cluster's spec.storage.size, or delete a topic that has spec.deletionPolicy: Delete", claim)
	}

	seen := streamlinev1.BrokerVolume{ID: history.ID}
	if p.claims[0] != nil {
		seen.Name = p.claims[0].Spec.VolumeName
	}
	last := p.Status.Volume
	if last != nil {
		if how := replacement(*last, seen, history); how != "" {
			losses.Add(&p.Status.Losses, now, streamlinev1.Loss{
				Reason: streamlinev1.LossVolumeReplaced, Message: fmt.Sprintf("the claim %s came back %s", claim, how),
			})
			losses.Add(&p.Status.Losses, now, streamlinev1.Loss{Reason: streamlinev1.LossRecords, Message: fmt.Sprintf(
				"the claim %s came back %s, and the broker has no other copy of the records and offsets that it held", claim, how)})
		} else {
			seen.Name, seen.ID, seen.ReportedLosses = cmp.Or(seen.Name, last.Name), cmp.Or(seen.ID, last.ID), last.ReportedLosses
		}
	}
	if history.ID != "" {
		reported := seen.ReportedLosses
		seen.ReportedLosses = 0 // A volume that was restored from a snapshot counts on from where that was taken.
		for _, loss := range history.Losses {
			// A resource that takes over a volume does not tell again what its predecessor has told.
			if loss.Number > reported && (last != nil || loss.Time.Add(clockSkew).After(p.CreationTimestamp.Time)) {
				losses.Add(&p.Status.Losses, now, describeLoss(loss))
			}
			seen.ReportedLosses = loss.Number
		}
	}
	p.Status.Volume = &seen
}

// volumeRisk returns the most urgent way in which the Streamline broker can lose records.
func (p *pass) volumeRisk(sidecarSyncs bool, report volume.Report) conditions.State {
	const single = "the Streamline broker cannot replicate, so the loss of its volume would lose every record"
	switch {
	case report.Failure != "":
		return conditions.Stalled(reasonVolumeFailing, "within the last hour, %s. Also, %s", report.Failure, single)
	case !sidecarSyncs:
		return conditions.Stalled(streamlinev1.ReasonNotSynced, "the pod is of an earlier release, and loses acknowledged records at a power cut and "+
			"by compaction; restart it with: kubectl rollout restart statefulset/%s -n %s. Also, %s", p.Name, p.Namespace, single)
	}
	return conditions.Stalled(streamlinev1.ReasonSingleCopy, single)
}

// replacement says how the volume differs from the one on which the broker last served, or is empty if it is the same.
func replacement(last, seen streamlinev1.BrokerVolume, history volume.History) string {
	const empty, other = "empty", "with another volume"
	switch {
	case seen.ID != "" && seen.ID == last.ID:
		return ""
	case history.StartedEmpty:
		return empty
	case seen.ID != "" && last.ID != "", seen.Name != "" && last.Name != "" && seen.Name != last.Name:
		return other
	}
	return ""
}

func describeLoss(loss volume.Loss) streamlinev1.Loss {
	some := strings.Join(loss.Names[:min(len(loss.Names), namesInMessage)], ", ")
	if len(loss.Names) > namesInMessage {
		some += " and more, which the broker's log names"
	}
	switch loss.Damage {
	case volume.DamagedOffsets:
		return streamlinev1.Loss{Reason: streamlinev1.LossOffsets, Message: "the broker's start could not read the latest offsets " +
			"of these groups, which resume from older offsets or by their auto.offset.reset: " + some}
	case volume.RenamedGroups:
		return streamlinev1.Loss{Reason: streamlinev1.LossOffsets, Message: "the broker cannot keep a group with a slash in its ID, " +
			"so the offsets of such groups now belong to these IDs, which their consumers have to use: " + some}
	default:
		return streamlinev1.Loss{Reason: streamlinev1.LossRecords, Topics: loss.Names, Message: "the broker's start found " +
			"a damaged stretch, which may have held acknowledged records, in the log of these topics: " + some}
	}
}
