package routerconfig

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// keywordPattern returns a regular expression that matches a keyword as a whole word.
func keywordPattern(keyword string) string {
	pattern := regexp.QuoteMeta(keyword)
	if !routerBounds(keyword) {
		return pattern
	}
	first, _ := utf8.DecodeRuneInString(keyword)
	last, _ := utf8.DecodeLastRuneInString(keyword)
	return boundary(first, `(?:^|[^\pL\pN_])`) + pattern + boundary(last, `(?:$|[^\pL\pN_])`)
}

// boundary returns the pattern that keeps a word from going on beside r, the first or last character of a keyword.
// \b knows only ASCII, so other alphabets get beyondASCII.
func boundary(r rune, beyondASCII string) string {
	writtenWithoutSpaces := unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lm)
	switch {
	case !isWordCharacter(r) || writtenWithoutSpaces:
		return ""
	case r < utf8.RuneSelf:
		return `\b`
	}
	return beyondASCII
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

// routerBounds reports whether the router puts \b on both sides of a plain keyword.
func routerBounds(keyword string) bool {
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	return strings.ContainsFunc(keyword, isWordCharacter) && !strings.ContainsFunc(keyword, isHan)
}

// routerMisses reports whether the router's own \b keeps it from finding a plain keyword between spaces, as with c++.
func routerMisses(keyword string) bool {
	return routerBounds(keyword) && keywordPattern(keyword) != `\b`+regexp.QuoteMeta(keyword)+`\b`
}

// repairKeywords turns each of the spec's plain keyword signals that has a keyword which the router would miss into a
// signal with the method regex.
func (t *translator) repairKeywords(signals []signal) error {
	if len(signals) == 0 {
		return nil
	}
	var inFile []map[string]json.RawMessage
	if err := json.Unmarshal(t.file.Routing.Signals["keywords"], &inFile); err != nil {
		return err
	}
	for i, s := range signals {
		missed := slices.IndexFunc(s.Keywords, routerMisses)
		if s.Method != "" || missed < 0 {
			continue
		}
		if s.Fuzzy { // The router would measure the distance of a word to the pattern.
			t.noteIdle(fmt.Sprintf("%srouting.signals.keywords[%d].keywords[%d]", specConfig, i, missed),
				"with fuzzy_match, only a keyword that starts and ends with an ASCII letter or digit is found reliably")
			continue
		}
		patterns := make([]string, len(s.Keywords))
		for j, keyword := range s.Keywords {
			patterns[j] = keywordPattern(keyword)
		}
		inFile[i]["method"] = toJSON("regex")
		inFile[i]["keywords"] = toJSON(patterns)
	}
	t.file.Routing.Signals["keywords"] = toJSON(inFile)
	return nil
}
