package analyze

import (
	"bufio"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"time"

	"kingpost.io/kingpost/components/officer/internal/paths"
)

// pageSections limits the targets that get a section of their own. The busiest ones get them.
const pageSections = 50

//go:embed page.html
var pageTemplate string

// page is the input of the template.
type page struct {
	overview
	Requests uint64
	// Period says which time the charts cover. It is "" if no line has a time.
	Period   string
	Charts   []chart
	Sections []section
}

// section shows one target.
type section struct {
	targetRow
	Charts   []chart
	Rankings []ranking
}

// writeHTML writes one page that needs no other file and no script. The template escapes every text from the logs.
func writeHTML(out io.Writer, r *result) error {
	t := r.timelines
	p := page{overview: newOverview(r), Charts: t.charts(t.all)}
	for i, target := range p.Targets {
		p.Requests += target.Requests
		if i < pageSections {
			p.Sections = append(p.Sections, section{
				targetRow: target,
				Charts:    t.charts(t.byTarget[target.Ref()]),
				Rankings:  rankings(p.Targets[i:i+1], paths.MaxTop),
			})
		}
	}
	if len(t.all) > 0 {
		step := strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace((time.Duration(t.stepLength) * time.Second).String())
		p.Period = fmt.Sprintf("from %s to %s UTC, in steps of %s", formatTime(t.first), formatTime(t.last), step)
	}
	if t.undated > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("The charts leave out %d requests whose lines have no time.", t.undated))
	}
	if len(p.Targets) > pageSections {
		p.Notes = append(p.Notes, fmt.Sprintf("Only the %d busiest targets have sections of their own, "+
			"and only the first %d in the logs can have charts.", pageSections, maxTimelines))
	}

	parsed, err := template.New("page").Funcs(template.FuncMap{"seconds": formatSeconds}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	return cmp.Or(parsed.Execute(buffered, p), buffered.Flush())
}
