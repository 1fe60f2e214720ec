package lookup_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

var kind = corev1.SchemeGroupVersion.WithKind("ConfigMap")

func configMap(name string, value any) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{Object: map[string]any{"data": map[string]any{"key": value}}}
	obj.SetGroupVersionKind(kind)
	obj.SetNamespace("team")
	obj.SetName(name)
	return obj
}

func byName(name string) lookup.Query { return lookup.Query{Kind: kind, Namespace: "team", Name: name} }

func TestListSortsByNameAndSkipsWhatDoesNotDecode(t *testing.T) {
	objects := lookuptest.Objects{configMap("c", "3"), configMap("b", int64(2)), configMap("a", "1")}
	var values []string
	for _, found := range lookup.List[corev1.ConfigMap](objects, lookup.Query{Kind: kind, Namespace: "team"}) {
		values = append(values, found.Data["key"])
	}
	assert.Equal(t, []string{"1", "3"}, values)
}

func TestGetFindsOnlyAValidName(t *testing.T) {
	objects := lookuptest.Objects{configMap("a", "1"), configMap("a,b", "2")}
	for name, found := range map[string]bool{"a": true, "b": false, "": false, "a,b": false} {
		assert.Equal(t, found, lookup.Get[corev1.ConfigMap](objects, kind, "team", name) != nil, name)
	}
}

type failingFinder struct {
	lookuptest.Objects
	err error
}

func (f *failingFinder) Err() error { return f.err }

func TestLimitedCountsEachQueryOnceAndThenStops(t *testing.T) {
	large := strings.Repeat("x", 20<<20)
	inner := &failingFinder{Objects: lookuptest.Objects{configMap("a", large), configMap("b", large), configMap("c", "")}}
	finder := lookup.Limited(inner)
	finder.Find(byName("a"))
	finder.Find(byName("a"))
	finder.Find(lookup.Query{Kind: kind, Namespace: "team", MaxObjectBytes: lookup.SmallObjectBytes})
	require.NoError(t, finder.Err())

	finder.Find(byName("b"))
	require.ErrorIs(t, finder.Err(), lookup.ErrTooLarge)
	require.ErrorContains(t, finder.Err(), "32 MiB together, with ConfigMap b")
	assert.Empty(t, finder.Find(byName("c")))

	inner.err = errors.New("forbidden")
	assert.Equal(t, inner.err, finder.Err())
}

func TestAQueryMayLimitTheSizeOfAnObject(t *testing.T) {
	small, large := configMap("a", "1"), configMap("b", strings.Repeat("x", lookup.SmallObjectBytes))
	limited := lookup.Query{MaxObjectBytes: lookup.SmallObjectBytes}
	assert.True(t, limited.AllowsSizeOf(small))
	assert.False(t, limited.AllowsSizeOf(large))
	assert.True(t, lookup.Query{}.AllowsSizeOf(large))
}
