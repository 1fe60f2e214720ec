// Package monitor builds the Prometheus operator's ServiceMonitors and PrometheusRules.
//
// Its types have only the fields that Kingpost sets. The operator's own Go types would add an empty namespaceSelector
// to every ServiceMonitor, and would tie our Kubernetes libraries' versions to the operator's.
package monitor

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// DefaultInterval is the time between scrapes unless the Platform sets another.
const DefaultInterval = "30s"

// ServiceMonitorSpec is the spec of a ServiceMonitor. It selects Services in its own namespace.
type ServiceMonitorSpec struct {
	Selector  metav1.LabelSelector `json:"selector"`
	Endpoints []Endpoint           `json:"endpoints"`
}

// Endpoint is one port to scrape.
type Endpoint struct {
	Port              string          `json:"port"`
	Interval          string          `json:"interval"`
	HonorLabels       bool            `json:"honorLabels,omitempty"`
	Relabelings       []RelabelConfig `json:"relabelings,omitempty"`
	MetricRelabelings []RelabelConfig `json:"metricRelabelings,omitempty"`
}

// RelabelConfig is one of Prometheus' relabelling rules, for a target or for its series.
type RelabelConfig struct {
	Action       string   `json:"action"`
	SourceLabels []string `json:"sourceLabels,omitempty"`
	Regex        string   `json:"regex,omitempty"`
	TargetLabel  string   `json:"targetLabel,omitempty"`
	Replacement  string   `json:"replacement,omitempty"`
}

// PrometheusRuleSpec is the spec of a PrometheusRule.
type PrometheusRuleSpec struct {
	Groups []RuleGroup `json:"groups"`
}

// RuleGroup is a named list of rules.
type RuleGroup struct {
	Name  string `json:"name"`
	Rules []Rule `json:"rules"`
}

// Rule is an alerting rule if Alert is set, and a recording rule if Record is.
type Rule struct {
	Alert       string            `json:"alert,omitempty"`
	Record      string            `json:"record,omitempty"`
	Expr        string            `json:"expr"`
	For         string            `json:"for,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Object returns a ServiceMonitor with this spec.
func (s ServiceMonitorSpec) Object(metadata metav1.ObjectMeta) (*unstructured.Unstructured, error) {
	return optionalapi.NewObject(optionalapi.ServiceMonitor, metadata, s)
}

// Object returns a PrometheusRule with this spec.
func (r PrometheusRuleSpec) Object(metadata metav1.ObjectMeta) (*unstructured.Unstructured, error) {
	return optionalapi.NewObject(optionalapi.PrometheusRule, metadata, r)
}

// Interval returns the time between scrapes.
func Interval(settings platformv1.Monitoring) string {
	return cmp.Or(settings.Interval, DefaultInterval)
}
