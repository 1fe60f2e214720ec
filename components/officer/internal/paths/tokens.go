package paths

import (
	"bytes"
	"regexp"
)

const (
	// shortestToken is the length from which a word can be a token.
	shortestToken = 8
	// shortestInPieces is that length for a token with separators in it, and for one in the name of a script, a style
	// or a picture, where a shorter one is a build's hash.
	shortestInPieces = 12
)

var (
	assetName = regexp.MustCompile(`^(?:\.[a-z]+)*\.(?:` + assetExtensions + `)$`)
	// keyStart matches the keys whose issuers give them a prefix, and JSON in base64, which starts a JWT.
	keyStart = regexp.MustCompile(`^(?:eyJ[\w-]{7}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30}|` +
		`(?:[sprw]k_(?:live|test)|whsec|gh[pousr]|github_pat|hf|npm|shpat)_[A-Za-z\d]{16}|` +
		`(?:glpat|xox[abeprs]|sk-(?:proj|ant))-[\w-]{16})`)
	keyInitials = []byte("sprwghnx")
)

// findTokens hides UUIDs and random text.
func (r *redactor) findTokens() {
	text, words := r.text, r.words[:0]
	var seen class
	for i, keyEnd := 0, 0; i < len(text); i++ {
		if classes[text[i]]&(letter|digit) == 0 {
			continue
		}
		w := readWord(text, i)
		if start := w.end - 8; start >= i && startsWithUUID(text[start:]) {
			r.hide(start, start+uuidLength, uuidMark)
			if w, i = readWord(text[:start], i), start+uuidLength-1; w.length() == 0 {
				continue
			}
		} else {
			i = w.end
		}
		if w.hidden = r.isToken(&w); w.start >= keyEnd && hasKeyPrefix(text, &w) {
			keyEnd = skip(text, w.start, letter|digit)
			for keyEnd < len(text) && (text[keyEnd] == '-' || text[keyEnd] == '_') {
				keyEnd = skip(text, keyEnd+1, letter|digit)
			}
		}
		w.hidden = w.hidden || w.start < keyEnd
		words, seen = append(words, w), seen|w.has
	}
	if r.words = words; seen&letter == letter {
		r.markBase64()
	}
	r.markGroups()
	r.hideMarked()
}

func (r *redactor) isToken(w *word) bool {
	n, rest := w.length(), r.text[w.end:]
	if w.has&letter == 0 {
		return false
	}
	if n < shortestToken {
		return false
	}
	if padded := len(rest) > 0 && rest[0] == '=' && !is(rest, 1, letter|digit); padded && !w.isOrdinary() {
		return true
	}
	random := w.oddness() >= leastOddness(n, w.has)
	if w.has&beyondHex == 0 {
		random = w.has&digit != 0 && !isDateWithLetter(r.text[w.start:w.end]) || n >= 10
	}
	return random && (n >= shortestInPieces || len(rest) > 24 || !assetName.Match(rest))
}

// hasKeyPrefix spares most words the search.
func hasKeyPrefix(text []byte, w *word) bool {
	whole := w.has&upper != 0 && (text[w.start] == 'e' || text[w.start] == 'A')
	first := w.length() <= 6 && len(text)-w.end > 16 && bytes.IndexByte(keyInitials, text[w.start]) >= 0 &&
		(text[w.end] == '_' || text[w.end] == '-')
	return (whole || first) && keyStart.Match(text[w.start:min(len(text), w.start+40)])
}

// isDateWithLetter reports whether a word is like 20240315b.
func isDateWithLetter(text []byte) bool {
	return len(text) == 9 && skip(text, 0, digit) == 8 && isDate(text[:4], text[4:6], text[6:8])
}

// leastOddness is the oddness from which a word is a token. Short names are often odd, and long ones hardly ever.
func leastOddness(length int, has class) int {
	beyond := length - shortestToken
	switch {
	case has&letter == letter:
		return max(15*bit-beyond*8, -length/2)
	case has&digit != 0:
		return max(16*bit-beyond*8, -length/2)
	}
	// Some languages have very long words, whose odd pairs add up.
	return max(20*bit-beyond*5, (length-24)*2)
}

// joined returns the sign of base64 between a word and the next, or 0. Of two such signs, it returns the first.
func (r *redactor) joined(i int) byte {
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

// markBase64 marks the stretches of words that base64's own signs may have cut out of one token.
func (r *redactor) markBase64() {
	var has class
	first, marked, sum := 0, 0, 0
	for i := range r.words {
		w := &r.words[i]
		// A segment without a capital, such as pdf or v2, neither starts nor ends a stretch.
		sign := r.joined(i - 1)
		if sum += separatorCost - 6*bit; sum <= 0 || sign == 0 || sign == '/' && has&upper == 0 {
			first, has, sum = i, 0, 0
		}
		if w.length() >= 5 && w.isOrdinary() {
			sum = 0
			continue
		}
		gain := w.oddnessInBase64()
		if w.mixedCase() && (w.has&digit != 0 || skip(r.text, w.start+1, lower) < w.end) {
			gain += 5 * bit // Names in several words seldom have a digit or a capital inside one.
		}
		has, sum = has|w.has, sum+gain
		length := w.end - r.words[first].start
		if i > first && has&letter == letter && length >= shortestInPieces && gain > 0 &&
			(sign != '/' || w.has&upper != 0) && sum >= max(12*bit-(length-shortestInPieces)*2, 6*bit) {
			for marked = max(marked, first); marked <= i; marked++ {
				r.words[marked].hidden = true
			}
		}
	}
}

// markGroups marks codes that are written in groups of one length, such as licence keys, and MAC and IPv6 addresses
// with dashes.
func (r *redactor) markGroups() {
	for first := 0; first+2 < len(r.words); {
		w := r.words[first]
		last, has, cost := first, w.has, w.cost
		for ; r.joined(last) == '-' && r.words[last+1].length() == w.length(); last++ {
			has, cost = has|r.words[last+1].has, cost+r.words[last+1].cost
		}
		count := last - first + 1
		length := count * w.length()
		isHex := has&beyondHex == 0 && has&digit != 0
		if count >= 3 && length >= shortestInPieces && has&letter != 0 && (isHex || w.length() >= 4 &&
			cost-length*randomCost(has) >= (8+2*count)*bit) {
			for i := first; i <= last; i++ {
				r.words[i].hidden = true
			}
		}
		first = last + 1
	}
}

// hideMarked makes a span of each marked word, with the pieces of the same token on either side.
func (r *redactor) hideMarked() {
	for i, free := 0, 0; i < len(r.words); i++ {
		if !r.words[i].hidden {
			continue
		}
		first, last := r.reach(i, -1, free-1), r.reach(i, 1, len(r.words))
		start, end := r.words[first].start, r.words[last].end
		for start > 0 && r.isFiller(start-1) && !is(r.text, start-2, letter|digit) {
			start--
		}
		for end < len(r.text) && (r.isFiller(end) || r.text[end] == '=') && !is(r.text, end+1, letter|digit) {
			end++
		}
		r.hide(start, end, tokenMark)
		i, free = last, last+1
	}
}

// isFiller reports whether the byte at i is a sign of base64 that ends no segment.
func (r *redactor) isFiller(i int) bool { return isBase64Sign(r.text[i]) && !r.endsSegment(i) }

// reach returns the last word of the token that word i is in, going by step and stopping before word limit. Within a
// segment, it leaves only ordinary words in lower case and extensions. Only base64 goes on across a slash.
func (r *redactor) reach(i, step, limit int) int {
	base64, crossed := r.words[i].has&upper != 0 && r.words[i].has&beyondHex != 0, false
	for j := i + step; j != limit; j += step {
		w := &r.words[j]
		start, end := r.words[min(j, j-step)].end, r.words[max(j, j-step)].start
		gap := r.text[start:end]
		if len(bytes.Trim(gap, "-_+/.~=")) > 0 || bytes.IndexByte(gap, '=') >= 0 && !w.hidden {
			break
		}
		for k := start; k < end; k++ {
			crossed = crossed || r.endsSegment(k)
		}
		if crossed && !base64 && !w.hidden {
			break
		}
		extension := step > 0 && gap[0] == '.' && w.length() <= 5 && !w.mixedCase()
		switch {
		case w.hidden || !crossed && !extension && (w.has&upper != 0 || !w.isOrdinary()),
			base64 && !crossed && bytes.ContainsAny(gap, "+/"), base64 && bytes.IndexByte(gap, '+') >= 0:
			i, crossed, base64 = j, false, base64 || w.mixedCase()
		case !crossed || extension: // This word is taken only if a piece lies beyond it.
		case w.isOrdinary() && w.length() >= 5:
			return i
		case w.has&upper != 0 || w.has&lower != 0 && w.length() >= 5 && w.oddnessInBase64() > 2*bit:
			i, crossed = j, false
		}
	}
	return i
}
