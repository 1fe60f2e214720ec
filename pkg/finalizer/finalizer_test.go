package finalizer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/apis/common"
)

const other = "example.com/other"

func object(name string, finalizers ...string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: name, Finalizers: finalizers}}
}

func stored(t *testing.T, c client.Client) *corev1.ConfigMap {
	obj := object("a")
	require.NoError(t, c.Get(t.Context(), client.ObjectKeyFromObject(obj), obj))
	return obj
}

func TestSetChangesOnlyOurFinalizer(t *testing.T) {
	c := fake.NewClientBuilder().WithObjects(object("a", other)).Build()
	original := stored(t, c)
	require.NoError(t, Set(t.Context(), c, original, true))
	assert.Equal(t, []string{other, common.CleanupFinalizer}, stored(t, c).Finalizers)
	assert.False(t, IsSet(original), "the caller's object is not changed")
	assert.True(t, apierrors.IsConflict(Set(t.Context(), c, original, true)), "the caller's object is now stale")

	current := stored(t, c)
	require.NoError(t, Set(t.Context(), c, current, true))
	assert.Equal(t, current.ResourceVersion, stored(t, c).ResourceVersion, "there is nothing to write")

	require.NoError(t, Set(t.Context(), c, current, false))
	assert.Equal(t, []string{other}, stored(t, c).Finalizers)
}

func TestRemovalFromAllCountsTheResourcesThatHadTheFinalizer(t *testing.T) {
	c := fake.NewClientBuilder().WithObjects(object("a", common.CleanupFinalizer, other), object("b", other)).Build()
	released, err := RemoveFromAll(t.Context(), c, c, []schema.GroupVersionKind{corev1.SchemeGroupVersion.WithKind("ConfigMap")})
	require.NoError(t, err)
	assert.Equal(t, 1, released)
	assert.Equal(t, []string{other}, stored(t, c).Finalizers)
}
