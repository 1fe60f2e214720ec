package redact

import (
	"encoding/base64"
	"net/url"
	"strings"
	"unicode/utf8"
)

const (
	// minValue is the size below which a value is learned only from a Secret's key that names a credential.
	minValue = 4
	// minOpaque is the size from which a value that is no word is learned without a name that says what it is.
	minOpaque = 8
	// fragmentSize is the size of the parts of a token that are hidden even where a message was cut inside the token.
	fragmentSize = 16
)

// LearnSecret learns the value of one key of a Secret, and the credentials inside that value.
func (r *Redactor) LearnSecret(key, value string) {
	trimmed := strings.TrimSpace(value)
	isSwitchOrCount := len(trimmed) < minValue || trimmed == "true" || trimmed == "false"
	if trimmed == "" || isSwitchOrCount && !isCredentialName(key) || r.names.Has(trimmed) {
		return
	}
	r.values.add(trimmed)
	if trimmed != value {
		r.values.add(value)
	}
	if isCredentialName(key) || key == "key" {
		r.learnCredential(trimmed)
	}
	r.learnInside(value, field{name: key})
	// A logger may put its own prefix before each line of a key, or of a list of tokens.
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		isToken := consistsOf(line, isTokenByte) && !strings.Contains(strings.TrimRight(line, "="), "=")
		if isToken && isOpaque(line) && line != trimmed {
			r.learn(line)
		}
	}
}

// LearnObject learns the credentials that users wrote into an object, so that they are also hidden where a message or
// a log repeats them.
func (r *Redactor) LearnObject(obj map[string]any) { mapStrings(obj, field{}, r.learnField) }

// LearnGenerated is like LearnObject for an object that Kingpost has filled. Its variables and headers hold addresses
// and images, which a report needs, so they are learned only if their names are those of credentials.
func (r *Redactor) LearnGenerated(obj map[string]any) { mapStrings(obj, field{}, r.learnNamedField) }

func (r *Redactor) learnField(text string, at field) string {
	isPath := strings.HasPrefix(text, "/") && strings.ToLower(text) == text
	switch {
	case at.inStatus:
	case at.content == setting && isOpaque(text) && !isPath && !isOrdinarySetting(at.name, text):
		r.learnCredential(text)
		r.learnHeaderList(text, at)
	case at.content == freeText || at.content == objectCopy || at.content == patch:
		r.learnForms(text)
		mapStrings(documentsIn(text, at), at.document(), r.learnField)
	default:
		r.learnNamedField(text, at)
	}
	return text
}

func (r *Redactor) learnNamedField(text string, at field) string {
	switch {
	case at.inStatus || at.content == identifier:
	case at.content == credential:
		r.learnCredential(text)
	default:
		r.learnInside(text, at)
	}
	return text
}

// isOpaque reports whether a value is too long or too odd to be an ordinary word.
func isOpaque(value string) bool {
	return len(value) >= 2*minOpaque || len(value) >= minOpaque && !consistsOf(value[1:], isLower)
}

// learnInside learns the credentials in a file, a URL or a list of headers.
func (r *Redactor) learnInside(text string, at field) {
	r.learnForms(text)
	r.learnHeaderList(text, at)
	mapStrings(documentsIn(text, at), at.document(), r.learnNamedField)
}

// learnHeaderList learns the values of headers in OpenTelemetry's form: NAME=VALUE,NAME=VALUE, with a URL's escapes.
func (r *Redactor) learnHeaderList(text string, at field) {
	if !hasLastWord(at.name, "headers") {
		return
	}
	for header := range strings.SplitSeq(text, ",") {
		_, escaped, _ := strings.Cut(header, "=")
		if value, err := url.PathUnescape(strings.TrimSpace(escaped)); err == nil && isOpaque(value) {
			r.learnCredential(value)
		}
	}
}

func (r *Redactor) learnForms(text string) {
	for _, s := range credentialsIn(text) {
		r.learnCredential(text[s.start:s.end])
	}
}

// learnCredential learns a credential, and the forms in which a program may use it: without its escapes, without the
// user or the scheme before it, and decoded if it is a login in base64.
func (r *Redactor) learnCredential(value string) {
	forms := []string{value}
	for _, s := range credentialsIn(value) {
		forms = append(forms, value[s.start:s.end])
	}
	for _, form := range forms {
		r.learn(form)
		if login, err := base64.StdEncoding.DecodeString(form); err == nil && utf8.Valid(login) {
			form = string(login)
		}
		if _, password, isLogin := strings.Cut(form, ":"); isLogin && !strings.HasPrefix(password, "//") &&
			!isOrdinarySetting("", password) {
			form = password
		}
		r.learn(form)
		if plain, err := url.PathUnescape(form); err == nil {
			r.learn(plain)
		}
	}
	if len(value) <= maxPiece && consistsOf(value, isTokenByte) && strings.ToLower(value) != value {
		for start := 0; start+fragmentSize < len(value); start += fragmentSize {
			r.values.addPiece(value[start : start+fragmentSize])
			r.values.addPiece(value[len(value)-start-fragmentSize : len(value)-start])
		}
	}
}

func (r *Redactor) learn(value string) {
	value = strings.TrimSpace(value)
	if len(value) >= minValue && !isPlaceholder(value) && !r.names.Has(value) {
		r.values.add(value)
	}
}
