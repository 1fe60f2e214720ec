package credentials

import (
	"crypto/x509"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/pkg/apply"
)

// shelf holds Secrets that are all Kingpost's. tests/streamline has the others.
type shelf map[string]Data

func (s shelf) Get(name string) *corev1.Secret {
	if s[name] == nil {
		return nil
	}
	return &corev1.Secret{Data: s[name]}
}

func (shelf) Owns(apply.Owner, *corev1.Secret) bool { return true }

func (s shelf) Keep(_ apply.Owner, name string, renew func(Data) (Data, error)) (Data, error) {
	data, err := renew(s[name])
	if s[name] == nil {
		s[name] = Data{}
	}
	maps.Copy(s[name], data)
	return data, err
}

func parse[T any](t *testing.T, text string) *T {
	var obj T
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &obj))
	return &obj
}

func inputs(t *testing.T, spec string) Inputs {
	return Inputs{Cluster: parse[streamlinev1.StreamlineCluster](t, `{metadata: {name: orders, namespace: shop}, spec: {image: streamline, `+spec+`}}`), Secrets: shelf{}, Now: time.Unix(2e9, 0)}
}

func TestCertificatesAreRenewedInTimeForTwentyYears(t *testing.T) {
	in := inputs(t, `authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}`)
	in.Users = append(in.Users, parse[streamlinev1.StreamlineUser](t, `{metadata: {name: app}, spec: {authentication: {type: tlsClientAuth}}}`))
	last := Resolve(in)
	for end := in.Now.AddDate(20, 0, 0); in.Now.Before(end); {
		in.Now = last.Due.Add(-time.Second)
		require.Equal(t, last.Policy, Resolve(in).Policy, "nothing changes early")
		in.Now = last.Due
		next := Resolve(in)
		require.NotEqual(t, last.Policy, next.Policy)
		require.Equal(t, last.Policy.Accounts, next.Policy.Accounts, "a client's old certificate stays good")
		for _, served := range []pki.Pair{last.Policy.TLS.Server, next.Policy.TLS.Server} {
			chain := [][]byte{served.Leaf().Raw}
			require.NoError(t, pki.Verify(chain, pki.Pool(last.Policy.TLS.Authorities), x509.ExtKeyUsageServerAuth, in.Now.AddDate(0, 0, 29)), "for a client with the old authority")
		}
		require.NoError(t, pki.InDate(last.Users["app"].Login.Identity.Leaf(), in.Now.AddDate(0, 0, 29)))
		last = next
	}
}

func TestAUserWhoWouldOverfillTheSecretPushesNobodyOut(t *testing.T) {
	in := inputs(t, `authentication: {enabled: true}`)
	greedy := func(name string) *streamlinev1.StreamlineUser {
		u := parse[streamlinev1.StreamlineUser](t, `{metadata: {name: `+name+`}, spec: {authentication: {type: scram-sha-512}}}`)
		for i := range 256 {
			u.Spec.ACLs = append(u.Spec.ACLs, streamlinev1.ACL{
				Resource: "Group", Name: streamlinev1.ResourceName(fmt.Sprint(i, strings.Repeat("x", 200))), Operations: []streamlinev1.Operation{"Read"},
			})
		}
		return u
	}
	in.Users = append(in.Users, greedy("x"), greedy("z"))
	in.Applied = Resolve(in).Policy
	in.Users = append(in.Users, greedy("a"), parse[streamlinev1.StreamlineUser](t, `{metadata: {name: small}, spec: {authentication: {type: scram-sha-512}}}`))
	r := Resolve(in)
	assert.Equal(t, "TooManyRules", r.Users["a"].Fault.Reason)
	for _, name := range []string{"x", "z", "small"} {
		assert.NotNil(t, r.Policy.Account(name), name)
	}
	files, err := engine.Of(in.Cluster).Files(r.Policy)
	require.NoError(t, err)
	policy, err := json.Marshal(r.Policy)
	require.NoError(t, err)
	assert.Less(t, len(policy)+len(files["users.json"])+len(files["acls.json"]), corev1.MaxSecretSize)
	assert.NotContains(t, string(policy)+string(files["users.json"]), string(r.Users["small"].Login.Password))
}

func TestAWrongRuleHoldsBackNoNewPassword(t *testing.T) {
	in := inputs(t, `authentication: {enabled: true}`)
	in.Users = append(in.Users, parse[streamlinev1.StreamlineUser](t,
		`{metadata: {name: app}, spec: {authentication: {type: scram-sha-512}, acls: [{resource: Topic, name: a, operations: [Read]}]}}`))
	in.Applied = Resolve(in).Policy
	in.Users[0].Spec.ACLs[0].Name = ""
	delete(in.Secrets.Get("app-credentials").Data, "password")
	before, after := in.Applied.Account("app"), Resolve(in).Policy.Account("app")
	assert.Equal(t, before.Rules, after.Rules)
	assert.NotEqual(t, before.Keys, after.Keys)
}

func TestAPasswordThatAFileCannotHoldStallsItsUserAndStaysInForce(t *testing.T) {
	for _, name := range []string{"Streamline", "Kafka"} {
		in := inputs(t, `authentication: {enabled: true}, engine: `+name)
		in.Secrets = shelf{"given": {"password": []byte("word\n")}}
		in.Users = append(in.Users, parse[streamlinev1.StreamlineUser](t,
			`{metadata: {name: app}, spec: {authentication: {type: scram-sha-512, credentials: {secretRef: given}}}}`))
		app := Resolve(in).Users["app"]
		assert.True(t, app.Shortfall.IsStalled(), name)
		assert.NotContains(t, app.Shortfall.Message, "word\n")
		assert.True(t, app.HasLogin && app.Account != nil && app.Fault.IsReady(), name)
		assert.Equal(t, "word\n", string(app.Login.Password))
	}
}

func TestADeletedUsersPasswordAndKeyAreNotUsedAgain(t *testing.T) {
	in := inputs(t, `authentication: {enabled: true}, tls: {enabled: true, mtlsEnabled: true}`)
	in.Users = append(in.Users, parse[streamlinev1.StreamlineUser](t, `{metadata: {name: app}, spec: {authentication: {type: scram-sha-512}}}`))
	old := Resolve(in).Users["app"].Login
	admin := in.Secrets.Get("orders-admin").Data
	admin[RevokedKey] = Revoke(Revoke(nil, "app", old.Password), "app", old.Identity.Key)

	renewed := Resolve(in).Users["app"].Login
	assert.Len(t, renewed.Password, 32)
	assert.NotEqual(t, old.Password, renewed.Password)
	assert.NotEqual(t, pki.Pin(old.Identity.Leaf()), pki.Pin(renewed.Identity.Leaf()))
	assert.Equal(t, renewed, Resolve(in).Users["app"].Login)
}
