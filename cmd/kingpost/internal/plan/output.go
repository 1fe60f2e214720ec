package plan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

// The text output is for people to read, so it has these limits. The JSON output is complete.
const (
	maxFieldsPerObject = 30
	maxLinesPerField   = 60
	maxValueLength     = 200
)

// These are ANSI colour codes.
const (
	plain  = ""
	red    = "31"
	green  = "32"
	yellow = "33"
)

var marks = map[Action]struct{ sign, colour string }{
	None:    {sign: " ", colour: plain},
	Create:  {sign: "+", colour: green},
	Update:  {sign: "~", colour: yellow},
	Replace: {sign: "!", colour: red},
	Delete:  {sign: "-", colour: red},
}

// WriteJSON writes the whole plan.
func (p *Plan) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(p)
}

// WriteText writes the plan as a tree.
func (p *Plan) WriteText(out io.Writer, coloured bool) error {
	t := &textWriter{coloured: coloured}
	for _, e := range p.Objects {
		t.entry(e)
	}
	if len(p.Objects) > 0 {
		t.line(0, plain, "")
	}
	t.warnings(p.Warnings)
	t.unseen(p.Unseen)
	if len(p.Unseen) > 0 && p.Summary == (Summary{}) {
		t.line(0, plain, "No changes in what this account can see.")
	} else {
		t.line(0, plain, p.Summary.String())
	}
	_, err := t.WriteTo(out)
	return err
}

func (s Summary) String() string {
	var parts []string
	for _, part := range []struct {
		count int
		label string
	}{
		{count: s.Create, label: "to create"},
		{count: s.Update, label: "to change"},
		{count: s.Replace, label: "to replace"},
		{count: s.Delete, label: "to delete"},
		{count: s.Restart, label: "to restart"},
		{count: s.Refused, label: "refused"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.label))
		}
	}
	if s.Warnings == 1 {
		parts = append(parts, "1 warning")
	} else if s.Warnings > 1 {
		parts = append(parts, fmt.Sprint(s.Warnings, " warnings"))
	}
	if len(parts) == 0 {
		return "No changes."
	}
	return "Plan: " + strings.Join(parts, ", ") + "."
}

// textWriter collects the lines of the text output.
type textWriter struct {
	bytes.Buffer
	coloured bool
}

// line writes an indented line. It replaces control characters, so that text which someone has stored in the cluster
// cannot send commands to the terminal.
func (t *textWriter) line(depth int, colour, text string) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	if t.coloured && colour != plain {
		text = "\x1b[" + colour + "m" + text + "\x1b[0m"
	}
	t.WriteString(strings.Repeat("  ", depth) + text + "\n")
}

func (t *textWriter) entry(e *Entry) {
	title := marks[e.Action].sign + " " + e.ref.String()
	if e.Action == Replace {
		title += " (deleted and recreated)"
	} else if e.Succeeds != "" {
		title += " (in place of " + e.Succeeds + ")"
	}
	t.line(e.depth, marks[e.Action].colour, title)
	for _, f := range e.Fields[:min(len(e.Fields), maxFieldsPerObject)] {
		t.field(e.depth+2, f)
	}
	if more := len(e.Fields) - maxFieldsPerObject; more > 0 {
		t.line(e.depth+2, plain, fmt.Sprintf("and %d more fields, which -o json shows", more))
	}
	if e.Restart != nil {
		t.line(e.depth+2, yellow, e.Restart.String())
	}
	for _, refusal := range e.Refusals {
		t.line(e.depth+2, red, "refused: "+refusal)
	}
	for _, note := range e.Notes {
		t.line(e.depth+2, plain, "note: "+note)
	}
}

func (t *textWriter) warnings(warnings []Warning) {
	if len(warnings) == 0 {
		return
	}
	t.line(0, plain, "Warnings:")
	for _, w := range warnings {
		t.line(1, red, fmt.Sprintf("%s: %s: %s", w.Type, w.ref, w.Message))
	}
	t.line(0, plain, "")
}

func (t *textWriter) unseen(all []dryrun.Unseen) {
	if len(all) == 0 {
		return
	}
	t.line(0, plain, "Not seen:")
	for _, unseen := range all {
		t.line(1, yellow, unseen.What+": "+unseen.Why)
		t.line(2, plain, unseen.Effect)
	}
	t.line(0, plain, "")
}

func (r *Restart) String() string {
	pods := "its pods"
	if len(r.Pods) > 0 {
		pods = conditions.JoinItems(r.Pods)
	}
	switch r.How {
	case onDelete:
		return "takes effect once you delete " + pods
	case recreate:
		return "restarts " + pods + ", with none running meanwhile"
	}
	return "restarts " + pods
}

// field writes a changed field: as a diff if both values have several lines or items, and otherwise on one line.
func (t *textWriter) field(depth int, f Field) {
	from, fromHasLines := toLines(f.From)
	to, toHasLines := toLines(f.To)
	if !fromHasLines || !toHasLines || slices.Equal(from, to) {
		t.line(depth, plain, fmt.Sprintf("%s: %s -> %s", f.Path, formatValue(f.From), formatValue(f.To)))
		return
	}
	t.line(depth, plain, f.Path+":")
	lines := changedLines(from, to)
	for _, line := range lines[:min(len(lines), maxLinesPerField)] {
		t.line(depth+1, diffLineColour(line), truncate(line))
	}
	if more := len(lines) - maxLinesPerField; more > 0 {
		t.line(depth+1, plain, fmt.Sprintf("and %d more lines", more))
	}
}

func diffLineColour(line string) string {
	switch line[0] {
	case '-':
		return red
	case '+':
		return green
	}
	return plain
}

// toLines splits a list into its items, or a text into its lines. ok is false for other values and for one line.
func toLines(value any) (lines []string, ok bool) {
	switch value := value.(type) {
	case string:
		return strings.Split(strings.TrimSuffix(value, "\n"), "\n"), strings.Contains(value, "\n")
	case []any:
		for _, item := range value {
			lines = append(lines, compactJSON(item))
		}
		return lines, true
	}
	return nil, false
}

func formatValue(value any) string {
	if value == nil {
		return "(none)"
	}
	return truncate(compactJSON(value))
}

func compactJSON(value any) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // This cannot fail, since the value was decoded from JSON.
	return strings.TrimSpace(encoded.String())
}

func truncate(text string) string {
	if runes := []rune(text); len(runes) > maxValueLength {
		return string(runes[:maxValueLength]) + "..."
	}
	return text
}
