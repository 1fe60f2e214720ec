//go:build integration

package resources

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/processor"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
	"kingpost.io/kingpost/tests/doubles/openai"
	"kingpost.io/kingpost/tests/freeport"
)

// checkout is the path from this folder to the root of the repository.
const checkout = "../../../.."

// programs is the temporary folder into which the test double is built.
var programs string

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == processorconfig.Command {
		runProcessor()
	}
	var err error
	if programs, err = os.MkdirTemp("", "router-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(programs) //nolint:errcheck // It is a temporary folder.
	m.Run()
}

// runProcessor makes this test program the processor, which saves building kingpost.
func runProcessor() {
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	command := processor.Command()
	command.SetArgs(os.Args[2:])
	if command.ExecuteContext(ctx) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

// findPrograms returns the path of each container's program. By default these are the router's double, the pinned Envoy
// and this test program. The variables ROUTER_BINARY, ENVOY_BINARY and KINGPOST_BINARY replace them.
var findPrograms = sync.OnceValues(func() (map[string]string, error) {
	for _, command := range [][]string{{checkout + "/hack/tools", "envoy"}, {"go", "build", "-o", programs, checkout + "/tests/doubles"}} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w: %s", command, err, output)
		}
	}
	envoy, err := filepath.Abs(checkout + "/.tools/bin/envoy")
	self, selfErr := os.Executable()
	return map[string]string{
		"router":    cmp.Or(os.Getenv("ROUTER_BINARY"), programs+"/doubles"),
		"envoy":     cmp.Or(os.Getenv("ENVOY_BINARY"), envoy),
		"processor": cmp.Or(os.Getenv("KINGPOST_BINARY"), self),
	}, cmp.Or(err, selfErr)
})

// hostPod runs a plan's containers as processes, with their own arguments and files. Only ports and folders are changed,
// to free ones.
type hostPod struct {
	t         testing.TB
	folder    string
	spec      corev1.PodSpec
	ports     map[string]string
	processes map[string]*exec.Cmd
	// exited has a channel for each process, which is closed when the process has ended.
	exited map[string]chan struct{}
	// env is added to the environment of each process.
	env    []string
	client *http.Client
}

func startPod(t testing.TB, plan Plan, prepare ...func(*hostPod)) *hostPod {
	folder, err := os.MkdirTemp(programs, "") // A test's own folder has too long a name for a socket.
	require.NoError(t, err)
	p := &hostPod{
		t:         t,
		folder:    folder,
		spec:      podOf(plan),
		ports:     map[string]string{},
		processes: map[string]*exec.Cmd{},
		exited:    map[string]chan struct{}{},
		client:    openai.NewClient(),
	}
	for _, usual := range []string{"8080", "8443", "8801", "8899", "9190", "9191", "9192", "19000", "50051"} {
		address, err := freeport.Address()
		require.NoError(t, err)
		_, p.ports[usual], _ = net.SplitHostPort(address)
	}
	for name, content := range filesOf(plan) {
		switch name {
		case processorconfig.File:
			p.write("processor/"+name, content)
		case configFile:
			callback := "    looper:\n      endpoint: http://127.0.0.1:" + p.ports["8899"] + "/v1/chat/completions\n"
			p.write("envoy/"+name, strings.Replace(content, "    looper:\n", callback, 1))
		default:
			p.write("envoy/"+name, p.local(content))
		}
	}
	for _, step := range prepare {
		step(p)
	}
	p.start("router", append([]string{"--config", p.folder + "/envoy/" + configFile}, p.spec.Containers[0].Args...))
	p.start("envoy", p.spec.Containers[1].Command[1:])
	p.start("processor", append(slices.Clone(p.spec.Containers[2].Args), "--address=127.0.0.1"))
	require.Eventually(t, func() bool {
		envoy, _ := p.get("9191", "/ready")
		processor, _ := p.get("9192", "/ready")
		return envoy == http.StatusOK && processor == http.StatusOK && p.listens("50051")
	}, time.Minute, 20*time.Millisecond)
	return p
}

var portNumber = regexp.MustCompile(`(^|=|port_value: )\d+\b`)

// local replaces the pod's folders, ports and addresses in a text by those of the host.
func (p *hostPod) local(text string) string {
	text = strings.NewReplacer(
		"/etc/kingpost", p.folder, scratchFolder, p.folder, envoyconfig.Socket, p.folder+"/socket", `"0.0.0.0"`, "127.0.0.1",
	).Replace(text)
	return portNumber.ReplaceAllStringFunc(text, func(match string) string {
		prefix := strings.TrimRight(match, "0123456789")
		return prefix + cmp.Or(p.ports[match[len(prefix):]], match[len(prefix):])
	})
}

// write replaces a file by a rename, as the kubelet does.
func (p *hostPod) write(name, content string) {
	path := filepath.Join(p.folder, name)
	require.NoError(p.t, cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(p.folder+"/next", []byte(content), 0o600), os.Rename(p.folder+"/next", path)))
}

func (p *hostPod) command(program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), program)
	for _, arg := range args {
		cmd.Args = append(cmd.Args, p.local(arg))
	}
	cmd.Dir = p.folder
	return cmd
}

func (p *hostPod) start(name string, args []string) {
	paths, err := findPrograms()
	require.NoError(p.t, err)
	output, err := os.Create(p.folder + "/" + name + ".log")
	require.NoError(p.t, err)
	defer output.Close() //nolint:errcheck // The process has its own copy.
	cmd := p.command(paths[name], args)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GOGC=") }), p.env...)
	container := p.spec.Containers[slices.IndexFunc(p.spec.Containers, func(c corev1.Container) bool { return c.Name == name })]
	for _, variable := range container.Env {
		if variable.ValueFrom == nil {
			cmd.Env = append(cmd.Env, variable.Name+"="+p.local(variable.Value))
		} else if field := variable.ValueFrom.ResourceFieldRef; field != nil && field.Resource == "limits.cpu" {
			cmd.Env = append(cmd.Env, fmt.Sprint(variable.Name, "=", container.Resources.Limits.Cpu().Value()))
		}
	}
	require.NoError(p.t, cmd.Start())
	exited := make(chan struct{})
	p.processes[name], p.exited[name] = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	p.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		if <-exited; p.t.Failed() {
			log := p.log(name)
			p.t.Logf("%s:\n%s", name, log[max(0, len(log)-3000):])
		}
	})
}

// log returns all that a container has printed.
func (p *hostPod) log(name string) string {
	text, err := os.ReadFile(p.folder + "/" + name + ".log")
	require.NoError(p.t, err)
	return string(text)
}

func (p *hostPod) url() string { return "http://127.0.0.1:" + p.ports["8801"] }

// metric adds up the processor's series of a name that have all of some labels, each given as it is printed.
func (p *hostPod) metric(name string, labels ...string) (sum float64) {
	_, page := p.get("9192", "/metrics")
	for line := range strings.Lines(page) {
		series, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		lacks := func(label string) bool { return !strings.Contains(series, label) }
		if base, _, _ := strings.Cut(series, "{"); base == "kingpost_router_"+name && !slices.ContainsFunc(labels, lacks) {
			number, err := strconv.ParseFloat(value, 64)
			require.NoError(p.t, err)
			sum += number
		}
	}
	return sum
}

// awaitIdle waits until the processor has accounted for every request.
func (p *hostPod) awaitIdle() {
	require.Eventually(p.t, func() bool { return p.metric("open_requests") == 0 }, time.Minute, 10*time.Millisecond)
}

// answerHead is what comes before the body of an answer.
type answerHead struct {
	StatusCode int
	Header     http.Header
	Close      bool
}

// post sends a body as it is, and returns the answer with its body.
func (p *hostPod) post(path, body string, header http.Header) (answerHead, string) {
	request, err := http.NewRequest(http.MethodPost, p.url()+path, strings.NewReader(body))
	require.NoError(p.t, err)
	maps.Copy(request.Header, header)
	response, err := p.client.Do(request)
	require.NoError(p.t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	text, err := io.ReadAll(response.Body)
	require.NoError(p.t, err)
	return answerHead{StatusCode: response.StatusCode, Header: response.Header, Close: response.Close}, string(text)
}

func bearer(key string) http.Header { return http.Header{"Authorization": {"Bearer " + key}} }

func (p *hostPod) listens(port string) bool {
	connection, err := net.Dial("tcp", "127.0.0.1:"+p.ports[port])
	return err == nil && connection.Close() == nil
}

func (p *hostPod) get(port, path string) (status int, body string) {
	response, err := p.client.Get("http://127.0.0.1:" + p.ports[port] + path)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	var page bytes.Buffer
	_, _ = page.ReadFrom(response.Body)
	return response.StatusCode, page.String()
}

func (p *hostPod) ask(prompt openai.Prompt) openai.Answer {
	p.t.Helper()
	prompt.Text = cmp.Or(prompt.Text, "hello")
	answer, err := openai.Ask(p.client, p.url(), prompt)
	require.NoError(p.t, err)
	return answer
}

// server is a backend on loopback, behind a Service of the type ExternalName.
type server struct {
	*openai.Backend
	*httptest.Server
	port string
}

func serve(t testing.TB, name string, certificate ...tls.Certificate) server {
	s := server{Backend: &openai.Backend{Name: name}}
	s.Server = httptest.NewUnstartedServer(s.Backend)
	s.TLS = &tls.Config{Certificates: certificate}
	if len(certificate) > 0 {
		s.StartTLS()
	} else {
		s.Start()
	}
	t.Cleanup(s.Close)
	_, s.port, _ = net.SplitHostPort(s.Listener.Addr().String())
	return s
}

const loopback = `{apiVersion: v1, kind: Service, metadata: {name: loopback}, spec: {type: ExternalName, externalName: 127.0.0.1}}`

// endpoint returns an entry of vllmEndpoints for the server, with extra fields for the entry and for its backend.
func (s server) endpoint(model, fields, backendFields string) string {
	return fmt.Sprintf(`{name: %s, model: %s, backend: {type: service, service: {name: loopback, port: %s}, %s}, %s}`, s.Name, strconv.Quote(model), s.port, backendFields, fields)
}

// external returns an entry of vllmEndpoints that has the server as an external backend, with its API under a path.
func (s server) external(model, path, fields, backendFields string) string {
	return fmt.Sprintf(`{name: %s, model: %s, backend: {type: external, url: %q, %s}, %s}`, s.Name, model, s.URL+path, backendFields, fields)
}

// die cuts the server's connections, and refuses new ones.
func (s server) die() {
	_ = s.Listener.Close()
	s.CloseClientConnections()
}
