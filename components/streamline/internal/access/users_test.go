package access

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"

	"kingpost.io/kingpost/components/streamline/internal/pki"
)

func TestCorrections(t *testing.T) {
	read, write := NewRule("topic", "a", "", "read", ""), NewRule("topic", "a", "", "write", "")
	app := DesiredUser{Method: Scram512, Password: []byte("p"), Rights: Rights{[]Rule{read}, Quotas{Produce: 1}}}
	ledger := DesiredUsers{"app": app, "cert": {Method: Certificate, Rights: Rights{Rules: []Rule{write}}}, "paused": {KeepLogin: true, KeepRights: true}}
	books := ActualUsers{
		Passwords: map[string][]Method{"app": {Scram512}, "paused": {Scram256}},
		Rules:     map[string][]Rule{"app": {read}, "CN=cert": {write}, "paused": {write}},
		Quotas:    map[string]Quotas{"app": {Produce: 1}},
	}
	assert.True(t, ledger.Diff(books, ledger).IsEmpty())
	assert.Equal(t, DesiredUsers{"app": app}, ledger.Diff(books, nil).Passwords, "a password cannot be read back")
	assert.True(t, books.Knows("cert"))
	assert.False(t, books.Knows("stranger"))

	books.Passwords["app"], books.Passwords["stranger"] = []Method{Scram256}, []Method{Scram512}
	books.Rules["app"], books.Rules["cert"] = []Rule{write}, []Rule{read}
	books.Quotas = map[string]Quotas{"stranger": {Consume: 1}}
	assert.Equal(t, UserChanges{
		Passwords: DesiredUsers{"app": app}, Revoked: map[string]Method{"app": Scram256, "stranger": Scram512},
		Added: map[string][]Rule{"app": {read}}, Removed: map[string][]Rule{"app": {write}, "cert": {read}},
		Quotas: map[string]Quotas{"app": {Produce: 1}, "stranger": {}},
	}, ledger.Diff(books, ledger))
}

func TestOldAndNewPodsTrustEachOtherAtEveryStep(t *testing.T) {
	first, second := pki.Pair{Certificate: []byte("first")}, pki.Pair{Certificate: []byte("second")}
	peers := (*Peers)(nil).Toward(first, false)
	for range 3 {
		next := peers.Toward(second, true)
		assert.NotEqual(t, peers, next)
		assert.True(t, bytes.Contains(peers.Trusted, next.Identity.Certificate) && bytes.Contains(next.Trusted, peers.Identity.Certificate))
		assert.Equal(t, next, next.Toward(second, false), "the next step waits for the last pod")
		peers = next
	}
	assert.Equal(t, &Peers{second, second.Certificate}, peers)
}
