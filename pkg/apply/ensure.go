package apply

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kingpost.io/kingpost/pkg/conditions"
)

const (
	fieldManager = "kingpost"
	// absentVersion makes an apply create an object or fail with a conflict, but never take over an existing one.
	// "0" and "" give no such protection.
	absentVersion = "1"

	// Another's object is outside the cache, so no event tells when it goes or is handed over.
	foreignRetry = 10 * time.Second
	// A conflict means that the cache was behind. It soon catches up.
	conflictRetry = 100 * time.Millisecond
)

// outcome is a pass over one object. live is nil unless the object exists and is the owner's.
type outcome struct {
	live       client.Object
	state      conditions.State
	retryAfter time.Duration
}

// ensure makes one object match its target.
func (e *Engine) ensure(ctx context.Context, owner Owner, t target) (outcome, error) {
	o, err := e.createOrUpdate(ctx, owner, t)
	switch {
	case apierrors.IsConflict(err):
		return outcome{o.live, conditions.Reconciling("Applying", "is being updated"), conflictRetry}, nil
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return outcome{state: conditions.Reconciling("Terminating", "its namespace is being deleted"), retryAfter: foreignRetry}, nil
	}
	return o, err
}

func (e *Engine) createOrUpdate(ctx context.Context, owner Owner, t target) (outcome, error) {
	live, err := e.read(ctx, t.ref)
	if err != nil {
		return outcome{}, err
	}
	if live == nil {
		if wait := e.fights.wait(t, "gone"); wait > 0 {
			return outcome{state: conditions.Reconciling("Contested", "keeps being deleted or losing its labels"), retryAfter: wait}, nil
		}
		want := t.want.DeepCopy()
		want.SetResourceVersion(absentVersion)
		if live, err = e.write(ctx, owner, t, want); !apierrors.IsConflict(err) {
			return outcome{live: live}, err
		}
		// It exists without the cache's label: it is another's, or ours and stripped.
		live = blank(t.ref.kind)
		if err := e.server.Get(ctx, t.ref.name, live); err != nil {
			return outcome{}, err
		}
	}
	if state := e.claim(owner, t.ref, live); !state.IsReady() {
		return outcome{state: state, retryAfter: foreignRetry}, nil
	}
	if live.GetDeletionTimestamp() != nil {
		return outcome{live: live}, nil // It is created anew once it has gone.
	}
	return e.update(ctx, owner, t, live)
}

func (e *Engine) update(ctx context.Context, owner Owner, t target, live client.Object) (outcome, error) {
	o := outcome{live: live}
	fields, err := readFields(live, t)
	if err != nil {
		return o, err
	}
	digest, err := fields.digest()
	if err != nil {
		return o, err
	}
	added := fields.additions()
	want := t.want.DeepCopy()
	want.SetUID(live.GetUID()) // Never write to a namesake that replaced it meanwhile.
	stopped := t.autoscaled && replicasOf(live) == 0
	if digest == entryFor(owner, t.ref).Digest && added.Empty() && !stopped {
		return o, nil
	}
	if o.retryAfter = e.fights.wait(t, fields.ours.String()+added.String()); o.retryAfter > 0 {
		o.state = conditions.Reconciling("Contested", "%s", fields.rival())
		return o, nil
	}

	if !added.Empty() {
		if live, err = e.reclaim(ctx, fields, added); err != nil {
			return o, err
		}
	}
	if t.autoscaled {
		if err := shareReplicas(want, live, stopped || fields.ours.Has(replicasPath)); err != nil {
			return o, err
		}
	}
	if live, err = e.write(ctx, owner, t, want); err != nil {
		return o, err
	}
	return outcome{live: live}, nil
}

// shareReplicas leaves the count to the autoscaler. Dropping a field that only we own would reset it to 1, so we keep
// applying the current count until the autoscaler's first write takes the field from us. We also take it back from
// zero, where an autoscaler stays idle.
func shareReplicas(want *unstructured.Unstructured, live client.Object, hold bool) error {
	if !hold {
		unstructured.RemoveNestedField(want.Object, "spec", "replicas")
		return nil
	}
	start, _, err := unstructured.NestedInt64(want.Object, "spec", "replicas")
	if err != nil {
		return err
	}
	want.SetResourceVersion(live.GetResourceVersion()) // Lose to an autoscaler that got there first.
	return unstructured.SetNestedField(want.Object, max(start, int64(replicasOf(live))), "spec", "replicas")
}

func replicasOf(live client.Object) int32 {
	switch live := live.(type) {
	case *appsv1.Deployment:
		return ptr.Deref(live.Spec.Replicas, 1)
	case *appsv1.StatefulSet:
		return ptr.Deref(live.Spec.Replicas, 1)
	}
	return 1
}

// write applies want and records the server's reply. Digesting the reply, not the render, keeps admission's changes
// from looking like drift.
func (e *Engine) write(ctx context.Context, owner Owner, t target, want *unstructured.Unstructured) (client.Object, error) {
	err := e.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(want), client.FieldOwner(fieldManager), client.ForceOwnership)
	if err != nil {
		return nil, err
	}
	log.FromContext(ctx).Info("Applied", "object", t.ref.String())
	e.fights.applied(t)
	live := blank(t.ref.kind)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(want.Object, live); err != nil {
		return nil, err
	}
	e.reader.Wrote(live)
	fields, err := readFields(live, t)
	if err != nil {
		return nil, err
	}
	entry := entryFor(owner, t.ref)
	entry.UID = live.GetUID()
	entry.Digest, err = fields.digest()
	return live, err
}
