package resources

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/pkg/clusterconfig"
)

func TestAnImageOfANewerReleaseIsNamed(t *testing.T) {
	for tag, named := range map[string]bool{
		"v0.3.1": true, "0.4.0": true, "v0.10.0-rc1": true, "latest": true, "main": true, "v0.4.0@sha256:12": true,
		"v0.3.0": false, "v0.3.0-patched": false, "v0.2.9": false, "9afc5a4": false,
	} {
		fromSpec := build(t, `image: {tag: "`+tag+`"}`).IdleSettings
		overrides := map[string]string{RouterImage.EnvVar(): "mirror.test:5000/router:" + tag}
		fromPlatform := buildWith(t, clusterconfig.Config{ImageOverrides: overrides}, ``).IdleSettings
		if !named {
			assert.Empty(t, append(fromSpec, fromPlatform...), tag)
			continue
		}
		require.Len(t, append(fromSpec, fromPlatform...), 2, tag)
		assert.Regexp(t, `^spec.image.tag: .* written for v0.3.0`, fromSpec[0])
		assert.Regexp(t, `^the Platform's replacement for the router's image: `, fromPlatform[0])
	}
	for image, notes := range map[string]int{"mirror.test:5000/router": 1, "mirror.test:5000/router@sha256:12": 0} {
		config := clusterconfig.Config{ImageOverrides: map[string]string{RouterImage.EnvVar(): image}}
		assert.Len(t, buildWith(t, config, ``).IdleSettings, notes, image)
	}
}
