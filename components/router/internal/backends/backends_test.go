package backends

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

func resolve(t *testing.T, backend, status string, documents ...string) Backend {
	r := &routerv1.SemanticRouter{}
	require.NoError(t, yaml.UnmarshalStrict(fmt.Appendf(nil, `{metadata: {namespace: ns}, spec: {vllmEndpoints: [{name: e, backend: {%s}}]}, status: {%s}}`, backend, status), r))
	var objects lookuptest.Objects
	for _, document := range documents {
		obj := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(document), obj))
		obj.SetNamespace("ns")
		objects = append(objects, obj)
	}
	found, err := Resolve(r, objects)
	require.NoError(t, err)
	return found[0]
}

func serviceYAML(name, spec string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Service, metadata: {name: %s, labels: {app: llm}}, spec: {%s}}`, name, spec)
}

func endpointSliceYAML(ready bool) string {
	return fmt.Sprintf(`{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: x, labels: {kubernetes.io/service-name: llm}},
  ports: [{name: web, port: 9000}], endpoints: [{conditions: {ready: %t}}]}`, ready)
}

func inferenceServiceYAML(url, ready string) string {
	return fmt.Sprintf(`{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, metadata: {name: llm},
  status: {address: {url: %q}, conditions: [{type: Ready, status: %q, message: no GPU}]}}`, url, ready)
}

func TestResolve(t *testing.T) {
	const (
		named    = `type: service, service: {name: llm, port: 80}`
		labelled = `type: llamastack, discoveryLabels: {app: llm}`
		kserve   = `type: kserve, inferenceServiceName: llm`
	)
	for _, c := range []struct {
		backend      string
		objects      []string
		url, problem string
	}{
		{named, []string{serviceYAML("llm", `ports: [{port: 80, targetPort: 8000}]`), endpointSliceYAML(true)}, "http://llm.ns.svc:80", ""},
		{named, []string{serviceYAML("llm", `ports: [{port: 80}]`), endpointSliceYAML(false)}, "http://llm.ns.svc:80", "Service ns/llm has no ready pod"},
		{named, []string{serviceYAML("llm", `ports: [{port: 80, appProtocol: https}]`), endpointSliceYAML(true)}, "https://llm.ns.svc:80", ""},
		{named + `, tls: {enabled: false}`, []string{serviceYAML("llm", `ports: [{port: 80, name: https}]`), endpointSliceYAML(true)}, "http://llm.ns.svc:80", ""},
		{named, []string{serviceYAML("llm", `clusterIP: None, ports: [{port: 80, targetPort: 8000}]`), endpointSliceYAML(true)}, "http://llm.ns.svc:8000", ""},
		{named, []string{serviceYAML("llm", `clusterIP: None, ports: [{name: web, port: 80, targetPort: web}]`), endpointSliceYAML(true)}, "http://llm.ns.svc:9000", ""},
		{named + `, tls: {}`, []string{serviceYAML("llm", `type: ExternalName, externalName: api.example.com.`)}, "https://api.example.com:80", ""},
		{named, []string{serviceYAML("llm", `ports: [{port: 81}]`)}, "", "Service ns/llm has no port 80"},
		{named, nil, "", "Service ns/llm does not exist"},
		{labelled, []string{serviceYAML("z", `ports: [{port: 1}]`), serviceYAML("llm", `ports: [{port: 2}, {port: 3}]`), serviceYAML("a", ``), endpointSliceYAML(true)}, "http://llm.ns.svc:2", ""},
		{labelled, nil, "", "no Service with a port has the labels app=llm"},
		{kserve, []string{inferenceServiceYAML("https://llm-predictor.ns.svc.corp/v2/models", "True")}, "https://llm-predictor.ns.svc.corp:443", ""},
		{kserve, []string{inferenceServiceYAML("http://p.ns.svc.corp", "True"), serviceYAML("p", `clusterIP: None, ports: [{port: 80, targetPort: 8080}]`)}, "http://p.ns.svc.corp:8080", ""},
		{kserve, []string{inferenceServiceYAML("http://p", "False")}, "http://p:80", "InferenceService llm is not ready: no GPU"},
		{kserve, []string{inferenceServiceYAML("", "False")}, "", "InferenceService llm is not ready: no GPU"},
		{kserve, []string{inferenceServiceYAML(`http://a"b`, "True")}, "", "InferenceService llm has no HTTP address in status.address.url"},
		{kserve, nil, "", "InferenceService llm does not exist"},
	} {
		b := resolve(t, c.backend, "", c.objects...)
		assert.Equal(t, []any{c.url, c.problem, c.url == ""}, []any{b.URL, b.Problem, b.Missing}, c.objects)
	}
}

func TestOnlyAnInferenceServiceThatIsNotYetReadyIsStarting(t *testing.T) {
	const kserve = `type: kserve, inferenceServiceName: llm`
	assert.True(t, resolve(t, kserve, "", inferenceServiceYAML("", "False")).Starting)
	assert.False(t, resolve(t, kserve, "", inferenceServiceYAML("", "True")).Starting)
	assert.False(t, resolve(t, kserve, "").Starting)
}

func TestAnAddressOutlastsItsBackend(t *testing.T) {
	const status = `vllmEndpoints: [{name: e, source: InferenceService llm, url: "https://p:8443"}]`
	b := resolve(t, `type: kserve, inferenceServiceName: llm`, status)
	assert.Equal(t, []any{"https://p:8443", "https://p:8443", true}, []any{b.Address.String(), b.URL, b.Missing})
	assert.Nil(t, resolve(t, `type: kserve, inferenceServiceName: other`, status).Address)
	assert.Equal(t, "http://llm.other.svc:80", resolve(t, `type: service, service: {name: llm, namespace: other, port: 80}`, status).Address.String(), "the spec alone gives the address of a named Service")
}

func TestThePathOfABackendsAPI(t *testing.T) {
	const kserve = `type: kserve, inferenceServiceName: llm`
	predictor := func(model string) string {
		return strings.Replace(inferenceServiceYAML("http://p", "True"), "status:", "spec: {predictor: {model: "+model+"}}, status:", 1)
	}
	for _, c := range []struct{ backend, status, object, want string }{
		{kserve, "", predictor(`{modelFormat: {name: huggingface}}`), "/openai/v1"},
		{kserve, "", predictor(`{runtime: kserve-huggingfaceserver-multinode}`), "/openai/v1"},
		{kserve, "", predictor(`{modelFormat: {name: huggingface}, runtime: vllm}`), "/v1"},
		{kserve + `, pathPrefix: /v1`, "", predictor(`{modelFormat: {name: huggingface}}`), "/v1"},
		{kserve + `, pathPrefix: /`, "", predictor(`{}`), ""},
		{kserve, `vllmEndpoints: [{name: e, source: InferenceService llm, url: "http://p:80/openai/v1"}]`, serviceYAML("other", ""), "/openai/v1"},
		{`type: external, url: "https://API.example.test"`, "", serviceYAML("other", ""), "/v1"},
		{`type: external, url: "https://api.example.test/v1beta/openai/"`, "", serviceYAML("other", ""), "/v1beta/openai"},
	} {
		assert.Equal(t, c.want, resolve(t, c.backend, c.status, c.object).PathPrefix(), c)
	}
}
