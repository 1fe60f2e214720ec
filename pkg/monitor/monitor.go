// Package monitor builds the Prometheus operator's objects, with only the fields that Kingpost sets.
package monitor

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/pkg/kinds"
)

// Scrape is the spec of a ServiceMonitor. It selects Services in its own namespace.
type Scrape struct {
	Selector  metav1.LabelSelector `json:"selector"`
	Endpoints []Endpoint           `json:"endpoints"`
}

// Endpoint is one port to scrape.
type Endpoint struct {
	Port              string    `json:"port"`
	Interval          string    `json:"interval"`
	HonorLabels       bool      `json:"honorLabels,omitempty"`
	Relabelings       []Relabel `json:"relabelings,omitempty"`
	MetricRelabelings []Relabel `json:"metricRelabelings,omitempty"`
}

// Relabel is one step of relabelling.
type Relabel struct {
	Action       string   `json:"action"`
	SourceLabels []string `json:"sourceLabels,omitempty"`
	Regex        string   `json:"regex,omitempty"`
	TargetLabel  string   `json:"targetLabel,omitempty"`
	Replacement  string   `json:"replacement,omitempty"`
}

// Rules is the spec of a PrometheusRule.
type Rules struct {
	Groups []Group `json:"groups"`
}

// Group is a named list of alerts.
type Group struct {
	Name  string  `json:"name"`
	Rules []Alert `json:"rules"`
}

// Alert is one alerting rule.
type Alert struct {
	Alert       string            `json:"alert"`
	Expr        string            `json:"expr"`
	For         string            `json:"for,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Object returns the ServiceMonitor.
func (s Scrape) Object(metadata metav1.ObjectMeta) (*unstructured.Unstructured, error) {
	return object(kinds.ServiceMonitor, metadata, s)
}

// Object returns the PrometheusRule.
func (r Rules) Object(metadata metav1.ObjectMeta) (*unstructured.Unstructured, error) {
	return object(kinds.PrometheusRule, metadata, r)
}

func object[T any](kind schema.GroupVersionKind, metadata metav1.ObjectMeta, spec T) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     T                 `json:"spec"`
	}{metadata, spec})
	obj := &unstructured.Unstructured{Object: content}
	obj.SetGroupVersionKind(kind)
	return obj, err
}
