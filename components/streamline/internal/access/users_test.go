package access

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/components/streamline/internal/pki"
)

func TestDiffFindsTheChangesToUsers(t *testing.T) {
	read, write := NewRule("topic", "a", "", "read", ""), NewRule("topic", "a", "", "write", "")
	app := DesiredUser{Method: Scram512, Password: []byte("p"), Permissions: Permissions{[]Rule{read}, Quotas{Produce: 1}}}
	desired := DesiredUsers{"app": app, "cert": {Method: Certificate, Permissions: Permissions{Rules: []Rule{write}}}, "paused": {KeepLogin: true, KeepPermissions: true}}
	actual := ActualUsers{
		Passwords: map[string][]Method{"app": {Scram512}, "paused": {Scram256}},
		Rules:     map[string][]Rule{"app": {read}, "CN=cert": {write}, "paused": {write}},
		Quotas:    map[string]Quotas{"app": {Produce: 1}},
	}
	assert.True(t, desired.Diff(actual, desired).IsEmpty())
	assert.Equal(t, DesiredUsers{"app": app}, desired.Diff(actual, nil).Passwords, "a password cannot be read back")
	assert.True(t, actual.HasUser("cert"))
	assert.False(t, actual.HasUser("unknown"))

	actual.Passwords["app"], actual.Passwords["unknown"] = []Method{Scram256}, []Method{Scram512}
	actual.Rules["app"], actual.Rules["cert"] = []Rule{write}, []Rule{read}
	actual.Quotas = map[string]Quotas{"unknown": {Consume: 1}}
	assert.Equal(t, UserChanges{
		Passwords: DesiredUsers{"app": app}, PreviousPasswords: DesiredUsers{}, RevokedPasswords: map[string]Method{"app": Scram256, "unknown": Scram512},
		AddedRules: map[string][]Rule{"app": {read}}, RemovedRules: map[string][]Rule{"app": {write}, "cert": {read}},
		Quotas: map[string]Quotas{"app": {Produce: 1}, "unknown": {}},
	}, desired.Diff(actual, desired))
}

func TestOldAndNewPodsTrustEachOtherAtEveryStep(t *testing.T) {
	first, second := pki.Pair{Certificate: []byte("first")}, pki.Pair{Certificate: []byte("second")}
	peers := (*Peers)(nil).NextRotationStep(first, false)
	for range 3 {
		next := peers.NextRotationStep(second, true)
		assert.NotEqual(t, peers, next)
		assert.True(t, bytes.Contains(peers.Trusted, next.Identity.Certificate) && bytes.Contains(next.Trusted, peers.Identity.Certificate))
		assert.Equal(t, next, next.NextRotationStep(second, false), "the next step waits for the last pod")
		peers = next
	}
	assert.Equal(t, &Peers{second, second.Certificate}, peers)
}
