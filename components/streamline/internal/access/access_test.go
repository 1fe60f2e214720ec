package access

import (
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

func rulesOf(t *testing.T, text string) ([]Rule, error) {
	var spec streamlinev1.StreamlineUserSpec
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &spec))
	return RulesOf(spec)
}

func TestBothSpellingsGiveTheSameRules(t *testing.T) {
	rules, err := rulesOf(t, `{acls: [{resource: TransactionalId, name: a, patternType: prefixed, operations: [Write], effect: deny}, {resource: Cluster, operations: [IdempotentWrite]}],
  authorization: {acls: [{resourceType: transactional-id, resourceName: a, patternType: prefixed, operations: [write], permission: deny}, {resourceType: cluster, operations: [idempotent-write]}]}}`)
	require.NoError(t, err)
	assert.Equal(t, []Rule{{"cluster", ClusterResourceName, false, "idempotentwrite", false, ""}, {"transactionalid", "a", true, "write", true, ""}}, rules)
	for spelling, want := range map[string]Method{"scram-sha-256": Scram256, "scram-sha512": Scram512, "tls-client-auth": Certificate, "tlsClientAuth": Certificate, "plain": Plain} {
		assert.Equal(t, want, MethodOf(spelling))
	}
}

func TestARuleThatCouldNeverMatchIsRefused(t *testing.T) {
	for spec, want := range map[string]string{
		`acls: [{resource: Topic, operations: [Read]}]`:                                        "spec.acls[0]: a Topic needs a name",
		`acls: [{resource: Group, name: "*", patternType: prefixed, operations: [Read]}]`:      "a star",
		`acls: [{resource: Group, name: "a\nb", operations: [Read]}]`:                          "control character",
		`authorization: {acls: [{resourceType: group, resourceName: a, operations: [write]}]}`: "spec.authorization.acls[0].operations: a group has no operation write",
	} {
		_, err := rulesOf(t, spec)
		assert.ErrorContains(t, err, want)
	}
}

func TestKeysMatchTheExampleInRFC7677(t *testing.T) {
	salt, err := base64.StdEncoding.DecodeString("W22ZaJ0SNY7soEsUEjb6gQ==")
	require.NoError(t, err)
	keys, err := KeysFor(Scram256, []byte("pencil"), salt)
	require.NoError(t, err)
	assert.Equal(t, "WG5d8oPm3OtcPnkdi4Uo7BkeZkBFzpcXkuLmtbsT4qY=", base64.StdEncoding.EncodeToString(keys.Stored))
	assert.Equal(t, "wfPLwcE6nTWhTAmQ7tl2KeoiWGPlZqQxSrmfPwDl2dU=", base64.StdEncoding.EncodeToString(keys.Server))
}

func TestAPasswordStaysDataInAClientsFiles(t *testing.T) {
	files := Connection{Address: "a:1", Login: Login{Name: "app", Method: Scram512, Password: []byte("é\"\\\nsecurity.protocol=PLAINTEXT")}}.Files()
	assert.Equal(t, `bootstrap.servers=a:1
security.protocol=SASL_PLAINTEXT
sasl.mechanism=SCRAM-SHA-512
sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required username="app" password="\u00e9\\"\\\\\\nsecurity.protocol=PLAINTEXT";
`, string(files["client.properties"]))
	assert.NotContains(t, string(files["librdkafka.conf"]), "protocol=PLAINTEXT")
	assert.Contains(t, string(files["librdkafka.conf"]), "# This format cannot hold the value of sasl.password.")
}

func TestAPasswordThatKcatWouldMisreadIsNamed(t *testing.T) {
	for password, cause := range map[string]string{
		"word\n": "line break", "two\rlines": "line break", "\tword": "white space", "word\t": "white space",
		`a\:b`: "backslash", `a\=b`: "backslash", strings.Repeat("x", 498): "497 bytes",
	} {
		assert.Contains(t, PasswordProblem(password), cause, "%q", password)
	}
	assert.Contains(t, PasswordProblem(" word"), "white space")
	for _, password := range []string{`"first": pässword \ #1`, "a=b,c", strings.Repeat("x", 497)} {
		assert.Empty(t, PasswordProblem(password), "%q", password)
	}
}

func TestJavaIsGivenAKeyInTheOneFormThatItReads(t *testing.T) {
	issued, err := pki.EnsureCA(pki.Pair{}, "app", time.Now())
	require.NoError(t, err)
	loaded, err := issued.Load()
	require.NoError(t, err)
	key, _ := loaded.PrivateKey.(*ecdsa.PrivateKey)
	encoded, err := x509.MarshalECPrivateKey(key)
	require.NoError(t, err)
	given := pki.Pair{Certificate: issued.Certificate, Key: pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded})}

	files := Connection{TLS: true, Login: Login{Method: Certificate, Identity: given}}.Files()
	assert.Equal(t, given.Key, files["tls.key"])
	assert.Contains(t, string(files["client.properties"]), "ssl.keystore.key="+PropertyValue(string(issued.Key))+"\n")
}
