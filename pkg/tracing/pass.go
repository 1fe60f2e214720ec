package tracing

import (
	"context"
	"sync"

	"go.opentelemetry.io/otel/trace"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kingpost.io/kingpost/apis/common"
)

// causes maps the Subject of an internal resource to its cause. The loop that writes those resources and the loops
// that serve them share a process, so a trace goes on from one to the other with nothing stored in the cluster.
var causes sync.Map

// cause is the pass that last wrote a resource, with the hash of the spec that it wrote.
type cause struct {
	pass     trace.SpanContext
	specHash string
}

// HandOver makes the passes that carry out an internal resource's spec into children of the pass in ctx. Call it before
// the resource is written, because the first of those passes may start before the write returns.
func HandOver(ctx context.Context, resource metav1.Object) {
	if !IsOn() {
		return
	}
	pass := trace.SpanContextFromContext(ctx)
	causes.Store(SubjectOf(resource), &cause{pass: pass, specHash: resource.GetAnnotations()[common.SpecAnnotation]})
}

// Pass is the span of one pass over a resource.
type Pass struct {
	Span
	subject Subject
	// cause is nil for a pass that starts a trace of its own.
	cause *cause
}

// StartPass starts the span "reconcile KIND".
func StartPass(ctx context.Context, resource metav1.Object) (context.Context, Pass) {
	if !IsOn() {
		return ctx, Pass{}
	}
	pass := Pass{subject: SubjectOf(resource)}
	stored, _ := causes.Load(pass.subject)
	if c, ok := stored.(*cause); ok && c.specHash == resource.GetAnnotations()[common.SpecAnnotation] {
		pass.cause = c
		ctx = trace.ContextWithSpanContext(ctx, c.pass)
	}
	ctx, pass.Span = Start(ctx, "reconcile", pass.subject)
	pass.SetGeneration(resource.GetGeneration())
	return ctx, pass
}

// SetState records which of the three standard conditions the pass found True, and the reason. Once the resource is no
// longer Reconciling, its later passes start traces of their own.
func (p Pass) SetState(condition, reason string) {
	p.Set("kingpost.state", condition)
	p.Set("kingpost.reason", reason)
	if p.cause != nil && condition != common.ConditionReconciling {
		causes.CompareAndDelete(p.subject, p.cause)
	}
}
