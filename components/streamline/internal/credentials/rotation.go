package credentials

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
)

// A rotation takes these steps, so that the password in the connection Secret always works:
//  1. The credentials Secret gets a new password for the other SCRAM mechanism, and keeps the old password.
//  2. The worker gives Kafka both. Once a login works on every broker, the user controller changes the connection
//     Secret, and says so in the user's status.
//  3. That status starts the overlap. At its end, the old password is dropped from the Secret, and so from Kafka.

// RotationKey in a generated Secret holds the Rotation as JSON.
const RotationKey = "rotation.json"

const (
	rotationField  = "spec.authentication.rotation"
	defaultOverlap = time.Hour
	// minOverlap is about the time that a kubelet takes to update a mounted Secret.
	minOverlap  = time.Minute
	minInterval = time.Hour
)

// Rotation is where the replacement of a generated password stands. It is a stored form.
type Rotation struct {
	// Since is when the password was generated, or when Kingpost began to track it. IsReplacement tells which.
	Since         time.Time `json:"since,omitzero"`
	IsReplacement bool      `json:"isReplacement,omitempty"`
	// Mechanism is that of the password. It is empty while the password follows the spec's type.
	Mechanism access.Method `json:"mechanism,omitempty"`
	// Previous is the old password during a rotation. PreviousUntil is zero until the overlap has started.
	Previous      []byte    `json:"previous,omitempty"`
	PreviousUntil time.Time `json:"previousUntil,omitzero"`
	// RotateRequest and RevokeRequest are hashes of the annotations that were last carried out.
	RotateRequest string `json:"rotateRequest,omitempty"`
	RevokeRequest string `json:"revokeRequest,omitempty"`
	// Next is when the schedule replaces the password, or zero. It follows from the spec.
	Next time.Time `json:"-"`
}

// Method returns the method of the present password, given the one that the spec names.
func (r Rotation) Method(inSpec access.Method) access.Method { return cmp.Or(r.Mechanism, inSpec) }

// AwaitsConnectionSecret reports whether the old password is valid until further notice.
func (r Rotation) AwaitsConnectionSecret() bool { return r.Previous != nil && r.PreviousUntil.IsZero() }

// Status describes a password that the connection Secret has. It is nil for a password that is not tracked.
func (r Rotation) Status(method access.Method) *streamlinev1.PasswordStatus {
	if r.Since.IsZero() {
		return nil
	}
	status := &streamlinev1.PasswordStatus{
		Mechanism: string(method), PreviousValidUntil: timeOrNil(r.PreviousUntil), NextRotation: timeOrNil(r.Next),
	}
	if r.IsReplacement {
		status.LastRotation = timeOrNil(r.Since)
	}
	return status
}

func timeOrNil(t time.Time) *metav1.Time {
	if t.IsZero() {
		return nil
	}
	return &metav1.Time{Time: t}
}

// schedule is a user's spec.authentication.rotation. every is zero if the password is rotated only on request.
type schedule struct{ overlap, every time.Duration }

func parseSchedule(spec streamlinev1.Rotation) (schedule, error) {
	overlap, overlapErr := time.ParseDuration(cmp.Or(string(spec.Overlap), defaultOverlap.String()))
	every, everyErr := time.ParseDuration(cmp.Or(string(spec.Every), "0"))
	switch {
	case overlapErr != nil || overlap < minOverlap:
		return schedule{}, errors.New(rotationField + ".overlap has to be a time of at least 1m, such as 1h")
	case everyErr != nil || spec.Every != "" && (every < minInterval || every <= overlap):
		return schedule{}, errors.New(rotationField + ".every has to be at least 1h, and longer than the overlap")
	}
	return schedule{overlap: overlap, every: every}, nil
}

// rotator decides the next password of one user.
type rotator struct {
	user *streamlinev1.StreamlineUser
	now  time.Time
	// schedule is nil if the user's password cannot be rotated. refusal then says why, if the user asks for that.
	schedule *schedule
	refusal  error
	// canOverlap means that the brokers can hold two passwords for this user.
	canOverlap bool
	// revoked has the passwords that the user has just asked to end.
	revoked [][]byte
}

func (p *Provider) newRotator(u *streamlinev1.StreamlineUser) rotator {
	asked := u.Spec.Authentication
	r := rotator{
		user: u, now: p.Now.Truncate(time.Second), // The status holds whole seconds.
		canOverlap: p.KeepsTwoPasswords && access.MethodOf(asked.Type).IsScram(),
	}
	switch {
	case asked.Rotation == nil:
	case !r.canOverlap:
		r.refusal = errors.New(rotationField + " needs a SCRAM login on the engine Kafka; " +
			"no other login can have two passwords at once")
	default:
		parsed, err := parseSchedule(*asked.Rotation)
		if err == nil {
			r.schedule = &parsed
		}
		r.refusal = err
	}
	return r
}

// request returns a hash of an annotation's value, which can be of any length, or "" if the user does not have it.
func (r *rotator) request(annotation string) string {
	value := r.user.Annotations[annotation]
	if value == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(value))
	return hex.EncodeToString(sum[:8])
}

// next returns the password and the Rotation to store. password is empty for a new Secret.
func (r *rotator) next(password, stored []byte) ([]byte, Rotation) {
	rotate, revoke := r.request(streamlinev1.RotatePasswordAnnotation), r.request(streamlinev1.RevokePasswordAnnotation)
	var state Rotation
	if len(password) == 0 || json.Unmarshal(stored, &state) != nil {
		state = Rotation{}
	}
	if !r.canOverlap {
		state.Mechanism, state.Previous, state.PreviousUntil = "", nil, time.Time{}
	}

	switch isRevoked := revoke != "" && revoke != state.RevokeRequest; {
	case len(password) == 0:
		password, state.RotateRequest = OrRandom(nil), rotate
	case isRevoked:
		r.revoked = [][]byte{password, state.Previous}
		password = OrRandom(nil)
		state = Rotation{Since: r.now, IsReplacement: true, Mechanism: state.Mechanism, RotateRequest: rotate}
	default:
		r.advanceOverlap(&state)
		password = r.rotateIfDue(password, &state, rotate)
	}
	state.RevokeRequest = revoke
	r.settleMechanism(&state)

	isTracked := r.schedule != nil || state.RotateRequest != "" || state.RevokeRequest != "" || len(stored) > 0
	if state.Since.IsZero() && isTracked {
		state.Since = r.now
	}
	if r.schedule != nil && r.schedule.every > 0 {
		state.Next = state.Since.Add(r.schedule.every)
	}
	return password, state
}

// settleMechanism keeps an edit of the spec's type from moving a rotated password to a mechanism that no client uses.
func (r *rotator) settleMechanism(state *Rotation) {
	inSpec := r.methodInSpec()
	switch {
	case r.schedule != nil:
		state.Mechanism = state.Method(inSpec)
	case state.Mechanism == inSpec && state.Previous == nil:
		state.Mechanism = ""
	}
}

func (r *rotator) methodInSpec() access.Method {
	return access.MethodOf(r.user.Spec.Authentication.Type)
}

// advanceOverlap starts the overlap once the connection Secret has the new password, and ends it when its time is up.
func (r *rotator) advanceOverlap(state *Rotation) {
	shown := r.user.Status.Password
	method := state.Method(r.methodInSpec())
	isPublished := shown != nil && shown.Mechanism == string(method) && shown.LastRotation.Equal(timeOrNil(state.Since))
	switch {
	case state.AwaitsConnectionSecret() && isPublished:
		overlap := cmp.Or(r.schedule, &schedule{overlap: defaultOverlap}).overlap
		state.PreviousUntil = r.now.Add(overlap + time.Second)
	case !state.PreviousUntil.IsZero() && !r.now.Before(state.PreviousUntil):
		state.Previous, state.PreviousUntil = nil, time.Time{}
	}
}

// rotateIfDue waits for the end of an overlap, since Kafka has no room for a third password. A user whose spec has lost
// its rotation goes back to the spec's mechanism, with a last overlap.
func (r *rotator) rotateIfDue(password []byte, state *Rotation, request string) []byte {
	if request == "" { // The same value counts again once the annotation has been removed.
		state.RotateRequest = ""
	}
	method, isRequested := state.Method(r.methodInSpec()), request != state.RotateRequest
	isDue := method != r.methodInSpec() && r.user.Spec.Authentication.Rotation == nil
	if r.schedule != nil {
		isScheduled := r.schedule.every > 0 && !state.Since.IsZero() && !r.now.Before(state.Since.Add(r.schedule.every))
		isDue = isRequested || isScheduled
	} else if isRequested && r.refusal == nil {
		r.refusal = fmt.Errorf("the annotation %s needs %s; %s replaces the password with no overlap",
			streamlinev1.RotatePasswordAnnotation, rotationField, streamlinev1.RevokePasswordAnnotation)
	}
	if !isDue || state.Previous != nil {
		return password
	}
	*state = Rotation{
		Since: r.now, IsReplacement: true, Mechanism: method.OtherScram(), Previous: password, RotateRequest: request,
	}
	return OrRandom(nil)
}

// refuseAnnotations returns an error if a user asks for a new password that Kingpost does not generate.
func refuseAnnotations(u *streamlinev1.StreamlineUser) error {
	for _, key := range []string{streamlinev1.RotatePasswordAnnotation, streamlinev1.RevokePasswordAnnotation} {
		if u.Annotations[key] != "" {
			return fmt.Errorf("the annotation %s is for a password that Kingpost generates, and has changed nothing; "+
				"change the user's own Secret, and remove the annotation", key)
		}
	}
	return nil
}
