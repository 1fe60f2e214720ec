package rollout

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/pkg/watch"
)

// readRetryDelay is the wait after a failure to read the Platform.
const readRetryDelay = 30 * time.Second

// Turns tells a component's controller which of its resources may restart. A nil Turns lets every resource restart at
// once, which suits a preview of where a change ends.
type Turns struct {
	// Trigger enqueues a resource when it gets its turn. The resources' controller must watch the Turns.
	reconciler.Trigger

	kind string
	// platform returns the watch on the Platform's turns, which starts when the first resource has to wait.
	platform func() *watch.List[turnList]

	mu sync.Mutex
	// waiting holds, by ID, the resources that have asked for a turn and have not been enqueued since.
	waiting map[string]client.ObjectKey
}

// turnList is the IDs in the Platform's status.rollout.turns, with spaces between them.
type turnList string

func turnsOf(platform *unstructured.Unstructured) turnList {
	turns, _, _ := unstructured.NestedStringSlice(platform.Object, "status", "rollout", "turns")
	return turnList(strings.Join(turns, " "))
}

// allows reports whether a resource has a turn. With no Platform, none has: the controllers outlive a deleted Platform
// for a moment, which would be enough to pass a bad change on to every resource.
func allows(platforms []turnList, id string) bool {
	return len(platforms) > 0 && slices.Contains(strings.Fields(string(platforms[0])), id)
}

// NewTurns returns the Turns for the resources of one kind. They work until ctx ends.
func NewTurns(ctx context.Context, cluster dynamic.Interface, kind string) *Turns {
	t := &Turns{kind: kind, waiting: map[string]client.ObjectKey{}}
	t.platform = sync.OnceValue(func() *watch.List[turnList] {
		platforms := cluster.Resource(platformv1.GroupVersion.WithResource("platforms"))
		return watch.Start(ctx, platforms, watch.Named(platformv1.Name), turnsOf, func() { t.enqueueAllowed(ctx) })
	})
	return t
}

// Decide returns the next Step of a resource, whose status must still be that of the last pass.
func (t *Turns) Decide(ctx context.Context, resource reconciler.Object, change Change) Step {
	if t == nil {
		return Step{}
	}
	var readErr error
	step := decide(resource, change, func() bool {
		id := ID(t.kind, resource)
		t.mu.Lock()
		t.waiting[id] = client.ObjectKeyFromObject(resource)
		t.mu.Unlock()

		platforms, err := t.platform().Items(ctx)
		readErr = err
		return allows(platforms, id)
	})
	if readErr != nil {
		step.cause, step.RetryAfter = readErr.Error(), readRetryDelay
	}
	return step
}

// enqueueAllowed enqueues only the resources that have got a turn, so that a rollout's work grows no faster than the
// number of resources.
func (t *Turns) enqueueAllowed(ctx context.Context) {
	platforms, err := t.platform().Items(ctx)
	if err != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for id, name := range t.waiting {
		if allows(platforms, id) {
			delete(t.waiting, id)
			t.Enqueue(name)
		}
	}
}
