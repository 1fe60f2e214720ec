package apply

import (
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilcache "k8s.io/apimachinery/pkg/util/cache"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

const (
	reasonRefused = "Refused"
	// failureMemory is well above the longest wait between two tries.
	failureMemory = 5 * time.Minute
)

// failures keeps the words for a lasting failure the same. An error may hold a port, a time or a request's ID, and
// each new wording would be a status write, which brings the next try at once and so defeats the back-off.
type failures struct {
	recent *utilcache.Expiring // ref to failure
}

type failure struct {
	hash        string
	shown, last conditions.State
}

// explain gives new words for the same render only once they have come twice in a row. Of several unknown fields the
// server names one at random, so the first that it named stays.
func (f failures) explain(r ref, hash string, err error) conditions.State {
	now := explain(err)
	stored, _ := f.recent.Get(r)
	known, _ := stored.(failure)
	if known.hash != hash || known.shown.Level != now.Level || now == known.last && !isMistyped(err) {
		known.shown = now
	}
	f.recent.Set(r, failure{hash, known.shown, now}, failureMemory)
	return known.shown
}

func (f failures) forget(r ref) { f.recent.Delete(r) }

// isRefusal reports whether the server would say the same again.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsForbidden(err) && !isEarly(err) || apierrors.IsBadRequest(err) ||
		apierrors.IsRequestEntityTooLargeError(err) || isMistyped(err)
}

// isEarly reports whether admission has yet to learn of the owner's kind, which takes up to 30 seconds after a CRD's creation.
func isEarly(err error) bool { return strings.Contains(err.Error(), "cannot find RESTMapping") }

// isMistyped reports whether an apply had an unknown field, or a value of the wrong type. The server answers with 500.
func isMistyped(err error) bool {
	return strings.Contains(err.Error(), "failed to create typed patch object")
}

// explain turns a failed request into a state. A refusal needs a person; anything else may pass.
func explain(err error) conditions.State {
	if isRefusal(err) {
		return conditions.Stalled(reasonRefused, "%s", sorted(err))
	}
	if isEarly(err) {
		return conditions.Reconciling(common.ReasonNotEstablished,
			"waits for the API server to learn of its owner's kind, which takes up to 30 seconds after a CRD is installed")
	}
	return conditions.Reconciling(common.ReasonRetrying, "%v", err)
}

// sorted returns a refusal's message in a steady form. The server lists some faults in a map's order.
func sorted(err error) string {
	message := err.Error()
	if causes := fieldCauses(err); len(causes) > 1 {
		var lines []string
		for _, cause := range causes {
			lines = append(lines, cause.Field+": "+cause.Message)
		}
		slices.Sort(lines)
		return "is invalid: " + strings.Join(lines, "; ")
	}
	if first, rest, several := strings.Cut(message, "\n"); several {
		lines := strings.Split(rest, "\n")
		slices.Sort(lines)
		return strings.Join(strings.Fields(first+strings.Join(lines, ";")), " ")
	}
	return message
}
