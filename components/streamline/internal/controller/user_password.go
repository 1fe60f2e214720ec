package controller

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

// hasNewPassword passes the change to a user's status by which the cluster controller starts an overlap.
var hasNewPassword = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	old, _ := e.ObjectOld.(*user)
	u, _ := e.ObjectNew.(*user)
	return !equality.Semantic.DeepEqual(old.Status.Password, u.Status.Password)
}}

// reportPassword describes the password that the connection Secret has now, and records an Event for each step of a
// rotation. isPreviousLeft means that the brokers have yet to drop the password of an overlap that has ended.
func (r *userController) reportPassword(u *user, given credentials.User, isPreviousLeft bool) {
	before, now := u.Status.Password, given.Rotation.Status(given.Login.Method)
	if now == nil || !given.Login.UsesSASL() {
		u.Status.Password = nil
		return
	}
	if before == nil {
		before = &streamlinev1.PasswordStatus{}
	}
	hasPrevious := given.Rotation.Previous != nil
	if isPreviousLeft {
		now.PreviousValidUntil = before.PreviousValidUntil
	}
	u.Status.Password = now

	record := func(reason, format string, args ...any) {
		r.events.Eventf(u, nil, corev1.EventTypeNormal, reason, "Rotate", format, args...)
	}
	switch isNew := now.LastRotation != nil && !now.LastRotation.Equal(before.LastRotation); {
	case isNew && hasPrevious:
		record(streamlinev1.ReasonPasswordRotated, "the Secret %s has a new password, for %s; "+
			"the previous password works until status.password.previousValidUntil", names.Connection(u), now.Mechanism)
	case isNew:
		record(streamlinev1.ReasonPasswordRotated, "the Secret %s has a new password, which replaced the previous one "+
			"with no overlap; a connection that is open ends when it next has to log in", names.Connection(u))
	case before.PreviousValidUntil != nil && now.PreviousValidUntil == nil:
		record(streamlinev1.ReasonPasswordEnded, "the previous password no longer works; its overlap was until %s",
			before.PreviousValidUntil.UTC().Format(time.RFC3339))
	}
}
