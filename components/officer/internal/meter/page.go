package meter

import (
	"bufio"
	"strconv"
	"strings"
	"time"

	"kingpost.io/kingpost/components/officer/internal/printable"
)

const metricPrefix = "traefik_officer_"

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// label formats one label for Prometheus' text format.
func label(name, value string) string {
	return name + `="` + escaper.Replace(printable.Text(value)) + `"`
}

// upperBounds holds the le label of each histogram bucket.
var upperBounds = func() (labels []string) {
	for _, bound := range bucketBounds {
		labels = append(labels, label("le", strconv.FormatFloat(bound.Seconds(), 'g', -1, 64)))
	}
	return append(labels, label("le", "+Inf"))
}()

// page streams metrics in Prometheus' text format. The Prometheus client library would first build the whole page as
// objects, which for 2,000 busy targets takes more than the officer's memory limit.
type page struct {
	out *bufio.Writer
	// name is the name of the current metric family. header holds its HELP and TYPE lines until its first sample is
	// written, so that a family without samples is left out.
	name, header string
	line         []byte
}

// family starts a new metric family.
func (p *page) family(name, kind, help string) {
	p.name = metricPrefix + name
	p.header = "# HELP " + p.name + " " + help + "\n# TYPE " + p.name + " " + kind + "\n"
}

// sample writes one sample of the current family. It skips empty labels.
func (p *page) sample(suffix string, value float64, labels ...string) {
	line := p.line[:0]
	line = append(line, p.header...)
	p.header = ""
	line = append(line, p.name...)
	line = append(line, suffix...)
	separator := byte('{')
	for _, l := range labels {
		if l != "" {
			line = append(line, separator)
			line = append(line, l...)
			separator = ','
		}
	}
	if separator == ',' {
		line = append(line, '}')
	}
	line = append(line, ' ')
	line = strconv.AppendFloat(line, value, 'g', -1, 64)
	line = append(line, '\n')
	p.line = line
	_, _ = p.out.Write(line) // Flush returns the first failure.
}

// histogram writes the cumulative buckets, the sum and the count of a histogram.
func (p *page) histogram(h *histogram, labels [5]string) {
	var below uint64
	var withBound [len(labels) + 1]string
	copy(withBound[:], labels[:])
	for i, inBucket := range h.buckets {
		below += inBucket
		withBound[len(labels)] = upperBounds[i]
		p.sample("_bucket", float64(below), withBound[:]...)
	}
	p.sample("_sum", h.nanoseconds/float64(time.Second), labels[:]...)
	p.sample("_count", float64(below), labels[:]...)
}
