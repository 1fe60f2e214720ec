package manager

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/tracing"
)

// tracedClient records a span for each write of the controllers.
type tracedClient struct{ client.Client }

func newTracedClient(config *rest.Config, options client.Options) (client.Client, error) {
	c, err := client.New(config, options)
	return tracedClient{c}, err
}

// traceWrite calls write in a span. The span gets the generation from the API server's reply, which write puts in obj.
func traceWrite(ctx context.Context, verb string, obj metav1.Object, write func() error) error {
	if !tracing.IsOn() {
		return write()
	}
	_, span := tracing.StartWrite(ctx, verb, tracing.SubjectOf(obj))
	err := write()
	span.SetGeneration(obj.GetGeneration())
	span.End(err)
	return err
}

// Apply traces the apply of an unstructured object, which is the only form that the apply engine sends.
func (c tracedClient) Apply(ctx context.Context, config runtime.ApplyConfiguration, o ...client.ApplyOption) error {
	write := func() error { return c.Client.Apply(ctx, config, o...) }
	if obj, ok := config.(metav1.Object); ok {
		return traceWrite(ctx, "apply", obj, write)
	}
	return write()
}

func (c tracedClient) Create(ctx context.Context, obj client.Object, o ...client.CreateOption) error {
	return traceWrite(ctx, "create", obj, func() error { return c.Client.Create(ctx, obj, o...) })
}

func (c tracedClient) Update(ctx context.Context, obj client.Object, o ...client.UpdateOption) error {
	return traceWrite(ctx, "update", obj, func() error { return c.Client.Update(ctx, obj, o...) })
}

func (c tracedClient) Patch(ctx context.Context, obj client.Object, patch client.Patch, o ...client.PatchOption) error {
	return traceWrite(ctx, "patch", obj, func() error { return c.Client.Patch(ctx, obj, patch, o...) })
}

func (c tracedClient) Delete(ctx context.Context, obj client.Object, o ...client.DeleteOption) error {
	return traceWrite(ctx, "delete", obj, func() error { return c.Client.Delete(ctx, obj, o...) })
}

func (c tracedClient) Status() client.SubResourceWriter { return c.SubResource("status") }

func (c tracedClient) SubResource(name string) client.SubResourceClient {
	if !tracing.IsOn() {
		return c.Client.SubResource(name)
	}
	return tracedSubResource{SubResourceClient: c.Client.SubResource(name), name: name}
}

type tracedSubResource struct {
	client.SubResourceClient
	name string
}

func (s tracedSubResource) Update(ctx context.Context, obj client.Object, o ...client.SubResourceUpdateOption) error {
	return traceWrite(ctx, "update "+s.name, obj, func() error { return s.SubResourceClient.Update(ctx, obj, o...) })
}

func (s tracedSubResource) Patch(
	ctx context.Context, obj client.Object, patch client.Patch, o ...client.SubResourcePatchOption,
) error {
	return traceWrite(ctx, "patch "+s.name, obj, func() error { return s.SubResourceClient.Patch(ctx, obj, patch, o...) })
}
