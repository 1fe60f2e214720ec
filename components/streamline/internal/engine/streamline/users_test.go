package streamline_test

import (
	"crypto/x509"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine/enginetest"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

func TestCertificatesAreRenewedInTimeForTwentyYears(t *testing.T) {
	in := enginetest.CredentialInputs(t, `image: streamline, authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}`)
	in.Users = append(in.Users, enginetest.Parse[streamlinev1.StreamlineUser](t, `{metadata: {name: app}, spec: {authentication: {type: tlsClientAuth}}}`))
	last := enginetest.EnsureCredentials(in)
	for end := in.Now.AddDate(20, 0, 0); in.Now.Before(end); {
		in.Now = last.NextChange.Add(-time.Second)
		require.Equal(t, last.Policy, enginetest.EnsureCredentials(in).Policy, "nothing changes early")
		in.Now = last.NextChange
		next := enginetest.EnsureCredentials(in)
		require.NotEqual(t, last.Policy, next.Policy)
		require.Equal(t, last.Policy.Accounts, next.Policy.Accounts, "a client's old certificate stays good")
		for _, served := range []pki.Pair{last.Policy.TLS.Server, next.Policy.TLS.Server} {
			chain := [][]byte{served.Leaf().Raw}
			require.NoError(t, pki.Verify(chain, pki.CertPool(last.Policy.TLS.Authorities), x509.ExtKeyUsageServerAuth, in.Now.AddDate(0, 0, 29)), "for a client with the old authority")
		}
		require.NoError(t, pki.CheckValidity(last.Users["app"].Login.Identity.Leaf(), in.Now.AddDate(0, 0, 29)))
		last = next
	}
}

func TestAUserWhoWouldOverfillTheSecretPushesNobodyOut(t *testing.T) {
	in := enginetest.CredentialInputs(t, `image: streamline, authentication: {enabled: true}`)
	greedy := func(name string) *streamlinev1.StreamlineUser {
		u := enginetest.Parse[streamlinev1.StreamlineUser](t, `{metadata: {name: `+name+`}, spec: {authentication: {type: scram-sha-512}}}`)
		for i := range 256 {
			u.Spec.ACLs = append(u.Spec.ACLs, streamlinev1.ACL{
				Resource: "Group", Name: streamlinev1.ResourceName(fmt.Sprint(i, strings.Repeat("x", 200))), Operations: []streamlinev1.Operation{"Read"},
			})
		}
		return u
	}
	in.Users = append(in.Users, greedy("x"), greedy("z"))
	in.Applied = enginetest.EnsureCredentials(in).Policy
	in.Users = append(in.Users, greedy("a"), enginetest.Parse[streamlinev1.StreamlineUser](t, `{metadata: {name: small}, spec: {authentication: {type: scram-sha-512}}}`))
	r := enginetest.EnsureCredentials(in)
	assert.Equal(t, "TooManyRules", r.Users["a"].Fault.Reason)
	for _, name := range []string{"x", "z", "small"} {
		assert.NotNil(t, r.Policy.Account(name), name)
	}
	built, err := build(t, `authentication: {enabled: true}`, *r.Policy)
	require.NoError(t, err)
	files := built.ConfigSecret.Data
	policy, err := json.Marshal(r.Policy)
	require.NoError(t, err)
	assert.Less(t, len(policy)+len(files["users.json"])+len(files["acls.json"]), corev1.MaxSecretSize)
	assert.NotContains(t, string(policy)+string(files["users.json"]), string(r.Users["small"].Login.Password))
}

func TestAWrongRuleHoldsBackNoNewPassword(t *testing.T) {
	in := enginetest.CredentialInputs(t, `image: streamline, authentication: {enabled: true}`)
	in.Users = append(in.Users, enginetest.Parse[streamlinev1.StreamlineUser](t,
		`{metadata: {name: app}, spec: {authentication: {type: scram-sha-512}, acls: [{resource: Topic, name: a, operations: [Read]}]}}`))
	in.Applied = enginetest.EnsureCredentials(in).Policy
	in.Users[0].Spec.ACLs[0].Name = ""
	delete(in.Secrets.Get("app-credentials").Data, "password")
	before, after := in.Applied.Account("app"), enginetest.EnsureCredentials(in).Policy.Account("app")
	assert.Equal(t, before.Rules, after.Rules)
	assert.NotEqual(t, before.Keys, after.Keys)
}

func TestAPasswordThatAFileCannotHoldStallsItsUserAndStaysInForce(t *testing.T) {
	for _, name := range []string{"Streamline", "Kafka"} {
		in := enginetest.CredentialInputs(t, `image: streamline, authentication: {enabled: true}, engine: `+name)
		in.Secrets = enginetest.Secrets{"given": {"password": []byte("word\n")}}
		in.Users = append(in.Users, enginetest.Parse[streamlinev1.StreamlineUser](t,
			`{metadata: {name: app}, spec: {authentication: {type: scram-sha-512, credentials: {secretRef: given}}}}`))
		app := enginetest.EnsureCredentials(in).Users["app"]
		assert.True(t, app.Shortfall.IsStalled(), name)
		assert.NotContains(t, app.Shortfall.Message, "word\n")
		assert.True(t, app.HasLogin && app.Account != nil && app.Fault.IsReady(), name)
		assert.Equal(t, "word\n", string(app.Login.Password))
	}
}

func TestADeletedUsersPasswordAndKeyAreNotUsedAgain(t *testing.T) {
	in := enginetest.CredentialInputs(t, `image: streamline, authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}`)
	in.Users = append(in.Users, enginetest.Parse[streamlinev1.StreamlineUser](t, `{metadata: {name: app}, spec: {authentication: {type: scram-sha-512}}}`))
	old := enginetest.EnsureCredentials(in).Users["app"].Login
	admin := in.Secrets.Get("orders-admin").Data
	admin[credentials.RevokedKey] = credentials.Revoke(credentials.Revoke(nil, "app", old.Password), "app", old.Identity.Key)

	renewed := enginetest.EnsureCredentials(in).Users["app"].Login
	assert.Len(t, renewed.Password, 32)
	assert.NotEqual(t, old.Password, renewed.Password)
	assert.NotEqual(t, pki.Pin(old.Identity.Leaf()), pki.Pin(renewed.Identity.Leaf()))
	assert.Equal(t, renewed, enginetest.EnsureCredentials(in).Users["app"].Login)
}
