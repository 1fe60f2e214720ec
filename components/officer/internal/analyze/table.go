package analyze

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

func writeTable(out io.Writer, r *result) error {
	o := newOverview(r)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TARGET\tREQUESTS\t4XX\t5XX")
	for _, t := range o.Targets {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", t.Title, t.Requests, t.ClientErrors, t.ServerErrors)
	}
	if len(o.Objectives) > 0 {
		fmt.Fprintln(table, "\nObjectives\nRESULT\tREACHED\tGOAL\tGOOD\tREQUESTS\tTARGET\tOBJECTIVE")
	}
	for _, row := range o.Objectives {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%s\t%s\n",
			row.Verdict(), row.Reached(), row.Goal(), row.Good, row.Requests, row.Of, row.Name)
	}
	for _, ranking := range o.Rankings {
		fmt.Fprintf(table, "\n%s\nMEAN\tMAX\tREQUESTS\t4XX\t5XX\tTARGET\tPATH\n", ranking.Title)
		for _, p := range ranking.Rows {
			fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%s\t%s\n", formatSeconds(p.MeanSeconds), formatSeconds(p.MaxSeconds),
				p.Requests, p.ClientErrors, p.ServerErrors, p.Of, p.Path)
		}
	}
	fmt.Fprintf(table, "\n%s\n", strings.Join(o.Notes, "\n"))
	return table.Flush()
}
