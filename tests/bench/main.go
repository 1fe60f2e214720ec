// Command bench measures the CPU time and the memory of "kingpost analyze", and fails if a figure misses its target. It
// compares the command with mtail and with the floor, a program that does the least work that any log reader must do.
//
// "make bench" prepares the folder that bench runs in, with the programs and the files that make-logs.py writes.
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
	// mtailLines is how many lines of the input mtail gets. It would need a minute for the whole input.
	mtailLines = 100_000
	floodLines = 10_000_000
)

// usage is the CPU time, the peak memory and the output of one run of a program.
type usage struct {
	cpu       time.Duration
	mebibytes float64
	output    []byte
}

// run runs a program to its end, and exits if the program fails.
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
	return usage{cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), mebibytes: mebibytes, output: output}
}

// fastestRuns runs the commands in turn, and returns the quickest run of each.
func fastestRuns(commands ...[]string) []usage {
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

// analyze returns the command line of "kingpost analyze".
func analyze(objects string, logs ...string) []string {
	return append([]string{"./kingpost", "analyze", "-o", "json", "-f", objects}, logs...)
}

// countLines returns the number of lines that "kingpost analyze" read. It exits if any line had an outcome other than
// the given ones, because the speed of a wrong run means nothing.
func (u usage) countLines(outcomes ...string) (count int) {
	var summary struct{ Lines map[string]int }
	must(json.Unmarshal(u.output, &summary))
	for outcome, n := range summary.Lines {
		count += n
		if n > 0 && !slices.Contains(outcomes, outcome) {
			log.Fatalf("%d lines were %s", n, outcome)
		}
	}
	return count
}

// rate returns the lines per CPU second.
func (u usage) rate(lines int) float64 { return float64(lines) / u.cpu.Seconds() }

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

var targetMissed bool

func printRow(figure, value, target string, met bool) {
	if !met {
		targetMissed = true
		target += ": MISSED"
	}
	fmt.Printf("| %s | %s | %s |\n", figure, value, target)
}

// minShares has the lowest acceptable rates for each log format, as shares of the floor's rate.
var minShares = map[string]struct{ byDefault, withRegexes float64 }{"json": {0.7, 0.55}, "common": {0.45, 0.3}}

// rounds is the number of runs of which the fastest counts.
const rounds = 9

func main() {
	log.SetFlags(0)
	sharesOnly := flag.Bool("shares", false, "measure only the shares of the floor's rate, which needs no mtail")
	flag.Parse()
	must(os.Chdir(flag.Arg(0)))
	fmt.Println("| Figure | Value | Target |\n|---|---|---|")
	measure := reportShare
	if !*sharesOnly {
		// Memory is measured first, because a child's peak memory starts from that of this process.
		for _, part := range []string{"paths", "methods", "router names"} {
			used := flood(part).mebibytes
			printRow("Peak memory, ten million distinct "+part, fmt.Sprintf("%.0f MiB", used), "under 100", used < 100)
		}
		reportManyTargets()
		measure = reportSpeed
	}
	measure("json")
	measure("common")
	if targetMissed {
		os.Exit(1)
	}
}

// reportShare prints only the share of the floor's rate for a log format.
func reportShare(format string) {
	file := "access." + format + ".log"
	results := fastestRuns([]string{"./floor", file}, analyze("objects.yaml", file))
	results[1].countLines("counted")
	printShareRow(format, results[0], results[1], minShares[format].byDefault)
}

func printShareRow(figure string, floor, ours usage, least float64) {
	got := floor.cpu.Seconds() / ours.cpu.Seconds()
	printRow(figure+": share of the floor's rate", fmt.Sprintf("%.2f", got), fmt.Sprint("at least ", least), got >= least)
}

// reportSpeed prints every figure on speed for a log format.
func reportSpeed(format string) {
	file := "access." + format + ".log"
	results := fastestRuns([]string{"./floor", file}, analyze("objects.yaml", file), analyze(withRegexes(), file))
	floor, ours, withRules := results[0], results[1], results[2]
	lines := ours.countLines("counted")
	if withRules.countLines("counted", "ignored"); bytes.Contains(withRules.output, []byte(`"ignored": 0,`)) {
		log.Fatal("the regexes have not been applied")
	}
	mtail := run(nil, "mtail", "-one_shot", "-one_shot_format", "prometheus", "-address", "127.0.0.1", "-port", "0",
		"-logtostderr", "-progs", format+".mtail", "-logs", copyHead(file))
	tenfold := tenfoldCPU(file, lines)

	ourRate := ours.rate(lines)
	floorRate := floor.rate(lines)
	mtailRate := mtail.rate(mtailLines)
	printRow(format+": lines per CPU second",
		fmt.Sprintf("%.0fk; the floor %.0fk, mtail %.0fk", ourRate/1e3, floorRate/1e3, mtailRate/1e3), "", true)
	printShareRow(format, floor, ours, minShares[format].byDefault)
	printRow(format+": times mtail's rate", fmt.Sprintf("%.0f", ourRate/mtailRate), "", true)
	printShareRow(format+", with ten regexes a target", floor, withRules, minShares[format].withRegexes)
	printRow(format+": CPU for ten times the lines", fmt.Sprintf("%.1f times", tenfold), "at most 11", tenfold <= 11)
}

// tenfoldCPU returns the CPU time for ten copies of a file, as a multiple of the time for one copy. Ten short runs and
// one long run take turns, so that both do the same work. Taking the fastest short run would be unfair, because a short
// run can dodge noise that a long one cannot.
func tenfoldCPU(name string, lines int) float64 {
	file, err := os.Open(name)
	must(err)
	cpu := func(times int) time.Duration {
		// The copies go through a pipe, because a file that is named twice is read only once.
		var copies []io.Reader
		for range times {
			copies = append(copies, io.NewSectionReader(file, 0, math.MaxInt64))
		}
		used := run(io.MultiReader(copies...), analyze("objects.yaml", "-")...)
		if used.countLines("counted") != times*lines {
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
	must(file.Close())
	return 10 * long.Seconds() / short.Seconds()
}

// copyHead copies the first mtailLines lines of a file, and returns the name of the copy.
func copyHead(name string) string {
	in, err := os.Open(name)
	must(err)
	out, err := os.Create("head.log")
	must(err)
	lines := bufio.NewScanner(in)
	for i := 0; i < mtailLines && lines.Scan(); i++ {
		fmt.Fprintln(out, lines.Text())
	}
	must(out.Close())
	return out.Name()
}

// withRegexes writes a copy of the objects with ten expressions on each target, and returns its name. A path is tested
// against most of the expressions.
func withRegexes() string {
	const rules = `"ignoredPathsRegex": ["^/healthz$", "\\.(css|png|woff2?)$", "^/internal/",
			"(?i)/wp-admin", "[?&]debug=1"],
		"whitelistPathsRegex": ["^/(api|static|blog|login)", "^/$"],
		"urlPatterns": [{"pattern": "^/blog/[^/?]+", "replacement": "/blog/{slug}"},
			{"pattern": "chunk-\\d+", "replacement": "chunk-{n}"},
			{"pattern": "^/users/([a-z]+)/\\d+", "replacement": "/users/$1/{id}"}], "collectNTop"`
	objects, err := os.ReadFile("objects.yaml")
	must(err)
	oneLine := strings.Join(strings.Fields(rules), " ")
	// Each target gets rules of its own, because the officer would share the tables of equal ones.
	for i := 0; bytes.Contains(objects, []byte(`}, "collectNTop"`)); i++ {
		own := strings.NewReplacer("internal", fmt.Sprint("internal", i), `"collectNTop"`, ` "collectNTop"`).Replace(oneLine)
		objects = bytes.Replace(objects, []byte(`}, "collectNTop"`), []byte("}, "+own), 1)
	}
	must(os.WriteFile("regexes.yaml", objects, 0o600))
	return "regexes.yaml"
}

// flood runs "kingpost analyze" on lines that all differ in one part. That part is about as long as a label can be.
func flood(part string) usage {
	in, out := io.Pipe()
	go func() {
		lines := bufio.NewWriter(out)
		padding := strings.Repeat("x.", 120)
		for i := range floodLines {
			parts := map[string]string{
				"methods":      "GET",
				"paths":        "/",
				"router names": "team0-prod-app0-api-app0-example-com",
			}
			if i > 0 {
				parts[part] = fmt.Sprint("x", i, padding)
			}
			fmt.Fprintf(lines,
				`10.0.0.1 - - [02/Mar/2026:10:00:00 +0000] "%s %s HTTP/1.1" 404 1 "-" "-" `+
					`%d "%s@kubernetes" "-" %dms`+"\n",
				parts["methods"], parts["paths"], i, parts["router names"], i%997)
		}
		out.CloseWithError(lines.Flush())
	}()
	used := run(in, analyze("objects.yaml", "-")...)
	if part == "paths" && bytes.Contains(used.output, []byte(`"forgottenPaths": 0,`)) {
		log.Fatal("the distinct paths were folded into a few labels, and so were no flood")
	}
	if used.countLines("counted", "unattributed") != floodLines {
		log.Fatalf("lines were lost among distinct %s", part)
	}
	return used
}
