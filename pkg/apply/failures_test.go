package apply

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/pkg/conditions"
)

func TestALastingFailureKeepsItsMessage(t *testing.T) {
	f := newFailureHistory()
	const mistyped = "failed to create typed patch object: "
	for i, step := range []struct {
		render string
		err    error
		want   string
	}{
		{"a", errors.New("reset, from port 1"), "reset, from port 1"},
		{"a", errors.New("reset, from port 2"), "reset, from port 1"},
		{"a", errors.New("timeout"), "reset, from port 1"},
		{"a", errors.New("timeout"), "timeout"},
		{"a", apierrors.NewBadRequest("denied"), "denied"},
		{"b", errors.New(mistyped + "x"), mistyped + "x"},
		{"b", errors.New(mistyped + "y"), mistyped + "x"},
		{"b", errors.New(mistyped + "y"), mistyped + "x"},
		{"c", errors.New(mistyped + "y"), mistyped + "y"},
	} {
		assert.Equal(t, step.want, f.stateFor(objectRef{}, step.render, step.err).Message, "step %d", i)
	}
}

func TestAnOwnerWhoseKindIsNewIsNoRefusal(t *testing.T) {
	forbidden := func(cause string) error {
		return apierrors.NewForbidden(schema.GroupResource{Resource: "secrets"}, "a", errors.New(cause))
	}
	assert.True(t, stateForError(forbidden("exceeded quota")).IsStalled())
	early := stateForError(forbidden("cannot set blockOwnerDeletion in this case because cannot find RESTMapping for APIVersion a/v1 Kind A"))
	assert.Equal(t, conditions.LevelReconciling, early.Level)
	assert.Contains(t, early.Message, "up to 30 seconds after a CRD is installed")
	assert.NotContains(t, early.Message, "RESTMapping")
}
