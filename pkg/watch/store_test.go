package watch

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func object(name, summary string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetName(name)
	obj.SetKind(summary)
	return obj
}

func TestAStoreNotifiesOnlyWhenASummaryIsAddedChangedOrRemoved(t *testing.T) {
	s := &store[string]{summarise: (*unstructured.Unstructured).GetKind}
	_, synced := s.list()
	assert.False(t, synced)
	require.NoError(t, s.Replace(nil, "1"))
	_, synced = s.list()
	assert.True(t, synced, "an empty list is an answer")
	require.NoError(t, s.Add(object("a", "a1")))

	var notified []string
	s.observe(func(summary string, exists bool) {
		now, _ := s.list() // An observer may read, and finds the change made.
		assert.Equal(t, exists, slices.Contains(now, summary))
		notified = append(notified, fmt.Sprint(summary, " ", exists))
	})
	expect := func(err error, want ...string) {
		t.Helper()
		require.NoError(t, err)
		assert.ElementsMatch(t, want, notified)
		notified = nil
	}
	expect(nil, "a1 true")
	expect(s.Update(object("a", "a1")))
	expect(s.Update(object("a", "a2")), "a2 true")
	expect(s.Add(object("b", "b1")), "b1 true")
	expect(s.Add(object("c", "c1")), "c1 true")

	// The watch broke, and missed a deletion, a change and a creation. A list that was streamed is summarised already.
	streamed, err := s.Transformer()(object("d", "d1"))
	require.NoError(t, err)
	expect(s.Replace([]any{object("a", "a2"), object("b", "b2"), streamed}, "2"), "c1 false", "b2 true", "d1 true")
	expect(s.Delete(object("a", "last")), "a2 false")
	expect(s.Delete(object("a", "last")))
}
