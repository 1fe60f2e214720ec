package manager

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/pkg/tracing"
)

func TestEachWriteHasASpan(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	tracing.SetTracer(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test"))
	defer tracing.SetTracer(nil)
	c, ctx, pod := tracedClient{fake.NewClientBuilder().Build()}, t.Context(), &corev1.Pod{}
	pod.Name = "a"

	require.NoError(t, c.Create(ctx, pod))
	require.NoError(t, c.Update(ctx, pod))
	require.NoError(t, c.Patch(ctx, pod, client.MergeFrom(pod)))
	require.NoError(t, c.Status().Update(ctx, pod))
	require.NoError(t, c.Status().Patch(ctx, pod, client.MergeFrom(pod)))
	require.NoError(t, c.SubResource("scale").Patch(ctx, pod, client.MergeFrom(pod)))
	require.NoError(t, c.Delete(ctx, pod))
	require.Error(t, c.Delete(ctx, pod))

	var spans []string
	for _, span := range recorder.Ended() {
		spans = append(spans, span.Name()+": "+span.Status().Description)
	}
	assert.Equal(t, []string{
		"create Pod: ", "update Pod: ", "patch Pod: ", "update status Pod: ", "patch status Pod: ", "patch scale Pod: ",
		"delete Pod: ", "delete Pod: NotFound",
	}, spans)
}

// idleClient accepts writes without allocating anything itself.
type idleClient struct{ client.Client }

func (idleClient) Apply(context.Context, runtime.ApplyConfiguration, ...client.ApplyOption) error {
	return nil
}

func (idleClient) Update(context.Context, client.Object, ...client.UpdateOption) error { return nil }

func TestAWriteAllocatesNothingMoreWhileTracingIsOff(t *testing.T) {
	c, obj := tracedClient{idleClient{}}, &unstructured.Unstructured{}
	config := client.ApplyConfigurationFromUnstructured(obj)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		if c.Apply(t.Context(), config) != nil || c.Update(t.Context(), obj) != nil {
			t.Fail()
		}
	}))
}
