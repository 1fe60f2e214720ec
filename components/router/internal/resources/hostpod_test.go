//go:build integration

package resources

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/tests/doubles/openai"
	"kingpost.io/kingpost/tests/freeport"
)

// checkout is the path from this folder to the root of the repository.
const checkout = "../../../.."

// programs is the temporary folder into which the test double is built.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "router-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(programs) //nolint:errcheck // It is a temporary folder.
	m.Run()
}

// findPrograms returns the paths of the router and of Envoy. By default these are the test double and the pinned Envoy.
// The variables ROUTER_BINARY and ENVOY_BINARY replace them.
var findPrograms = sync.OnceValues(func() (map[string]string, error) {
	for _, command := range [][]string{{checkout + "/hack/tools", "envoy"}, {"go", "build", "-o", programs, checkout + "/tests/doubles"}} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w: %s", command, err, output)
		}
	}
	envoy, err := filepath.Abs(checkout + "/.tools/bin/envoy")
	return map[string]string{"router": cmp.Or(os.Getenv("ROUTER_BINARY"), programs+"/doubles"), "envoy": cmp.Or(os.Getenv("ENVOY_BINARY"), envoy)}, err
})

// hostPod runs a plan's two containers as processes, with their own arguments and files. Only ports and folders are
// changed, to free ones.
type hostPod struct {
	t         *testing.T
	folder    string
	spec      corev1.PodSpec
	ports     map[string]string
	processes map[string]*exec.Cmd
	client    *http.Client
}

func startPod(t *testing.T, plan Plan, prepare ...func(*hostPod)) *hostPod {
	p := &hostPod{
		t:         t,
		folder:    t.TempDir(),
		spec:      podOf(plan),
		ports:     map[string]string{},
		processes: map[string]*exec.Cmd{},
		client:    openai.NewClient(),
	}
	for _, usual := range []string{"8080", "8443", "8801", "8899", "9190", "9191", "19000", "50051"} {
		address, err := freeport.Address()
		require.NoError(t, err)
		_, p.ports[usual], _ = net.SplitHostPort(address)
	}
	for name, content := range filesOf(plan) {
		p.write("envoy/"+name, p.local(content))
	}
	for _, step := range prepare {
		step(p)
	}
	p.start("router", append([]string{"--config", p.folder + "/envoy/" + configFile}, p.spec.Containers[0].Args...))
	p.start("envoy", p.spec.Containers[1].Command[1:])
	require.Eventually(t, func() bool {
		status, _ := p.get("9191", "/ready")
		return status == http.StatusOK && p.listens("50051")
	}, time.Minute, 20*time.Millisecond)
	return p
}

var portNumber = regexp.MustCompile(`(^|=|port_value: )\d+\b`)

// local replaces the pod's folders, ports and address in a text by those of the host.
func (p *hostPod) local(text string) string {
	text = strings.NewReplacer("/etc/kingpost", p.folder, scratchFolder, p.folder, `"0.0.0.0"`, "127.0.0.1").Replace(text)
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
	var output bytes.Buffer
	cmd := p.command(paths[name], args)
	cmd.Stdout, cmd.Stderr = &output, &output
	require.NoError(p.t, cmd.Start())
	p.processes[name] = cmd
	p.t.Cleanup(func() {
		if _ = cmd.Wait(); p.t.Failed() {
			p.t.Logf("%s:\n%s", name, output.Bytes()[max(0, output.Len()-4000):])
		}
	})
}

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
	answer, err := openai.Ask(p.client, "http://127.0.0.1:"+p.ports["8801"], prompt)
	require.NoError(p.t, err)
	return answer
}

// server is a backend on loopback, behind a Service of the type ExternalName.
type server struct {
	*openai.Backend
	*httptest.Server
	port string
}

func serve(t *testing.T, name string, certificate ...tls.Certificate) server {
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
