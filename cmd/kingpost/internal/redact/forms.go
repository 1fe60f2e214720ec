package redact

import (
	"regexp"
	"slices"
	"strings"
)

// credentialsIn finds whatever has the form of a credential. Each search starts from a literal, because a regular
// expression that has none reads only a few megabytes of a log in a second.
func credentialsIn(text string) []span {
	return slices.Concat(
		privateKeysIn(text), userInfoIn(text), bareLoginsIn(text), tokensIn(text), assignmentsIn(text))
}

// maxPEMSize is more than the size of an RSA key of 16384 bits.
const maxPEMSize = 16 << 10

var (
	keyHeader = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----`)
	keyFooter = regexp.MustCompile(`-----END [A-Z ]*PRIVATE KEY( BLOCK)?-----`)
)

// privateKeysIn finds PEM keys, including one whose start or end was cut off.
func privateKeysIn(text string) (spans []span) {
	isBodyByte := func(c byte) bool { return isAlphanumeric(c) || strings.IndexByte("+/=\\\r\n ", c) >= 0 }
	footers := keyFooter.FindAllStringIndex(text, -1)
	for _, footer := range footers {
		spans = append(spans, span{runStart(text, footer[0], isBodyByte), footer[1]})
	}
	for _, header := range keyHeader.FindAllStringIndex(text, -1) {
		for len(footers) > 0 && footers[0][0] < header[0] {
			footers = footers[1:]
		}
		end := runEnd(text, header[1], isBodyByte)
		if len(footers) > 0 && footers[0][0]-header[0] < maxPEMSize {
			end = footers[0][1]
		}
		spans = append(spans, span{header[0], end})
	}
	return spans
}

// maxUserInfo bounds the search for the end of a URL's user info.
const maxUserInfo = 4 << 10

// userInfoIn finds the user and the password in URLs. The user is included, since it may be a token.
func userInfoIn(text string) (spans []span) {
	for _, i := range occurrences(text, "://") {
		start := i + len("://")
		address, _, _ := strings.Cut(text[start:min(start+maxUserInfo, len(text))], "://")
		address = address[:indexOfAny(address, 0, " \t\r\n\"")]
		authority := address[:indexOfAny(address, 0, "/")]
		at := strings.LastIndexByte(authority, '@')
		// What follows a colon and is no port is the start of a password with a slash in it.
		if _, port, _ := strings.Cut(authority, ":"); at < 0 && !consistsOf(port, isDigit) && authority[0] != '[' {
			at = strings.LastIndexByte(address, '@')
		}
		if at > 0 {
			spans = append(spans, span{start, start + at})
		}
	}
	return spans
}

// bareLoginsIn finds the password in user:password@host, as in a proxy's address without a scheme.
func bareLoginsIn(text string) (spans []span) {
	isLoginByte := func(c byte) bool { return c > ' ' && strings.IndexByte(`@"'/,`, c) < 0 }
	for _, at := range occurrences(text, "@") {
		start := runStart(text, at, isLoginByte)
		user, password, _ := strings.Cut(text[start:at], ":")
		host := text[at+1 : runEnd(text, at+1, isNameByte)]
		isDigest := host == "sha256" || host == "sha512"
		if user != "" && password != "" && host != "" && !isDigest {
			spans = append(spans, span{at - len(password), at})
		}
	}
	return spans
}

// tokenForms match the values of Authorization headers and the tokens of well-known issuers. Where an expression has a
// group, only the group is the credential.
var tokenForms = []*regexp.Regexp{
	regexp.MustCompile(`Bearer +([\w.~+/=-]{8,})`),
	regexp.MustCompile(`bearer +([\w.~+/=-]{16,})`),
	regexp.MustCompile(`Basic +([A-Za-z0-9+/]{8,}={0,2})`),
	regexp.MustCompile(`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`),                    // A JSON Web Token.
	regexp.MustCompile(`kp-[A-Z2-7]{26,}`),                                   // A router's generated key.
	regexp.MustCompile(`sk-(?:(?:proj|ant|svcacct)-[\w-]{20,}|\w{20,})`),     // OpenAI and Anthropic.
	regexp.MustCompile(`hf_[A-Za-z0-9]{30,}`),                                // Hugging Face.
	regexp.MustCompile(`gh[opsur]_[A-Za-z0-9]{30,}`),                         // GitHub.
	regexp.MustCompile(`AKIA[A-Z0-9]{16}`),                                   // AWS.
	regexp.MustCompile(`hooks\.slack\.com/(?:services|workflows)/([\w/-]+)`), // Slack.
}

func tokensIn(text string) (spans []span) {
	for _, form := range tokenForms {
		for _, match := range form.FindAllStringSubmatchIndex(text, -1) {
			token := span{match[len(match)-2], match[len(match)-1]}
			isWord := consistsOf(text[token.start+1:token.end], isLower) && token.end-token.start < 16
			if startsWord(text, match[0]) && !isWord { // "Basic authentication" is prose.
				spans = append(spans, token)
			}
		}
	}
	return spans
}
