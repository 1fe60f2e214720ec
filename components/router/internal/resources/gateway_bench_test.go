//go:build integration && linux

package resources

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/tests/freeport"
)

// benchKey is long and random, since LiteLLM starts with no other kind of key.
var benchKey = "sk-" + rand.Text() + rand.Text()

// proxy is a program, or a pod of them, that passes prompts on to the benchmark's backend.
type proxy struct {
	name, url, model string
	processes        map[string]int
}

// shape is a kind of request, and how many of them make a round.
type shape struct {
	name, fields          string
	connections, requests int
}

var (
	plainPrompts = shape{name: "plain", fields: `"test_chunks": 100`, connections: 1, requests: 1000}
	burstStreams = shape{name: "burst", fields: `"stream": true, "test_chunks": 100`, connections: 1, requests: 200}
	pacedStreams = shape{name: "paced", fields: `"stream": true, "test_chunks": 100, "test_pause_ms": 10`, connections: 8, requests: 48}
	manyStreams  = shape{name: "200 streams", fields: pacedStreams.fields, connections: 200, requests: 2000}
)

// cost is the CPU time for one request, in milliseconds, in all and by process, and the median time to its end.
type cost struct {
	cpu, median float64
	byProcess   map[string]float64
}

func (c cost) String() string {
	text := fmt.Sprintf("CPU %6.2f ms", c.cpu)
	for _, name := range slices.Sorted(maps.Keys(c.byProcess)) {
		text += fmt.Sprintf(", %s %.2f", name, c.byProcess[name])
	}
	return text
}

// BenchmarkGateway compares a router's pod, with keys, limits and usage on, with LiteLLM and with a plain Envoy. The
// proxies take turns, and each figure is the best of three rounds. "hack/bench router" runs it.
func BenchmarkGateway(b *testing.B) {
	require.NotEmpty(b, os.Getenv("KINGPOST_BINARY"), "the processor's memory has to be that of the real binary")
	backend := serve(b, "coder")
	pod := startPod(b, build(b, endpoints(serve(b, "general").endpoint("general", "", ""), backend.endpoint("coder", "", ""))+
		`clients: [{name: bench, keySecretRef: {name: keys, key: bench}, limits: {requestsPerMinute: 1000000, tokensPerDay: 1000000000}}], `+
		keywordRules("default_model: general", "python", "modelRefs: [{model: coder}]"), loopback, secret("keys", "bench", benchKey)))
	kingpost := proxy{name: "Kingpost", url: pod.url(), model: "auto", processes: map[string]int{}}
	for name, cmd := range pod.processes {
		kingpost.processes[name] = cmd.Process.Pid
	}
	direct, envoy, liteLLM := proxy{name: "none", url: backend.URL, model: "coder"}, startPlainEnvoy(b, backend), startLiteLLM(b, backend)

	best := map[string]cost{}
	for _, s := range []shape{plainPrompts, burstStreams, pacedStreams} {
		for range 3 {
			for _, p := range []proxy{direct, envoy, kingpost, liteLLM} {
				round := s
				if p.name == liteLLM.name && s.connections == 1 {
					round.requests /= 5
				}
				before := backend.Requests.Load()
				measured := p.measure(b, round)
				require.EqualValues(b, round.requests, backend.Requests.Load()-before, "the right backend has answered")
				if last, exists := best[p.name+s.name]; !exists || measured.cpu < last.cpu {
					best[p.name+s.name] = measured
				}
			}
		}
		for _, p := range []proxy{envoy, kingpost, liteLLM} {
			c := best[p.name+s.name]
			fmt.Printf("%-6s %-9s added median %6.2f ms, %s\n", s.name, p.name, c.median-best[direct.name+s.name].median, c)
		}
	}
	for _, p := range []proxy{envoy, kingpost, liteLLM} {
		for name, pid := range p.processes {
			fmt.Printf("%s: %s holds %.0f MiB\n", p.name, name, memoryMiB(b, pid, "VmRSS"))
		}
	}
	const resetPeak = "5"
	require.NoError(b, os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", kingpost.processes["processor"]), []byte(resetPeak), 0))
	many := kingpost.measure(b, manyStreams)
	peak := memoryMiB(b, kingpost.processes["processor"], "VmHWM")
	fmt.Printf("%s: %s; the processor's peak is %.0f MiB, and %.0f MiB are pages of the binary\n",
		manyStreams.name, many, peak, memoryMiB(b, kingpost.processes["processor"], "RssFile"))
	pod.awaitIdle()
	assert.Zero(b, pod.metric("estimated_requests_total"), "every answer's usage was counted")

	plain, paced := best["Kingpostplain"].cpu/best["LiteLLMplain"].cpu, best["Kingpostpaced"].cpu/best["Envoypaced"].cpu
	b.ReportMetric(plain, "plain/LiteLLM")
	b.ReportMetric(paced, "paced/Envoy")
	b.ReportMetric(peak, "processor-MiB")
	assert.LessOrEqual(b, plain, 0.2, "a plain prompt's CPU, as a part of LiteLLM's")
	assert.LessOrEqual(b, paced, 3.0, "a paced stream's CPU, as a multiple of plain Envoy's")
	assert.Less(b, peak, 64.0, "the processor's MiB with 200 streams")
}

// measure sends one round of 2 KB prompts, each of which has to get a whole answer.
func (p proxy) measure(b *testing.B, s shape) cost {
	body := fmt.Sprintf(`{"model": %q, %s, "messages": [{"role": "user", "content": "python %s"}]}`, p.model, s.fields, strings.Repeat("some words ", 186))
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: s.connections}, Timeout: time.Minute}
	defer client.CloseIdleConnections()
	before, times := p.cpuByProcess(b), make([]time.Duration, s.requests)
	var callers sync.WaitGroup
	for first := range s.connections {
		callers.Go(func() {
			for i := first; i < s.requests; i += s.connections {
				request, _ := http.NewRequest(http.MethodPost, p.url+chatPath, strings.NewReader(body))
				request.Header = http.Header{"Authorization": {"Bearer " + benchKey}, "Content-Type": {"application/json"}}
				start := time.Now()
				response, err := client.Do(request)
				var text []byte
				if err == nil {
					text, err = io.ReadAll(response.Body)
					err = errors.Join(err, response.Body.Close())
				}
				times[i] = time.Since(start)
				if err != nil {
					b.Error(p.name, err)
					return
				}
				isWhole := !strings.Contains(s.fields, "stream") || strings.Count(string(text), "data: ") > 100
				assert.True(b, response.StatusCode == http.StatusOK && isWhole, "%s: %.300s", p.name, text)
			}
		})
	}
	callers.Wait()
	slices.Sort(times)
	c := cost{median: times[len(times)/2].Seconds() * 1000, byProcess: p.cpuByProcess(b)}
	for name := range c.byProcess {
		c.byProcess[name] = (c.byProcess[name] - before[name]) / float64(s.requests)
		c.cpu += c.byProcess[name]
	}
	return c
}

// cpuByProcess returns the milliseconds that the threads of each process have run so far.
func (p proxy) cpuByProcess(b *testing.B) map[string]float64 {
	used := map[string]float64{}
	for name, pid := range p.processes {
		threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
		require.NoError(b, err)
		require.NotEmpty(b, threads)
		for _, path := range threads {
			var nanoseconds float64
			text, _ := os.ReadFile(path) // A thread may have ended.
			_, _ = fmt.Sscan(string(text), &nanoseconds)
			used[name] += nanoseconds / 1e6
		}
	}
	return used
}

func memoryMiB(b *testing.B, pid int, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(b, err)
	kib, err := strconv.ParseFloat(regexp.MustCompile(field + `:\s+(\d+)`).FindStringSubmatch(string(status))[1], 64)
	require.NoError(b, err)
	return math.Ceil(kib / 1024)
}

// startPeer runs a proxy. Its file and its arguments have PORT and FILE for its port and its file's path.
func startPeer(b *testing.B, name, file string, command ...string) proxy {
	address, err := freeport.Address()
	require.NoError(b, err)
	_, port, _ := net.SplitHostPort(address)
	path := b.TempDir() + "/config.yaml"
	fill := strings.NewReplacer("PORT", port, "FILE", path)
	require.NoError(b, os.WriteFile(path, []byte(fill.Replace(file)), 0o600))
	cmd := exec.Command(command[0])
	for _, arg := range command[1:] {
		cmd.Args = append(cmd.Args, fill.Replace(arg))
	}
	cmd.Env = append(os.Environ(), "LITELLM_LOCAL_MODEL_COST_MAP=True", "NO_PROXY=127.0.0.1")
	require.NoError(b, cmd.Start())
	b.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	require.Eventually(b, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, 3*time.Minute, 100*time.Millisecond)
	return proxy{name: name, url: "http://" + address, model: "coder", processes: map[string]int{name: cmd.Process.Pid}}
}

func startPlainEnvoy(b *testing.B, backend server) proxy {
	paths, err := findPrograms()
	require.NoError(b, err)
	return startPeer(b, "Envoy", `static_resources:
  listeners:
    - address: {socket_address: {address: 127.0.0.1, port_value: PORT}}
      filter_chains:
        - filters:
            - name: envoy.filters.network.http_connection_manager
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: prompts
                http_filters: [{name: router, typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}}]
                route_config: {virtual_hosts: [{name: all, domains: ["*"], routes: [{match: {prefix: /}, route: {cluster: backend, timeout: 0s}}]}]}
  clusters:
    - name: backend
      load_assignment:
        cluster_name: backend
        endpoints: [{lb_endpoints: [{endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: `+backend.port+`}}}}]}]
`, paths["envoy"], "--config-path", "FILE", "--concurrency", "2", "--disable-hot-restart")
}

// startLiteLLM runs LiteLLM with one worker, a master key and no database.
func startLiteLLM(b *testing.B, backend server) proxy {
	return startPeer(b, "LiteLLM", fmt.Sprintf(`
model_list: [{model_name: coder, litellm_params: {model: openai/coder, api_base: "%s/v1", api_key: none}}]
general_settings: {master_key: %s}
`, backend.URL, benchKey), checkout+"/.tools/litellm/bin/litellm", "--config", "FILE", "--host", "127.0.0.1", "--port", "PORT", "--telemetry", "False")
}
