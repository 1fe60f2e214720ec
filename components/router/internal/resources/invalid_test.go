package resources

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

func withCache(fields string) string { return `config: {semantic_cache: {` + fields + `}}` }

func TestAnErrorNamesTheInvalidField(t *testing.T) {
	_, certificate, key := selfSigned(t, "a")
	existing := parse(t, strings.Join([]string{
		secret("store", "password", "open", "binary", "\xff", "pair", certificate+key, "empty", ""),
		`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: once}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`,
	}, "\n---\n"))
	tls := func(ref string) string {
		return endpoints(`{name: a, model: m, backend: {type: service, service: {name: a, port: 80}, tls: {caSecretRef: ` + ref + `}}}`)
	}
	redis := func(connection string) string {
		return withCache(`backend_type: redis, redis: {connection: {host: h, ` + connection + `}}`)
	}

	for spec, want := range map[string]string{
		endpoints(`{name: a, model: m, backend: {type: llamastack, discoveryLabels: {app: "a,b"}}}`): `vllmEndpoints[0].backend.discoveryLabels`,
		tls(`{name: absent, key: k}`):    `vllmEndpoints[0].backend.tls.caSecretRef: there is no Secret absent`,
		tls(`{name: store, key: pair}`):  `vllmEndpoints[0].backend.tls.caSecretRef: block 2 is of the type "PRIVATE KEY"`,
		tls(`{name: store, key: empty}`): `vllmEndpoints[0].backend.tls.caSecretRef: holds no certificate`,

		redis(`password_secret_ref: {name: absent, key: password}`): `config.semantic_cache.redis.connection.password_secret_ref: there is no Secret absent`,
		redis(`password_secret_ref: {name: store, key: pass}`):      `config.semantic_cache.redis.connection.password_secret_ref: the Secret store has no key pass`,
		redis(`password_secret_ref: {name: store, key: binary}`):    `config.semantic_cache.redis.connection.password_secret_ref: the value is not UTF-8`,
		redis(`tls: {enabled: true}`):                               `config.semantic_cache.redis.connection.tls: router v0.3.0 would connect in the clear`,
		"service: {api: {}}, " + redis(`password: open`):            `service.api: the API has no authentication`,

		`env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hub, key: token}}}]`: `env[0].valueFrom.secretKeyRef: there is no Secret hub`,
		`env: [{name: A, valueFrom: {configMapKeyRef: {name: "a/b", key: k}}}]`:       `env[0].valueFrom.configMapKeyRef: there is no ConfigMap a/b`,
		`env: [{name: A}, {name: A}]`:                  `env[1].name: A is given twice`,
		`env: [{name: CONFIG_FILE}]`:                   `env[0]: the router's file comes from spec.config`,
		`args: [--secure=false, -enable-api]`:          `args[1]: --enable-api follows from spec.service.api`,
		`args: [--secure=maybe]`:                       `args[0]: --secure takes true or false`,
		`serviceAccount: {create: false, name: other}`: `serviceAccount.name: there is no ServiceAccount other`,

		`ingress: {enabled: true, hosts: [{paths: [{servicePort: 8080}]}]}`:                        `ingress.hosts[0].paths[0].servicePort: the Service has no port 8080; prompts go to 8801`,
		`openshift: {routes: {enabled: true, tls: {termination: passthrough, secretName: store}}}`: `openshift.routes.tls.secretName: the Secret store has no key tls.crt`,

		`persistence: {existingClaim: absent}`:                          `persistence.existingClaim: there is no claim absent`,
		`persistence: {existingClaim: once}, replicas: 2`:               `persistence.existingClaim: claim once is ReadWriteOnce, so it cannot serve 2 pods`,
		`persistence: {existingClaim: once, accessMode: ReadWriteMany}`: `persistence.accessMode: claim once is [ReadWriteOnce]`,
		`persistence: {existingClaim: once, size: 2Gi}`:                 `persistence.size: claim once has 1Gi`,
	} {
		plan, err := Build(newRouter(t, spec), Inputs{Finder: existing})
		require.ErrorContains(t, err, "spec."+want, spec)
		assert.Empty(t, plan.Objects)
	}
}

func TestThePlanListsTheIdleSettingsOfTheRoutersFile(t *testing.T) {
	idle := build(t, `config: {prompt_guard: {}}`).IdleSettings
	require.Len(t, idle, 1)
	assert.Contains(t, idle[0], "spec.config.prompt_guard: it guards nothing")
	assert.Empty(t, build(t, ``).IdleSettings)
}

func TestAnyTextIsQuotedInTheRoutersFile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"\n", "\r", "\t", " ", ": ", "#", "- ", "'", `"`, `\`, "|", ">", "&a", "*a", "<<", "yes", "No", "~", "null", "1e3", "0x1F", "1_0", "2026-01-01",
		"\x00", "\x7f", "\u0085", "\u2028", "\ufeff", "\ufffe", "é", "😀", "${HOME}", "---", "{", "[", "!!", "%", ".inf", "word"}
	for range 500 {
		var text string
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		r := newRouter(t, withCache(`backend_type: qdrant, qdrant: {host: h, api_key_secret_ref: {name: store, key: k}}`))
		r.Spec.Config.ReasoningFamilies = map[string]routerv1.ReasoningFamily{text: {Type: "reasoning_effort", Parameter: text}}
		plan, err := Build(r, Inputs{Finder: parse(t, secret("store", "k", text))})
		require.NoError(t, err)

		var file struct {
			Providers struct {
				Defaults routerv1.Config
			}
			Global struct{ Stores routerv1.Config }
		}
		require.NoError(t, yaml.Unmarshal([]byte(filesOf(plan)[configFile]), &file), "%q", text)
		require.Equal(t, text, file.Global.Stores.SemanticCache.Qdrant.APIKey)
		require.Equal(t, r.Spec.Config.ReasoningFamilies, file.Providers.Defaults.ReasoningFamilies)
	}
}
