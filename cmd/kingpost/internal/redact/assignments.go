package redact

import (
	"regexp"
	"slices"
	"strings"
)

// maxContext bounds how far the text before a name is read.
const maxContext = 1 << 10

// assignment is a name in a text that a separator and a value follow.
type assignment struct {
	// before is the text before the name.
	before, name string
	separator    byte
}

// assignmentsIn finds the values that stand after a credential's name: in properties, JAAS options, YAML, JSON, XML,
// headers, queries, flags, nginx's directives and a log's fields.
func assignmentsIn(text string) (spans []span) {
	for i := 0; i < len(text); i++ {
		a, found := assignmentAt(text, i)
		if !found || !a.isOfCredential() {
			continue
		}
		if value := a.value(text, i+1); !isPlaceholder(text[value.start:value.end]) {
			spans = append(spans, value)
			i = value.end - 1
		}
	}
	return spans
}

// assignmentAt returns the assignment whose separator is text[i].
func assignmentAt(text string, i int) (a assignment, found bool) {
	end := i
	switch text[i] {
	case '=', ':':
		end = runStart(text, runStart(text, i, isBlank), func(c byte) bool { return isQuote(c) || c == '\\' })
	case ' ', '>':
	default:
		return a, false
	}
	start := runStart(text, end, isNameByte)
	a = assignment{before: text[max(start-maxContext, 0):start], name: text[start:end], separator: text[i]}
	switch a.separator {
	case ' ':
		isFlag := strings.HasPrefix(a.name, "--") || strings.HasPrefix(a.name, "-") && strings.HasSuffix(a.before, " ")
		isHeader := strings.HasSuffix(a.before, "_header ") // As in "proxy_set_header NAME VALUE;".
		return a, isFlag && !strings.HasPrefix(text[i:], " --") || isHeader
	case '>':
		return a, strings.HasSuffix(a.before, "<") && a.name != "hidden"
	}
	return a, a.name != ""
}

var (
	// queryCredentials are credentials in a URL's query, and ordinary words elsewhere.
	queryCredentials = []string{"key", "code", "session", "sessionid", "ticket", "sas"}
	// nameBeforeValue matches the text before the field "value" of a variable or a header, in JSON or YAML.
	nameBeforeValue = regexp.MustCompile(`(?i)(?:name|key)\\*"?: *\\*"?([\w.-]+)\\*"?,?\s*\\*"?$`)
)

func (a assignment) isOfCredential() bool {
	switch {
	case a.isInQuery() && slices.Contains(queryCredentials, strings.ToLower(strings.TrimPrefix(a.name, "u0026"))):
		return true
	case a.separator == '=' && strings.HasPrefix(a.name, "user_") && strings.Contains(a.before, "LoginModule"):
		return true // JAAS lists the accounts of PLAIN as user_NAME="PASSWORD".
	case a.separator == ':' && (a.name == "Secret" || strings.HasPrefix(a.name, "spec.")):
		return false // A message names a kind or a field, and goes on to say what is wrong with it.
	case a.separator == ':' && strings.HasSuffix(a.before, "Secret "):
		return false // The same holds for the name of a Secret.
	case a.name == "apiKey" && (strings.HasSuffix(a.before, "Header(") || strings.HasSuffix(a.before, "Version(")):
		return false // This is what Kafka calls the type of a request.
	case a.separator == ':' && strings.EqualFold(a.name, "value"):
		match := nameBeforeValue.FindStringSubmatch(a.before[max(len(a.before)-128, 0):])
		return match != nil && isCredentialName(match[1])
	}
	return isCredentialName(a.name)
}

func (a assignment) isInQuery() bool {
	isEscapedAmpersand := strings.HasPrefix(a.name, "u0026") && strings.HasSuffix(a.before, `\`)
	return a.separator == '=' &&
		(strings.HasSuffix(a.before, "?") || strings.HasSuffix(a.before, "&") || isEscapedAmpersand)
}

// lineBefore returns what stands before the name on its line.
func (a assignment) lineBefore() string { return a.before[strings.LastIndexByte(a.before, '\n')+1:] }

// value returns the value that follows the separator, which ends before text[from].
func (a assignment) value(text string, from int) span {
	start := runEnd(text, from, isBlank)
	afterEscapes := runEnd(text, start, func(c byte) bool { return c == '\\' })
	if afterEscapes < len(text) && isQuote(text[afterEscapes]) {
		return quotedValue(text, afterEscapes, afterEscapes-start)
	}
	first := text[start:min(start+1, len(text))]
	startsLine := strings.Trim(a.lineBefore(), " \t-#") == "" && a.separator != ' '
	var stops string
	switch {
	case first == "{" && a.separator == ':':
		return span{start, start} // The fields of an object have names of their own.
	case first == "[" && !startsLine:
		return span{start + 1, indexOfAny(text, start, "]\n")}
	case startsLine:
		return lineValue(text, start, len(a.lineBefore()))
	case a.separator == '>':
		stops = "<\n"
	case a.isInQuery():
		stops = "&# \t\r\n\"'\\"
	case hasLastWord(a.name, "config"):
		stops = "\r\n"
	case hasLastWord(a.name, "authorization", "cookie"):
		stops = "\r\n\""
	default:
		stops = " \t\r\n\""
	}
	value := strings.TrimRight(text[start:indexOfAny(text, start, stops)], `,;\`)
	if !strings.HasPrefix(value, "$") {
		value = strings.TrimRight(value, ")}]")
	}
	return span{start, start + len(value)}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// quotedValue returns what stands between the quote at text[open] and its partner. Inside a JSON string, each of the
// two follows the same number of backslashes. Without a partner, the value ends with its line.
func quotedValue(text string, open, backslashes int) span {
	for i := open + 1; ; i++ {
		i = indexOfAny(text, i, text[open:open+1]+"\n")
		if i == len(text) || text[i] == '\n' {
			return span{open + 1, i}
		}
		found := i - runStart(text, i, func(c byte) bool { return c == '\\' })
		switch {
		case strings.HasPrefix(text[i:], "''") && i > open+1:
			i++ // YAML writes a single quote twice.
		case found%(2*backslashes+2) == backslashes:
			return span{open + 1, i - backslashes}
		}
	}
}

// lineValue returns the rest of a line, with the lines that continue it: after a backslash in a properties file, or
// further indented in a block of YAML.
func lineValue(text string, start, indent int) span {
	end := indexOfAny(text, start, "\r\n")
	isBlock := end > start && strings.Trim(text[start:end], "|>+-") == ""
	for end < len(text) {
		next := runEnd(text, end, func(c byte) bool { return c == '\r' || c == '\n' })
		continues := end > start && text[end-1] == '\\' || isBlock && runEnd(text, next, isBlank)-next > indent
		if !continues {
			break
		}
		end = indexOfAny(text, next, "\r\n")
	}
	return span{start, end}
}
