//go:build integration

package router_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	extproc "github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"kingpost.io/kingpost/tests/freeport"
)

// findRouter returns the path that ROUTER_BINARY names, or else that of a new build of the double.
func findRouter(t *testing.T) string {
	if path := os.Getenv("ROUTER_BINARY"); path != "" {
		require.NotEmpty(t, os.Getenv("ROUTER_BERT_MODEL"), "ROUTER_BERT_MODEL has to name a folder with all-MiniLM-L12-v2")
		return path
	}
	path := filepath.Join(t.TempDir(), "doubles")
	output, err := exec.Command("go", "build", "-o", path, "..").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return path
}

// setup says how a router is started.
type setup struct {
	// rules names the file in testdata that has the signals and decisions. Without it there are none.
	rules            string
	cache            bool
	looper, logLevel string
}

// process is a running router.
type process struct {
	client              extproc.ExternalProcessorClient
	metricsURL, logPath string
}

func start(t *testing.T, program string, s setup) *process {
	config := read(t, "testdata/common.yaml")
	if s.rules != "" {
		config += read(t, "testdata/"+s.rules)
	}
	bert := ""
	if s.cache {
		bert = os.Getenv("ROUTER_BERT_MODEL")
	}
	address, port := freeAddress(t)
	metricsAddress, metricsPort := freeAddress(t)
	unused, _ := freeAddress(t)
	config = strings.NewReplacer(
		"LOOPER_ENDPOINT", cmp.Or(s.looper, "http://"+unused), "BERT_MODEL", bert, "CACHE_ENABLED", strconv.FormatBool(s.cache),
	).Replace(config)
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(folder+"/config.yaml", []byte(config), 0o600))
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)

	cmd := exec.CommandContext(t.Context(), program, "--config=config.yaml", "--port="+port, "--metrics-port="+metricsPort, "--enable-api=false")
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, log, log
	cmd.Env = append(os.Environ(), "SR_LOG_LEVEL="+s.logLevel)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		if _, _ = cmd.Wait(), log.Close(); t.Failed() {
			output := read(t, log.Name())
			t.Log(output[max(0, len(output)-2000):])
		}
	})
	require.Eventually(t, func() bool { return listens(address) && listens(metricsAddress) }, time.Minute, 20*time.Millisecond)
	connection, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, connection.Close()) })
	return &process{extproc.NewExternalProcessorClient(connection), "http://" + metricsAddress + "/metrics", log.Name()}
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func freeAddress(t *testing.T) (address, port string) {
	address, err := freeport.Address()
	require.NoError(t, err)
	_, port, _ = strings.Cut(address, ":")
	return address, port
}

func listens(address string) bool {
	connection, err := net.Dial("tcp", address)
	return err == nil && connection.Close() == nil
}

func (p *process) metrics(t *testing.T) string {
	response, err := http.Get(p.metricsURL)
	require.NoError(t, err)
	defer response.Body.Close() //nolint:errcheck // It was only read.
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(page)
}

type headers = map[string]string

// reply is what the router answers to one message.
type reply struct {
	// status is that of an immediate response, and otherwise 0.
	status  int
	headers headers
	removed []string
	// body is empty if the router leaves the body alone.
	body string
	// streamed says that the router asks for the answer's body piece by piece.
	streamed bool
}

// exchange is one request's stream to the router. Its reply is that to the last part of the request.
type exchange struct {
	reply
	t      *testing.T
	stream extproc.ExternalProcessor_ProcessClient
}

// send shows the router a chat request. The extra headers replace the usual ones.
func (p *process) send(t *testing.T, body string, extra ...headers) *exchange {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	stream, err := p.client.Process(ctx)
	require.NoError(t, err)
	all := headers{":method": "POST", ":path": "/v1/chat/completions", "x-request-id": rand.Text()}
	for _, h := range extra {
		maps.Copy(all, h)
	}
	e := &exchange{t: t, stream: stream}
	e.reply = e.call(&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_RequestHeaders{RequestHeaders: encode(all)}})
	if e.status == 0 {
		whole := &extproc.HttpBody{Body: []byte(body), EndOfStream: true}
		e.reply = e.call(&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_RequestBody{RequestBody: whole}})
	}
	return e
}

func (e *exchange) answerHeaders(status int, contentType string) reply {
	sent := encode(headers{":status": strconv.Itoa(status), "content-type": contentType})
	return e.call(&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_ResponseHeaders{ResponseHeaders: sent}})
}

func (e *exchange) answerBody(body string) reply {
	sent := &extproc.HttpBody{Body: []byte(body), EndOfStream: true}
	return e.call(&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_ResponseBody{ResponseBody: sent}})
}

// answer shows the router a backend's whole answer, and returns the headers that the router adds.
func (e *exchange) answer(status int, body string) headers {
	require.Zero(e.t, e.status, "the router has answered by itself: %s", e.body)
	added := e.answerHeaders(status, "application/json").headers
	e.answerBody(body)
	return added
}

func (e *exchange) call(request *extproc.ProcessingRequest) reply {
	require.NoError(e.t, e.stream.Send(request))
	response, err := e.stream.Recv()
	require.NoError(e.t, err)
	if immediate := response.GetImmediateResponse(); immediate != nil {
		return reply{status: int(immediate.GetStatus().GetCode()), headers: decode(immediate.GetHeaders()), body: string(immediate.GetBody())}
	}
	common := cmp.Or(
		response.GetRequestHeaders().GetResponse(), response.GetRequestBody().GetResponse(),
		response.GetResponseHeaders().GetResponse(), response.GetResponseBody().GetResponse(),
	)
	return reply{
		headers: decode(common.GetHeaderMutation()), removed: common.GetHeaderMutation().GetRemoveHeaders(),
		body: string(common.GetBodyMutation().GetBody()), streamed: response.GetModeOverride() != nil,
	}
}

func encode(h headers) *extproc.HttpHeaders {
	encoded := &core.HeaderMap{}
	for key, value := range h {
		encoded.Headers = append(encoded.Headers, &core.HeaderValue{Key: key, RawValue: []byte(value)})
	}
	return &extproc.HttpHeaders{Headers: encoded}
}

func decode(mutation *extproc.HeaderMutation) headers {
	decoded := headers{}
	for _, option := range mutation.GetSetHeaders() {
		decoded[option.GetHeader().GetKey()] = cmp.Or(option.GetHeader().GetValue(), string(option.GetHeader().GetRawValue()))
	}
	return decoded
}

func user(name string) headers { return headers{"x-authz-user-id": name} }
