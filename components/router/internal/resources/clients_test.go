package resources

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/netpolicy"
)

const (
	oneModel  = `vllmEndpoints: [{name: a, model: a, backend: {type: external, url: "https://llm.example.test/v1"}}], `
	oneClient = `clients: [{name: search, keySecretRef: {name: keys, key: search}}], `
)

func processorConfigOf(t *testing.T, plan Plan) (config processorconfig.Config) {
	require.NoError(t, json.Unmarshal([]byte(filesOf(plan)[processorconfig.File]), &config))
	return config
}

func TestAKeyIsTheSameHoweverItWasSaved(t *testing.T) {
	want := asJSON(t, build(t, oneModel+oneClient, secret("keys", "search", "sk-1")).Objects)
	for _, saved := range []string{"sk-1\n", "sk-1\r\n", "\ufeffsk-1", "  sk-1 \n\n"} {
		assert.JSONEq(t, want, asJSON(t, build(t, oneModel+oneClient, secret("keys", "search", saved, "search.secondary", "\n")).Objects), "%q", saved)
	}
	assert.JSONEq(t,
		asJSON(t, build(t, oneModel+oneClient, secret("keys", "search", "old", "search.secondary", "new")).Objects),
		asJSON(t, build(t, oneModel+oneClient, secret("keys", "search", "new", "search.secondary", "old")).Objects),
		"swapping the two keys rolls no pod")
}

func TestKeysAreOnlyInTheProcessorsSecret(t *testing.T) {
	plan := build(t, strings.Replace(oneModel, "external,", "external, apiKeySecretRef: {name: keys, key: vendor},", 1)+oneClient+
		`limitStore: {address: "valkey:6379", passwordSecretRef: {name: keys, key: store}}`,
		secret("keys", "search", "hush-client", "vendor", "hush-vendor", "store", "hush-store"))
	for _, obj := range plan.Objects {
		if _, isSecret := obj.(*corev1.Secret); !isSecret {
			assert.NotContains(t, asJSON(t, obj), "hush", obj.GetName())
		}
	}
	assert.NotContains(t, asJSON(t, plan.Backends)+asJSON(t, plan.IdleSettings)+filesOf(plan)[configFile], "hush")
	assert.NotContains(t, filesOf(plan)[processorconfig.File], "hush-client", "a client's key is kept as a digest")
	assert.Equal(t, "hush-vendor", processorConfigOf(t, plan).Endpoints[0].APIKey)
	for _, container := range podOf(plan).Containers {
		assert.Equal(t, container.Name == "processor", strings.Contains(asJSON(t, container), "processor-config"), container.Name)
	}
}

func TestAWrongGatewaySettingIsRefusedByItsField(t *testing.T) {
	external := func(fields string) string {
		return `vllmEndpoints: [{name: a, model: a, backend: {type: external, ` + fields + `}}]`
	}
	client := func(key string) string { return fmt.Sprintf(`{name: %s, keySecretRef: {name: keys, key: %[1]s}}`, key) }
	for spec, want := range map[string]string{
		external(`url: api.example.test/v1`):                                      "spec.vllmEndpoints[0].backend.url: must be a URL",
		external(`url: "https://ann:hush@a.test/v1"`):                             "spec.vllmEndpoints[0].backend.url: must have no user",
		external(`url: "https://a.test/v1?key=hush"`):                             "spec.vllmEndpoints[0].backend.url: must have no user",
		external(`url: "https://a.test/v1/chat/completions"`):                     "spec.vllmEndpoints[0].backend.url: must be the base URL",
		external(`url: "http://a.test", tls: {}`):                                 "spec.vllmEndpoints[0].backend.tls: disagrees",
		external(`url: "http://a.test", apiKeySecretRef: {name: absent, key: k}`): "spec.vllmEndpoints[0].backend.apiKeySecretRef: there is no Secret absent",
		oneModel + `fallbacks: [{model: b, to: [a]}]`:                             `spec.fallbacks[0].model: none of spec.vllmEndpoints serves a model or an adapter "b"`,
		oneModel + `fallbacks: [{model: a, to: [b]}]`:                             "spec.fallbacks[0].to[0]: none of",
		oneModel + `fallbacks: [{model: a, to: [a]}]`:                             "spec.fallbacks[0].to[0]: \"a\" has been tried",
		oneModel + `clients: [{name: c, models: [a, b]}]`:                         "spec.clients[0].models[1]: none of",
		oneModel + `clients: [{name: c, models: [auto]}]`:                         "spec.clients[0].models[0]: every client may ask for auto",
		`clients: [` + client("absent") + `]`:                                     "spec.clients[0].keySecretRef: the Secret keys has no key absent",
		`clients: [` + client("empty") + `]`:                                      "spec.clients[0].keySecretRef: the entry empty of the Secret keys is empty",
		`clients: [` + client("words") + `]`:                                      "spec.clients[0].keySecretRef: the entry words of the Secret keys must be one word",
		`clients: [` + client("wide") + `]`:                                       "spec.clients[0].keySecretRef: the entry wide of the Secret keys is not text in UTF-8",
		`clients: [` + client("one") + `,` + client("same") + `]`:                 "spec.clients[1]: has the same key as the client one",
		`limitStore: {address: "redis://:hush@valkey:6379"}`:                      "spec.limitStore.address: must be a host and a port",
		`limitStore: {address: valkey}`:                                           "spec.limitStore.address: must be a host and a port",
		`limitStore: {address: "valkey:6379", username: ann}`:                     "spec.limitStore.username: needs passwordSecretRef",
	} {
		_, err := Build(newRouter(t, spec), Inputs{Finder: parse(t, secret("keys", "empty", "\n", "words", "Bearer hush", "wide", "\xff\xfeh\x00", "one", "hush", "same", "hush\n"))})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hush")
	}
}

func TestStatusNamesWhatDoesNotHoldAsItIsWritten(t *testing.T) {
	limited := func(limits string) string { return strings.Replace(oneClient, "}}]", "}, limits: {"+limits+"}}]", 1) }
	cached := func(decision string) string {
		return oneClient + `config: {semantic_cache: {}, routing: {signals: {role_bindings: [{name: r, role: r, subjects: [{kind: User, name: search}]}]},
			decisions: [{name: d, modelRefs: [{model: a}], rules: {type: authz, name: r}, plugins: [{type: semantic-cache, configuration: {enabled: true}}], ` + decision + `}]}}`
	}
	for spec, want := range map[string]string{
		limited("requestsPerMinute: 1"):                                        "",
		limited("tokensPerDay: 1"):                                             "a day's count starts again",
		limited("requestsPerMinute: 1") + "replicas: 2":                        "each pod allows the whole of each limit",
		limited("tokensPerDay: 1") + `replicas: 2, limitStore: {address: v:1}`: "",
		oneClient + `limitStore: {address: v:1}`:                               "no client has a limit",
		oneClient + `service: {grpc: {port: 50051}}`:                           "needs no client's key",
		`config: {semantic_cache: {}}`:                                         "a request that has neither is not cached",
		`config: {semantic_cache: {scope: Shared}}`:                            "",
		cached(""):                           "only exact repeats",
		cached("algorithm: {type: ratings}"): "is not cached",
	} {
		plan := build(t, oneModel+spec, secret("keys", "search", "sk-1"))
		notes := strings.Join(plan.IdleSettings, "; ")
		assert.Contains(t, notes, want, spec)
		assert.Equal(t, want == "", notes == "", notes)
		assert.NotRegexp(t, "semantic-cache|scope", filesOf(plan)[configFile])
	}
}

func TestThePortStaysClosedWhileAnyPodAsksForNoKey(t *testing.T) {
	keyed := corev1.Pod{ObjectMeta: objectsOf[appsv1.Deployment](build(t, oneClient, secret("keys", "search", "k")))[0].Spec.Template.ObjectMeta}
	evicted := corev1.Pod{Status: corev1.PodStatus{Phase: corev1.PodFailed}}
	assert.False(t, HasKeylessPods([]corev1.Pod{keyed, evicted}))
	assert.True(t, HasKeylessPods([]corev1.Pod{keyed, {}}))

	plan, err := Build(newRouter(t, `clients: [{name: c}]`), Inputs{HasKeylessPods: true, Finder: parse(t, "")})
	require.NoError(t, err)
	assert.Equal(t, netpolicy.Port{Name: "envoy-http", Number: 8801, From: netpolicy.OwnNamespace()}, plan.Ports[0])
}

func TestARenamedClientCanKeepItsGeneratedKey(t *testing.T) {
	generated := strings.Replace(secret("chat-client-old", "key", "k"), "metadata: {", "metadata: {ownerReferences: [{uid: chat, controller: true}], ", 1)
	plan := build(t, `clients: [{name: new, keySecretRef: {name: chat-client-old, key: key}}]`, generated)
	assert.Equal(t, "chat-client-old", objectsOf[corev1.Secret](plan)[0].Name)
}

func TestANewProxyPasswordReplacesThePods(t *testing.T) {
	template := func(password string) string {
		proxy := platformv1.Proxy{HTTPSProxy: platformv1.ProxyURL("http://ann:" + password + "@proxy.test"), ShareCredentials: true}
		plan, err := Build(newRouter(t, oneModel), Inputs{ClusterConfig: clusterconfig.Config{Proxy: proxy}, Finder: parse(t, secret("chat-envoy-proxy"))})
		require.NoError(t, err)
		return asJSON(t, objectsOf[appsv1.Deployment](plan)[0].Spec.Template)
	}
	assert.NotEqual(t, template("one"), template("two"))
	assert.NotContains(t, template("hush"), "hush")
}

func TestKeysOpenThePortForPromptsAndCloseTheRoutersOwn(t *testing.T) {
	access := func(spec string) map[string]string {
		who := map[string]string{}
		for _, port := range build(t, oneModel+spec, secret("keys", "search", "sk-1")).Ports {
			who[port.Name] = fmt.Sprint("anyone ", len(port.From) == 0, ", login ", port.RequiresLogin)
		}
		return who
	}
	assert.Equal(t, "anyone false, login false", access("")["envoy-http"])
	assert.Equal(t, "anyone true, login true", access(oneClient)["envoy-http"])
	assert.Equal(t, "anyone false, login false", access(oneClient)["usage-metrics"])
	assert.Contains(t, access(""), "grpc")
	assert.NotContains(t, access(oneClient), "grpc")
	assert.NotContains(t, access("config: {semantic_cache: {}}"), "grpc")
	assert.Equal(t, "anyone false, login false", access(oneClient + "service: {grpc: {port: 50051}}")["grpc"])
}
