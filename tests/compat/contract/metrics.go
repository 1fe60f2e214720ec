package contract

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// Metrics returns the area of the metrics that one kind of process serves.
func Metrics(process string) Area {
	return Area{Name: "metrics-" + process, checkAdded: checkNewLabels}
}

// addMetric adds a line for a metric with one set of label names. A metric has a line for each set that it uses.
func (s Surface) addMetric(name, kind string, labels []string) {
	s[name+"{"+strings.Join(slices.Sorted(slices.Values(labels)), ",")+"}"] = kind
}

// checkNewLabels counts a new label on an existing metric as a break. The label splits series that a user's query may
// match one to one.
func checkNewLabels(name, _ string, baseline Surface) string {
	metric, _, _ := strings.Cut(name, "{")
	for known := range baseline {
		if strings.HasPrefix(known, metric+"{") {
			return "has labels that the metric did not have"
		}
	}
	return ""
}

// AddMetricsPage adds the metrics on a page in Prometheus's text format to s.
func (s Surface) AddMetricsPage(page string) error {
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(page))
	for name, family := range families {
		for _, series := range family.GetMetric() {
			var labels []string
			for _, label := range series.GetLabel() {
				labels = append(labels, label.GetName())
			}
			s.addMetric(name, strings.ToLower(family.GetType().String()), labels)
			for _, bucket := range series.GetHistogram().GetBucket() {
				s[fmt.Sprintf("%s le=%v", name, bucket.GetUpperBound())] = "bucket"
			}
		}
	}
	return err
}

// descFormat parses Desc.String, which is the only way to get at the name and the labels of a Desc.
var descFormat = regexp.MustCompile(`^Desc\{fqName: "([^"]+)".*constLabels: \{(.*)\}, variableLabels: \{(.*)\}\}$`)

var constantLabel = regexp.MustCompile(`(\w+)="(?:[^"\\]|\\.)*"`)

// AddRegistry adds a registry's metrics whose names start with prefix to s, including those that have no series yet.
func (s Surface) AddRegistry(registry *prometheus.Registry, prefix string) error {
	types, err := gatheredTypes(registry)
	if err != nil {
		return err
	}
	for _, desc := range descriptions(registry) {
		parts := descFormat.FindStringSubmatch(desc.String())
		if parts == nil {
			return fmt.Errorf("cannot read %s", desc)
		}
		name, labels := parts[1], strings.FieldsFunc(parts[3], func(r rune) bool { return r == ',' })
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		for _, pair := range constantLabel.FindAllStringSubmatch(parts[2], -1) {
			labels = append(labels, pair[1])
		}
		if types[name] == "" {
			types[name], err = vectorType(registry, desc)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		s.addMetric(name, types[name], labels)
	}
	return nil
}

func gatheredTypes(registry *prometheus.Registry) (map[string]string, error) {
	families, err := registry.Gather()
	types := map[string]string{}
	for _, family := range families {
		types[family.GetName()] = strings.ToLower(family.GetType().String())
	}
	return types, err
}

func descriptions(registry *prometheus.Registry) (all []*prometheus.Desc) {
	descs := make(chan *prometheus.Desc)
	go func() {
		registry.Describe(descs)
		close(descs)
	}()
	for desc := range descs {
		all = append(all, desc)
	}
	return all
}

// vectorType returns the type of a metric that has no series yet. To find the metric's collector, it registers a
// duplicate, which the registry refuses with an error that holds the existing collector.
func vectorType(registry *prometheus.Registry, desc *prometheus.Desc) (string, error) {
	taken, _ := errors.AsType[prometheus.AlreadyRegisteredError](registry.Register(duplicateCollector{desc: desc}))
	switch collector := taken.ExistingCollector.(type) {
	case interface{ Type() string }:
		return collector.Type(), nil
	case *prometheus.CounterVec:
		return "counter", nil
	case *prometheus.GaugeVec:
		return "gauge", nil
	case *prometheus.HistogramVec:
		return "histogram", nil
	case *prometheus.SummaryVec:
		return "summary", nil
	}
	return "", errors.New("it has no series and is no vector, so its type is unknown")
}

// duplicateCollector is a collector that only repeats the Desc of another collector.
type duplicateCollector struct{ desc *prometheus.Desc }

func (c duplicateCollector) Describe(out chan<- *prometheus.Desc) { out <- c.desc }
func (duplicateCollector) Collect(chan<- prometheus.Metric)       {}
