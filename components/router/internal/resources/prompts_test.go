//go:build integration

package resources

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/tests/doubles/openai"
)

// These tests send prompts through the processor and a real Envoy.

func TestAPromptReachesTheChosenModelAndNothingElse(t *testing.T) {
	t.Parallel()
	chat, coder, tuned, bystander := serve(t, "chat"), serve(t, "coder"), serve(t, "tuned"), serve(t, "bystander")
	pod := startPod(t, build(t, endpoints(
		chat.endpoint("chat", "", ""), coder.endpoint("coder", "", ""), tuned.endpoint("coder", "loras: [{name: sql}]", ""),
		`{name: absent, model: later, backend: {type: kserve, inferenceServiceName: absent}}`)+`
		config: {routing: {signals: {keywords: [{name: code, operator: OR, keywords: [golang]}, {name: sql, operator: OR, keywords: [select]}]}}, decisions: [
			{name: code, rules: {operator: OR, conditions: [{type: keyword, name: code}]}, modelRefs: [{model: coder}]},
			{name: sql, rules: {operator: OR, conditions: [{type: keyword, name: sql}]}, modelRefs: [{model: coder, lora_name: sql}]}]}`, loopback))

	assert.Equal(t, "chat", pod.ask(openai.Prompt{}).Backend, "the default model")
	assert.Equal(t, "chat", pod.ask(openai.Prompt{Model: "chat", Text: "some golang"}).Backend, "a model by name")
	assert.Equal(t, "coder", pod.ask(openai.Prompt{Text: "some golang", Stream: true}).Model)
	for range 4 {
		answer := pod.ask(openai.Prompt{Text: "select one"})
		assert.Equal(t, []string{"tuned", "sql"}, []string{answer.Backend, answer.Model}, "only that endpoint has the adapter")
	}
	assert.Equal(t, "chat", pod.ask(openai.Prompt{Model: "chat", Text: strings.Repeat("long ", 6<<20/5)}).Backend, "beyond gRPC's usual limit")

	forged := pod.ask(openai.Prompt{Header: http.Header{
		"Host": {bystander.Listener.Addr().String()}, "X-Selected-Model": {"coder"}, "X-Authz-User-Id": {"boss"}, "X-Vsr-Looper-Request": {"true"},
		"Authorization": {"Bearer mine"},
	}})
	assert.Equal(t, []string{"chat", "127.0.0.1", "Bearer mine"}, []string{forged.Backend, forged.Host, forged.Header.Get("Authorization")})
	assert.Empty(t, forged.Header.Get("X-Authz-User-Id")+forged.Header.Get("X-Vsr-Looper-Request"))

	reached := func() int64 {
		return chat.Requests.Load() + coder.Requests.Load() + tuned.Requests.Load() + bystander.Requests.Load()
	}
	before := reached()
	for _, c := range []struct {
		prompt openai.Prompt
		status int
		words  string
	}{
		{openai.Prompt{Model: "unheard-of"}, 404, "model_not_found"},
		{openai.Prompt{Model: "later"}, 503, "backend_not_found"},
		{openai.Prompt{Model: "chat", Path: "/sleep"}, 404, "not_found"},
		{openai.Prompt{Model: "chat", Path: "/v1/chat/completions/../../../sleep"}, 404, "not_found"},
	} {
		answer := pod.ask(c.prompt)
		assert.Equal(t, c.status, answer.Status, c.prompt)
		assert.Contains(t, answer.Body, c.words)
	}

	assert.False(t, pod.listens("8080"), "the management API")
	status, page := pod.get("9191", "/metrics")
	assert.Contains(t, page, `envoy_cluster_upstream_rq_total{envoy_cluster_name="endpoint_chat_`, status)
	status, _ = pod.get("9191", "/config_dump")
	assert.Equal(t, 404, status)

	require.NoError(t, pod.processes["router"].Process.Kill())
	require.Eventually(t, func() bool { return !pod.listens("50051") }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, 500, pod.ask(openai.Prompt{Model: "chat", Header: http.Header{"X-Selected-Model": {"chat"}}}).Status)
	assert.Equal(t, before, reached())
	assert.Zero(t, bystander.Requests.Load())
}

func TestWeightsHoldAndADeadBackendCostsNoPrompt(t *testing.T) {
	t.Parallel()
	heavy, light := serve(t, "heavy"), serve(t, "light")
	pod := startPod(t, build(t, endpoints(heavy.endpoint("m", "weight: 3", ""), light.endpoint("m", "", ""))+`envoy: {trustIdentityHeaders: true}`, loopback))
	for range 80 {
		assert.Equal(t, "ann", pod.ask(openai.Prompt{Header: http.Header{"X-Authz-User-Id": {"ann"}}}).Header.Get("X-Authz-User-Id"))
	}
	assert.InDelta(t, 60, heavy.Requests.Load(), 4)

	heavy.Close()
	for range 20 {
		assert.Equal(t, "light", pod.ask(openai.Prompt{}).Backend)
	}
}

func TestTLSToBackends(t *testing.T) {
	t.Parallel()
	pair, authority, _ := selfSigned(t, "vllm.models.svc")
	public, platforms, _ := selfSigned(t, "llm.example.test")
	openshift, services, _ := selfSigned(t, "served.models.svc")
	own := `tls: {serverName: vllm.models.svc, caSecretRef: {name: ca, key: ca.crt}}`
	cases := []struct {
		server server
		tls    string
		status int
	}{
		{serve(t, "own-authority", pair), own, 200},
		{serve(t, "platforms-authority", public), `tls: {serverName: llm.example.test}`, 200},
		{serve(t, "service-authority", openshift), `tls: {serverName: served.models.svc}`, 200},
		{serve(t, "unverified", pair), `tls: {insecureSkipVerify: true}`, 200},
		{serve(t, "plain"), `tls: {enabled: false}`, 200},
		{serve(t, "other-name", pair), strings.Replace(own, "vllm", "other", 1), 503},
		{serve(t, "other-authority", pair), `tls: {serverName: vllm.models.svc}`, 503},
	}
	var entries []string
	for _, c := range cases {
		entries = append(entries, c.server.endpoint(c.server.Name, "", c.tls))
	}
	plan, err := Build(newRouter(t, endpoints(entries...)), Inputs{ClusterConfig: clusterconfig.Config{CABundle: platforms}, Finder: parse(t, loopback+"\n---\n"+secret("ca", "ca.crt", authority)+
		fmt.Sprintf("\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: openshift-service-ca.crt}, data: {service-ca.crt: %q}}", services))})
	require.NoError(t, err)
	assert.Contains(t, podOf(plan).InitContainers[0].Command, mergeScript)
	pod := startPod(t, plan, func(p *hostPod) { p.write(strings.TrimPrefix(mergedBundle, scratchFolder), platforms) })
	for _, c := range cases {
		assert.Equal(t, c.status, pod.ask(openai.Prompt{Model: c.server.Name}).Status, c.server.Name)
	}
}

func TestTLSFromClientsOutlivesARenewal(t *testing.T) {
	t.Parallel()
	renew := func(p *hostPod) *http.Client {
		_, certificate, key := selfSigned(t, "chat.models.svc")
		p.write("certificate/tls.key", key)
		p.write("certificate/tls.crt", certificate)
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM([]byte(certificate))
		return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "chat.models.svc"}}}
	}
	var first *http.Client
	plan := build(t, endpoints(serve(t, "chat").endpoint("chat", "", ""))+`openshift: {routes: {enabled: true, tls: {termination: reencrypt}}}`, loopback)
	pod := startPod(t, plan, func(p *hostPod) { first = renew(p) })
	answered := func(client *http.Client) func() bool {
		return func() bool {
			answer, _ := openai.Ask(client, "https://127.0.0.1:"+pod.ports["8443"], openai.Prompt{Text: "hello"})
			return answer.Backend == "chat"
		}
	}
	require.True(t, answered(first)())
	assert.Eventually(t, answered(renew(pod)), time.Minute, 20*time.Millisecond)
}

func TestAnyModelNameIsQuotedForEnvoy(t *testing.T) {
	t.Parallel()
	names := []string{"yes", "1e3", "~", "a: b", "#x", `"}]`, `'`, `\n`, "%START_TIME%", "{{.}}", "$(HOME)", "*a", "a.b", "a/b", "<<", "- x", ".*"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		name := make([]byte, 3+random.IntN(12))
		for i := range name {
			name[i] = byte('!' + random.IntN('~'-'!'+1))
		}
		names = append(names, string(name))
	}
	var entries []string
	for i, name := range names {
		entries = append(entries, serve(t, fmt.Sprint("server-", i)).endpoint(name, "", ""))
	}
	pod := startPod(t, build(t, endpoints(entries...), loopback))
	for i, name := range names {
		assert.Equal(t, fmt.Sprint("server-", i), pod.ask(openai.Prompt{Model: name}).Backend, name)
	}
}

func TestAStoppingPodWaitsForItsStreams(t *testing.T) {
	t.Parallel()
	pod := startPod(t, build(t, endpoints(serve(t, "chat").endpoint("chat", "", "")), loopback))
	preStop := func(container int) chan error {
		command, ended := pod.spec.Containers[container].Lifecycle.PreStop.Exec.Command, make(chan error, 1)
		go func() { ended <- pod.command(command[0], command[1:]).Run() }()
		return ended
	}
	require.NoError(t, <-preStop(0), "a router that is restarted alone does not wait for the processor")

	var router, envoy chan error
	pod.ask(openai.Prompt{Stream: true, Midway: func() {
		require.NoError(t, pod.processes["processor"].Process.Signal(syscall.SIGTERM))
		router, envoy = preStop(0), preStop(1)
		assert.Never(t, func() bool { return len(router)+len(envoy) > 0 }, 8*time.Second, 100*time.Millisecond)
		late, _ := pod.post("/v1/chat/completions", chatBody("chat", "hello"), nil)
		assert.Equal(t, http.StatusOK, late.StatusCode, "a late prompt is still served")
		assert.True(t, late.Close, "its client is sent to another pod")
	}})
	<-pod.exited["processor"]
	assert.True(t, pod.processes["processor"].ProcessState.Success())
	assert.NoError(t, <-envoy)
	assert.NoError(t, <-router)
}

func TestEachOfManyAdaptersReachesItsOwnBackend(t *testing.T) {
	t.Parallel()
	entries := []string{`{name: absent, model: later, loras: [{name: unserved}], backend: {type: kserve, inferenceServiceName: absent}}`}
	for i := range 7 {
		name := fmt.Sprint("b", i)
		entries = append(entries, serve(t, name).endpoint(fmt.Sprint("m", i/2), "loras: ["+numbered(50, "{name: "+name+"-#}")+"]", ""))
	}
	routing := `config: {routing: {signals: {keywords: [{name: unserved, operator: OR, keywords: [unserved]}, ` +
		numbered(7, `{name: k#, operator: OR, keywords: [word#]}`) + `]}}, decisions: [
		{name: unserved, rules: {operator: OR, conditions: [{type: keyword, name: unserved}]}, modelRefs: [{model: later, lora_name: unserved}]}`
	for i := range 7 {
		routing += fmt.Sprintf(`, {name: d%d, rules: {operator: OR, conditions: [{type: keyword, name: k%[1]d}]},
			modelRefs: [{model: m%d, lora_name: b%[1]d-49}]}`, i, i/2)
	}
	pod := startPod(t, build(t, endpoints(entries...)+routing+"]}", loopback))
	for i := range 7 {
		answer := pod.ask(openai.Prompt{Text: fmt.Sprint("word", i)})
		assert.Equal(t, []string{fmt.Sprint("b", i), fmt.Sprint("b", i, "-49")}, []string{answer.Backend, answer.Model})
	}
	assert.Contains(t, pod.ask(openai.Prompt{Text: "unserved"}).Body, "backend_not_found")
}
