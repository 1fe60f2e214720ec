// Package losses maintains status.losses of a cluster or a topic, and reports each loss of data in a condition until a
// person acknowledges it. It makes no requests.
package losses

import (
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
)

// These constants limit the size of a status.
const (
	maxLosses        = 20
	maxTopicsPerLoss = 200
)

// idLayout turns the time of a loss into its ID.
const idLayout = "20060102T150405.000Z"

// Add appends a loss to the list, and sets its time and its ID. The caller must add each loss only once.
func Add(list *[]streamlinev1.Loss, now time.Time, loss streamlinev1.Loss) {
	for indexOfID(*list, now.UTC().Format(idLayout)) >= 0 {
		now = now.Add(time.Millisecond) // Each loss needs an ID of its own.
	}
	loss.ID = now.UTC().Format(idLayout)
	loss.Time = metav1.NewTime(now.Truncate(time.Second))
	loss.Topics = loss.Topics[:min(len(loss.Topics), maxTopicsPerLoss)]
	if len(*list) >= maxLosses {
		// Drop the oldest replaced volume if there is one, so that such entries cannot push lost records off the list.
		dropped := max(slices.IndexFunc(*list, isReplacedVolume), 0)
		*list = slices.Delete(*list, dropped, dropped+1)
	}
	*list = append(*list, loss)
}

// RecordedSinceReplacement reports whether each of the topics is named by a loss after the last replaced volume.
func RecordedSinceReplacement(list []streamlinev1.Loss, topics []string) bool {
	recorded := map[string]bool{}
	for _, loss := range slices.Backward(list) {
		if isReplacedVolume(loss) {
			break
		}
		if len(loss.Topics) == maxTopicsPerLoss { // The loss's list was cut short, so it may cover any topic.
			return true
		}
		for _, topic := range loss.Topics {
			recorded[topic] = true
		}
	}
	return !slices.ContainsFunc(topics, func(topic string) bool { return !recorded[topic] })
}

func isReplacedVolume(loss streamlinev1.Loss) bool {
	return loss.Reason == streamlinev1.LossVolumeReplaced
}

// indexOfID returns -1 if no loss has the ID.
func indexOfID(list []streamlinev1.Loss, id string) int {
	return slices.IndexFunc(list, func(loss streamlinev1.Loss) bool { return loss.ID == id })
}

// Report removes the losses that obj's annotation acknowledges. From the remaining losses it sets the conditions
// DataLost and VolumeReplaced, each of which is present only while it is True. The result is stalled while DataLost is
// True, and ready otherwise.
func Report(obj metav1.Object, status *common.Status, list *[]streamlinev1.Loss) conditions.State {
	acknowledged := indexOfID(*list, obj.GetAnnotations()[streamlinev1.AcknowledgeLossAnnotation])
	*list = (*list)[acknowledged+1:]

	var replacedVolumes, lostData []streamlinev1.Loss
	for _, loss := range *list {
		if isReplacedVolume(loss) {
			replacedVolumes = append(replacedVolumes, loss)
		} else {
			lostData = append(lostData, loss)
		}
	}
	setCondition := func(conditionType string, losses []streamlinev1.Loss) conditions.State {
		if len(losses) == 0 {
			meta.RemoveStatusCondition(&status.Conditions, conditionType)
			return conditions.State{}
		}
		newestID := (*list)[len(*list)-1].ID
		state := describe(losses, newestID)
		conditions.SetBool(status, obj.GetGeneration(), conditionType, true, state)
		return state
	}
	setCondition(streamlinev1.ConditionVolumeReplaced, replacedVolumes)
	return setCondition(streamlinev1.ConditionDataLost, lostData)
}

// describe reports the newest of the losses, and says how to acknowledge them. newestID is the ID of the resource's
// newest loss of any kind, so that one annotation clears both conditions.
func describe(losses []streamlinev1.Loss, newestID string) conditions.State {
	newest := losses[len(losses)-1]
	message := newest.Message
	if len(losses) > 1 {
		message += fmt.Sprintf(" (status.losses has %d more)", len(losses)-1)
	}
	return conditions.Stalled(newest.Reason, "%s; to acknowledge that, annotate this resource with %s=%s",
		message, streamlinev1.AcknowledgeLossAnnotation, newestID)
}
