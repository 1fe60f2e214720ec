package main

import (
	"slices"
	"testing"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
)

// The expected name is what operator-controller 1.10.0 returned for this input.
func TestARoleIsNamedAsOLMNamesIt(t *testing.T) {
	name, err := generatedRoleName("kingpost.v0.2.0", olm.StrategyDeploymentPermissions{
		ServiceAccountName: "kingpost-router",
		Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}},
		},
	})
	require.NoError(t, err)
	assert.Equal(t, "kingpost.v0.2.0-ki-2o1iuzgtd1ap9xw2s9jqx0pzvusk93xiqtcb5vn154yj", name)
}

func TestTheInstallerHasNoWildcardAndChangesRolesOnlyByName(t *testing.T) {
	rights, err := readInstallerRights(checkout, mustRead[olm.ClusterServiceVersion](t, checkout, csvFile))
	require.NoError(t, err)
	require.NotEmpty(t, rights.clusterWide)
	for _, rule := range rights.clusterWide {
		assert.NotContains(t, rule.Verbs, "escalate")
		assert.NotContains(t, rule.String(), "*")
		if slices.Contains(rule.Resources, "clusterroles") || slices.Contains(rule.Resources, "clusterrolebindings") {
			if len(rule.ResourceNames) == 0 {
				assert.Subset(t, []string{"create", "list", "watch"}, rule.Verbs, rule.String())
			}
		}
	}
}
