package kafkaclient

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/pkg/tracing"
)

func TestEachCallToABrokerHasASpanWithNoPassword(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	tracing.SetTracer(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test"))
	defer tracing.SetTracer(nil)
	_, open := startFake(t)
	client, _ := connect(t, open)
	_, guarded := startFake(t, kfake.EnableSASL(), kfake.Superuser("PLAIN", "app", "right"))

	ctx, step := tracing.Start(t.Context(), "sync", tracing.Subject{Kind: "StreamlineCluster"})
	_, err := client.DescribeCluster(ctx)
	require.NoError(t, err)
	require.Error(t, guarded.TryLogin(ctx, access.Login{Name: "app", Method: access.Plain, Password: []byte("hunter2")}))
	step.End(nil)

	spans := tracetest.SpanStubsFromReadOnlySpans(recorder.Ended())
	require.Len(t, spans, 3)
	for i, name := range []string{"kafka Metadata", "kafka login"} {
		assert.Equal(t, name, spans[i].Name)
		assert.Equal(t, spans[2].SpanContext, spans[i].Parent)
	}
	assert.Equal(t, codes.Unset, spans[0].Status.Code)
	assert.Equal(t, codes.Error, spans[1].Status.Code)
	assert.NotContains(t, fmt.Sprintf("%+v", spans), "hunter2")
}
