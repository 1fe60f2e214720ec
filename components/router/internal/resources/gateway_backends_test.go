//go:build integration

package resources

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/tests/doubles/openai"
)

func TestEachBackendGetsItsOwnKeyPathAndModelName(t *testing.T) {
	t.Parallel()
	open, keyed, hosted, public := serve(t, "open"), serve(t, "keyed"), serve(t, "hosted"), serve(t, "public")
	keyed.Prefix, hosted.Prefix = "/openai/v1", "/api/v2"
	keyed.SetKeys("sk-keyed")
	hosted.SetKeys("sk-hosted-0123456789")
	pod := startPod(t, build(t, endpoints(
		open.endpoint("open", "", ""),
		keyed.endpoint("keyed", "", "pathPrefix: /openai/v1/, apiKeySecretRef: {name: keys, key: keyed}"),
		hosted.external("hosted", "/api/v2", "providerModel: vendor-large-2", "apiKeySecretRef: {name: keys, key: hosted}"),
		public.external("public", "", "", ""),
	), loopback, secret("keys", "keyed", "sk-keyed\r\n", "hosted", "sk-hosted-0123456789")))

	mine := http.Header{"Authorization": {"Bearer mine"}, "X-Api-Key": {"mine"}, "Cookie": {"a=mine"}, "X-User-Openai-Key": {"mine"}, "X-Team": {"search"}}
	answer := pod.ask(openai.Prompt{Model: "open", Header: mine})
	assert.Equal(t, "Bearer mine", answer.Header.Get("Authorization"))
	for model, want := range map[string][]string{
		"keyed":  {"keyed", "Bearer sk-keyed", "search", "127.0.0.1"},
		"hosted": {"vendor-large-2", "Bearer sk-hosted-0123456789", "", hosted.Listener.Addr().String()},
		"public": {"public", "", "", public.Listener.Addr().String()},
	} {
		answer := pod.ask(openai.Prompt{Model: model, Header: mine})
		require.Equal(t, http.StatusOK, answer.Status, answer.Body)
		assert.Equal(t, want, []string{answer.Model, answer.Header.Get("Authorization"), answer.Header.Get("X-Team"), answer.Host})
		assert.NotRegexp(t, "(?i)mine|kingpost", fmt.Sprint(answer.Header), model)
	}

	hosted.SetKeys("another")
	answer = pod.ask(openai.Prompt{Model: "hosted"})
	assert.Equal(t, http.StatusBadGateway, answer.Status, "the caller's own key is not at fault")
	assert.Equal(t, "backend_key_refused", gjson.Get(answer.Body, "error.code").Str)
	assert.NotContains(t, answer.Body+pod.log("processor")+pod.log("envoy")+pod.log("router"), "sk-")
	pod.awaitIdle()
	assert.InDelta(t, 1, pod.metric("backend_attempts_total", `backend="hosted"`, `result="key_refused"`), 0)
}

func TestAnExternalBackendIsReachedThroughThePlatformsProxy(t *testing.T) {
	t.Parallel()
	pair, authority, _ := selfSigned(t, "llm.example.test")
	hosted := serve(t, "hosted", pair)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != "llm.example.test:443" || r.Header.Get("Proxy-Authorization") != "Basic YW5uOnNlY3JldA==" {
			http.Error(w, "refused", http.StatusProxyAuthRequired)
			return
		}
		server, dialErr := net.Dial("tcp", hosted.Listener.Addr().String())
		client, _, err := http.NewResponseController(w).Hijack()
		if assert.NoError(t, dialErr) && assert.NoError(t, err) {
			_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
			go func() { _, _ = io.Copy(client, server); _ = client.Close() }()
			_, _ = io.Copy(server, client)
			_ = server.Close()
		}
	}))
	t.Cleanup(proxy.Close)
	address := platformv1.ProxyURL("http://ann:secret@" + proxy.Listener.Addr().String())
	plan, err := Build(newRouter(t, endpoints(`{name: hosted, model: hosted, backend: {type: external, url: "https://llm.example.test/v1", tls: {caSecretRef: {name: ca, key: ca}}}}`)),
		Inputs{ClusterConfig: clusterconfig.Config{Proxy: platformv1.Proxy{HTTPSProxy: address, ShareCredentials: true}}, Finder: parse(t, secret("ca", "ca", authority))})
	require.NoError(t, err)
	require.Len(t, podOf(plan).Containers[1].EnvFrom, 1)
	const variable = "HTTPS_PROXY_AUTHORIZATION"
	pod := startPod(t, plan, func(p *hostPod) { p.env = []string{variable + "=" + filesOf(plan)[variable]} })

	answer := pod.ask(openai.Prompt{})
	assert.Equal(t, []string{"hosted", "llm.example.test"}, []string{answer.Backend, answer.Host}, answer.Body)
}

// steadyLoad sends prompts, half of them streams, until the function that it returns is called. That function returns
// how many prompts each backend has answered, and how the others have failed.
func steadyLoad(pod *hostPod, answered *atomic.Int64) (stop func() map[string]int) {
	var (
		stopped  atomic.Bool
		mu       sync.Mutex
		callers  sync.WaitGroup
		outcomes = map[string]int{}
	)
	for i := range 4 {
		callers.Go(func() {
			for ; !stopped.Load(); time.Sleep(5 * time.Millisecond) {
				answer, err := openai.Ask(pod.client, pod.url(), openai.Prompt{Text: "hello", Stream: i%2 == 0})
				outcome := answer.Backend
				switch {
				case err != nil && answer.Status == http.StatusOK && answer.Body != "":
					outcome = "begun"
				case err != nil || answer.Status != http.StatusOK:
					outcome = fmt.Sprintln("failed:", answer.Status, answer.Body, err)
				}
				mu.Lock()
				outcomes[outcome]++
				mu.Unlock()
				answered.Add(1)
			}
		})
	}
	return func() map[string]int {
		stopped.Store(true)
		callers.Wait()
		return outcomes
	}
}

func TestNoRequestFailsWhileAnyBackendCanAnswer(t *testing.T) {
	t.Parallel()
	first, twin, spare := serve(t, "first"), serve(t, "twin"), serve(t, "spare")
	pod := startPod(t, build(t, endpoints(first.endpoint("a", "", ""), twin.endpoint("a", "providerModel: twins-name", ""), spare.endpoint("b", "", ""))+
		`fallbacks: [{model: a, to: [b]}]`, loopback))

	for _, cut := range []openai.Cut{openai.CutBeforeHeaders, openai.CutAfterHeaders, openai.CutAfterFirstChunk} {
		for _, stream := range []bool{false, true} {
			if stream && cut == openai.CutAfterFirstChunk {
				continue
			}
			for _, cutter := range []string{"first", "twin"} {
				answer := pod.ask(openai.Prompt{Stream: stream, Delivery: openai.Delivery{Cut: cut, CutBackend: cutter}})
				assert.Contains(t, []string{"first", "twin"}, answer.Backend, answer.Body)
				assert.NotEqual(t, cutter, answer.Backend)
			}
		}
	}
	sent := func() int64 { return first.Requests.Load() + twin.Requests.Load() + spare.Requests.Load() }
	before := sent()
	answer, err := openai.Ask(pod.client, pod.url(), openai.Prompt{Text: "hello", Stream: true, Delivery: openai.Delivery{Chunks: 5, Cut: openai.CutAfterFirstChunk}})
	require.Error(t, err, "the client can tell that the answer is not whole")
	assert.Contains(t, answer.Body, "answer_interrupted")
	assert.Equal(t, before+1, sent(), "an answer that has begun is not asked for again")
	assert.Zero(t, spare.Requests.Load(), "a healthy twin comes before a fallback")

	var answered atomic.Int64
	stop := steadyLoad(pod, &answered)
	for _, fault := range []func(){
		func() { first.SetStatus(429) }, func() { twin.SetStatus(503) }, func() { first.SetStatus(502) },
		func() { first.SetStatus(0); twin.SetStatus(0) }, first.die, twin.die,
	} {
		fault()
		goal := answered.Load() + 40
		require.Eventually(t, func() bool { return answered.Load() > goal }, time.Minute, 10*time.Millisecond)
	}
	outcomes := stop()
	assert.LessOrEqual(t, outcomes["begun"], 4, "two streams were open at each death")
	assert.Greater(t, outcomes["spare"], 80)
	for outcome := range outcomes {
		assert.NotContains(t, outcome, "failed")
	}
	answer = pod.ask(openai.Prompt{Model: "a"})
	assert.Equal(t, []string{"b", "b"}, []string{answer.Model, answer.ResponseHeader.Get("X-Vsr-Selected-Model")})
	assert.Greater(t, pod.metric("fallbacks_total", `from="a"`, `to="b"`), 80.0)

	for _, status := range []int{400, 429, 500} {
		spare.SetStatus(status)
		before = spare.Requests.Load()
		answer = pod.ask(openai.Prompt{})
		assert.Equal(t, []any{status, "told_to_fail", before + 1}, []any{answer.Status, gjson.Get(answer.Body, "error.code").Str, spare.Requests.Load()})
	}
	spare.die()
	answer = pod.ask(openai.Prompt{})
	assert.Equal(t, []any{503, "backend_unavailable"}, []any{answer.Status, gjson.Get(answer.Body, "error.code").Str})
}
