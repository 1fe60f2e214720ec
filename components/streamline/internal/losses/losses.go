// Package losses keeps the list of losses in a resource's status, and reports them until a person acknowledges them.
// It is pure.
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

// These bound the size of a status.
const mostLosses, mostTopics = 20, 200

// Add appends a loss, and gives it its time and its ID. The caller makes sure that it adds each loss only once.
func Add(all *[]streamlinev1.Loss, now time.Time, loss streamlinev1.Loss) {
	loss.Time, loss.ID = metav1.NewTime(now.Truncate(time.Second)), now.UTC().Format("20060102T150405.000Z")
	if slices.ContainsFunc(*all, func(other streamlinev1.Loss) bool { return other.ID == loss.ID }) {
		Add(all, now.Add(time.Millisecond), loss)
		return
	}
	loss.Topics = loss.Topics[:min(len(loss.Topics), mostTopics)]
	if len(*all) >= mostLosses { // Replaced volumes must not push lost records off the list.
		oldest := max(slices.IndexFunc(*all, isReplacedVolume), 0)
		*all = slices.Delete(*all, oldest, oldest+1)
	}
	*all = append(*all, loss)
}

// CoverSinceReplacement reports whether the losses since the last replaced volume name all of some topics.
func CoverSinceReplacement(all []streamlinev1.Loss, topics []string) bool {
	named := map[string]bool{}
	for _, loss := range slices.Backward(all) {
		if isReplacedVolume(loss) {
			break
		} else if len(loss.Topics) == mostTopics { // Its list was cut short.
			return true
		}
		for _, topic := range loss.Topics {
			named[topic] = true
		}
	}
	return !slices.ContainsFunc(topics, func(topic string) bool { return !named[topic] })
}

func isReplacedVolume(loss streamlinev1.Loss) bool {
	return loss.Reason == streamlinev1.LossVolumeReplaced
}

// Report drops the losses that obj's annotation acknowledges, and sets the conditions DataLost and VolumeReplaced from
// the rest. Each is present only while it is True. The result is stalled while DataLost is.
func Report(obj metav1.Object, status *common.Status, all *[]streamlinev1.Loss) conditions.State {
	acknowledged := obj.GetAnnotations()[streamlinev1.AcknowledgeLossAnnotation]
	*all = (*all)[slices.IndexFunc(*all, func(loss streamlinev1.Loss) bool { return loss.ID == acknowledged })+1:]

	var replaced, lost []streamlinev1.Loss
	for _, loss := range *all {
		if isReplacedVolume(loss) {
			replaced = append(replaced, loss)
		} else {
			lost = append(lost, loss)
		}
	}
	flag := func(condition string, some []streamlinev1.Loss) conditions.State {
		if len(some) == 0 {
			meta.RemoveStatusCondition(&status.Conditions, condition)
			return conditions.State{}
		}
		state := describe(some, (*all)[len(*all)-1].ID)
		conditions.Flag(status, obj.GetGeneration(), condition, true, state)
		return state
	}
	flag(streamlinev1.ConditionVolumeReplaced, replaced)
	return flag(streamlinev1.ConditionDataLost, lost)
}

// describe words the newest of some losses. newestID is that of the newest loss of any reason.
func describe(some []streamlinev1.Loss, newestID string) conditions.State {
	newest := some[len(some)-1]
	message := newest.Message
	if len(some) > 1 {
		message += fmt.Sprintf(" (status.losses has %d more)", len(some)-1)
	}
	return conditions.Stalled(newest.Reason, "%s; to acknowledge that, annotate this resource with %s=%s", message, streamlinev1.AcknowledgeLossAnnotation, newestID)
}
