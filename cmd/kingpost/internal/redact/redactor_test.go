package redact

import (
	"encoding/base64"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"
)

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func parsed(t *testing.T, text string) (obj map[string]any) {
	require.NoError(t, yaml.Unmarshal([]byte(text), &obj))
	return obj
}

func TestASecretsValueIsHiddenInEveryEncoding(t *testing.T) {
	const value = `p@ss "wörd"/<1>?`
	r := New(nil)
	r.LearnSecret("any", value+"\n")
	for _, form := range []string{
		value, inBase64(value), inBase64(value + "\n"), "70407373202277c3b67264222f3c313e3f",
		`p%40ss+%22w%C3%B6rd%22%2F%3C1%3E%3F`, `p%40ss%20%22w%C3%B6rd%22%2F%3C1%3E%3F`, `p%40ss+%22w%c3%b6rd%22%2f%3c1%3e%3f`,
		`p@ss \"wörd\"/<1>?`, `p@ss \"wörd\"/\u003c1\u003e?`, `p@ss \"w\u00f6rd\"/<1>?`, `p@ss \\\"wörd\\\"/<1>?`,
	} {
		assert.Equal(t, "before<hidden>after", r.Text("before"+form+"after"), form)
	}
	for _, user := range []string{"a:", "ab:", "abc:"} {
		assert.Regexp(t, `^.{3,6}<hidden>.{1,8}$`, r.Text(inBase64(user+value+"!")))
	}
}

func TestThePartsOfASecretsValueAreHidden(t *testing.T) {
	for _, c := range []struct{ key, value, marked string }{
		{".dockerconfigjson", `{"auths":{"mirror.test":{"auth":"` + inBase64("robot:pull-1234") + `"}}}`, "robot used «pull-1234» at mirror.test"},
		{"client.properties", "security.protocol=SASL_SSL\nsasl.jaas.config=a.B required password=\"jaas-1234\";\n", "SASL_SSL with «jaas-1234»"},
		{"url", "redis://app:a%2Fb-1234@store:6379", "app sent «a/b-1234» to store:6379"},
		{"tls.key", "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\nhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----\n", "INFO «MIIEvQIBADANBgkq»\nINFO «hkiG9w0BAQEFAASC»"},
		{"notes", "first line\nsecond line", "read «first line\nsecond line»."},
		{"token", "ABCDEFGHIJKLMNOP0123456789abcdefXYZ", "cut at «ABCDEFGHIJKLMNOP»"},
		{"server.properties", "listener.name.internal.ssl.client.auth=required\nacks=all\n", "ssl.client.auth = required\na key is required"},
		{"headers", "authorization=Bearer%20otlp-1234,x-team=team-1234,x-env=staging", "staging refused «otlp-1234» and «team-1234»"},
		{"pin", "42", `«42» is not 1423, and follows\n«42»`},
		{"replicas", "3", "3 replicas"},
		{"username", "orders", "orders is a name"},
		{"word", "password", "«password»=«other»"},
	} {
		r := New(sets.New("orders"))
		r.LearnSecret(c.key, c.value)
		text, want := unmarked(c.marked)
		assert.Equal(t, want, r.Text(text), c.key)
	}
}

func TestObjectHidesCredentialsAndNothingElse(t *testing.T) {
	text, want := unmarked(`
metadata:
  name: kafka-0
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '«{"spec": {"password": "former-1"}}»', a.test/token: «a», kingpost.io/rotate-password: today}
spec:
  image: apache/kafka:4
  owner: «kafka»
  env:
  - {name: ANY, value: «opaque-1234»}
  - {name: OTEL_EXPORTER_OTLP_HEADERS, value: "«x-team=team-1234,x-env=staging»"}
  - {name: CODEC, value: «producer»}
  - {name: PIN, value: "«1234»"}
  - {name: THREADS, value: "8"}
  - {name: RETENTION_MS, value: "604800000"}
  - {name: TOKEN, valueFrom: {secretKeyRef: {name: db, key: password}}}
  args: [--api-key, «b», --port, "80", --token=«c»]
  tolerations: [{key: dedicated, value: brokers}]
  volumes: [{secret: {secretName: db, items: [{key: a, path: b}]}}]
  credentials: {secretRef: db, key: password, value: «d», other: «e»}
  plugin: {headers: {X-Team: «f»}, add: [{name: x-team, value: «g»}], password: «123456», top_k: 3}
  envoy: {header: {key: x-team, value: «h»}}
status:
  password: {since: yesterday}
  connectionSecret: checkout
  conditions: [{reason: Refused, message: "the producer sent «opaque-1234», «team-1234» and «former-1»"}]`)
	r := New(nil)
	r.LearnSecret("username", "kafka")
	r.LearnObject(parsed(t, text))
	assert.Equal(t, parsed(t, want), r.Object(parsed(t, text)))
}

func TestObjectHidesTheFieldsOfAFileOrAPatch(t *testing.T) {
	for file, want := range map[string]string{
		"# A comment.\nb: 1\na: 2\n":                                               "# A comment.\nb: 1\na: 2\n",
		"a: 1\n---\nenv:\n- name: A\n  value: x\n":                                 "a: 1\n---\nenv:\n- name: A\n  value: <hidden>\n",
		"- {op: add, path: /env/0/value, value: x}":                                "- op: add\n  path: /env/0/value\n  value: <hidden>\n",
		"- {op: add, path: /spec/replicas, value: two}":                            "- {op: add, path: /spec/replicas, value: two}",
		"- {op: add, path: /data/password, value: x}":                              "- op: add\n  path: /data/password\n  value: <hidden>\n",
		`{"headers": {"a": "x"}}`:                                                  "{\n  \"headers\": {\n    \"a\": \"<hidden>\"\n  }\n}\n",
		`{"env": [{"name": "A", "value": "x"}], "args": ["-Dsasl.jaas.config=y"]}`: "<hidden>",
		"kind: Secret\nstringData:\n  a: x\n":                                      "kind: Secret\nstringData:\n  a: <hidden>\n",
		"listeners=A://:1\nssl.key.password=x\nlog.retention.hours=168\n":          "listeners=A://:1\nssl.key.password=<hidden>\nlog.retention.hours=168\n",
	} {
		assert.Equal(t, map[string]any{"file": want}, New(nil).Object(map[string]any{"file": file}))
	}
}

func TestAPatchWithAMistakeShowsNoVariable(t *testing.T) {
	inSpec := func(text string) map[string]any {
		return map[string]any{"patches": []any{map[string]any{"patch": text}}}
	}
	for text, want := range map[string]string{
		"env:\n  - name: A\n    value: x\n wrongly: indented\n":           "<hidden>",
		"env: [{name: A, value: 123456789012}, {name: B, value: 8}]":      "env:\n- name: A\n  value: <hidden>\n- name: B\n  value: 8\n",
		"# env: [{name: A, value: x}]\nspec:\n  priorityClassName: top\n": "spec:\n  priorityClassName: top\n",
	} {
		assert.Equal(t, inSpec(want), New(nil).Object(inSpec(text)))
	}
}

func copied(t *testing.T, r *Redactor, text string) string {
	var out strings.Builder
	require.NoError(t, r.Copy(&out, strings.NewReader(text)))
	return out.String()
}

func TestCopyFindsACredentialAcrossWindows(t *testing.T) {
	r := New(nil)
	r.LearnSecret("a", "known\nvalue")
	text, want := unmarked("«known\nvalue» password=«abc» end\n")
	for _, border := range []int{windowSize - margin, windowSize} {
		for _, shift := range []int{0, 3, 11, 16, 22} {
			filler := strings.Repeat("\n", border-shift)
			got := copied(t, r, filler+text+filler)
			assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(got))
			assert.Len(t, got, 2*len(filler)+len(want))
		}
	}
}

func TestCopyHidesCredentialsOfAnySize(t *testing.T) {
	long := strings.Repeat("0123456789", windowSize/4)
	assert.Equal(t, "a token=<hidden>\nnext\n", copied(t, New(nil), "a token="+long+"\nnext\n"))
	r := New(nil)
	r.LearnSecret("a", long)
	assert.Equal(t, "a <hidden>\nnext\n", copied(t, r, "a "+long+"\nnext\n"))
}

func TestCopyLeavesOutALineThatWasCut(t *testing.T) {
	var out strings.Builder
	broken := errors.New("connection reset")
	err := New(nil).Copy(&out, io.MultiReader(strings.NewReader("whole\nhalf of a kno"), iotest.ErrReader(broken)))
	require.ErrorIs(t, err, broken)
	assert.Equal(t, "whole\n", out.String())
}

func BenchmarkCopy(b *testing.B) {
	r := New(nil)
	for i := range 10000 {
		r.LearnSecret("password", inBase64(strings.Repeat(string(rune('A'+i)), 20)))
	}
	r.LearnSecret("pin", "1234")
	log := strings.Repeat(`{"level":"info","ts":"2027-01-02T04:05:06Z","msg":"Applied the object","url":"http://a.test:80/b?c=d"}`+"\n", 100000)
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		require.NoError(b, r.Copy(io.Discard, strings.NewReader(log)))
	}
}
