package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPanicInAPlanIsAnError(t *testing.T) {
	var out strings.Builder
	err := executeOn(t.Context(), streamFunc(func([]byte) { panic("broken") }), &out, "plan -f - --fail-on any")
	require.ErrorContains(t, err, "internal error: broken")
	assert.Empty(t, out.String())
}
