package analyze

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"kingpost.io/kingpost/components/officer/internal/meter"
)

// overviewRows is the length of each ranking that covers all targets.
const overviewRows = 20

// overview is what the table and the page have in common.
type overview struct {
	// Targets are the targets with requests, the busiest first.
	Targets    []targetRow
	Objectives []objectiveRow
	Rankings   []ranking
	// Notes are whole sentences on the lines, and on what is missing.
	Notes []string
}

type targetRow struct {
	meter.TargetSummary
	Title string
	// ClientErrors and ServerErrors are percentages.
	ClientErrors, ServerErrors string
}

type objectiveRow struct {
	meter.ObjectiveSummary
	Of string
}

type ranking struct {
	Title string
	Rows  []pathRow
}

type pathRow struct {
	meter.PathSummary
	Of string
}

func newOverview(r *result) (o overview) {
	summary := r.meter.Summary()
	slices.SortStableFunc(summary.Targets, func(a, b meter.TargetSummary) int {
		return cmp.Compare(b.Requests, a.Requests)
	})
	for _, t := range summary.Targets {
		for _, objective := range t.Objectives {
			o.Objectives = append(o.Objectives, objectiveRow{ObjectiveSummary: objective, Of: t.Ref().String()})
		}
		if t.Requests > 0 {
			o.Targets = append(o.Targets, newTargetRow(t))
		}
	}
	o.Rankings = rankings(o.Targets, overviewRows)

	var lines []string
	for outcome, count := range r.meter.LineCounts("").ByOutcome {
		if count > 0 {
			lines = append(lines, fmt.Sprint(count, " ", meter.Outcome(outcome)))
		}
	}
	o.Notes = append(o.Notes, "Lines: "+strings.Join(lines, ", ")+".")
	for _, damage := range r.damage {
		o.Notes = append(o.Notes, damage+".")
	}
	if idle := len(summary.Targets) - len(o.Targets); idle > 0 {
		o.Notes = append(o.Notes, fmt.Sprintf("Targets with no request: %d.", idle))
	}
	if summary.ForgottenPaths > 0 {
		o.Notes = append(o.Notes, fmt.Sprintf("%d rare paths were dropped to bound memory, "+
			"so a path may lack its early requests. urlPatterns can fold them.", summary.ForgottenPaths))
	}
	return o
}

func newTargetRow(t meter.TargetSummary) targetRow {
	var byClass [6]uint64
	for status, count := range t.ByStatus {
		byClass[min(status/100, 5)] += count
	}
	return targetRow{
		TargetSummary: t,
		Title:         t.Ref().String(),
		ClientErrors:  percent(byClass[4], t.Requests),
		ServerErrors:  percent(byClass[5], t.Requests),
	}
}

// rankings joins the rankings of the targets, and cuts each at a length. It leaves out an empty one.
func rankings(targets []targetRow, length int) []ranking {
	all := []ranking{{Title: "Slowest paths"}, {Title: "Most failing paths"}, {Title: "Busiest paths"}}
	for _, t := range targets {
		for i, paths := range [][]meter.PathSummary{t.Slowest, t.Failing, t.Busiest} {
			for _, p := range paths[:min(len(paths), length)] {
				all[i].Rows = append(all[i].Rows, pathRow{PathSummary: p, Of: t.Title})
			}
		}
	}
	for i, r := range all {
		slices.SortStableFunc(r.Rows, func(a, b pathRow) int { return cmp.Compare(b.Score, a.Score) })
		all[i].Rows = r.Rows[:min(len(r.Rows), length)]
	}
	return slices.DeleteFunc(all, func(r ranking) bool { return len(r.Rows) == 0 })
}

// Goal says what the objective asks for.
func (o objectiveRow) Goal() string {
	goal := strconv.FormatFloat(100*o.Target, 'g', 12, 64) + "%"
	if o.LatencySeconds > 0 {
		goal += " within " + time.Duration(math.Round(o.LatencySeconds*float64(time.Second))).String()
	}
	return goal
}

// Reached returns the share of good requests. It is rounded down, so that a missed target never looks met.
func (o objectiveRow) Reached() string {
	if o.Requests == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f%%", math.Floor(1e5*float64(o.Good)/float64(o.Requests))/1e3)
}

// Verdict says whether the objective was met.
func (o objectiveRow) Verdict() string {
	switch {
	case o.Requests == 0:
		return "no requests"
	case o.Met:
		return "met"
	}
	return "MISSED"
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
