package paths

import (
	"bytes"
	"regexp"
)

// assetExtensions are those of scripts, styles, pictures and fonts. No address of e-mail ends in one.
const assetExtensions = `js|mjs|cjs|css|map|wasm|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf`

// notADomain matches what follows an at sign in the names of files and packages.
var notADomain = regexp.MustCompile(`(?i)^(?:` +
	`[v^~]?\d+(?:\.[\dx]+){0,2}x?(?:\.min)?(?:\.(?:json|tgz|pdf|mp4|` + assetExtensions + `))?` + // react@18.2, logo@2x
	`|v?\d+\.\d+\.\d+[-+][\w.+-]+` + // next@15.0.0-rc.1
	`|[\w~-]+(?:\.\d+x?)?(?:\.[\da-f]+)?\.(?:` + assetExtensions + `)` + // logo@2x-dark.png
	`|latest|next|alpha|beta|rc|canary|stable|main|master|sha256:[\da-f]+` +
	`)$`)

// markOfAt returns the mark for a segment that holds an e-mail address or user:password@, or "".
func markOfAt(segment []byte) string {
	at := bytes.LastIndexByte(segment, '@')
	if at <= 0 {
		return ""
	}
	before, after := segment[:at], segment[at+1:]
	if bytes.IndexByte(bytes.TrimPrefix(before, []byte("mailto:")), ':') >= 0 {
		return credentialsMark
	}
	// An at sign that starts a name, as in @scope/package, is no address's.
	alone := bytes.IndexByte(before[1:], '@') < 0 && (before[0] != '@' || bytes.IndexByte(before, '/') >= 0)
	if alone && (before[len(before)-1] == '/' || notADomain.Match(after)) {
		return ""
	}
	return emailMark
}

// findIPv6 hides groups of hex digits with colons between, which MAC addresses are too.
func (r *redactor) findIPv6() {
	text := r.text
	for i := 0; i < len(text); i++ {
		start := i
		for is(text, i, hex) || i < len(text) && text[i] == ':' {
			i++
		}
		// In Win32::API, the groups at either end are parts of words.
		run := text[start:i]
		if is(text, start-1, letter) {
			run = run[skip(run, 0, hex):]
		}
		if is(text, i, letter) {
			run = run[:bytes.LastIndexByte(run, ':')+1]
		}
		colons := bytes.Count(run, []byte(":"))
		shortened := bytes.Contains(run, []byte("::")) && (bytes.ContainsAny(run, "0123456789") || len(run) >= 10)
		if shortened || colons >= 5 && len(run) > 2*colons {
			r.hide(start, i, addressMark)
		}
	}
}
