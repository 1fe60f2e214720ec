// Package routerclient talks to the router over Envoy's external processing protocol, which is the only one through
// which the router decides a request.
package routerclient

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	extproc "github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// The headers in which the router tells what it has decided.
const (
	SelectedModelHeader = "X-Vsr-Selected-Model"
	DecisionHeader      = "X-Vsr-Selected-Decision"
	CacheHitHeader      = "X-Vsr-Cache-Hit"
)

const (
	// maxMessageBytes allows for a rebuilt body that is larger than the one that was sent.
	maxMessageBytes = 64 << 20
	// windowBytes is a fixed window for flow control. To size the window itself, gRPC would ping after most messages.
	windowBytes = 1 << 20
)

// Client is a connection to the router.
type Client struct {
	connection *grpc.ClientConn
	timeout    time.Duration
}

// New returns a Client that connects when it is first used. timeout limits each wait for the router.
func New(address string, useTLS bool, timeout time.Duration) (*Client, error) {
	transport := insecure.NewCredentials()
	if useTLS { // The router is on loopback, and signs its certificate itself.
		transport = credentials.NewTLS(&tls.Config{InsecureSkipVerify: true})
	}
	connection, err := grpc.NewClient("passthrough:///"+address,
		grpc.WithTransportCredentials(transport),
		grpc.WithNoProxy(),
		grpc.WithDisableRetry(),
		grpc.WithIdleTimeout(0),
		grpc.WithStaticStreamWindowSize(windowBytes),
		grpc.WithStaticConnWindowSize(windowBytes),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessageBytes)),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 2, MaxDelay: 250 * time.Millisecond},
			MinConnectTimeout: 5 * time.Second,
		}))
	return &Client{connection: connection, timeout: timeout}, err
}

// Close ends the connection.
func (c *Client) Close() error { return c.connection.Close() }

// Reply is what the router makes of a request or of an answer.
type Reply struct {
	// Status is 0, unless the router answers the client itself.
	Status int
	// Header holds the headers to set, and Remove names the headers to remove.
	Header http.Header
	Remove []string
	// Body is the router's own answer, or else the changed body. It is empty if the router changes nothing.
	Body []byte
}

// Exchange is the conversation with the router about one request. It must be closed.
type Exchange struct {
	stream  extproc.ExternalProcessor_ProcessClient
	cancel  context.CancelFunc
	timeout time.Duration
}

// Begin shows the router a chat completion request, and returns what the router makes of it.
func (c *Client) Begin(ctx context.Context, header http.Header, body []byte) (*Exchange, Reply, error) {
	ctx, cancel := context.WithCancel(ctx)
	stream, err := extproc.NewExternalProcessorClient(c.connection).Process(ctx)
	if err != nil {
		cancel()
		return nil, Reply{}, err
	}
	headers := headerMap(":method", http.MethodPost, ":path", "/v1/chat/completions", "content-type", "application/json")
	for key, values := range header {
		headers.Headers = append(headers.Headers, headerValue(strings.ToLower(key), strings.Join(values, ",")))
	}
	e := &Exchange{stream: stream, cancel: cancel, timeout: c.timeout}
	reply, err := e.roundTrip(
		&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_RequestHeaders{
			RequestHeaders: &extproc.HttpHeaders{Headers: headers},
		}},
		&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_RequestBody{
			RequestBody: &extproc.HttpBody{Body: body, EndOfStream: true},
		}})
	if err != nil {
		cancel()
		return nil, Reply{}, err
	}
	return e, reply, nil
}

// Decision returns the name of the decision that matched, or "". The router names it only in the headers of an answer,
// so this shows it the headers of a stream, for which it measures nothing yet.
func (e *Exchange) Decision() (string, error) {
	reply, err := e.roundTrip(answerHeaders(http.StatusOK, "text/event-stream"))
	return reply.Header.Get(DecisionHeader), err
}

// AnswerBegins tells the router the status of the answer, and returns the headers that the router adds to it.
func (e *Exchange) AnswerBegins(status int) (Reply, error) {
	return e.roundTrip(answerHeaders(status, "application/json"))
}

// AnswerEnds shows the router a whole chat completion. The router counts its tokens, and may store or change it.
func (e *Exchange) AnswerEnds(completion []byte) (Reply, error) {
	return e.roundTrip(&extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_ResponseBody{
		ResponseBody: &extproc.HttpBody{Body: completion, EndOfStream: true},
	}})
}

// Close ends the exchange.
func (e *Exchange) Close() { e.cancel() }

// roundTrip sends all messages before it reads their replies, which it joins. The router's own answer ends the list.
func (e *Exchange) roundTrip(messages ...*extproc.ProcessingRequest) (Reply, error) {
	defer time.AfterFunc(e.timeout, e.cancel).Stop()
	for _, message := range messages {
		if err := e.stream.Send(message); err != nil && !errors.Is(err, io.EOF) { // After EOF, Recv gives the cause.
			return Reply{}, err
		}
	}
	reply := Reply{Header: http.Header{}}
	for range messages {
		response, err := e.stream.Recv()
		if err != nil {
			return Reply{}, fmt.Errorf("no reply from the router: %w", err)
		}
		if own := response.GetImmediateResponse(); own != nil {
			reply = Reply{Status: int(own.GetStatus().GetCode()), Header: http.Header{}, Body: own.GetBody()}
			reply.addHeaders(own.GetHeaders())
			break
		}
		for _, part := range []*extproc.CommonResponse{
			response.GetRequestBody().GetResponse(),
			response.GetResponseHeaders().GetResponse(),
			response.GetResponseBody().GetResponse(),
		} {
			if part != nil {
				reply.addHeaders(part.GetHeaderMutation())
				reply.Body = part.GetBodyMutation().GetBody()
			}
		}
	}
	return reply, nil
}

// addHeaders leaves out the headers that describe the router's own body, which is never sent on as it is.
func (r *Reply) addHeaders(mutation *extproc.HeaderMutation) {
	r.Remove = append(r.Remove, mutation.GetRemoveHeaders()...)
	for _, option := range mutation.GetSetHeaders() {
		header := option.GetHeader()
		if key := header.GetKey(); key != "content-length" && key != "content-type" && !strings.HasPrefix(key, ":") {
			r.Header.Set(key, header.GetValue()+string(header.GetRawValue()))
		}
	}
}

func answerHeaders(status int, contentType string) *extproc.ProcessingRequest {
	headers := headerMap(":status", strconv.Itoa(status), "content-type", contentType)
	return &extproc.ProcessingRequest{Request: &extproc.ProcessingRequest_ResponseHeaders{
		ResponseHeaders: &extproc.HttpHeaders{Headers: headers},
	}}
}

// headerMap takes keys and values in turn.
func headerMap(pairs ...string) *core.HeaderMap {
	headers := &core.HeaderMap{}
	for i := 0; i < len(pairs); i += 2 {
		headers.Headers = append(headers.Headers, headerValue(pairs[i], pairs[i+1]))
	}
	return headers
}

func headerValue(key, value string) *core.HeaderValue {
	return &core.HeaderValue{Key: key, RawValue: []byte(value)}
}
