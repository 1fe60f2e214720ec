package analyze

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"kingpost.io/kingpost/components/officer/internal/meter"
)

// result is what the logs have given.
type result struct {
	meter *meter.Meter
	// damage has a message for each log that could be read only in part.
	damage []string
	// timelines is nil unless the output needs it.
	timelines *timelines
}

// writers has a function for each value of --output.
var writers = map[string]func(io.Writer, *result) error{
	"table":      writeTable,
	"json":       writeJSON,
	"html":       writeHTML,
	"prometheus": writeMetrics,
}

// writeJSON encodes one target at a time. The encoder would hold several copies of the whole text, which for 10,000
// targets is more than everything else.
func writeJSON(out io.Writer, r *result) error {
	summary := r.meter.Summary()
	targets := summary.Targets
	summary.Targets = nil
	start, err := indented("", struct {
		Damage []string `json:"damage,omitempty"`
		meter.Summary
	}{Damage: r.damage, Summary: summary})
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	fmt.Fprintf(buffered, "%s[", bytes.TrimSuffix(start, []byte("null\n}"))) // The targets are the last member.
	separator := ""
	for _, target := range targets {
		text, err := indented("    ", target)
		if err != nil {
			return err
		}
		fmt.Fprintf(buffered, "%s\n    %s", separator, text)
		separator = ","
	}
	fmt.Fprintln(buffered, "\n  ]\n}")
	return buffered.Flush()
}

// indented is json.MarshalIndent, except that it leaves the signs of HTML in a path as they are.
func indented[T any](prefix string, value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent(prefix, "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

func writeMetrics(out io.Writer, r *result) error {
	r.meter.Tick(time.Now()) // It ranks the paths.
	for _, damage := range r.damage {
		fmt.Fprintf(out, "# %s\n", damage)
	}
	return r.meter.WriteMetrics(out)
}
