package apply

import (
	"time"

	utilcache "k8s.io/apimachinery/pkg/util/cache"

	"kingpost.io/kingpost/pkg/conditions"
)

// failureTTL is well above the longest wait between two tries.
const failureTTL = 5 * time.Minute

// failureHistory keeps the status message of a lasting failure the same. An error may hold a port, a time or a request
// ID. Each new message would cause a status write, which triggers the next try at once and so defeats the back-off.
type failureHistory struct {
	// recent maps an objectRef to its failure.
	recent *utilcache.Expiring
}

type failure struct {
	renderHash string
	// reported is the state that the status shows, and latest is the state from the most recent error.
	reported, latest conditions.State
}

func newFailureHistory() failureHistory { return failureHistory{recent: utilcache.NewExpiring()} }

// stateFor returns the state to report for a failed request. While the render and the level stay the same, a new
// message is reported only once it has come twice in a row.
func (h failureHistory) stateFor(ref objectRef, renderHash string, err error) conditions.State {
	current := stateForError(err)
	stored, _ := h.recent.Get(ref)
	previous, _ := stored.(failure)

	// Of several unknown fields, the server names one at random. So a repeat means nothing, and the first message stays.
	repeated := current == previous.latest && !isSchemaMismatch(err)
	reported := previous.reported
	if previous.renderHash != renderHash || reported.Level != current.Level || repeated {
		reported = current
	}
	h.recent.Set(ref, failure{renderHash: renderHash, reported: reported, latest: current}, failureTTL)
	return reported
}

func (h failureHistory) forget(ref objectRef) { h.recent.Delete(ref) }
