package exposition

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	dto "github.com/prometheus/client_model/go"
)

const bufferSize = 64 << 10

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// textWriter ignores the errors of single writes, because Flush returns the first one.
type textWriter struct {
	out *bufio.Writer
	// labels holds the labels of the current series, each followed by a comma.
	labels []byte
}

// WriteText writes the families in the text format. It leaves out native histograms.
func WriteText(out io.Writer, families []Family) error {
	w := &textWriter{out: bufio.NewWriterSize(out, bufferSize)}
	for i := range families {
		if !families[i].isNative() {
			w.family(&families[i])
		}
	}
	return w.out.Flush()
}

func (w *textWriter) family(f *Family) {
	var bounds []string
	for _, bound := range f.Bounds {
		bounds = append(bounds, `le="`+strconv.FormatFloat(bound, 'g', -1, 64)+`",`)
	}
	isFirst := true
	for s := range f.Series {
		if isFirst {
			fmt.Fprintf(w.out, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", f.Name, f.Help, strings.ToLower(f.Type.String()))
			isFirst = false
		}
		w.setLabels(s.Labels)
		if f.Type == dto.MetricType_COUNTER || f.Type == dto.MetricType_GAUGE {
			w.sample(f.Name, "", "", s.Value)
			continue
		}
		var below uint64
		for i, bound := range bounds {
			below += s.Buckets[i]
			w.sample(f.Name, "_bucket", bound, float64(below))
		}
		if f.Type == dto.MetricType_HISTOGRAM {
			w.sample(f.Name, "_bucket", `le="+Inf",`, float64(s.Count))
		}
		w.sample(f.Name, "_sum", "", s.Value)
		w.sample(f.Name, "_count", "", float64(s.Count))
	}
}

func (w *textWriter) setLabels(labels []Label) {
	text := w.labels[:0]
	for _, l := range labels {
		if l.Value != "" {
			text = append(append(text, l.Name...), `="`...)
			text = append(append(text, escaper.Replace(l.Value)...), `",`...)
		}
	}
	w.labels = text
}

// sample writes one line of the current series. bound is a further label with its comma, or "".
func (w *textWriter) sample(name, suffix, bound string, value float64) {
	line := append(append(w.out.AvailableBuffer(), name...), suffix...)
	if len(w.labels)+len(bound) > 0 {
		line = append(append(append(line, '{'), w.labels...), bound...)
		line[len(line)-1] = '}'
	}
	line = strconv.AppendFloat(append(line, ' '), value, 'g', -1, 64)
	_, _ = w.out.Write(append(line, '\n'))
}
