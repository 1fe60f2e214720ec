package workload

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
)

func TestResourcesAreAdjustedToALimitRange(t *testing.T) {
	const typical = `{requests: {cpu: 250m, memory: 1Gi}}`
	for _, c := range []struct{ rule, fromSpec, defaults, want string }{
		{`{default: {memory: 4Gi}}`, ``, typical, typical},
		{`{default: {memory: 256Mi}}`, ``, typical, `{requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 1Gi}}`},
		{`{default: {memory: 512Mi}, max: {memory: 512Mi}, min: {cpu: 1}}`, ``, typical, `{requests: {cpu: 1, memory: 512Mi}}`},
		{`{max: {memory: 4Gi}, maxLimitRequestRatio: {memory: 1}}`, ``, `{requests: {memory: 3Gi}, limits: {memory: 7Gi}}`,
			`{requests: {memory: 4Gi}, limits: {memory: 4Gi}}`},
		{`{maxLimitRequestRatio: {cpu: 4500m}}`, ``, typical, `{requests: {cpu: 250m, memory: 1Gi}, limits: {cpu: 1}}`},
		{`{default: {cpu: 100m}, max: {memory: 1Gi}}`, `{requests: {cpu: 1, memory: 2Gi}}`, typical,
			`{requests: {cpu: 1, memory: 2Gi}, limits: {cpu: 1}}`},
	} {
		rules := make(LimitRanges, 1)
		var fromSpec common.Resources
		var defaults, want corev1.ResourceRequirements
		require.NoError(t, errors.Join(yaml.Unmarshal([]byte(c.rule), &rules[0]), yaml.Unmarshal([]byte(c.fromSpec), &fromSpec),
			yaml.Unmarshal([]byte(c.defaults), &defaults), yaml.Unmarshal([]byte(c.want), &want)))
		got := rules.Resources(fromSpec, defaults)
		assert.True(t, equality.Semantic.DeepEqual(want, got), "%s gives %v", c.rule, got)
		assert.Equal(t, c.fromSpec == "", rules.Admit(corev1.PodSpec{Containers: []corev1.Container{{Resources: got}}}), c.rule)
	}
}
