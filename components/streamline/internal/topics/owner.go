package topics

import (
	"cmp"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

// Owner returns the one that decides, of the resources that name one topic: the oldest that is not being deleted. A
// topic is thus handed over, not deleted, while any resource still names it. atWork reports whether a resource has
// been acted on, which its status shows only later.
func Owner(rivals []*streamlinev1.StreamlineTopic, atWork func(*streamlinev1.StreamlineTopic) bool) *streamlinev1.StreamlineTopic {
	first := func(a, b bool) int { return map[bool]int{true: -1}[a] - map[bool]int{true: -1}[b] }
	return slices.MinFunc(rivals, func(a, b *streamlinev1.StreamlineTopic) int {
		age := a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
		if a.DeletionTimestamp != nil {
			age = 0 // If all are going, only the policy of the one that had the topic counts.
		}
		// Ages are in whole seconds, so a tie goes to the one that has it.
		return cmp.Or(first(a.DeletionTimestamp == nil, b.DeletionTimestamp == nil), age,
			first(a.Status.TopicName != "", b.Status.TopicName != ""), first(atWork(a), atWork(b)), cmp.Compare(a.Name, b.Name))
	})
}
