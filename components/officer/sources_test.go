package officer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components/officer/internal/podlogs"
)

func TestTheDefaultSourceIsTraefiksPods(t *testing.T) {
	sources, err := resolveSources(nil)
	require.NoError(t, err)
	want := podlogs.Source{Name: "traefik", Namespace: "traefik", Selector: "app.kubernetes.io/name=traefik"}
	assert.Equal(t, logSources{names: []string{"traefik"}, pods: []podlogs.Source{want}}, sources)
}

func TestAnInvalidSourceIsNamedByItsField(t *testing.T) {
	for text, want := range map[string]string{
		`[{name: a}]`: "sources[0].pods.namespace: required",
		`[{pods: {namespace: edge, selector: "a b"}}]`: "sources[0].pods.selector: ",
		`[{file: {claimName: c, path: ../x}}]`:         `sources[0].file.path: "../x" is not a file within the volume`,
		`[{otlp: {selector: "a b"}}]`:                  "sources[0].otlp.selector: ",
		`[{file: {claimName: c, path: /}}]`:            "sources[0].file.path: ",

		`[{file: {claimName: c, path: x}}, {file: {claimName: c, path: /./x}}]`: "sources[1].file: another source has this file",
	} {
		var listed []platformv1.LogSource
		require.NoError(t, yaml.UnmarshalStrict([]byte(text), &listed))
		_, err := resolveSources(listed)
		assert.ErrorContains(t, err, want, text)
	}
}
