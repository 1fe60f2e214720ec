package paths

import (
	"bytes"
	"regexp"
)

// assetExtensions are the file extensions of scripts, styles, pictures and fonts. No e-mail address ends in one of
// them.
const assetExtensions = `js|mjs|cjs|css|map|wasm|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf`

// notADomain matches the text after an at sign in the name of a file or a package.
var notADomain = regexp.MustCompile(`(?i)^(?:` +
	`[v^~]?\d+(?:\.[\dx]+){0,2}x?(?:\.min)?(?:\.(?:json|tgz|pdf|mp4|` + assetExtensions + `))?` + // react@18.2, logo@2x
	`|v?\d+\.\d+\.\d+[-+][\w.+-]+` + // next@15.0.0-rc.1
	`|[\w~-]+(?:\.\d+x?)?(?:\.[\da-f]+)?\.(?:` + assetExtensions + `)` + // logo@2x-dark.png
	`|latest|next|alpha|beta|rc|canary|stable|main|master|sha256:[\da-f]+` +
	`)$`)

// atSignPlaceholder returns the placeholder for a segment that holds an e-mail address or user:password@, or "".
func atSignPlaceholder(segment []byte) string {
	at := bytes.LastIndexByte(segment, '@')
	if at <= 0 {
		return ""
	}
	before, after := segment[:at], segment[at+1:]
	if bytes.IndexByte(bytes.TrimPrefix(before, []byte("mailto:")), ':') >= 0 {
		return credentialsPlaceholder
	}
	// An at sign at the start of a name, as in @scope/package, does not belong to an address.
	onlyCandidate := bytes.IndexByte(before[1:], '@') < 0 && (before[0] != '@' || bytes.IndexByte(before, '/') >= 0)
	if onlyCandidate && (before[len(before)-1] == '/' || notADomain.Match(after)) {
		return ""
	}
	return emailPlaceholder
}

// findIPv6 hides IPv6 and MAC addresses, which are groups of hex digits separated by colons.
func (r *redactor) findIPv6() {
	text := r.text
	for i := 0; i < len(text); i++ {
		start := i
		for hasClass(text, i, hex) || i < len(text) && text[i] == ':' {
			i++
		}
		// Leave out a group at either end that is part of a longer word, as in Win32::API.
		run := text[start:i]
		if hasClass(text, start-1, letter) {
			run = run[skipClass(run, 0, hex):]
		}
		if hasClass(text, i, letter) {
			run = run[:bytes.LastIndexByte(run, ':')+1]
		}
		colons := bytes.Count(run, []byte(":"))
		shortened := bytes.Contains(run, []byte("::")) && (bytes.ContainsAny(run, "0123456789") || len(run) >= 10)
		if shortened || colons >= 5 && len(run) > 2*colons {
			r.hide(start, i, addressPlaceholder)
		}
	}
}
