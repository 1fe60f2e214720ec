package analyze

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"kingpost.io/kingpost/components/officer/internal/meter"
)

// writers has a function for each value of --output.
var writers = map[string]func(io.Writer, *meter.Meter) error{
	"table":      writeTable,
	"json":       writeJSON,
	"prometheus": writeMetrics,
}

func writeJSON(out io.Writer, m *meter.Meter) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(m.Summary())
}

func writeMetrics(out io.Writer, m *meter.Meter) error {
	return m.WriteMetrics(out)
}

// tableRows is the length of each ranking in the table. The other formats have the full ranking of every target.
const tableRows = 20

// row is a path in one of the table's rankings, which cover all targets.
type row struct {
	meter.PathSummary
	target string
}

func (r row) errors() uint64 { return r.ClientErrors + r.ServerErrors }

func writeTable(out io.Writer, m *meter.Meter) error {
	summary := m.Summary()
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var slowest, failing []row
	idle := 0
	fmt.Fprintln(table, "TARGET\tREQUESTS\t4XX\t5XX")
	slices.SortStableFunc(summary.Targets, func(a, b meter.TargetSummary) int {
		return cmp.Compare(b.Requests, a.Requests)
	})
	for _, t := range summary.Targets {
		if t.Requests == 0 {
			idle++
			continue
		}
		var byClass [10]uint64
		for status, count := range t.ByStatus {
			byClass[min(status/100, 5)] += count
		}
		name := fmt.Sprintf("%s %s/%s", t.Kind, t.Namespace, t.Name)
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", name, t.Requests,
			percent(byClass[4], t.Requests), percent(byClass[5], t.Requests))
		for _, p := range t.Slowest {
			slowest = append(slowest, row{PathSummary: p, target: name})
		}
		for _, p := range t.Failing {
			failing = append(failing, row{PathSummary: p, target: name})
		}
	}
	slices.SortStableFunc(slowest, func(a, b row) int { return cmp.Compare(b.MeanSeconds, a.MeanSeconds) })
	slices.SortStableFunc(failing, func(a, b row) int { return cmp.Compare(b.errors(), a.errors()) })
	writePaths(table, "Slowest paths", slowest)
	writePaths(table, "Most failing paths", failing)

	var lines []string
	for outcome, count := range m.LineCounts("").ByOutcome {
		if count > 0 {
			lines = append(lines, fmt.Sprint(count, " ", meter.Outcome(outcome)))
		}
	}
	fmt.Fprintf(table, "\nLines: %s.\n", strings.Join(lines, ", "))
	if idle > 0 {
		fmt.Fprintf(table, "Targets with no request: %d.\n", idle)
	}
	if summary.ForgottenPaths > 0 {
		fmt.Fprintf(table, "%d rare paths were dropped to bound memory, so a path may lack its early requests. "+
			"urlPatterns can fold them.\n", summary.ForgottenPaths)
	}
	return table.Flush()
}

func writePaths(table io.Writer, title string, rows []row) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(table, "\n%s\nMEAN\tMAX\tREQUESTS\t4XX\t5XX\tTARGET\tPATH\n", title)
	for _, r := range rows[:min(len(rows), tableRows)] {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%s\t%s\n", formatSeconds(r.MeanSeconds), formatSeconds(r.MaxSeconds),
			r.Requests, r.ClientErrors, r.ServerErrors, r.target, r.Path)
	}
}

func percent(part, whole uint64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}

func formatSeconds(seconds float64) string {
	if seconds >= 1 {
		return fmt.Sprintf("%.2fs", seconds)
	}
	return fmt.Sprintf("%.1fms", 1000*seconds)
}
