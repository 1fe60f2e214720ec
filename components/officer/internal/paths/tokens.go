package paths

import (
	"bytes"
	"regexp"
)

const (
	// minTokenLength is the length from which a word can be a token.
	minTokenLength = 8
	// minSplitTokenLength is that length for a token that contains separators. It also applies in the name of a script,
	// a style or a picture, where shorter random text is the hash of a build.
	minSplitTokenLength = 12
)

var (
	assetName = regexp.MustCompile(`^(?:\.[a-z]+)*\.(?:` + assetExtensions + `)$`)
	// keyStart matches the start of an API key with a well-known prefix, or of a JWT, which begins with JSON in base64.
	keyStart = regexp.MustCompile(`^(?:eyJ[\w-]{7}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30}|` +
		`(?:[sprw]k_(?:live|test)|whsec|gh[pousr]|github_pat|hf|npm|shpat)_[A-Za-z\d]{16}|` +
		`(?:glpat|xox[abeprs]|sk-(?:proj|ant))-[\w-]{16})`)
	// keyInitials are the first letters of the prefixes in keyStart that end in a dash or an underscore.
	keyInitials = []byte("sprwghnx")
)

// findTokens hides UUIDs and random text. It splits the text into words, marks the words that are tokens alone or
// together, and then hides the marked words.
func (r *redactor) findTokens() {
	text := r.text
	words := r.words[:0]
	var seen byteClass
	keyEnd := 0 // This is the end of the last key with a well-known prefix.
	for i := 0; i < len(text); i++ {
		if classes[text[i]]&(letter|digit) == 0 {
			continue
		}
		w := readWord(text, i)
		// The last eight characters of the word may be the first group of a UUID.
		if start := w.end - 8; start >= i && startsWithUUID(text[start:]) {
			r.hide(start, start+uuidLength, uuidPlaceholder)
			w = readWord(text[:start], i)
			i = start + uuidLength - 1
			if w.length() == 0 {
				continue
			}
		} else {
			i = w.end
		}
		if w.start >= keyEnd && hasKeyPrefix(text, &w) {
			keyEnd = skipKey(text, w.start)
		}
		w.hidden = r.isToken(&w) || w.start < keyEnd
		words = append(words, w)
		seen |= w.has
	}
	r.words = words
	if seen&letter == letter { // Base64 has both upper and lower case.
		r.markBase64()
	}
	r.markGroups()
	r.hideMarked()
}

// skipKey returns the end of the key that begins at start. A key consists of letters, digits, dashes and underscores.
func skipKey(text []byte, start int) int {
	end := skipClass(text, start, letter|digit)
	for end < len(text) && (text[end] == '-' || text[end] == '_') {
		end = skipClass(text, end+1, letter|digit)
	}
	return end
}

// isToken reports whether a word is random text, without regard to the words beside it.
func (r *redactor) isToken(w *word) bool {
	n := w.length()
	if w.has&letter == 0 || n < minTokenLength {
		return false
	}
	rest := r.text[w.end:]
	hasPadding := len(rest) > 0 && rest[0] == '=' && !hasClass(rest, 1, letter|digit)
	if hasPadding && !w.isOrdinary() {
		return true
	}
	random := w.randomness() >= minRandomness(n, w.has)
	if w.has&beyondHex == 0 { // The word has only hex digits.
		random = w.has&digit != 0 && !isDateWithLetter(r.text[w.start:w.end]) || n >= 10
	}
	return random && (n >= minSplitTokenLength || len(rest) > 24 || !assetName.Match(rest))
}

// hasKeyPrefix reports whether a key with a well-known prefix starts at a word. Two cheap checks spare most words the
// regular expression.
func hasKeyPrefix(text []byte, w *word) bool {
	mayBeKey := w.has&upper != 0 && (text[w.start] == 'e' || text[w.start] == 'A')
	mayBePrefix := w.length() <= 6 && len(text)-w.end > 16 && bytes.IndexByte(keyInitials, text[w.start]) >= 0 &&
		(text[w.end] == '_' || text[w.end] == '-')
	return (mayBeKey || mayBePrefix) && keyStart.Match(text[w.start:min(len(text), w.start+40)])
}

// isDateWithLetter reports whether a word is like 20240315b.
func isDateWithLetter(text []byte) bool {
	return len(text) == 9 && skipClass(text, 0, digit) == 8 && isDate(text[:4], text[4:6], text[6:8])
}

// minRandomness returns the randomness from which a word is a token. The threshold falls with the length, because short
// names often look random and long names hardly ever do.
func minRandomness(length int, has byteClass) int {
	beyond := length - minTokenLength
	switch {
	case has&letter == letter:
		return max(15*bit-beyond*8, -length/2)
	case has&digit != 0:
		return max(16*bit-beyond*8, -length/2)
	}
	// Some languages have very long words, in which rare letter pairs add up.
	return max(20*bit-beyond*5, (length-24)*2)
}

// base64SignAfter returns the sign that joins word i to the next word, if only one or two of base64's signs stand
// between them. Otherwise it returns 0. Of two signs, it returns the first.
func (r *redactor) base64SignAfter(i int) byte {
	if i < 0 || i+1 >= len(r.words) {
		return 0
	}
	gap := r.text[r.words[i].end:r.words[i+1].start]
	if len(gap) > 2 || !isBase64Sign(gap[0]) || !isBase64Sign(gap[len(gap)-1]) {
		return 0
	}
	return gap[0]
}

func isBase64Sign(c byte) bool { return c == '-' || c == '_' || c == '+' || c == '/' }

// markBase64 marks the runs of words that look like one base64 token, which base64's own signs have cut into words.
func (r *redactor) markBase64() {
	// The current run starts at the word first. has and sum are its classes and its randomness so far.
	var has byteClass
	var first, marked, sum int
	for i := range r.words {
		w := &r.words[i]
		sign := r.base64SignAfter(i - 1)
		sum += separatorCost - 6*bit
		// A segment without a capital, such as pdf or v2, neither starts nor ends a run.
		if sum <= 0 || sign == 0 || sign == '/' && has&upper == 0 {
			first = i
			has = 0
			sum = 0
		}
		if w.length() >= 5 && w.isOrdinary() {
			sum = 0
			continue
		}
		gain := w.base64Randomness()
		if w.mixedCase() && (w.has&digit != 0 || skipClass(r.text, w.start+1, lower) < w.end) {
			gain += 5 * bit // In a name of several words, a word seldom has a digit or a capital inside it.
		}
		has |= w.has
		sum += gain
		length := w.end - r.words[first].start
		threshold := max(12*bit-(length-minSplitTokenLength)*2, 6*bit)
		if i > first && has&letter == letter && length >= minSplitTokenLength && gain > 0 &&
			(sign != '/' || w.has&upper != 0) && sum >= threshold {
			for marked = max(marked, first); marked <= i; marked++ {
				r.words[marked].hidden = true
			}
		}
	}
}

// markGroups marks codes that are written as groups of equal length with dashes between them. Examples are licence
// keys, MAC addresses and IPv6 addresses.
func (r *redactor) markGroups() {
	for first := 0; first+2 < len(r.words); {
		w := r.words[first]
		last := first
		has, cost := w.has, w.cost
		for r.base64SignAfter(last) == '-' && r.words[last+1].length() == w.length() {
			last++
			has |= r.words[last].has
			cost += r.words[last].cost
		}
		count := last - first + 1
		length := count * w.length()
		isHex := has&beyondHex == 0 && has&digit != 0
		if count >= 3 && length >= minSplitTokenLength && has&letter != 0 &&
			(isHex || w.length() >= 4 && cost-length*randomCost(has) >= (8+2*count)*bit) {
			for i := first; i <= last; i++ {
				r.words[i].hidden = true
			}
		}
		first = last + 1
	}
}

// hideMarked adds a span for each marked word, which includes the pieces of the same token on either side.
func (r *redactor) hideMarked() {
	lastHidden := -1
	for i := 0; i < len(r.words); i++ {
		if !r.words[i].hidden {
			continue
		}
		first := r.tokenEdge(i, -1, lastHidden)
		last := r.tokenEdge(i, 1, len(r.words))
		start, end := r.words[first].start, r.words[last].end
		for start > 0 && r.isFiller(start-1) && !hasClass(r.text, start-2, letter|digit) {
			start--
		}
		for end < len(r.text) && (r.isFiller(end) || r.text[end] == '=') && !hasClass(r.text, end+1, letter|digit) {
			end++
		}
		r.hide(start, end, tokenPlaceholder)
		i = last
		lastHidden = last
	}
}

// isFiller reports whether the byte at i is one of base64's signs, other than a slash that ends a segment.
func (r *redactor) isFiller(i int) bool { return isBase64Sign(r.text[i]) && !r.endsSegment(i) }

// tokenEdge returns the outermost word of the token that word i belongs to. It searches in the direction of step, which
// is 1 or -1, and stops before the word limit. Within a segment, the token takes every word except ordinary lower-case
// words and file extensions. Only base64 continues across a slash.
func (r *redactor) tokenEdge(i, step, limit int) int {
	edge := i
	base64 := r.words[i].has&upper != 0 && r.words[i].has&beyondHex != 0
	crossed := false // This is true while the end of a segment lies between edge and word j.
	for j := i + step; j != limit; j += step {
		w := &r.words[j]
		start := r.words[min(j, j-step)].end
		end := r.words[max(j, j-step)].start
		gap := r.text[start:end]
		if endsToken(gap, w) {
			break
		}
		crossed = crossed || r.hasSegmentEnd(start, end)
		if crossed && !base64 && !w.hidden {
			break
		}
		extension := step > 0 && gap[0] == '.' && w.length() <= 5 && !w.mixedCase()
		switch {
		case w.hidden,
			!crossed && !extension && (w.has&upper != 0 || !w.isOrdinary()),
			base64 && !crossed && bytes.ContainsAny(gap, "+/"),
			base64 && bytes.IndexByte(gap, '+') >= 0:
			edge = j
			crossed = false
			base64 = base64 || w.mixedCase()
		case !crossed || extension:
		// This word becomes part of the token only if another piece of the token lies beyond it.
		case w.isOrdinary() && w.length() >= 5:
			return edge
		case w.mayBeBase64():
			edge = j
			crossed = false
		}
	}
	return edge
}

// endsToken reports whether a token cannot continue across the text gap to the word next.
func endsToken(gap []byte, next *word) bool {
	return len(bytes.Trim(gap, "-_+/.~=")) > 0 || bytes.IndexByte(gap, '=') >= 0 && !next.hidden
}

// hasSegmentEnd reports whether a segment ends within r.text[start:end].
func (r *redactor) hasSegmentEnd(start, end int) bool {
	for i := start; i < end; i++ {
		if r.endsSegment(i) {
			return true
		}
	}
	return false
}

// mayBeBase64 reports whether a word in the next segment looks like another piece of a base64 token.
func (w *word) mayBeBase64() bool {
	return w.has&upper != 0 || w.has&lower != 0 && w.length() >= 5 && w.base64Randomness() > 2*bit
}
