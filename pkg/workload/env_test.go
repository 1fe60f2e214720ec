package workload

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

func TestValuesFromSecretsAndConfigMaps(t *testing.T) {
	var cluster lookuptest.Objects
	require.NoError(t, yaml.Unmarshal([]byte(`
- {apiVersion: v1, kind: Secret, metadata: {namespace: team, name: s, uid: u1}, data: {key: YWI=}}
- {apiVersion: v1, kind: ConfigMap, metadata: {namespace: team, name: c}, data: {key: text, blank: ""}}`), &cluster))

	for valueFrom, c := range map[string]struct {
		want []string
		err  string
	}{
		`null`:                                                     {},
		`{secretKeyRef: {name: s, key: key}}`:                      {want: []string{"V u1 6162"}},
		`{configMapKeyRef: {name: c, key: key}}`:                   {want: []string{"V text"}},
		`{configMapKeyRef: {name: c, key: blank}}`:                 {want: []string{"V "}},
		`{secretKeyRef: {name: other, key: key, optional: true}}`:  {},
		`{configMapKeyRef: {name: c, key: other, optional: true}}`: {},
		`{secretKeyRef: {name: other, key: key}}`:                  {err: "spec.env[0].valueFrom.secretKeyRef: there is no Secret other"},
		`{secretKeyRef: {name: s, key: other}}`:                    {err: "spec.env[0].valueFrom.secretKeyRef: the Secret s has no key other"},
		`{configMapKeyRef: {name: c, key: other}}`:                 {err: "spec.env[0].valueFrom.configMapKeyRef: there is no ConfigMap c with the key other"},
	} {
		t.Run(valueFrom, func(t *testing.T) {
			variable := corev1.EnvVar{Name: "V"}
			require.NoError(t, yaml.UnmarshalStrict([]byte(valueFrom), &variable.ValueFrom))
			got, err := ReferencedEnvValues(cluster, "team", []corev1.EnvVar{variable})
			if c.err != "" {
				require.EqualError(t, err, c.err)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, c.want, got)
		})
	}
}
