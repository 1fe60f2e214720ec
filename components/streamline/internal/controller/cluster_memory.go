package controller

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"kingpost.io/kingpost/components/streamline/internal/access"
)

// A broker reads the users in its policy only when it starts. So changes to them wait until no more have come for
// userQuietTime, but at most maxUserWait, and then share one restart.
const (
	userQuietTime = 2 * time.Second
	maxUserWait   = 20 * time.Second
)

// clusterMemory is what the cluster controller keeps from one reconcile of a cluster to the next.
type clusterMemory struct {
	// policies has the policies in use, by the name of their config Secret. They outlast that Secret's deletion.
	policies map[string]*access.Policy
	// configSecrets are the last that were applied, one for each StatefulSet. An earlier release may have built such a
	// Secret, and then only this copy can repair it.
	configSecrets []*corev1.Secret
	userBatch     userBatch
}

// userBatch collects changes to users.
type userBatch struct {
	// pending is a policy that has not been applied. It came at the time last, and the batch began at the time first.
	pending     *access.Policy
	first, last time.Time
}

// wait returns how long the wanted policy is still to wait for further changes to users.
func (b *userBatch) wait(wanted, applied *access.Policy, now time.Time) time.Duration {
	if !access.SameListener(wanted, applied) || equality.Semantic.DeepEqual(wanted, applied) {
		b.pending = nil
		return 0
	}
	if b.pending == nil {
		b.first = now
	}
	if !equality.Semantic.DeepEqual(wanted, b.pending) {
		b.pending, b.last = wanted, now
	}
	return max(min(b.last.Add(userQuietTime).Sub(now), b.first.Add(maxUserWait).Sub(now)), 0)
}
