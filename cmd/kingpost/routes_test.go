package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRenderFollowsARouteIntoItsRouter(t *testing.T) {
	sample := func(name string) string {
		text, err := os.ReadFile("../../config/samples/" + name + ".yaml")
		require.NoError(t, err)
		return string(text) + "---\n"
	}
	route, others := sample("intelligentroute"), sample("intelligentpool")+sample("semanticrouter-routes")
	out, _, err := kingpost(route+others, "render", "-f", "-")
	require.NoError(t, err)
	assert.Contains(t, out, "name: code/programming")

	for input, want := range map[string]string{
		strings.Replace(route, "model: coder", "model: codr", 1) + others: "IntelligentRoute code: spec.decisions[0].modelRefs[0].model",
		strings.Replace(route, "name: languages}", "name: lost}", 1):      "spec.decisions[0].signals.conditions[0].name",
	} {
		_, warnings, err := kingpost(input, "render", "-f", "-")
		require.Error(t, err)
		assert.Contains(t, warnings+err.Error(), want)
	}
}
