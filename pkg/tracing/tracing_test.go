package tracing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

func record(t *testing.T) *tracetest.SpanRecorder {
	recorder := tracetest.NewSpanRecorder()
	SetTracer(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test"))
	t.Cleanup(func() { SetTracer(nil) })
	return recorder
}

func withSpec(hash string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a", Annotations: map[string]string{common.SpecAnnotation: hash}}}
}

func TestNothingIsAllocatedWhileTracingIsOff(t *testing.T) {
	resource, failure, names := withSpec("1"), errors.New("failed"), []string{"a"}
	everyCall := func() {
		ctx, pass := StartPass(t.Context(), resource)
		HandOver(ctx, resource)
		_, work := Start(ctx, "sync", Subject{Kind: "Kind"})
		SetNames(ctx, "names", names, strings.TrimSpace)
		work.End(nil)
		_, write := StartWrite(ctx, "apply", SubjectOf(resource))
		write.SetGeneration(1)
		write.End(failure)
		_, call := StartBrokerCall(ctx, "Metadata", "host", "127.0.0.1")
		call.End(failure)
		pass.SetState(common.ConditionReady, "Reason")
		pass.End(failure)
	}
	assert.Zero(t, testing.AllocsPerRun(100, everyCall))
	record(t)
	assert.NotZero(t, testing.AllocsPerRun(1, everyCall))
}

func TestASpanHasAnErrorsTypeAndNotItsText(t *testing.T) {
	recorder := record(t)
	for want, err := range map[string]error{
		"BadRequest":                 apierrors.NewBadRequest("hunter2"),
		"403":                        &apierrors.StatusError{ErrStatus: metav1.Status{Code: 403, Reason: "the policy refuses the value hunter2"}},
		"SASL_AUTHENTICATION_FAILED": kerr.SaslAuthenticationFailed,
		"Timeout":                    context.DeadlineExceeded,
		"_OTHER":                     errors.New("hunter2"),
	} {
		recorder.Reset()
		_, span := StartWrite(t.Context(), "apply", Subject{Kind: "Secret"})
		span.End(fmt.Errorf("hunter2: %w", err))
		ended := recorder.Ended()[0]
		assert.Equal(t, sdktrace.Status{Code: codes.Error, Description: want}, ended.Status())
		assert.NotContains(t, fmt.Sprintf("%+v", tracetest.SpanStubFromReadOnlySpan(ended)), "hunter2")
	}
}

func TestASpanNamesOnlyTheFirstOfALargeBatch(t *testing.T) {
	recorder := record(t)
	ctx, span := Start(t.Context(), "sync", Subject{})
	names := slices.Repeat([]string{"orders"}, 1000)
	SetNames(ctx, "names", names, strings.TrimSpace)
	span.End(nil)
	assert.Equal(t, names[:maxNames], recorder.Ended()[0].Attributes()[0].Value.AsStringSlice())
}

func TestATraceGoesOnUntilTheSpecThatItWroteHasSettled(t *testing.T) {
	record(t)
	ctx, edit := Start(t.Context(), "reconcile", Subject{Kind: "Platform"})
	HandOver(ctx, withSpec("new"))
	joins := func(hash, condition string) bool {
		_, pass := StartPass(t.Context(), withSpec(hash))
		pass.SetState(condition, "Reason")
		return pass.span.SpanContext().TraceID() == edit.span.SpanContext().TraceID()
	}
	assert.False(t, joins("old", common.ConditionReady), "the cache still had the old spec")
	assert.True(t, joins("new", common.ConditionReconciling))
	assert.True(t, joins("new", common.ConditionReady))
	assert.False(t, joins("new", common.ConditionReady))
}

func TestTheTargetComesFromThePlatformOrTheVariables(t *testing.T) {
	type env = map[string]string
	const protocol = "OTEL_EXPORTER_OTLP_PROTOCOL"
	for _, c := range []struct {
		env      env
		platform string
		want     Target
		mistake  string
	}{
		{env: env{protocol: "http/json"}},
		{platform: "http://p:4318", want: Target{URL: "http://p:4318/v1/traces"}},
		{platform: "https://p/otlp/", want: Target{URL: "https://p/otlp/v1/traces"}},
		{platform: "https://p/v1/traces", want: Target{URL: "https://p/v1/traces"}},
		{platform: "http://[::1]:4317", want: Target{URL: "http://[::1]:4317", IsGRPC: true}},
		{platform: "https://p", env: env{protocol: "grpc"}, want: Target{URL: "https://p", IsGRPC: true}},
		{platform: "http://p:4317", env: env{protocol: "http/protobuf"}, want: Target{URL: "http://p:4317/v1/traces"}},
		{platform: "http://p", env: env{TracesEndpointVariable: "http://t"}, want: Target{URL: "http://p/v1/traces"}},
		{env: env{EndpointVariable: "http://e"}, want: Target{URL: "http://e/v1/traces"}},
		{env: env{EndpointVariable: "http://e", TracesEndpointVariable: "http://t/x"}, want: Target{URL: "http://t/x"}},
		{platform: "http://p", env: env{"OTEL_SDK_DISABLED": "TRUE"}},
		{platform: "http://p", env: env{"OTEL_TRACES_EXPORTER": "none"}},
		{platform: "http://p", env: env{"OTEL_TRACES_EXPORTER": "zipkin"}, mistake: `OTEL_TRACES_EXPORTER: "zipkin" is not`},
		{platform: "http://p", env: env{protocol: "http/json"}, mistake: protocol + `: "http/json" is not`},
		{platform: "http://p:70000", mistake: EndpointField + ": has a port"},
		{platform: "http://:4318", mistake: EndpointField + ": is not a URL"},
		{env: env{EndpointVariable: "e:4317"}, mistake: EndpointVariable + ": is not a URL"},
		{env: env{EndpointVariable: "http://me:hunter2@e"}, mistake: EndpointVariable + ": may not have"},
		{env: env{EndpointVariable: "http://e?key=hunter2"}, mistake: EndpointVariable + ": may not have"},
	} {
		target, err := ChooseTarget(c.env, c.platform)
		assert.Equal(t, c.want, target, "%+v", c)
		if c.mistake == "" {
			require.NoError(t, err)
			continue
		}
		require.ErrorContains(t, err, c.mistake)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
