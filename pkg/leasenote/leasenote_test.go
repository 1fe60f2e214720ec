package leasenote

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/kubernetes/typed/coordination/v1/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

func TestANoteReachesTheNextLeaderOnlyThroughLeadersThatPassItOn(t *testing.T) {
	scheme, name := runtime.NewScheme(), metav1.ObjectMeta{Namespace: "home", Name: "lease"}
	require.NoError(t, coordinationv1.AddToScheme(scheme))
	stored := clienttesting.NewObjectTracker(scheme, serializer.NewCodecFactory(scheme).UniversalDecoder())
	require.NoError(t, stored.Add(&coordinationv1.Lease{ObjectMeta: name}))
	leases := &fake.FakeCoordinationV1{Fake: &clienttesting.Fake{}}
	leases.AddReactor("*", "*", clienttesting.ObjectReaction(stored))
	// acquire takes the lease as client-go does, and returns what renews it.
	acquire := func(client coordinationclient.LeasesGetter) (renew func()) {
		lock := &resourcelock.LeaseLock{LeaseMeta: name, Client: client}
		record, _, err := lock.Get(t.Context())
		require.NoError(t, err)
		record.LeaderTransitions++
		renew = func() { require.NoError(t, lock.Update(t.Context(), *record)) }
		renew()
		return renew
	}

	var first, silent, third, afterOldRelease Note
	renew := acquire(first.Wrap(leases))
	first.SetComposer(func() string { return "positions" })
	renew()
	acquire(silent.Wrap(leases))
	acquire(third.Wrap(leases))
	acquire(leases)
	acquire(afterOldRelease.Wrap(leases))
	assert.Equal(t, []string{"", "positions", "positions", ""}, []string{first.Received(), silent.Received(), third.Received(), afterOldRelease.Received()})
}
