package plan

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/dryrun"
)

func printedDiff(t *testing.T, kind, before, after string, coloured bool) string {
	var states [2]unstructured.Unstructured
	for i, fields := range []string{before, after} {
		require.NoError(t, yaml.Unmarshal([]byte("{apiVersion: v1, kind: "+kind+", "+fields+"}"), &states[i]))
	}
	out := &textWriter{coloured: coloured}
	for _, f := range differences(&states[0], &states[1], dryrun.Secrets{"hunter3"}) {
		out.field(0, f)
	}
	return strings.TrimSpace(out.String())
}

func TestDifferences(t *testing.T) {
	const key = `"-----BEGIN EC PRIVATE KEY-----\nhunter2\n-----END EC PRIVATE KEY-----"`
	for _, c := range []struct{ kind, before, after, want string }{
		{"A", "metadata: {uid: a}, status: {a: 1}", "metadata: {uid: b}", ""},
		{"A", "spec: {a: 0, b: false}", "spec: {a: 1}", "spec.a: 0 -> 1\nspec.b: false -> (none)"},
		{"A", "env: [{name: A, value: a}, {name: B}]", "env: [{name: B}, {name: A, value: b}]", `env[A].value: "a" -> "b"`},
		{"A", "env: [{name: A}, {name: B}]", "env: [{name: B}, {name: A}]", "env:\n  + {\"name\":\"B\"}\n    {\"name\":\"A\"}\n  - {\"name\":\"B\"}"},
		{"A", `data: {a.yaml: "1\n2\n3\n4\n"}`, `data: {a.yaml: "1\n2\n3\nfive\n"}`, "data[a.yaml]:\n    3\n  - 4\n  + five"},
		{"A", `a: "1\n"`, `a: "1\n\e[2J"`, "a:\n    1\n  + \uFFFD[2J"},
		{"A", "metadata: {annotations: {kingpost.io/render: a}}", "metadata: {annotations: {kingpost.io/render: b}}, a: 1", "a: (none) -> 1"},
		{"A", "metadata: {annotations: {kingpost.io/render: a}}", "metadata: {annotations: {kingpost.io/render: b}}", `metadata.annotations[kingpost.io/render]: "a" -> "b"`},

		{"Secret", "data: {a: hunter1, b: same}", "data: {a: hunter2, b: same}", `data.a: "<hidden>" -> "<hidden>"`},
		{"Secret", "type: a", "type: a, data: {a: hunter2}", `data: (none) -> {"a":"<hidden>"}`},
		{"A", "spec: {}", "spec: {redis: {password: hunter2}}", `spec.redis: (none) -> {"password":"<hidden>"}`},
		{"A", "env: [{name: HF_TOKEN, value: hunter1}]", "env: [{name: HF_TOKEN, value: hunter2}]", `env[HF_TOKEN].value: "<hidden>" -> "<hidden>"`},
		{"A", "", "env: [{name: HF_TOKEN, value: hunter2}]", `env: (none) -> [{"name":"HF_TOKEN","value":"<hidden>"}]`},
		{"A", "", `proxy: "http://me:hunter@2@proxy:3128"`, `proxy: (none) -> "http://<hidden>@proxy:3128"`},
		{"A", "", `proxy: "http://hunter2@proxy"`, `proxy: (none) -> "http://<hidden>@proxy"`},
		{"A", "", `proxy: "http://hunter3.test"`, `proxy: (none) -> "http://<hidden>.test"`},
		{"A", "env: [{name: AWS_SECRET_KEY}, {name: DB_PASS}]", "env: [{name: AWS_SECRET_KEY, value: a}, {name: DB_PASS, value: b}]",
			"env[AWS_SECRET_KEY].value: (none) -> \"<hidden>\"\nenv[DB_PASS].value: (none) -> \"<hidden>\""},
		{"A", "", "data: {api-key: a, admin-password: b, key: c, topologyKey: d}", `data: (none) -> {"admin-password":"<hidden>","api-key":"<hidden>","key":"c","topologyKey":"d"}`},
		{"A", "", "bundle: " + key, `bundle: (none) -> "<hidden>"`},
	} {
		assert.Equal(t, c.want, printedDiff(t, c.kind, c.before, c.after, false))
	}
	assert.Equal(t, "a:\n  \x1b[31m- 1\x1b[0m\n  \x1b[32m+ 2\x1b[0m", printedDiff(t, "A", "a: [1]", "a: [2]", true))
}
