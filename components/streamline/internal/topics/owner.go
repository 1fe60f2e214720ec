package topics

import (
	"cmp"
	"slices"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

type resource = streamlinev1.StreamlineTopic

// Owner returns the resource that manages a topic, among all that name it: the oldest that is not being deleted. A
// topic is thus handed over, and not deleted, while any resource still names it. hasRequest reports whether the
// controller has acted for a resource, which the resource's status shows only later.
func Owner(resources []*resource, hasRequest func(*resource) bool) *resource {
	return slices.MinFunc(resources, func(a, b *resource) int {
		byAge := a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
		if a.DeletionTimestamp != nil {
			byAge = 0 // If all are being deleted, only the deletion policy of the one that had the topic counts.
		}
		return cmp.Or(
			trueFirst(a.DeletionTimestamp == nil, b.DeletionTimestamp == nil),
			byAge,
			// Ages are in whole seconds, so a tie goes to the resource that already has the topic.
			trueFirst(a.Status.TopicName != "", b.Status.TopicName != ""),
			trueFirst(hasRequest(a), hasRequest(b)),
			cmp.Compare(a.Namespace, b.Namespace),
			cmp.Compare(a.Name, b.Name),
		)
	})
}

// trueFirst compares two booleans, and sorts true before false.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
