package dryrun

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var configMapKind = corev1.SchemeGroupVersion.WithKind("ConfigMap")

// editedPreview has an object for each way in which one can be written. Each stored object has the value "old".
func editedPreview(t *testing.T) *Cluster {
	var stored []client.Object
	for _, name := range []string{"untouched", "edited", "rotated", "regenerated"} {
		stored = append(stored, sample("x", name, "old"))
	}
	ctx, c := t.Context(), previewOver(t, stored...)
	require.NoError(t, c.AsCaller(func() error { return c.Update(ctx, sample("x", "edited", "new")) }))
	require.NoError(t, c.AsCaller(func() error { return c.Delete(ctx, sample("x", "regenerated", "")) }))
	require.NoError(t, c.Create(ctx, sample("x", "regenerated", "new")))
	require.NoError(t, c.Update(ctx, sample("x", "rotated", "new")))
	return c
}

func describeEdit(edit Edit[corev1.ConfigMap]) string {
	value := func(m *corev1.ConfigMap) string {
		if m == nil {
			return "none"
		}
		return m.Data["a"]
	}
	return value(edit.Before) + " to " + value(edit.After)
}

func TestEditsHaveOnlyWhatTheCallerDoes(t *testing.T) {
	edits := EditsOf[corev1.ConfigMap](t.Context(), editedPreview(t), configMapKind)
	for name, want := range map[string]string{
		"untouched": "old to old", "edited": "old to new", "rotated": "old to old", "regenerated": "old to none",
		"missing": "none to none", "": "none to none",
	} {
		assert.Equal(t, want, describeEdit(edits(client.ObjectKey{Namespace: "x", Name: name})), name)
	}
}

func TestEachResourceVisitsEveryObjectOnce(t *testing.T) {
	var got []string
	require.NoError(t, EachResource(t.Context(), editedPreview(t), configMapKind, func(edit Edit[corev1.ConfigMap], _ Warn) {
		got = append(got, edit.Before.Name+": "+describeEdit(edit))
	}))
	assert.ElementsMatch(t,
		[]string{"untouched: old to old", "edited: old to new", "rotated: old to new", "regenerated: old to none"}, got)
}
