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

// label returns one label as Prometheus' text format has it.
func label(name, value string) string {
	return name + `="` + escaper.Replace(printable.Text(value)) + `"`
}

// upperBounds has the label of each bucket of a histogram.
var upperBounds = func() (labels []string) {
	for _, bound := range bounds {
		labels = append(labels, label("le", strconv.FormatFloat(bound.Seconds(), 'g', -1, 64)))
	}
	return append(labels, label("le", "+Inf"))
}()

// page writes Prometheus' text format as it goes. The client library would first build the whole page as objects, which
// for 2,000 busy targets is more than the officer's memory limit.
type page struct {
	out *bufio.Writer
	// name is that of the current family. Its header waits for its first sample, since it may have none.
	name, header string
	line         []byte
}

func (p *page) family(name, kind, help string) {
	p.name = metricPrefix + name
	p.header = "# HELP " + p.name + " " + help + "\n# TYPE " + p.name + " " + kind + "\n"
}

// sample leaves out labels that are "".
func (p *page) sample(suffix string, value float64, labels ...string) {
	line, separator := append(append(append(p.line[:0], p.header...), p.name...), suffix...), byte('{')
	for _, l := range labels {
		if l != "" {
			line, separator = append(append(line, separator), l...), ','
		}
	}
	if separator == ',' {
		line = append(line, '}')
	}
	p.line, p.header = append(strconv.AppendFloat(append(line, ' '), value, 'g', -1, 64), '\n'), ""
	_, _ = p.out.Write(p.line) // Flush returns the first failure.
}

func (p *page) histogram(h *histogram, labels [5]string) {
	var below uint64
	var withBound [len(labels) + 1]string
	copy(withBound[:], labels[:])
	for i, inBucket := range h.buckets {
		below, withBound[len(labels)] = below+inBucket, upperBounds[i]
		p.sample("_bucket", float64(below), withBound[:]...)
	}
	p.sample("_sum", h.nanoseconds/float64(time.Second), labels[:]...)
	p.sample("_count", float64(below), labels[:]...)
}
