package reconciler

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/consistentread"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/tracing"
)

// widget is the resource that the loop under test reconciles.
type widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		common.Status `json:",inline"`
		Phase         string `json:"phase,omitempty"`
		Endpoint      string `json:"endpoint,omitempty"`
	} `json:"status"`
}

func (w *widget) CommonStatus() *common.Status { return &w.Status.Status }

func (w *widget) DeepCopyObject() runtime.Object {
	out := *w
	out.ObjectMeta = *w.DeepCopy()
	out.Status.Status = *w.Status.DeepCopy()
	return &out
}

var (
	widgetKey   = client.ObjectKey{Namespace: "team", Name: "a"}
	ready       = Outcome{State: conditions.Ready(common.ReasonRunning, "running")}
	errConflict = apierrors.NewConflict(schema.GroupResource{}, "a", errors.New("stale"))
)

// fixture is a reconciler for one widget on a fake client. It is also the reconciler's Event recorder.
type fixture struct {
	*testing.T
	loop   *reconciler[*widget]
	server client.Client

	statusWrites int
	// events holds the Events of the last pass, each as its type, reason and note.
	events []string
	// writeErr, if set, fails each status write. cached, if set, is what the reconciler reads.
	writeErr error
	cached   *widget
}

func newFixture(t *testing.T, finalizers ...string) *fixture {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Widget"}, &widget{})
	w := &widget{ObjectMeta: metav1.ObjectMeta{Namespace: widgetKey.Namespace, Name: widgetKey.Name, Generation: 1, Finalizers: finalizers}}
	server := fake.NewClientBuilder().WithScheme(scheme).WithObjects(w).WithStatusSubresource(w).Build()
	f := &fixture{T: t, server: server}
	c := interceptor.NewClient(server, interceptor.Funcs{Get: f.get, SubResourceUpdate: f.updateStatus})
	f.loop = &reconciler[*widget]{
		Loop: Loop[*widget]{
			New:      func() *widget { return &widget{} },
			SetPhase: func(w *widget, state conditions.State) { w.Status.Phase = state.Level.String() },
			Warnings: []string{"DataLost"},
		},
		client:   c,
		writes:   consistentread.NewReader(c, c),
		recorder: f,
	}
	return f
}

func (f *fixture) get(ctx context.Context, c client.WithWatch, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	if w, ok := obj.(*widget); ok && f.cached != nil {
		*w = *f.cached
		return nil
	}
	return c.Get(ctx, key, obj)
}

func (f *fixture) updateStatus(ctx context.Context, c client.Client, _ string, obj client.Object, _ ...client.SubResourceUpdateOption) error {
	f.statusWrites++
	if f.writeErr != nil {
		return f.writeErr
	}
	return c.Status().Update(ctx, obj)
}

func (f *fixture) Eventf(_, _ runtime.Object, eventType, reason, _, note string, args ...any) {
	f.events = append(f.events, eventType+" "+reason+" "+fmt.Sprintf(note, args...))
}

type step = func(context.Context, *widget) (Outcome, error)

func returning(outcome Outcome, err error) step {
	return func(context.Context, *widget) (Outcome, error) { return outcome, err }
}

// reconcile makes one pass, and returns the delay after which it asks for the next.
func (f *fixture) reconcile(converge step) (time.Duration, error) {
	f.loop.Converge, f.events = converge, nil
	result, err := f.loop.Reconcile(f.Context(), reconcile.Request{NamespacedName: widgetKey})
	return result.RequeueAfter, err
}

// pass is reconcile for a pass that must succeed.
func (f *fixture) pass(converge step) time.Duration {
	f.Helper()
	delay, err := f.reconcile(converge)
	require.NoError(f, err)
	return delay
}

func (f *fixture) mustNotConverge(context.Context, *widget) (Outcome, error) {
	f.Error("Converge was called")
	return Outcome{}, nil
}

func (f *fixture) stored() *widget {
	w := &widget{}
	require.NoError(f, f.server.Get(f.Context(), widgetKey, w))
	return w
}

func (f *fixture) state() conditions.State { return conditions.Read(f.stored().CommonStatus(), 1) }

func TestStatusIsWrittenOnceAndOnlyIfItChanged(t *testing.T) {
	f := newFixture(t)
	converge := func(_ context.Context, w *widget) (Outcome, error) {
		w.Status.Endpoint = "a:80"
		return Outcome{State: ready.State, RetryAfter: time.Hour}, nil
	}
	assert.Equal(t, time.Hour, f.pass(converge))
	assert.Equal(t, 1, f.statusWrites)
	assert.Equal(t, ready.State, f.state())
	assert.Equal(t, "a:80", f.stored().Status.Endpoint)
	assert.Equal(t, "Ready", f.stored().Status.Phase)
	assert.Equal(t, []string{"Normal Running running"}, f.events)

	assert.Equal(t, time.Hour, f.pass(converge))
	assert.Equal(t, 1, f.statusWrites)
	assert.Empty(t, f.events)
}

func TestAnErrorBecomesTheStatusUnlessTheOutcomeExplainsIt(t *testing.T) {
	timeout, refused := errors.New("timeout"), conditions.Stalled(common.ReasonRefused, "denied")
	for outcome, want := range map[Outcome]conditions.State{
		{}:               conditions.Reconciling(common.ReasonRetrying, "timeout"),
		ready:            conditions.Reconciling(common.ReasonRetrying, "timeout"),
		{State: refused}: refused,
	} {
		f := newFixture(t)
		delay, err := f.reconcile(returning(outcome, timeout))
		require.ErrorIs(t, err, timeout)
		assert.Zero(t, delay, "the queue's back-off decides")
		assert.Equal(t, want, f.state())
	}
}

func TestAPanicStallsTheResourceAndIsRetried(t *testing.T) {
	f := newFixture(t)
	_, err := f.reconcile(func(context.Context, *widget) (Outcome, error) { panic("boom") })
	require.EqualError(t, err, "panic: boom")
	assert.Equal(t, conditions.Stalled(common.ReasonInternalError, "the controller hit a bug: boom"), f.state())
	assert.Equal(t, "Stalled", f.stored().Status.Phase)

	f.pass(returning(ready, nil))
	assert.Equal(t, ready.State, f.state())
}

func TestOversizedReferencesStallWithoutARetry(t *testing.T) {
	f := newFixture(t)
	assert.Zero(t, f.pass(returning(Outcome{}, fmt.Errorf("find: %w", lookup.ErrTooLarge))))
	assert.Equal(t, conditions.Stalled(common.ReasonInvalidSpec, "find: %v", lookup.ErrTooLarge), f.state())
}

func TestALostRaceIsRetriedSoonAndLeavesNoTrace(t *testing.T) {
	for _, err := range []error{errConflict, apierrors.NewAlreadyExists(schema.GroupResource{}, "a")} {
		f := newFixture(t)
		assert.Equal(t, minRetryDelay, f.pass(returning(Outcome{}, fmt.Errorf("write: %w", err))))
		assert.Zero(t, f.statusWrites)
		assert.Empty(t, f.events)
	}
}

func TestAFailedStatusWriteRecordsNoEvent(t *testing.T) {
	f := newFixture(t)
	f.writeErr = errConflict
	assert.Equal(t, minRetryDelay, f.pass(returning(ready, nil)))
	assert.Empty(t, f.events)

	f.writeErr = apierrors.NewNotFound(schema.GroupResource{}, "a")
	assert.Zero(t, f.pass(returning(ready, nil)))
	assert.Empty(t, f.events)

	f.writeErr = errors.New("timeout")
	_, err := f.reconcile(returning(ready, nil))
	require.ErrorIs(t, err, f.writeErr)
	assert.Empty(t, f.events)
}

func TestAResourceOlderThanOurLastWriteIsSkipped(t *testing.T) {
	f := newFixture(t)
	before := f.stored()
	f.pass(returning(ready, nil))
	f.cached = before
	assert.Zero(t, f.pass(f.mustNotConverge))
	assert.Equal(t, 1, f.statusWrites)
}

func TestUndecidedKeepsTheConditionsAndStoresOtherFields(t *testing.T) {
	f := newFixture(t)
	f.pass(returning(waiting, nil))
	want := f.stored().Status
	want.Endpoint = "a:80"
	f.pass(func(_ context.Context, w *widget) (Outcome, error) {
		w.Status.Endpoint, w.Status.LastProgress.Rollout = "a:80", "further"
		return Outcome{State: ready.State, Undecided: true}, nil
	})
	assert.Equal(t, want, f.stored().Status)
	assert.Empty(t, f.events)
}

func TestFinalizeRunsOnlyWhileOurFinalizerHoldsADeletion(t *testing.T) {
	cleaning := Outcome{State: conditions.Reconciling(common.ReasonTerminating, "cleaning up")}
	for name, tc := range map[string]struct {
		finalizer string
		finalize  step
		want      string
	}{
		"our finalizer":       {common.CleanupFinalizer, returning(cleaning, nil), "cleaning up"},
		"another's finalizer": {"example.com/other", returning(cleaning, nil), "is being deleted"},
		"no Finalize":         {common.CleanupFinalizer, nil, "is being deleted"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, tc.finalizer)
			f.loop.Finalize = tc.finalize
			f.pass(returning(ready, nil))
			assert.Equal(t, ready.State, f.state())

			require.NoError(t, f.server.Delete(t.Context(), f.stored()))
			f.pass(f.mustNotConverge)
			assert.Equal(t, conditions.Reconciling(common.ReasonTerminating, "%s", tc.want), f.state())
		})
	}
}

func TestGoneIsCalledForADeletedResource(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.server.Delete(t.Context(), f.stored()))
	assert.Zero(t, f.pass(f.mustNotConverge), "Gone is optional")

	var gone []client.ObjectKey
	f.loop.Gone = func(key client.ObjectKey) { gone = append(gone, key) }
	f.pass(f.mustNotConverge)
	assert.Equal(t, []client.ObjectKey{widgetKey}, gone)
}

func TestEventsFollowTheState(t *testing.T) {
	f := newFixture(t)
	for _, next := range []struct {
		state conditions.State
		event string
	}{
		{conditions.Reconciling(common.ReasonRollingOut, "0 of 2"), "Normal RollingOut 0 of 2"},
		{conditions.Reconciling(common.ReasonRollingOut, "1 of 2"), ""},
		{conditions.Reconciling(common.ReasonCrashing, "code 1"), "Warning Crashing code 1"},
		{conditions.Stalled(common.ReasonCrashing, "code 1"), "Warning Crashing code 1"},
		{conditions.Stalled(common.ReasonCrashing, "code 2"), "Warning Crashing code 2"},
		{conditions.Stalled(common.ReasonRollingOut, "overdue"), "Warning RollingOut overdue"},
		{conditions.Ready(common.ReasonRunning, "2 pods"), "Normal Running 2 pods"},
		{conditions.Ready(common.ReasonRunning, "3 pods"), ""},
	} {
		f.pass(returning(Outcome{State: next.state}, nil))
		assert.Equal(t, next.event, strings.Join(f.events, ", "), next.state)
	}
}

func TestAWarningConditionGetsAnEventWhenItIsNew(t *testing.T) {
	f := newFixture(t)
	f.pass(returning(ready, nil))
	for i, next := range []struct {
		isTrue         bool
		message, event string
	}{
		{false, "none", ""},
		{true, "1 record", "Warning DataLost 1 record"},
		{true, "1 record", ""},
		{true, "2 records", "Warning DataLost 2 records"},
		{false, "none", ""},
	} {
		f.pass(func(_ context.Context, w *widget) (Outcome, error) {
			w.Status.Endpoint = fmt.Sprint(i) // Each pass writes the status.
			conditions.SetBool(w.CommonStatus(), 1, "DataLost", next.isTrue, conditions.Ready("Checked", "%s", next.message))
			return ready, nil
		})
		assert.Equal(t, next.event, strings.Join(f.events, ", "), "step %d", i)
	}
}

func TestAnEventsNoteIsCutToValidText(t *testing.T) {
	assert.Equal(t, "x"+strings.Repeat("é", 511), eventNote("x"+strings.Repeat("é", 1000)))
}

func TestALongWaitIsStoredAsStalledWithOneWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		assert.Equal(t, ProgressDeadline, f.pass(returning(waiting, nil)))
		time.Sleep(4 * time.Minute) // The clock is fake.
		assert.Equal(t, 6*time.Minute, f.pass(returning(waiting, nil)))
		assert.Equal(t, 1, f.statusWrites)

		time.Sleep(6 * time.Minute)
		assert.Zero(t, f.pass(returning(waiting, nil)))
		assert.Equal(t, []string{"Warning Unschedulable no node has room" + overdueSuffix}, f.events)
		assert.Equal(t, "Stalled", f.stored().Status.Phase)

		time.Sleep(time.Minute)
		f.pass(returning(waiting, nil))
		assert.Equal(t, 2, f.statusWrites)
	})
}

func TestLastProgressOfAResourceThatAnotherWaitsFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const now, anHourAgo, never = "now", "an hour ago", "never"
		for state, want := range map[conditions.State]string{
			{}:            now, // It has not reported yet.
			ready.State:   anHourAgo,
			waiting.State: anHourAgo,
			conditions.Reconciling(common.ReasonDraining, ""): now,
			conditions.Stalled(common.ReasonInvalidSpec, ""):  never,
		} {
			f, start := newFixture(t), time.Now()
			if state != (conditions.State{}) {
				f.pass(returning(Outcome{State: state}, nil))
			}
			time.Sleep(time.Hour)
			times := map[string]time.Time{now: time.Now(), anHourAgo: start, never: {}}
			assert.WithinDuration(t, times[want], LastProgress(f.stored()), 0, state)
		}
	})
}

func TestAPassHasASpanThatALostRaceDoesNotFail(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	tracing.SetTracer(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test"))
	defer tracing.SetTracer(nil)
	f := newFixture(t)
	for _, err := range []error{nil, errConflict, errors.New("failed")} {
		f.loop.Converge = func(context.Context, *widget) (Outcome, error) { return ready, err }
		_, _ = f.loop.Reconcile(t.Context(), reconcile.Request{NamespacedName: widgetKey})
	}

	spans := recorder.Ended()
	require.Len(t, spans, 3)
	assert.Contains(t, spans[0].Attributes(), attribute.String("kingpost.state", "Ready"))
	assert.Equal(t, codes.Unset, spans[1].Status().Code)
	assert.Equal(t, codes.Error, spans[2].Status().Code)
	assert.Contains(t, spans[2].Attributes(), attribute.String("kingpost.reason", common.ReasonRetrying))
}
