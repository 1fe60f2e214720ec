package platform

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

func parseSpec(t *testing.T, text string) *platformv1.PlatformSpec {
	spec := &platformv1.PlatformSpec{}
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), spec))
	return spec
}

func TestInvalidSharedSettingsAreNotPassedOn(t *testing.T) {
	for spec, want := range map[string]string{
		`trustedCABundle: text`:                      "spec.trustedCABundle: holds no PEM block",
		`proxy: {httpProxy: host}`:                   "spec.proxy.httpProxy: is not a URL",
		`proxy: {httpsProxy: "ftp://host"}`:          "spec.proxy.httpsProxy: is not a URL",
		`monitoring: {labels: {"b b": v, "a a": v}}`: `spec.monitoring.labels: Invalid value: "a a"`,
		`monitoring: {from: [{}]}`:                   "spec.monitoring.from[0]: give either",
	} {
		shared, state := sharedSettings(parseSpec(t, spec), platformv1.Proxy{})
		assert.Nil(t, shared, spec)
		assert.True(t, state.IsStalled(), spec)
		assert.Contains(t, state.Message, want)
	}
}

func TestTheManagersProxyAppliesUnlessThePlatformNamesOne(t *testing.T) {
	fromManager := platformv1.Proxy{HTTPProxy: "http://manager", NoProxy: ".a"}
	for spec, want := range map[string]platformv1.Proxy{
		`{}`: fromManager,
		`proxy: {noProxy: .b, shareCredentials: true}`: {HTTPProxy: "http://manager", NoProxy: ".a,.b", ShareCredentials: true},
		`proxy: {httpsProxy: "http://own"}`:            {HTTPSProxy: "http://own"},
	} {
		shared, state := sharedSettings(parseSpec(t, spec), fromManager)
		require.Zero(t, state)
		assert.Equal(t, want, shared.Proxy, spec)
	}
}
