//go:build integration

package scripts

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// linuxOnly excuses the line that it ends. On a line of its own, it excuses the rest of the function.
const linuxOnly = "# Linux only"

// linuxScripts are the files and folders that need root on Linux anyway.
var linuxScripts = []string{"hack/lab", "hack/power-cut"}

// linuxProgram is excused on a line that asks whether it is there.
var linuxProgram = regexp.MustCompile(
	`(?:^|[;&|({!]|\b(?:then|do|else|if|until|while|exec|quietly|xargs))[\s@]*` +
		`(flock|timeout|sha\d+sum|md5sum|nproc|setsid|ldd|tac|shuf|getent|stdbuf|unshare|nsenter|jq|wget)(?:[\s);]|$)`)

// option matches a call of a program with an option, which may follow others.
func option(program, options string) string {
	return `\b` + program + `(\s+[^\s|;&]+)*?\s+(` + options + `)`
}

// lacking holds what macOS does not have, each with a line that shows it.
var lacking = []struct{ pattern, example string }{
	// Its bash is 3.2.
	{`\b(declare|local|typeset) +-\w*[Aglnu]`, `local -A seen`},
	{`\b(mapfile|readarray|coproc|globstar|lastpipe|inherit_errexit)\b`, `mapfile -t lines <file`},
	{`\$\{\w+(\[.\])?(,|\^|@[A-Za-z])`, `echo "${name,,}"`},
	{`\$\{\w+(\[-\d|:\d*:-\d)`, `echo "${all[-1]}"`},
	{`&>>|\|&|;;?&|\s\{\w+\}[<>]`, `make |& tee log`},
	{`\[\[? (! )?-v |\bwait -n|\$\{?(BASHPID|EPOCH|SRANDOM)|%\(.*\)T`, `[[ -v name ]]`},
	// Its make is 3.81.
	{`^\.(ONESHELL|SHELLFLAGS|RECIPEPREFIX)|^\w+ *(!=|::=)|^undefine |\$\((file|let|intcmp) |&:`, `NOW != date`},
	// Its programs are those of BSD.
	{option(`(cp|mv|rm|ln|mkdir|mktemp|chmod|cut|head|tail|wc|date|stat|sed|xargs)`, `--[a-z]`), `cp -L --parents a b`},
	{option(`(cp|mv|ln)`, `-[a-zA-Z]*[tT]\b`), `xargs cp -L -t "$root"`},
	{option(`install`, `-[a-z]*[DT]`), `install -D a b/c`},
	{option(`sed`, `-[a-zA-Z]*[irz]\b`), `sed -i s/a/b/ file`},
	{`\bsed .*\\[sSwWbUL]`, `sed 's/\s*//'`},
	{option(`grep`, `-[a-zA-Z]*P`), `grep -oP 'a\Kb'`},
	{option(`date`, `-d|\S*%N`), `date +%s%N`},
	{option(`stat`, `-c`), `stat -c %s file`},
	{option(`xargs`, `-[ad]\b`), `xargs -d '\n' rm`},
	{option(`tar`, `--(sort|transform|wildcards|mtime|owner)`), `tar -c --sort=name .`},
	{option(`(readlink|realpath)`, `-[fem]\b`), `readlink -f "$0"`},
	{option(`find`, `-(printf|regextype|executable|writable|readable)`), `find . -printf %p`},
	{`\b(head -n ?-\d|base64 -w|mktemp (-d )?-p)`, `base64 -w0`},
}

// findUnportable returns the lines of a script that would fail on macOS.
func findUnportable(script string) (found []string) {
	var patterns []string
	for _, l := range lacking {
		patterns = append(patterns, l.pattern)
	}
	// Under "set -u", bash 3.2 takes an empty array for an unset variable.
	for _, array := range regexp.MustCompile(`(\w+)=\(\)`).FindAllStringSubmatch(script, -1) {
		if !strings.Contains(script, "${#"+array[1]+"[@]}") {
			patterns = append(patterns, `(^|[^+])"\$\{`+array[1]+`\[[@*]\]\}`)
		}
	}
	unportable, excused := regexp.MustCompile(strings.Join(patterns, "|")), false
	for i, line := range strings.Split(script, "\n") {
		code := strings.TrimSpace(line)
		excused = code == linuxOnly || excused && line != "}"
		if excused || strings.HasPrefix(code, "#") || strings.HasSuffix(code, linuxOnly) {
			continue
		}
		program := linuxProgram.FindStringSubmatch(code)
		if unportable.MatchString(code) || program != nil && !strings.Contains(code, "have "+program[1]) {
			found = append(found, fmt.Sprintf("%d: %s", i+1, code))
		}
	}
	return found
}

func TestTheScriptsUseNothingThatMacOSLacks(t *testing.T) {
	files := []string{"Makefile", ".ci/run"}
	shell := regexp.MustCompile(`^(#!/.*sh\n|# shellcheck shell)`)
	require.NoError(t, fs.WalkDir(os.DirFS(checkout), "hack", func(path string, entry fs.DirEntry, err error) error {
		forLinux := slices.ContainsFunc(linuxScripts, func(name string) bool { return strings.HasPrefix(path, name) })
		if err == nil && !entry.IsDir() && !forLinux && shell.MatchString(read(t, checkout+"/"+path)) {
			files = append(files, path)
		}
		return err
	}))
	require.Subset(t, files, []string{"hack/common.sh", "hack/demo/run", "hack/tools"})
	for _, file := range files {
		assert.Empty(t, findUnportable(read(t, checkout+"/"+file)), "change %s, or add the comment %q", file, linuxOnly)
	}
}

func TestTheSearchForWhatMacOSLacks(t *testing.T) {
	for _, l := range lacking {
		assert.Regexp(t, l.pattern, l.example)
	}
	for script, want := range map[string]int{
		"jobs=$(nproc)":    1,
		"a && timeout 5 b": 1,
		"go test -timeout 5m; kubectl exec a -- timeout 5":  0,
		"if have flock; then flock 8; fi":                   0,
		"args=()\nrun \"${args[@]}\"":                       1,
		"args=()\nrun ${args[@]+\"${args[@]}\"}":            0,
		"ldd a # Linux only\nldd b":                         1,
		"f() {\n  ldd a\n  # Linux only\n  ldd b\n}\nldd c": 2,
	} {
		assert.Len(t, findUnportable(script), want, script)
	}
}
