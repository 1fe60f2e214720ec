// Package tracing records OpenTelemetry spans. While no tracer is set, its functions allocate nothing.
//
// A span holds only names, numbers and constants. It never holds an object's content, a status message or an error's
// text, because each of those may quote a Secret or a credential from a spec.
package tracing

import (
	"context"
	"errors"
	"io"
	"net"
	"reflect"
	"regexp"
	"strconv"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kerr"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// tracer is nil while tracing is off.
var tracer atomic.Pointer[trace.Tracer]

// SetTracer makes t record the spans that start from now on. Nil turns tracing off.
func SetTracer(t trace.Tracer) {
	if t == nil {
		tracer.Store(nil)
		causes.Clear()
		return
	}
	tracer.Store(&t)
}

// IsOn reports whether a tracer is set.
func IsOn() bool { return tracer.Load() != nil }

// Span is an operation under way. The zero Span records nothing.
type Span struct{ span trace.Span }

// Subject is the object that an operation is about. Only its kind is required.
type Subject struct{ Kind, Namespace, Name string }

// SubjectOf returns the Subject for an object.
func SubjectOf(obj metav1.Object) Subject {
	subject := Subject{Namespace: obj.GetNamespace(), Name: obj.GetName()}
	if typed, ok := obj.(interface{ GetObjectKind() schema.ObjectKind }); ok {
		subject.Kind = typed.GetObjectKind().GroupVersionKind().Kind
	}
	if subject.Kind == "" { // A typed object's TypeMeta is often empty, and its Go type is named after its kind.
		subject.Kind = reflect.Indirect(reflect.ValueOf(obj)).Type().Name()
	}
	return subject
}

// Start starts the span "VERB KIND" for work inside this process.
func Start(ctx context.Context, verb string, subject Subject) (context.Context, Span) {
	return startAbout(ctx, trace.SpanKindInternal, verb, subject)
}

// StartWrite starts the span "VERB KIND" for a write to the API server.
func StartWrite(ctx context.Context, verb string, subject Subject) (context.Context, Span) {
	return startAbout(ctx, trace.SpanKindClient, verb, subject)
}

// StartBrokerCall starts the span "kafka REQUEST" for a call to the broker at an IP address. host is the name that the
// broker's cluster has for its clients.
func StartBrokerCall(ctx context.Context, request, host, ip string) (context.Context, Span) {
	ctx, span := start(ctx, trace.SpanKindClient, "kafka", request)
	span.Set("server.address", host)
	span.Set("network.peer.address", ip)
	return ctx, span
}

func startAbout(ctx context.Context, kind trace.SpanKind, verb string, subject Subject) (context.Context, Span) {
	ctx, span := start(ctx, kind, verb, subject.Kind)
	span.Set("kingpost.kind", subject.Kind)
	span.Set("kingpost.namespace", subject.Namespace)
	span.Set("kingpost.name", subject.Name)
	return ctx, span
}

func start(ctx context.Context, kind trace.SpanKind, verb, noun string) (context.Context, Span) {
	t := tracer.Load()
	if t == nil {
		return ctx, Span{}
	}
	ctx, span := (*t).Start(ctx, verb+" "+noun, trace.WithSpanKind(kind))
	return ctx, Span{span}
}

// Set sets an attribute, unless the value is empty. The value has to be a name or a constant.
func (s Span) Set(key, value string) {
	if s.span != nil && value != "" {
		s.span.SetAttributes(attribute.String(key, value))
	}
}

// maxNames limits the size of a span about a large batch.
const maxNames = 50

// SetNames gives the span in ctx an attribute that lists the names of the first items.
func SetNames[T any](ctx context.Context, key string, items []T, nameOf func(T) string) {
	span := trace.SpanFromContext(ctx)
	if !span.IsRecording() || len(items) == 0 {
		return
	}
	names := make([]string, min(len(items), maxNames))
	for i := range names {
		names[i] = nameOf(items[i])
	}
	span.SetAttributes(attribute.StringSlice(key, names))
}

// SetGeneration records the generation of the span's subject, if the subject has one.
func (s Span) SetGeneration(generation int64) {
	if s.span != nil && generation != 0 {
		s.span.SetAttributes(attribute.Int64("kingpost.generation", generation))
	}
}

// End ends the span. An error marks it as failed, and only the error's type is recorded.
func (s Span) End(err error) {
	if s.span == nil {
		return
	}
	if err != nil {
		kind := errorType(err)
		s.Set("error.type", kind)
		s.span.SetStatus(codes.Error, kind)
	}
	s.span.End()
}

// oneWord matches the API server's own reasons. An admission webhook may give none, or its whole message as one.
var oneWord = regexp.MustCompile(`^[A-Z][A-Za-z]{1,31}$`)

// errorType returns the API server's reason or status code, the name of Kafka's error code, or a word for another kind
// of failure.
func errorType(err error) string {
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		if reason := string(refusal.ErrStatus.Reason); oneWord.MatchString(reason) {
			return reason
		}
		return strconv.Itoa(int(refusal.ErrStatus.Code))
	}
	if code, ok := errors.AsType[*kerr.Error](err); ok {
		return code.Message
	}
	networkErr, isNetworkErr := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
		return "Canceled"
	case isNetworkErr && networkErr.Timeout():
		return "Timeout"
	case isNetworkErr, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "ConnectionFailed"
	}
	return "_OTHER" // This is OpenTelemetry's name for an error of no known type.
}
