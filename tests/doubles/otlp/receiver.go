// Package otlp is a receiver of spans for tests. It speaks OTLP over gRPC and over HTTP, on the loopback address.
package otlp

import (
	"context"
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"

	collectorv1 "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	commonv1 "go.opentelemetry.io/proto/otlp/common/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"
)

// Span is a span as it has arrived.
type Span struct {
	Name, TraceID, ID, ParentID string
	// Attributes has those of the span and those of its resource.
	Attributes map[string]string
	// Authorization is that header of the request.
	Authorization string
	ByGRPC        bool
	// Text has every field of the span.
	Text string
}

// Receiver keeps all the spans that it gets.
type Receiver struct {
	collectorv1.UnimplementedTraceServiceServer
	*httptest.Server

	mu    sync.Mutex
	spans []Span
}

// NewReceiver returns a Receiver that has yet to be started, with Start or StartTLS.
func NewReceiver() *Receiver {
	r := &Receiver{}
	grpcServer := grpc.NewServer()
	collectorv1.RegisterTraceServiceServer(grpcServer, r)
	routes := http.NewServeMux()
	routes.Handle("POST /opentelemetry.proto.collector.trace.v1.TraceService/", grpcServer)
	routes.HandleFunc("POST /v1/traces", r.serveProtobuf)

	r.Server = httptest.NewUnstartedServer(routes)
	r.EnableHTTP2 = true
	r.Config.Protocols = &http.Protocols{}
	r.Config.Protocols.SetHTTP1(true)
	r.Config.Protocols.SetHTTP2(true)
	r.Config.Protocols.SetUnencryptedHTTP2(true)
	return r
}

// Spans returns the spans so far.
func (r *Receiver) Spans() []Span {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.spans)
}

// Export implements OTLP's gRPC service.
func (r *Receiver) Export(
	ctx context.Context, request *collectorv1.ExportTraceServiceRequest,
) (*collectorv1.ExportTraceServiceResponse, error) {
	r.record(request, strings.Join(metadata.ValueFromIncomingContext(ctx, "authorization"), ","), true)
	return &collectorv1.ExportTraceServiceResponse{}, nil
}

func (r *Receiver) serveProtobuf(w http.ResponseWriter, httpRequest *http.Request) {
	request := &collectorv1.ExportTraceServiceRequest{}
	body, err := io.ReadAll(httpRequest.Body)
	if err == nil {
		err = proto.Unmarshal(body, request)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.record(request, httpRequest.Header.Get("Authorization"), false)
}

func (r *Receiver) record(request *collectorv1.ExportTraceServiceRequest, authorization string, byGRPC bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, resource := range request.ResourceSpans {
		for _, scope := range resource.ScopeSpans {
			for _, span := range scope.Spans {
				r.spans = append(r.spans, Span{
					Name:          span.Name,
					TraceID:       hex.EncodeToString(span.TraceId),
					ID:            hex.EncodeToString(span.SpanId),
					ParentID:      hex.EncodeToString(span.ParentSpanId),
					Attributes:    attributes(slices.Concat(resource.Resource.Attributes, span.Attributes)),
					Authorization: authorization,
					ByGRPC:        byGRPC,
					Text:          resource.Resource.String() + span.String(),
				})
			}
		}
	}
}

func attributes(pairs []*commonv1.KeyValue) map[string]string {
	values := map[string]string{}
	for _, pair := range pairs {
		values[pair.Key] = pair.Value.GetStringValue()
		if number, ok := pair.Value.Value.(*commonv1.AnyValue_IntValue); ok {
			values[pair.Key] = strconv.FormatInt(number.IntValue, 10)
		}
	}
	return values
}
