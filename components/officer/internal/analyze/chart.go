package analyze

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// These are the edges of a chart's plot, in the coordinates of the page's SVG.
const (
	plotLeft   = 52
	plotRight  = 440
	plotTop    = 10
	plotBottom = 150
)

// chart is one drawing, ready for the template.
type chart struct {
	Title string
	Lines []chartLine
	// Values and Times label the two axes.
	Values, Times []tick
	// Columns cover one step each, and show its values when the pointer is on them.
	Columns     []tick
	ColumnWidth float64
}

type chartLine struct {
	Name, Colour string
	// Path is the attribute d of an SVG path.
	Path string
}

// tick is a text at a coordinate.
type tick struct {
	At   float64
	Text string
}

// curve says how to draw one line. value returns NaN where the line has a hole.
type curve struct {
	name, colour string
	value        func(s *step, seconds int64) float64
}

// charts draws the rate, the errors and the latency of a timeline.
func (t *timelines) charts(of timeline) []chart {
	if len(of) == 0 {
		return nil
	}
	rate := func(s *step, seconds int64) float64 { return float64(s.requests) / float64(seconds) }
	clientErrors := func(s *step, _ int64) float64 { return 100 * float64(s.clientErrors) / float64(s.requests) }
	serverErrors := func(s *step, _ int64) float64 { return 100 * float64(s.serverErrors) / float64(s.requests) }
	quantile := func(share float64) func(*step, int64) float64 {
		return func(s *step, _ int64) float64 {
			if s.latencies.Count() == 0 {
				return math.NaN()
			}
			return s.latencies.Quantile(share)
		}
	}
	return []chart{
		t.draw("Requests per second", of, shortNumber, curve{"all", "blue", rate}),
		t.draw("Share of errors", of, func(v float64) string { return shortNumber(v) + "%" },
			curve{"4xx", "orange", clientErrors}, curve{"5xx", "red", serverErrors}),
		t.draw("Latency", of, shortDuration,
			curve{"median", "blue", quantile(0.5)}, curve{"p95", "orange", quantile(0.95)}, curve{"p99", "red", quantile(0.99)}),
	}
}

func (t *timelines) draw(title string, of timeline, format func(float64) string, curves ...curve) chart {
	steps := t.steps()
	c := chart{Title: title, ColumnWidth: round(float64(plotRight-plotLeft) / float64(steps))}
	x := func(i float64) float64 { return round(plotLeft + i*(plotRight-plotLeft)/float64(steps)) }

	values := make([][]float64, len(curves))
	highest := 0.0
	for i := range steps {
		start := t.startOf(t.first) + int64(i)*t.stepLength
		s := of[start]
		if s == nil {
			s = &step{}
		}
		text := formatTime(start)
		for j, curve := range curves {
			v := curve.value(s, t.seconds(start))
			values[j] = append(values[j], v)
			if !math.IsNaN(v) {
				highest = max(highest, v)
				text += "\n" + curve.name + ": " + format(v)
			}
		}
		c.Columns = append(c.Columns, tick{At: x(float64(i)), Text: text})
		if every := (steps + 3) / 4; i%every == 0 {
			c.Times = append(c.Times, tick{At: x(float64(i)), Text: t.axisTime(start)})
		}
	}

	top := roundUp(highest)
	y := func(v float64) float64 { return round(plotBottom - v/top*(plotBottom-plotTop)) }
	for _, v := range []float64{0, top / 2, top} {
		c.Values = append(c.Values, tick{At: y(v), Text: format(v)})
	}
	for j, curve := range curves {
		c.Lines = append(c.Lines, chartLine{Name: curve.name, Colour: curve.colour, Path: linePath(values[j], x, y)})
	}
	return c
}

// linePath joins the middles of the steps. A value between two holes becomes a dot.
func linePath(values []float64, x, y func(float64) float64) string {
	var path strings.Builder
	for i, v := range values {
		switch {
		case math.IsNaN(v):
		case i == 0 || math.IsNaN(values[i-1]):
			fmt.Fprintf(&path, "M%v %vh0", x(float64(i)+0.5), y(v))
		default:
			fmt.Fprintf(&path, "L%v %v", x(float64(i)+0.5), y(v))
		}
	}
	return path.String()
}

// roundUp returns the next number at which an axis can end.
func roundUp(v float64) float64 {
	if v <= 0 {
		return 1
	}
	unit := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 2, 3, 4, 6, 8} {
		if v <= factor*unit {
			return factor * unit
		}
	}
	return 10 * unit
}

func round(coordinate float64) float64 { return math.Round(100*coordinate) / 100 }

// shortNumber writes three digits at most, without an exponent.
func shortNumber(v float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func shortDuration(seconds float64) string {
	if seconds >= 1 {
		return shortNumber(seconds) + " s"
	}
	return shortNumber(1000*seconds) + " ms"
}

func formatTime(second int64) string { return time.Unix(second, 0).UTC().Format(time.DateTime) }

// axisTime writes as much of a time as the length of the steps makes useful.
func (t *timelines) axisTime(second int64) string {
	layout := time.DateOnly
	switch {
	case t.stepLength < minute:
		layout = time.TimeOnly
	case t.stepLength < day:
		layout = "Jan 2 15:04"
	}
	return time.Unix(second, 0).UTC().Format(layout)
}
