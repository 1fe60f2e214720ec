package apply

import (
	"errors"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// stateForError turns a failed request into a state. A refusal needs a person to act. Any other error may pass.
func stateForError(err error) conditions.State {
	if isRefusal(err) {
		return conditions.Stalled(common.ReasonRefused, "%s", stableMessage(err))
	}
	if isOwnerKindUnknown(err) {
		return conditions.Reconciling(common.ReasonNotEstablished,
			"waits for the API server to learn of its owner's kind, which takes up to 30 seconds after a CRD is installed")
	}
	return conditions.Reconciling(common.ReasonRetrying, "%v", err)
}

// isRefusal reports whether the server would reject the same request again.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) ||
		apierrors.IsForbidden(err) && !isOwnerKindUnknown(err) ||
		apierrors.IsBadRequest(err) ||
		apierrors.IsRequestEntityTooLargeError(err) ||
		isSchemaMismatch(err)
}

// isOwnerKindUnknown reports whether admission has not yet learned of the owner's kind. That takes up to 30 seconds
// after the CRD is created.
func isOwnerKindUnknown(err error) bool {
	return strings.Contains(err.Error(), "cannot find RESTMapping")
}

// isSchemaMismatch reports whether an apply had an unknown field, or a value of the wrong type. The server answers such
// an apply with status 500, so only the message identifies it.
func isSchemaMismatch(err error) bool {
	return strings.Contains(err.Error(), "failed to create typed patch object")
}

// isKindUnavailable reports whether a request failed because an optional kind is being installed or removed.
func isKindUnavailable(ref objectRef, err error) bool {
	if err == nil || !optionalapi.IsOptional(ref.kind) {
		return false
	}
	return errors.Is(err, errNotServed) ||
		meta.IsNoMatchError(err) ||
		apierrors.IsNotFound(err) ||
		strings.Contains(err.Error(), "custom resource definition is terminating")
}

// validationCauses returns the field errors that the server's own validation found. It returns nil for a refusal by
// an admission webhook or policy.
func validationCauses(err error) []metav1.StatusCause {
	statusErr, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return nil
	}
	status := statusErr.ErrStatus
	if status.Details == nil || strings.HasPrefix(status.Message, "admission webhook") {
		return nil
	}
	if slices.ContainsFunc(status.Details.Causes, func(c metav1.StatusCause) bool { return c.Field == "" }) {
		return nil
	}
	return status.Details.Causes
}

// stableMessage returns a refusal's message with its parts sorted. The server lists some errors in random order.
func stableMessage(err error) string {
	if causes := validationCauses(err); len(causes) > 1 {
		var lines []string
		for _, cause := range causes {
			lines = append(lines, cause.Field+": "+cause.Message)
		}
		slices.Sort(lines)
		return "is invalid: " + strings.Join(lines, "; ")
	}
	firstLine, rest, multiline := strings.Cut(err.Error(), "\n")
	if !multiline {
		return firstLine
	}
	lines := strings.Split(rest, "\n")
	slices.Sort(lines)
	return strings.Join(strings.Fields(firstLine+strings.Join(lines, ";")), " ")
}
