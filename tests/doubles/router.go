package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	filter "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ext_proc/v3"
	extproc "github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3"
	"google.golang.org/grpc"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/tests/doubles/openai"
)

// router answers Envoy as router v0.3.0 does, for keyword rules joined by OR.
type router struct {
	Providers struct {
		Defaults struct {
			Model string `json:"default_model"`
		}
	}
	Routing struct {
		Signals struct {
			Keywords []struct {
				Name     string
				Keywords []string
			}
		}
		Decisions []decision
	}
	Global struct {
		Stores struct {
			Cache struct {
				Enabled    bool
				MaxEntries int `json:"max_entries"`
			} `json:"semantic_cache"`
		}
		Integrations struct {
			Looper struct {
				MaxMessageMiB int `json:"grpc_max_msg_size_mb"`
			}
		}
	}
}

type decision struct {
	Priority  int
	Rules     struct{ Conditions []struct{ Name string } }
	ModelRefs []struct {
		Model string
		LoRA  string `json:"lora_name"`
	}
}

func runRouter() error {
	var (
		path         = flag.String("config", "", "")
		port         = flag.Int("port", 50051, "")
		metricsPort  = flag.Int("metrics-port", 9190, "")
		apiPort      = flag.Int("api-port", 8080, "")
		api          = flag.Bool("enable-api", true, "")
		downloadOnly = flag.Bool("download-only", false, "")
	)
	flag.Parse()
	var r router
	text, err := os.ReadFile(*path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(text, &r); err != nil {
		return err
	}
	if err := r.download(); err != nil || *downloadOnly {
		return err
	}
	// Tests ask for a fault by the size of the cache: 13 fails at the start, and 666 runs out of memory.
	switch r.Global.Stores.Cache.MaxEntries {
	case 13:
		return errors.New(`{"level":"fatal","msg":"startup_failed","message":"unlucky cache size","stacktrace":"main.main"}`)
	case 666:
		for ballast := []byte{1}; ; {
			ballast = bytes.Repeat(ballast, 2)
		}
	}

	servePage := func(port int, content []byte) {
		serve := func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
		panic(http.ListenAndServe(fmt.Sprint(":", port), http.HandlerFunc(serve)))
	}
	if *api {
		go servePage(*apiPort, text)
	}
	if *metricsPort > 0 {
		go servePage(*metricsPort, []byte("go_goroutines 1\n"))
	}
	listener, err := net.Listen("tcp", fmt.Sprint(":", *port))
	if err != nil {
		return err
	}
	server := grpc.NewServer(grpc.MaxRecvMsgSize(cmp.Or(r.Global.Integrations.Looper.MaxMessageMiB, 4) << 20))
	extproc.RegisterExternalProcessorServer(server, &r)
	return server.Serve(listener)
}

// Process implements extproc.ExternalProcessorServer.
func (r *router) Process(stream extproc.ExternalProcessor_ProcessServer) error {
	modelHeader := "x-selected-model"
	for {
		request, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		reply := &extproc.ProcessingResponse{}
		switch part := request.Request.(type) {
		case *extproc.ProcessingRequest_RequestHeaders:
			if slices.ContainsFunc(part.RequestHeaders.Headers.Headers, marksLooperRequest) {
				modelHeader = "x-vsr-selected-model"
			}
			reply.Response = &extproc.ProcessingResponse_RequestHeaders{RequestHeaders: &extproc.HeadersResponse{}}
		case *extproc.ProcessingRequest_RequestBody:
			routed, err := r.route(part.RequestBody.Body, modelHeader)
			if err != nil {
				return err
			}
			reply.Response = &extproc.ProcessingResponse_RequestBody{RequestBody: &extproc.BodyResponse{Response: routed}}
		case *extproc.ProcessingRequest_ResponseHeaders:
			reply.Response = &extproc.ProcessingResponse_ResponseHeaders{ResponseHeaders: &extproc.HeadersResponse{}}
			if slices.ContainsFunc(part.ResponseHeaders.Headers.Headers, marksEventStream) {
				reply.ModeOverride = &filter.ProcessingMode{ResponseBodyMode: filter.ProcessingMode_STREAMED}
			}
		default:
			reply.Response = &extproc.ProcessingResponse_ResponseBody{ResponseBody: &extproc.BodyResponse{}}
		}
		if err := stream.Send(reply); err != nil {
			return err
		}
	}
}

func marksLooperRequest(h *core.HeaderValue) bool { return h.Key == "x-vsr-looper-request" }

func marksEventStream(h *core.HeaderValue) bool { return string(h.RawValue) == "text/event-stream" }

// route writes the chosen model into a request's body, and into the header by which Envoy picks a backend.
func (r *router) route(body []byte, modelHeader string) (*extproc.CommonResponse, error) {
	var asked openai.Request
	if err := json.Unmarshal(body, &asked); err != nil {
		return nil, err
	}
	if asked.Model == "auto" {
		asked.Model = r.choose(strings.Fields(strings.ToLower(asked.Messages[0].Content)))
	}
	body, err := json.Marshal(asked)
	set := func(key, value string) *core.HeaderValueOption {
		return &core.HeaderValueOption{Header: &core.HeaderValue{Key: key, RawValue: []byte(value)}}
	}
	return &extproc.CommonResponse{
		HeaderMutation: &extproc.HeaderMutation{SetHeaders: []*core.HeaderValueOption{
			set(modelHeader, asked.Model), set("content-length", strconv.Itoa(len(body))),
		}},
		BodyMutation:    &extproc.BodyMutation{Mutation: &extproc.BodyMutation_Body{Body: body}},
		ClearRouteCache: true,
	}, err
}

func (r *router) choose(words []string) string {
	matched := map[string]bool{}
	for _, signal := range r.Routing.Signals.Keywords {
		matched[signal.Name] = slices.ContainsFunc(signal.Keywords, func(keyword string) bool {
			return slices.Contains(words, strings.ToLower(keyword))
		})
	}
	byPriority := func(a, b decision) int { return b.Priority - a.Priority }
	for _, d := range slices.SortedStableFunc(slices.Values(r.Routing.Decisions), byPriority) {
		if slices.ContainsFunc(d.Rules.Conditions, func(c struct{ Name string }) bool { return matched[c.Name] }) {
			return cmp.Or(d.ModelRefs[0].LoRA, d.ModelRefs[0].Model)
		}
	}
	return r.Providers.Defaults.Model
}
