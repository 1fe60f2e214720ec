package paths

import "bytes"

const (
	// longNumberDigits is the number of digits from which a number may be a phone, card or personal number.
	longNumberDigits = 9
	// signedNumberDigits is the number of digits from which a number after a plus sign is taken for a phone number.
	signedNumberDigits = 7
)

// findNumbers hides IPv4 addresses, phone numbers and other long numbers.
func (r *redactor) findNumbers() {
	text := r.text
	for i := 0; i < len(text); i++ {
		if classes[text[i]]&digit == 0 {
			continue
		}
		groups := r.groups[:0]
		digits := 0
		for next := i; next >= 0; next = nextGroup(text, i) {
			i = skipClass(text, next, digit)
			groups = append(groups, digitGroup{start: next, end: i, digits: text[next:i]})
			digits += i - next
		}
		r.groups = groups
		if len(groups) >= 4 {
			r.findIPv4(groups)
		}
		if digits >= signedNumberDigits {
			r.findPhones(groups)
		}
	}
}

// digitGroup is a run of digits in redactor.text.
type digitGroup struct {
	start, end int
	digits     []byte
}

// nextGroup returns the start of the next group of digits, if at most three of a phone number's separators join it to
// the group that ends at i. Otherwise it returns -1.
func nextGroup(text []byte, i int) int {
	last := min(i+3, len(text)-1)
	for i < last && bytes.IndexByte([]byte("-. _+()"), text[i]) >= 0 {
		i++
		if hasClass(text, i, digit) {
			return i
		}
	}
	return -1
}

// inRange reports whether digits are a number of at most four digits from least to most.
func inRange(digits []byte, least, most int) bool {
	n := 0
	for _, c := range digits[:min(len(digits), 5)] {
		n = 10*n + int(c-'0')
	}
	return len(digits) <= 4 && n >= least && n <= most
}

// findIPv4 hides IPv4 addresses, also in the form that host names use, such as ip-10-0-0-1. It keeps a version number
// that starts with v.
func (r *redactor) findIPv4(groups []digitGroup) {
	afterDate := 0
	for i := 0; i+4 <= len(groups); i++ {
		if n := dateLength(groups[i:]); n > 0 {
			afterDate = i + n
		}
		four := groups[i : i+4]
		start := four[0].start
		separator := r.text[four[0].end]
		mayBeAddress := separator == '.' ||
			(separator == '-' || separator == '_') && i >= afterDate && inRange(four[0].digits, 10, 255)
		if !mayBeAddress || !r.areOctets(four, separator) {
			continue
		}
		isVersion := start > 0 && r.text[start-1] == 'v' && !hasClass(r.text, start-2, letter)
		if !isVersion {
			r.hide(start, four[3].end, addressPlaceholder)
		}
	}
}

// areOctets reports whether the groups are numbers up to 255, joined by single separators. Leading zeros are allowed
// only between dots.
func (r *redactor) areOctets(groups []digitGroup, separator byte) bool {
	for i, g := range groups {
		if len(g.digits) > 3 || !inRange(g.digits, 0, 255) || separator != '.' && isPadded(g.digits) {
			return false
		}
		if i > 0 && (g.start != groups[i-1].end+1 || r.text[g.start-1] != separator) {
			return false
		}
	}
	return true
}

func isPadded(digits []byte) bool { return len(digits) > 1 && digits[0] == '0' }

// findPhones hides each run of groups that has enough digits. Dates and version numbers are kept, and end a run.
func (r *redactor) findPhones(groups []digitGroup) {
	start := groups[0].start
	if start > 0 && r.text[start-1] == '(' {
		start--
	}
	if start > 0 && r.text[start-1] == '+' && !hasClass(r.text, start-2, letter) {
		r.hide(start-1, groups[len(groups)-1].end, phonePlaceholder)
		return
	}
	first := 0
	for i := 0; i < len(groups); {
		kept := dateLength(groups[i:])
		if g := groups[i]; len(g.digits) == 1 && r.isDot(g.start-1) {
			kept = 1 // A single digit after a dot is part of a version number.
		}
		if kept > 0 {
			r.hideLongNumber(groups[first:i])
			first = i + kept
		}
		i += max(kept, 1)
	}
	r.hideLongNumber(groups[first:])
}

func (r *redactor) isDot(i int) bool { return i >= 0 && r.text[i] == '.' }

// hideLongNumber hides the groups if they have enough digits: one group as an ID, and several as a phone number.
func (r *redactor) hideLongNumber(groups []digitGroup) {
	var digits, years, longest int
	for _, g := range groups {
		digits += len(g.digits)
		longest = max(longest, len(g.digits))
		if isYear(g.digits) {
			years++
		}
	}
	// A year beside one other short group is a name, such as cve-2024-12345 or iso-27001-2022.
	if digits < longNumberDigits || years > 0 && len(groups)-years <= 1 && longest < longNumberDigits {
		return
	}
	start := groups[0].start
	placeholder := phonePlaceholder
	if len(groups) == 1 {
		placeholder = idPlaceholder
	} else if start > 0 && r.text[start-1] == '(' {
		start--
	}
	r.hide(start, groups[len(groups)-1].end, placeholder)
}

func isYear(digits []byte) bool { return inRange(digits, 1900, 2099) }

func isDate(year, month, day []byte) bool {
	return isYear(year) && len(month) <= 2 && len(day) <= 2 && inRange(month, 1, 12) && inRange(day, 1, 31)
}

// dateLength returns how many of the leading groups form a date and its time of day, or 0.
func dateLength(groups []digitGroup) (n int) {
	first := groups[0].digits
	if (len(first) == 8 || len(first) == 14) && isDate(first[:4], first[4:6], first[6:8]) {
		return 1
	}
	if len(groups) < 3 {
		return 0
	}
	second, third := groups[1].digits, groups[2].digits
	if !isDate(first, second, third) && !isDate(third, second, first) && !isDate(third, first, second) {
		return 0
	}
	n = 3
	for n < len(groups) && len(groups[n].digits) == 2 {
		n++
	}
	if n > 6 { // So many pairs of digits are not a time. Some countries write phone numbers this way.
		return 3
	}
	return n
}
