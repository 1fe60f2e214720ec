package watch

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"kingpost.io/kingpost/pkg/lookup"
)

var secretQuery = lookup.Query{Kind: corev1.SchemeGroupVersion.WithKind("Secret"), Name: "password"}

// refuseStreamedList makes a reflector fall back to a plain list, since the fake client cannot stream one.
func refuseStreamedList(action clienttesting.Action) (handled bool, _ watch.Interface, _ error) {
	request, _ := action.(clienttesting.WatchActionImpl)
	return request.ListOptions.SendInitialEvents != nil, nil, errors.ErrUnsupported
}

func TestReferrersShareAWatchUntilTheLastOneLetsGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, secrets := t.Context(), corev1.SchemeGroupVersion.WithResource("secrets")
		client := dynamicfake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), map[schema.GroupVersionResource]string{secrets: "SecretList"})
		client.PrependWatchReactor("*", refuseStreamedList)
		queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
		defer queue.ShutDown()
		references := NewReferences(ctx, client)
		require.NoError(t, references.Start(ctx, queue))
		pass := func(referrer string, queries ...lookup.Query) (found int) {
			finder := references.Begin(ctx, types.NamespacedName{Name: referrer}, func(schema.GroupVersionKind) (bool, error) { return true, nil })
			defer finder.End()
			for _, q := range queries {
				found += len(finder.Find(q))
			}
			require.NoError(t, finder.Err())
			return found
		}
		assert.Zero(t, pass("a", secretQuery))
		assert.Zero(t, pass("b", secretQuery))
		assert.Len(t, references.watches, 1)

		_, err := client.Resource(secrets).Create(ctx, object("password", "Secret"), metav1.CreateOptions{})
		require.NoError(t, err)
		synctest.Wait()
		assert.Equal(t, 2, queue.Len(), "both referrers are enqueued")
		assert.Equal(t, 1, pass("a", secretQuery))

		pass("a")
		assert.Len(t, references.watches, 1)
		references.Forget(types.NamespacedName{Name: "b"})
		assert.Empty(t, references.watches)
		assert.Empty(t, references.queries)
	})
}

func TestAKindThatIsNotServedIsNotWatched(t *testing.T) {
	for _, err := range []error{nil, errors.New("forbidden")} {
		references := NewReferences(t.Context(), nil)
		finder := references.Begin(t.Context(), types.NamespacedName{}, func(schema.GroupVersionKind) (bool, error) { return false, err })
		assert.Empty(t, finder.Find(secretQuery))
		assert.Empty(t, references.watches)
		assert.ErrorIs(t, finder.Err(), err)
	}
}
