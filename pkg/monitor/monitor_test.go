package monitor

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
)

var chat = metav1.ObjectMeta{Namespace: "team", Name: "chat", Labels: map[string]string{"app": "chat"}}

func assertObject(t *testing.T, wantYAML string, obj any) {
	t.Helper()
	encoded, err := json.Marshal(obj)
	require.NoError(t, err)
	assert.YAMLEq(t, wantYAML, string(encoded))
}

func TestTheAdminsLabelsGoOnAServiceMonitorButNotIntoItsSelector(t *testing.T) {
	obj, err := ServiceMonitorFor(platformv1.Monitoring{Interval: "1m", Labels: map[string]string{"app": "all", "release": "main"}}, chat, "metrics", "envoy")
	require.NoError(t, err)
	assertObject(t, `
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {namespace: team, name: chat, labels: {app: all, release: main}}
spec:
  selector: {matchLabels: {app: chat}}
  endpoints: [{port: metrics, interval: 1m}, {port: envoy, interval: 1m}]`, obj)
}

func TestTheManagementStateDecidesOnAWorkloadsServiceMonitor(t *testing.T) {
	managed, err := ServiceMonitorFor(platformv1.Monitoring{}, chat, "metrics")
	require.NoError(t, err)
	require.NotNil(t, managed)
	for name, c := range map[string]struct {
		state platformv1.ManagementState
		ports []string
		want  any
	}{
		"Managed":   {platformv1.Managed, []string{"metrics"}, managed},
		"Unmanaged": {platformv1.Unmanaged, []string{"metrics"}, apply.LeaveAsIs(managed)},
		"Removed":   {platformv1.Removed, []string{"metrics"}, nil},
		"no ports":  {platformv1.Managed, nil, nil},
	} {
		got, err := ServiceMonitorFor(platformv1.Monitoring{ManagementState: c.state}, chat, c.ports...)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, got, name)
	}
}

func TestAPrometheusRuleHasNoEmptyFields(t *testing.T) {
	obj, err := PrometheusRuleSpec{Groups: []RuleGroup{{Name: "chat", Rules: []Rule{{Alert: "Down", Expr: "up == 0"}}}}}.Object(chat)
	require.NoError(t, err)
	assertObject(t, `
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {namespace: team, name: chat, labels: {app: chat}}
spec: {groups: [{name: chat, rules: [{alert: Down, expr: up == 0}]}]}`, obj)
}

func TestTheDefaultIntervalIsThirtySeconds(t *testing.T) {
	assert.Equal(t, "30s", Interval(platformv1.Monitoring{}))
}
