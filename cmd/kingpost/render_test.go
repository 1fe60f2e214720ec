package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

const (
	router = `apiVersion: vllm.ai/v1alpha1
kind: SemanticRouter
metadata:
  name: chat
spec:
  replicas: 2
  persistence:
    enabled: false
`
	broker = `apiVersion: streaming.streamlinelabs.dev/v1alpha1
kind: StreamlineCluster
metadata:
  name: orders
spec:
  replicas: 1
  authentication: {enabled: true}
  tls: {enabled: true}
`
	both = router + "---\n" + broker
)

// kingpost runs a command line in this process.
func kingpost(stdin string, args ...string) (out, warnings string, err error) {
	var stdout, stderr strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	err = root.Execute()
	return stdout.String(), stderr.String(), err
}

// writeFiles writes files by their relative paths into a new temporary folder.
func writeFiles(t *testing.T, files map[string]string) (folder string) {
	folder = t.TempDir()
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return folder
}

func TestFilesAsPeopleSaveThemRenderAlike(t *testing.T) {
	clean, _, err := kingpost(both, "render", "-f", "-")
	require.NoError(t, err)
	require.Contains(t, clean, "kind: StatefulSet")
	require.Contains(t, clean, "name: orders-config-<unknown>\n")
	require.Contains(t, clean, "tls.key: <hidden>\n")

	asJSON := func(text string) string {
		encoded, err := yaml.YAMLToJSON([]byte(text))
		require.NoError(t, err)
		pretty, err := json.MarshalIndent(json.RawMessage(encoded), "", "\t")
		require.NoError(t, err)
		return string(pretty)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(both)
	require.NoError(t, err)
	fromKubectl := strings.Replace(router, "  name: chat\n", `  name: chat
  namespace: default
  uid: 0b0c5c0e-5a55-4b1c-9d3c-0f1d3b1e2a77
  resourceVersion: "812"
  generation: 3
  creationTimestamp: 2026-01-02T03:04:05Z
  annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}
  managedFields: [{manager: kubectl, operation: Update, fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}]
`, 1) + "status: {phase: Running, fieldOfAnotherRelease: 1}\n"

	for name, files := range map[string]map[string]string{
		"CRLF and a byte-order mark":   {"a.yaml": "\uFEFF" + strings.ReplaceAll(both, "\n", "\r\n")},
		"CR":                           {"a.yaml": strings.ReplaceAll(both, "\n", "\r")},
		"UTF-16":                       {"a.yaml": wide},
		"joined files":                 {"a.yaml": "\uFEFF" + router + "\uFEFF---\n" + broker},
		"comments and empty documents": {"a.yaml": "# ours\n---\n---\n" + router + "...\n--- # next\n# nothing\n---\n" + broker + "---"},
		"anchors and old booleans":     {"a.yaml": strings.NewReplacer("enabled: false", "enabled: no", "authentication: {", "authentication: &a {", "tls: {enabled: true}", "tls: {<<: *a}").Replace(both)},
		"a stream of JSON":             {"a.json": asJSON(router) + asJSON(broker)},
		"JSON, then YAML":              {"a.yaml": strings.Replace(asJSON(router), "/", `\/`, 1) + "\n---\n" + broker},
		"a List":                       {"a.json": `{"apiVersion": "v1", "kind": "List", "items": [` + asJSON(fromKubectl) + "," + asJSON(broker) + `], "metadata": {"resourceVersion": ""}}`},
		"a folder": {
			"b/router.YML": fromKubectl, "a.yaml": broker, "again.yaml": broker, "README.md": "# Ours", ".git/x.yaml": "{",
			"kustomization.yaml":  "{apiVersion: kustomize.config.k8s.io/v1beta1, kind: Kustomization, resources: [a.yaml]}",
			"b/kustomization.yml": "resources: [router.YML]",
			"other.yaml":          "{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: a}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			out, _, err := kingpost("", "render", "-f", writeFiles(t, files))
			require.NoError(t, err)
			assert.Equal(t, clean, out)
		})
	}
}

func TestABadFileGetsItsNameTheFieldAndTheCause(t *testing.T) {
	edit := func(old, replacement string) string {
		return broker + "---\n" + strings.Replace(router, old, replacement, 1)
	}
	const secret, second = "{apiVersion: v1, kind: Secret, metadata: {name: a}, ", "document 2: SemanticRouter default/chat: "
	for content, want := range map[string]string{
		edit("replicas", "replcas"):                                     second + "spec.replcas: unknown field (did you mean replicas?)",
		edit("2", `"2"`):                                                second + "spec.replicas: must be of type integer, not string",
		edit("2", "-1"):                                                 second + "spec.replicas: should be greater than or equal to 0",
		edit("name: chat", "name: chat\n  lables: {}"):                  second + "metadata.lables: unknown field",
		edit("name: chat", "name: chat\n  labels: {a: 1}"):              second + "metadata.labels: must be of type string, not number",
		edit("replicas: 2", "args: [--port=1]"):                         second + "spec.args[0]: --port follows from spec.service.grpc",
		edit("replicas: 2", "serviceAccount: {create: false, name: x}"): second + "spec.serviceAccount.name: there is no ServiceAccount x, and create is false (with no cluster",
		edit("name: chat", "name: 12"):                                  "document 2: metadata.name: must be of type string",
		edit("kind: SemanticRouter", ""):                                "document 2: kind: is missing",
		edit("SemanticRouter", "SemanticRoutr"):                         "document 2: kind: vllm.ai has no SemanticRoutr (did you mean SemanticRouter?)",
		edit("v1alpha1", "v1"):                                          "document 2: apiVersion: a SemanticRouter has vllm.ai/v1alpha1, not vllm.ai/v1",
		edit("2", "{{ .Values.replicas }}"):                             "document 2: line 15: a key has to be text",
		edit("  replicas", "\treplicas"):                                "document 2: yaml: line 15: found character that cannot start any token",
		router + broker:                                                 "document 1: line 9: the key apiVersion is given twice",
		router + "---\n" + strings.Replace(router, "2", "3", 1):         second + "differs from the one in ",
		"just text":                                "document 1: is not a Kubernetes object",
		secret + "stringData: {a: *hunter2}}":      "document 1: an alias names no anchor",
		secret + "stringData: {a: !!int hunter2}}": "document 1: line 1: the value does not fit its tag",
		secret + "stringData: {a: 20261226}}":      "document 1: Secret default/a: stringData: must be of type string, not number",
		secret + "data: {a: hunter2}}":             "document 1: Secret default/a: data: a value is not base64",
		"{apiVersion: components.kingpost.io/v1alpha1, kind: Router, metadata: {name: default}}": "document 1: kind: Router is internal",
		`{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default}, spec: {components: {router: {managementState: Managed,
		  patches: [{target: {kind: Deployment}, patch: '[{op: add, path: /spec/replics, value: 1}]'}]}}}}`: "document 1: Platform default: with spec.components.router.patches[0]: Deployment kingpost-router: ",
	} {
		t.Run(want, func(t *testing.T) {
			path := filepath.Join(writeFiles(t, map[string]string{"a.yaml": content}), "a.yaml")
			out, _, err := kingpost("", "render", "-f", path)
			require.ErrorContains(t, err, path+", "+want)
			assert.NotRegexp(t, "hunter2|20261226", err.Error())
			assert.Empty(t, out)
		})
	}
}

func TestAControllerWithNoContainerIsAnError(t *testing.T) {
	_, _, err := kingpost(router+"---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: kingpost-router, namespace: kingpost-system}}", "render", "-f", "-")
	require.ErrorContains(t, err, "Deployment kingpost-system/kingpost-router: the controller would not start: its pod has no container")
}

func TestPlanReportsAnErrorInAFileWithNoCluster(t *testing.T) {
	out, _, err := kingpost(strings.Replace(router, "replicas", "replcas", 1), "plan", "-f", "-", "--kubeconfig", os.DevNull)
	require.ErrorContains(t, err, "standard input, document 1: SemanticRouter default/chat: spec.replcas: unknown field")
	assert.Empty(t, out)
}

func TestRenderTakesTheSettingsOfAPlatformAndTheObjectsThatASpecNames(t *testing.T) {
	out, warnings, err := kingpost(strings.Join([]string{
		strings.Replace(router, "replicas: 2", "config: {semantic_cache: {enabled: true, backend_type: redis, redis: {connection: {host: redis, password_secret_ref: {name: a, key: a}}}}}", 1),
		"{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: hunter2}}\n",
		"{apiVersion: v1, kind: Namespace, metadata: {name: team, annotations: {openshift.io/sa.scc.uid-range: 1000/10}}}\n",
		"{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default}, spec: {" +
			"images: {mirrors: [{source: ghcr.io, mirror: mirror.example.test}]}, components: {router: {managementState: Managed}}}}\n",
		broker,
	}, "---\n"), "render", "-f", "-", "--default-namespace", "team", "--namespace", "home", "--image", "ghcr.io/ours:2")
	require.NoError(t, err)
	for _, want := range []string{"image: mirror.example.test/vllm-project/", "image: mirror.example.test/ours:2", "namespace: home", "namespace: team", "config.yaml: <hidden>"} {
		assert.Contains(t, out, want)
	}
	assert.NotRegexp(t, "hunter2|aHVudGVyM|runAsUser: |kind: StatefulSet\nmetadata", out)
	assert.Contains(t, warnings, "StreamlineCluster team/orders: nothing acts on it while the component streamline has no controller")
}

func TestShellsAreOfferedEachFlagsValues(t *testing.T) {
	kubeconfig := filepath.Join(writeFiles(t, map[string]string{"config": "{contexts: [{name: staging}, {name: production}]}"}), "config")
	for line, want := range map[string]string{
		"pl":                             "plan\n:4\n",
		"plan -o ":                       "text\njson\n:4\n",
		"analyze -o ":                    "table\njson\nhtml\nprometheus\n:4\n",
		"render -f ":                     "yaml\nyml\njson\n:8\n",
		"backup -o ":                     ":0\n",
		"report -o ":                     ":0\n",
		"install --image ":               ":4\n",
		"controller s":                   "streamline\n:4\n",
		"controller router --log-level ": "debug\ninfo\nwarn\nerror\n:4\n",
		"status --kubeconfig " + kubeconfig + " --context ": "production\nstaging\n:4\n",
	} {
		out, _, err := kingpost("", append([]string{"__completeNoDesc"}, strings.Split(line, " ")...)...)
		require.NoError(t, err)
		assert.Equal(t, want, out, line)
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		out, _, err := kingpost("", "completion", shell)
		require.NoError(t, err)
		assert.Contains(t, out, "__complete", shell)
	}
}

func TestAKindThatOurGroupsLackIsRefused(t *testing.T) {
	const streaming = "streaming.streamlinelabs.dev"
	const theirs = "Kingpost's kinds in " + streaming + " are: StreamlineCluster, StreamlineTopic, StreamlineUser"
	const routers = "Kingpost's kinds in vllm.ai are: IntelligentPool, IntelligentRoute, SemanticRouter"
	for _, c := range []struct{ version, kind, cause, served string }{
		{streaming + "/v1alpha1", "StreamlineContract", "kind: Kingpost does not serve StreamlineContract in", theirs},
		{streaming + "/v1alpha1", "streamlinetopic", "has no streamlinetopic (did you mean StreamlineTopic?)", theirs},
		{streaming + "/v2", "StreamlineUser", "a StreamlineUser has " + streaming + "/v1alpha1, not", theirs},
		{streaming + "/v2", "Other", "does not serve Other", theirs},
		{"streamline.io/v1alpha1", "streamlineuser", "a StreamlineUser has", theirs},
		{"vllm.ai/v1alpha1", "ModelAdapter", "does not serve ModelAdapter in vllm.ai", routers},
		{"VLLM.ai/v1alpha1", "ModelAdapter", "does not serve ModelAdapter", routers},
		{"traefikofficer.io/v1alpha1", "Other", "does not serve Other", "are: UrlPerformance"},
		{"platform.kingpost.io/v1alpha1", "Other", "does not serve Other", "are: Platform"},
		{"components.kingpost.io/v1alpha1", "Cache", "does not serve Cache", "SemanticRouter in vllm.ai/v1alpha1"},
		{"kingpost.io/v1", "Other", "does not serve Other", "Platform in platform.kingpost.io/v1alpha1"},
	} {
		obj := fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a}}", c.version, c.kind)
		list := "{apiVersion: v1, kind: List, items: [" + obj + "]}"
		for content, command := range map[string]string{obj: "render", list: "plan"} {
			out, _, err := kingpost(router+"---\n"+content, command, "-f", "-", "--kubeconfig", os.DevNull)
			for _, want := range []string{"standard input, document 2: ", c.cause, c.served} {
				require.ErrorContains(t, err, want, content)
			}
			assert.Empty(t, out)
		}
	}
}

func TestWhatIsTooLargeForAClusterIsRefused(t *testing.T) {
	letters := func(kibibytes int) string { return strings.Repeat("a", kibibytes<<10) }
	withValue := func(kibibytes int) string { return router + "  env: [{name: A, value: " + letters(kibibytes) + "}]" }
	builtIn := func(kind, rest string) string {
		return router + "---\n{apiVersion: v1, kind: " + kind + ", metadata: {name: a" + rest + "}}"
	}
	for want, content := range map[string]string{
		"SemanticRouter default/chat: is too large":    withValue(1536),
		"the Deployment chat would take":               withValue(513),
		"ConfigMap default/a: data: has 1049600 bytes": builtIn("ConfigMap", "}, data: {a: "+letters(1025)),
		"Secret default/a: data: has 1049600 bytes":    builtIn("Secret", "}, stringData: {a: "+letters(1025)),
		"Service default/a: metadata.annotations: ":    builtIn("Service", ", annotations: {a: "+letters(257)+"}"),
	} {
		out, _, err := kingpost(content, "render", "-f", "-")
		require.ErrorContains(t, err, want)
		assert.Empty(t, out)
	}
	// As JSON, this ConfigMap would take 6 MiB.
	escaped := builtIn("ConfigMap", "}, data: {a: a"+strings.Repeat("<", 1<<20-1))
	for _, content := range []string{withValue(500), escaped} {
		_, _, err := kingpost(content, "render", "-f", "-")
		require.NoError(t, err)
	}
}

func TestRenderAsksForAnObjectThatTheSpecNamesAndTheFilesLack(t *testing.T) {
	withTLS := func(tls string) string { return strings.Replace(broker, "tls: {enabled: true}", "tls: "+tls, 1) }
	for missing, content := range map[string]string{
		"Secret default/a":                router + "  env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: k}}}]",
		"ConfigMap default/a":             router + "  env: [{name: A, valueFrom: {configMapKeyRef: {name: a, key: k}}}]",
		"PersistentVolumeClaim default/a": strings.Replace(router, "enabled: false", "enabled: true\n    existingClaim: a", 1),
		"Secret default/certificate":      withTLS("{enabled: true, secretName: certificate}"),
	} {
		_, _, err := kingpost(content, "render", "-f", "-")
		require.ErrorContains(t, err, " (with no cluster to look in, give "+missing+" with -f too)")
	}
	// These may be missing, so they are not the cause of another error.
	for _, reference := range []string{
		"env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: k, optional: true}}}]",
		"vllmEndpoints: [{name: a, model: a, backend: {type: service, service: {name: a, port: 80}}}]",
	} {
		_, _, err := kingpost(router+"  args: [--port=1]\n  "+reference, "render", "-f", "-")
		require.ErrorContains(t, err, "spec.args[0]")
		assert.NotContains(t, err.Error(), "with no cluster")
	}
}

func TestRenderFailsForAClusterWhoseEngineIsInDoubt(t *testing.T) {
	const cluster = "{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders}, spec: {image: example.test/kafka:4.3.1}}"
	out, _, err := kingpost(cluster, "render", "-f", "-")
	require.ErrorContains(t, err, "set spec.engine to Kafka")
	assert.Empty(t, out)
}

// numbered repeats a text, with the number of each repetition in place of every #.
func numbered(text string, count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(1000+i)))
	}
	return all.String()
}

func TestALongListOfWrongValuesIsNotCheckedToItsEnd(t *testing.T) {
	_, _, err := kingpost(router+"  args: ["+numbered("#,", 5000)+"]", "render", "-f", "-")
	require.ErrorContains(t, err, "spec.args[0]: must be of type string, not integer; ")
	require.ErrorContains(t, err, "; and 192 more")
}

func TestRenderGeneratesNoKeyForARoutersClient(t *testing.T) {
	out, _, err := kingpost(router+"  clients: [{name: search}]\n", "render", "-f", "-")
	require.NoError(t, err)
	assert.Contains(t, out, "name: chat-client-search")
	assert.NotContains(t, out, "\n  key: ")
	again, _, err := kingpost(router+"  clients: [{name: search}]\n", "render", "-f", "-")
	require.NoError(t, err)
	assert.Equal(t, out, again)
}
