package rollout

import (
	"cmp"
	"slices"
	"time"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// interruptionDelay is the least wait of a resource that does not serve while it restarts. The controllers report their
// resources one by one, and those that can try a change with no outage need that time to report.
const interruptionDelay = 10 * time.Second

// Member is a resource that has the condition PlatformRollout.
type Member struct {
	// ID is the resource's name in the turns.
	ID string
	// Reason and Since are the reason and the last transition of the condition.
	Reason string
	Since  time.Time
	// Message is the condition's message, which has the cause of a failure.
	Message string
	// HasOldController means that the resource's controller may not have the Platform's present settings. In a turn, it
	// could apply a change that has since been reverted.
	HasOldController bool
}

// HasFailed reports whether the resource has stalled in its turn.
func (m Member) HasFailed() bool { return m.Reason == common.ReasonRestartFailed }

// goesFirst reports whether a resource has yet to show that the change works, and can do so with no outage.
func (m Member) goesFirst() bool {
	return m.Reason == common.ReasonWaitingForTurn || hasBegun(m.Reason)
}

// Schedule returns the rollout's next status, or nil if it has no members. last is its last status, or nil. A member
// keeps its turn for as long as it can use it. retryAfter, if not zero, is when a further turn becomes due.
func Schedule(
	members []Member, last *platformv1.RolloutStatus, maxConcurrent int, now time.Time,
) (next *platformv1.RolloutStatus, retryAfter time.Duration) {
	if len(members) == 0 {
		return nil, 0
	}
	next, waiting := keepTurns(members, cmp.Or(last, &platformv1.RolloutStatus{}).Turns)
	othersGoFirst := slices.ContainsFunc(members, Member.goesFirst)
	for _, m := range waiting {
		if next.Failed > 0 || len(next.Turns) >= maxConcurrent {
			break
		}
		if m.HasOldController {
			continue
		}
		if m.Reason == common.ReasonWaitingUntilLast {
			delay := m.Since.Add(interruptionDelay).Sub(now)
			retryAfter = max(retryAfter, delay)
			if othersGoFirst || delay > 0 {
				continue
			}
		}
		next.Turns = append(next.Turns, m.ID)
		next.Waiting--
		next.Restarting++
	}
	slices.Sort(next.Turns)
	return next, retryAfter
}

// keepTurns returns a status with the turns that go on, and the members that could use one, by their IDs.
func keepTurns(members []Member, lastTurns []string) (status *platformv1.RolloutStatus, waiting []Member) {
	status = &platformv1.RolloutStatus{}
	for _, m := range members {
		switch {
		case m.HasFailed():
			status.Failed++
		case m.Reason == common.ReasonWaitingForPods:
			status.Waiting++
			continue
		case m.Reason == common.ReasonRestarting || slices.Contains(lastTurns, m.ID):
			status.Restarting++
		default:
			status.Waiting++
			waiting = append(waiting, m)
			continue
		}
		status.Turns = append(status.Turns, m.ID)
	}
	slices.SortFunc(waiting, func(a, b Member) int { return cmp.Compare(a.ID, b.ID) })
	return status, waiting
}
