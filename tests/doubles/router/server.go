package router

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	extproc "github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3"
	"google.golang.org/grpc"
	"sigs.k8s.io/yaml"
)

// Server is a router.
type Server struct {
	config  config
	cache   cache
	metrics metrics
	log     *slog.Logger
}

// New returns a router for the text of a configuration file. It logs prompts unless SR_LOG_LEVEL is warn or higher.
func New(file []byte) (*Server, error) {
	level := slog.LevelInfo
	if slices.Contains(strings.Fields("warn warning error dpanic panic fatal"), os.Getenv("SR_LOG_LEVEL")) {
		level = slog.LevelWarn
	}
	s := &Server{metrics: newMetrics(), log: slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))}
	s.config.Global.Stores.Cache.Threshold = 0.8
	if err := yaml.Unmarshal(file, &s.config); err != nil {
		return nil, err
	}
	for i := range s.config.Routing.Signals.Keywords {
		if err := s.config.Routing.Signals.Keywords[i].compile(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Metrics returns the handler of the router's page of metrics.
func (s *Server) Metrics() http.Handler { return s.metrics.page }

// Serve answers ext_proc calls until the listener is closed.
func (s *Server) Serve(listener net.Listener) error {
	server := grpc.NewServer(grpc.MaxRecvMsgSize(cmp.Or(s.config.Global.Integrations.Looper.MaxMessageMiB, 4) << 20))
	extproc.RegisterExternalProcessorServer(server, s)
	return server.Serve(listener)
}

// Process implements extproc.ExternalProcessorServer.
func (s *Server) Process(stream extproc.ExternalProcessor_ProcessServer) error {
	e := &exchange{Server: s, started: time.Now()}
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		var r *reply
		switch part := request.GetRequest().(type) {
		case *extproc.ProcessingRequest_RequestHeaders:
			r = e.requestHeaders(decodeHeaders(part.RequestHeaders))
		case *extproc.ProcessingRequest_RequestBody:
			r = e.requestBody(stream.Context(), part.RequestBody.GetBody())
		case *extproc.ProcessingRequest_ResponseHeaders:
			r = e.responseHeaders(decodeHeaders(part.ResponseHeaders))
		default:
			r = e.responseBody(request.GetResponseBody().GetBody())
		}
		if err := stream.Send(r.encode(request)); err != nil {
			return err
		}
	}
}
