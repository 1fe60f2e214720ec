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
)

// The text is for reading, so it shows only so much of one object, of one value and of one file. JSON has it all.
const mostFields, mostLetters, mostLines = 30, 200, 60

const plain, red, green, yellow = "", "31", "32", "33"

var marks = map[Action]struct{ sign, colour string }{
	None: {" ", plain}, Create: {"+", green}, Update: {"~", yellow}, Replace: {"!", red}, Delete: {"-", red},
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
	t := &text{coloured: coloured}
	for _, e := range p.Objects {
		t.entry(e)
	}
	if len(p.Objects) > 0 {
		t.line(0, plain, "")
	}
	t.line(0, plain, p.Summary.String())
	_, err := t.WriteTo(out)
	return err
}

func (s Summary) String() string {
	var parts []string
	for _, part := range []struct {
		count int
		words string
	}{{s.Create, "to create"}, {s.Update, "to change"}, {s.Replace, "to replace"}, {s.Delete, "to delete"}, {s.Restart, "to restart"}, {s.Refused, "refused"}} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.words))
		}
	}
	if len(parts) == 0 {
		return "No changes."
	}
	return "Plan: " + strings.Join(parts, ", ") + "."
}

type text struct {
	bytes.Buffer
	coloured bool
}

// line keeps what anyone has stored in the cluster from steering the terminal.
func (t *text) line(depth int, colour, words string) {
	words = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, words)
	if t.coloured && colour != plain {
		words = "\x1b[" + colour + "m" + words + "\x1b[0m"
	}
	t.WriteString(strings.Repeat("  ", depth) + words + "\n")
}

func (t *text) entry(e *Entry) {
	title := marks[e.Action].sign + " " + e.ref.String()
	if e.Action == Replace {
		title += " (deleted and made anew)"
	} else if e.Succeeds != "" {
		title += " (in place of " + e.Succeeds + ")"
	}
	t.line(e.depth, marks[e.Action].colour, title)
	for _, f := range e.Fields[:min(len(e.Fields), mostFields)] {
		t.field(e.depth+2, f)
	}
	if more := len(e.Fields) - mostFields; more > 0 {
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

func (r *Restart) String() string {
	pods := "its pods"
	if len(r.Pods) > 0 {
		pods = conditions.List(r.Pods)
	}
	switch r.How {
	case "OnDelete":
		return "takes effect once you delete " + pods
	case "Recreate":
		return "restarts " + pods + ", with none running meanwhile"
	}
	return "restarts " + pods
}

func (t *text) field(depth int, f Field) {
	from, fromSplits := pieces(f.From)
	to, toSplits := pieces(f.To)
	if !fromSplits || !toSplits || slices.Equal(from, to) {
		t.line(depth, plain, fmt.Sprintf("%s: %s -> %s", f.Path, short(f.From), short(f.To)))
		return
	}
	t.line(depth, plain, f.Path+":")
	lines := changedLines(from, to)
	for _, line := range lines[:min(len(lines), mostLines)] {
		t.line(depth+1, map[byte]string{'-': red, '+': green}[line[0]], clip(line))
	}
	if more := len(lines) - mostLines; more > 0 {
		t.line(depth+1, plain, fmt.Sprintf("and %d more lines", more))
	}
}

// pieces splits a list, or a text of several lines.
func pieces(value any) (lines []string, splits bool) {
	switch value := value.(type) {
	case string:
		return strings.Split(strings.TrimSuffix(value, "\n"), "\n"), strings.Contains(value, "\n")
	case []any:
		for _, item := range value {
			lines = append(lines, compact(item))
		}
		return lines, true
	}
	return nil, false
}

func short(value any) string {
	if value == nil {
		return "(none)"
	}
	return clip(compact(value))
}

func compact(value any) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It came from JSON.
	return strings.TrimSpace(encoded.String())
}

func clip(words string) string {
	if letters := []rune(words); len(letters) > mostLetters {
		return string(letters[:mostLetters]) + "..."
	}
	return words
}
