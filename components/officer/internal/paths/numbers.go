package paths

import "bytes"

const (
	// longNumber is the count of digits from which a number may be a phone's, a card's or a person's.
	longNumber = 9
	// signedNumber is that count after a plus sign.
	signedNumber = 7
)

// findNumbers hides IPv4 addresses, phone numbers and other long numbers.
func (r *redactor) findNumbers() {
	text := r.text
	for i := 0; i < len(text); i++ {
		if classes[text[i]]&digit == 0 {
			continue
		}
		groups, digits := r.groups[:0], 0
		for next := i; next >= 0; next = nextGroup(text, i) {
			i = skip(text, next, digit)
			groups, digits = append(groups, group{next, i, text[next:i]}), digits+i-next
		}
		if r.groups = groups; len(groups) >= 4 {
			r.findIPv4(groups)
		}
		if digits >= signedNumber {
			r.findPhones(groups)
		}
	}
}

// group is a run of digits in redactor.text.
type group struct {
	start, end int
	digits     []byte
}

// nextGroup returns the start of the digits that a phone number's separators join to those that end at i, or -1.
func nextGroup(text []byte, i int) int {
	for last := min(i+3, len(text)-1); i < last && bytes.IndexByte([]byte("-. _+()"), text[i]) >= 0; {
		if i++; is(text, i, digit) {
			return i
		}
	}
	return -1
}

func inRange(digits []byte, least, most int) bool {
	n := 0
	for _, c := range digits[:min(len(digits), 5)] {
		n = 10*n + int(c-'0')
	}
	return len(digits) <= 4 && n >= least && n <= most
}

// findIPv4 also knows the form of host names, such as ip-10-0-0-1. It leaves a version that starts with v.
func (r *redactor) findIPv4(groups []group) {
	for i, afterDate := 0, 0; i+4 <= len(groups); i++ {
		if n := dateLength(groups[i:]); n > 0 {
			afterDate = i + n
		}
		four := groups[i : i+4]
		start, separator := four[0].start, r.text[four[0].end]
		ok := separator == '.' ||
			(separator == '-' || separator == '_') && i >= afterDate && inRange(four[0].digits, 10, 255)
		for j, g := range four {
			ok = ok && len(g.digits) <= 3 && inRange(g.digits, 0, 255) && (separator == '.' || !isPadded(g.digits)) &&
				(j == 0 || g.start == four[j-1].end+1 && r.text[g.start-1] == separator)
		}
		if version := start > 0 && r.text[start-1] == 'v' && !is(r.text, start-2, letter); ok && !version {
			r.hide(start, four[3].end, addressMark)
		}
	}
}

func isPadded(digits []byte) bool { return len(digits) > 1 && digits[0] == '0' }

// findPhones hides each stretch of groups that has enough digits, apart from dates and versions.
func (r *redactor) findPhones(groups []group) {
	start := groups[0].start
	if start > 0 && r.text[start-1] == '(' {
		start--
	}
	if start > 0 && r.text[start-1] == '+' && !is(r.text, start-2, letter) {
		r.hide(start-1, groups[len(groups)-1].end, phoneMark)
		return
	}
	first := 0
	for i := 0; i < len(groups); {
		other := dateLength(groups[i:])
		if g := groups[i]; len(g.digits) == 1 && r.isDot(g.start-1) {
			other = 1
		}
		if other > 0 {
			r.judgeNumber(groups[first:i])
			first = i + other
		}
		i += max(other, 1)
	}
	r.judgeNumber(groups[first:])
}

func (r *redactor) isDot(i int) bool { return i >= 0 && r.text[i] == '.' }

func (r *redactor) judgeNumber(groups []group) {
	digits, years, longest := 0, 0, 0
	for _, g := range groups {
		if digits, longest = digits+len(g.digits), max(longest, len(g.digits)); isYear(g.digits) {
			years++
		}
	}
	// A year makes cve-2024-12345 and iso-27001-2022 names.
	if digits < longNumber || years > 0 && len(groups)-years <= 1 && longest < longNumber {
		return
	}
	start, mark := groups[0].start, phoneMark
	if len(groups) == 1 {
		mark = idMark
	} else if start > 0 && r.text[start-1] == '(' {
		start--
	}
	r.hide(start, groups[len(groups)-1].end, mark)
}

func isYear(digits []byte) bool { return inRange(digits, 1900, 2099) }

func isDate(year, month, day []byte) bool {
	return isYear(year) && len(month) <= 2 && len(day) <= 2 && inRange(month, 1, 12) && inRange(day, 1, 31)
}

// dateLength returns how many groups at the start are a date and its time of day.
func dateLength(groups []group) (n int) {
	first := groups[0].digits
	if (len(first) == 8 || len(first) == 14) && isDate(first[:4], first[4:6], first[6:8]) {
		return 1
	}
	if len(groups) < 3 {
		return 0
	}
	if second, third := groups[1].digits, groups[2].digits; !isDate(first, second, third) &&
		!isDate(third, second, first) && !isDate(third, first, second) {
		return 0
	}
	n = 3
	for n < len(groups) && len(groups[n].digits) == 2 {
		n++
	}
	if n > 6 { // That is too long for a time, and is how some countries write a phone number.
		return 3
	}
	return n
}
