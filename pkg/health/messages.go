package health

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// clockTime matches a time of day, with or without a date before it.
const clockTime = `(\d{4}[-/]\d\d[-/]\d\d[T ]|\b)\d\d:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:?\d\d)?`

// volatile matches the parts of a message that differ between two tries which fail for the same cause.
var volatile = regexp.MustCompile(strings.Join([]string{
	// Times, in the header of a klog line, in brackets, bare, and in a JSON log line.
	`^[IWEF]\d{4} ` + clockTime + ` +\d+ `,
	`\[` + clockTime + `\] ?`,
	clockTime + ` ?`,
	`"(ts|time|timestamp)": ?[\d.e+]+,?`,
	// Terminal colours.
	`\x1b\[[0-9;]*m`,
	// The local end of a connection.
	`\S+:\d+->`,
	// The ID of a sandbox or a container.
	` "[0-9a-f]{64}"`,
	// A generated pod name.
	`pods "[^"]*" is `,
	// The preambles of Events.
	`^\(combined from similar events\): `,
	`(?i:create (Pod|Claim) .* in StatefulSet \S+ failed error: )`,
	`rpc error: code = \w+ desc = `,
}, "|"))

// stripVolatile removes the parts of a message that would make the status change on every retry.
func stripVolatile(message string) string {
	return strings.TrimSpace(volatile.ReplaceAllString(message, ""))
}

// logLineText returns the message and the error of a JSON log line. The line's other keys may come in any order, and
// may hold a stack trace. Any other line is returned unchanged.
func logLineText(line string) string {
	var entry struct{ Msg, Message, Error string }
	if json.Unmarshal([]byte(line), &entry) != nil {
		return line
	}
	parts := slices.DeleteFunc([]string{entry.Msg, entry.Message, entry.Error}, func(s string) bool { return s == "" })
	oneLine := strings.Join(strings.Fields(strings.Join(parts, ": ")), " ")
	return cmp.Or(oneLine, line)
}
