// Command bench measures "kingpost analyze" in CPU time, beside the floor and mtail, and fails if a ratio misses its
// target. "make bench" prepares its folder: the three programs, and make-logs.py's files.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	// mtailLines is how much of the input mtail gets. It would take a minute over all of it.
	mtailLines = 100_000
	floodLines = 10_000_000
)

type usage struct {
	cpu       time.Duration
	mebibytes float64
	output    []byte
}

func run(input io.Reader, command ...string) usage {
	cmd := exec.Command(command[0], command[1:]...)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = input, &complaints
	output, err := cmd.Output()
	if err != nil {
		log.Fatalf("%s: %v: %s", command, err, &complaints)
	}
	used, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	mebibytes := float64(used.Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		mebibytes /= 1024
	}
	return usage{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), mebibytes, output}
}

// best runs the commands in turn, and returns the quickest run of each.
func best(rounds int, commands ...[]string) []usage {
	results := make([]usage, len(commands))
	for range rounds {
		for i, command := range commands {
			if next := run(nil, command...); results[i].cpu == 0 || next.cpu < results[i].cpu {
				results[i] = next
			}
		}
	}
	return results
}

func analyze(objects string, logs ...string) []string {
	return append([]string{"./kingpost", "analyze", "-o", "json", "-f", objects}, logs...)
}

// lines returns how many lines analyze gave the outcomes, and stops if there were others: a fast wrong run is no result.
func (u usage) lines(outcomes ...string) (count int) {
	var summary struct{ Lines map[string]int }
	check(json.Unmarshal(u.output, &summary))
	for outcome, n := range summary.Lines {
		if count += n; n > 0 && !slices.Contains(outcomes, outcome) {
			log.Fatalf("%d lines were %s", n, outcome)
		}
	}
	return count
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

var missed bool

func row(figure, value, target string, met bool) {
	if !met {
		missed, target = true, target+": MISSED"
	}
	fmt.Printf("| %s | %s | %s |\n", figure, value, target)
}

// targets are the least shares of the floor's rate.
var targets = map[string]float64{"json": 0.6, "common": 0.4}

func main() {
	log.SetFlags(0)
	sharesOnly := flag.Bool("shares", false, "measure only the shares of the floor's rate, which needs no mtail")
	flag.Parse()
	check(os.Chdir(flag.Arg(0)))
	fmt.Println("| Figure | Value | Target |\n|---|---|---|")
	measure := share
	if !*sharesOnly {
		// These come first, since a child's peak memory starts from this process's.
		for _, part := range []string{"paths", "methods", "router names"} {
			used := flood(part).mebibytes
			row("Peak memory, ten million distinct "+part, fmt.Sprintf("%.0f MiB", used), "under 100", used < 100)
		}
		measure = speed
	}
	measure("json")
	measure("common")
	if missed {
		os.Exit(1)
	}
}

func share(format string) {
	file := "access." + format + ".log"
	results := best(5, []string{"./floor", file}, analyze("objects.yaml", file))
	results[1].lines("counted")
	shareRow(format, results[0], results[1])
}

func shareRow(format string, floor, ours usage) {
	got, least := floor.cpu.Seconds()/ours.cpu.Seconds(), targets[format]
	row(format+": share of the floor's rate", fmt.Sprintf("%.2f", got), fmt.Sprint("at least ", least), got >= least)
}

func speed(format string) {
	file := "access." + format + ".log"
	results := best(5, []string{"./floor", file}, analyze("objects.yaml", file), analyze(withRegexes(), file))
	floor, ours, ruled, lines := results[0], results[1], results[2], results[1].lines("counted")
	ruled.lines("counted", "ignored")
	rate := func(u usage, lines int) float64 { return float64(lines) / u.cpu.Seconds() }
	mtail := run(nil, "mtail", "-one_shot", "-one_shot_format", "prometheus", "-address", "127.0.0.1", "-port", "0", "-logtostderr", "-progs", format+".mtail", "-logs", head(file))
	tenfold := growth(file, lines)

	row(format+": lines per CPU second", fmt.Sprintf("%.0fk; the floor %.0fk, mtail %.0fk", rate(ours, lines)/1e3, rate(floor, lines)/1e3, rate(mtail, mtailLines)/1e3), "", true)
	shareRow(format, floor, ours)
	row(format+": times mtail's rate", fmt.Sprintf("%.0f", rate(ours, lines)/rate(mtail, mtailLines)), "", true)
	row(format+": share of the floor's rate, with ten regexes a target", fmt.Sprintf("%.2f", rate(ruled, lines)/rate(floor, lines)), "", true)
	row(format+": CPU for ten times the lines", fmt.Sprintf("%.1f times", tenfold), "at most 11", tenfold <= 11)
}

// growth returns the CPU of a run over ten copies of a file, in runs over one. Each side does the same work in turn,
// since the quickest of some short runs would dodge noise that a long one cannot.
func growth(name string, lines int) float64 {
	file, err := os.Open(name)
	check(err)
	cpu := func(times int) time.Duration {
		var copies []io.Reader // A file that is named twice is read once, so they go through a pipe.
		for range times {
			copies = append(copies, io.NewSectionReader(file, 0, math.MaxInt64))
		}
		used := run(io.MultiReader(copies...), analyze("objects.yaml", "-")...)
		if used.lines("counted") != times*lines {
			log.Fatalf("lines were lost among %d copies of %s", times, name)
		}
		return used.cpu
	}
	var short, long time.Duration
	for range 3 {
		for range 10 {
			short += cpu(1)
		}
		long += cpu(10)
	}
	check(file.Close())
	return 10 * long.Seconds() / short.Seconds()
}

// head copies the start of a file.
func head(name string) string {
	in, err := os.Open(name)
	check(err)
	out, err := os.Create("head.log")
	check(err)
	lines := bufio.NewScanner(in)
	for i := 0; i < mtailLines && lines.Scan(); i++ {
		fmt.Fprintln(out, lines.Text())
	}
	check(out.Close())
	return out.Name()
}

// withRegexes writes the objects again, with ten expressions on each target, of which a path has to pass most.
func withRegexes() string {
	const rules = `"ignoredPathsRegex": ["^/healthz$", "\\.(css|png|woff2?)$", "^/internal/", "(?i)/wp-admin", "[?&]debug=1"],
		"whitelistPathsRegex": ["^/(api|static|blog|login)", "^/$"],
		"urlPatterns": [{"pattern": "^/blog/[^/?]+", "replacement": "/blog/{slug}"}, {"pattern": "chunk-\\d+", "replacement": "chunk-{n}"},
			{"pattern": "^/users/([a-z]+)/\\d+", "replacement": "/users/$1/{id}"}], "collectNTop"`
	objects, err := os.ReadFile("objects.yaml")
	check(err)
	check(os.WriteFile("regexes.yaml", bytes.ReplaceAll(objects, []byte(`"collectNTop"`), []byte(strings.Join(strings.Fields(rules), " "))), 0o600))
	return "regexes.yaml"
}

// flood gives analyze lines that all differ in one part, which is as long as a label can be.
func flood(part string) usage {
	in, out := io.Pipe()
	go func() {
		lines, padding := bufio.NewWriter(out), strings.Repeat("x.", 120)
		for i := range floodLines {
			parts := map[string]string{"methods": "GET", "paths": "/", "router names": "team0-prod-app0-api-app0-example-com"}
			if i > 0 {
				parts[part] = fmt.Sprint("x", i, padding)
			}
			fmt.Fprintf(lines, "10.0.0.1 - - [02/Mar/2026:10:00:00 +0000] \"%s %s HTTP/1.1\" 404 1 \"-\" \"-\" %d \"%s@kubernetes\" \"-\" %dms\n",
				parts["methods"], parts["paths"], i, parts["router names"], i%997)
		}
		out.CloseWithError(lines.Flush())
	}()
	used := run(in, analyze("objects.yaml", "-")...)
	if part == "paths" && bytes.Contains(used.output, []byte(`"forgottenPaths": 0,`)) {
		log.Fatal("the distinct paths were folded into a few labels, and so were no flood")
	}
	if used.lines("counted", "unattributed") != floodLines {
		log.Fatalf("lines were lost among distinct %s", part)
	}
	return used
}
