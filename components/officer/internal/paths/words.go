package paths

import (
	_ "embed"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// This file tells a random token from a name by the cost of a word, which is the number of bits needed to encode it.
// The encoding makes the letter pairs that are common in real words cheap. A name then costs less than its alphabet
// alone would need, and random text costs more.

// bit is the cost of one bit, because costs are counted in quarters of a bit.
const bit = 4

// pairs is a table of the cost of each letter (column) after each other letter (row). The first row and the first
// column stand for the edge of a word. make-pairs.py generates the file.
//
//go:embed pairs.txt
var pairs string

const (
	digitCost     = 13
	capitalCost   = 6
	separatorCost = 6
)

// pairCosts[a][b] is the cost of the ASCII letter or digit b after a. Index 0 stands for the edge of a word.
var pairCosts = func() (table [128][128]uint8) {
	letters := parsePairs()
	for a := range table {
		for b := range table[a] {
			table[a][b] = pairCost(&letters, a, b)
		}
	}
	return table
}()

func parsePairs() (letters [27][27]uint8) {
	numbers := strings.NewReader(strings.ReplaceAll(pairs, "\n", " "))
	for row := range letters {
		for column := range letters[row] {
			if _, err := fmt.Fscan(numbers, &letters[row][column]); err != nil {
				panic(fmt.Errorf("pairs.txt: %w", err))
			}
		}
	}
	return letters
}

// pairCost returns the cost of the byte b after a. The low five bits of a letter are its position in the alphabet.
func pairCost(letters *[27][27]uint8, a, b int) uint8 {
	from, to := classes[a], classes[b]
	// ending is the cost of ending a word with a, and beginning is the cost of beginning one with b.
	var ending, beginning uint8
	if from&letter != 0 {
		ending = letters[a&31][0]
	}
	if to&letter != 0 {
		beginning = letters[0][b&31]
	} else if to&digit != 0 {
		beginning = digitCost + 2*bit
	}
	switch {
	case from&digit != 0 && to&digit != 0:
		return digitCost + bit/2
	case from&digit != 0 && to&letter != 0:
		return beginning + 4*bit
	case from&lower != 0 && to&upper != 0:
		return ending + beginning + bit/2
	case from&letter != 0 && to&letter != 0:
		return letters[a&31][b&31]
	}
	return ending + beginning
}

// word is a run of ASCII letters and digits in redactor.text.
type word struct {
	start, end int
	// has is the union of the classes of the word's bytes.
	has  byteClass
	cost int
	// hidden means that the word is a token, or a piece of one.
	hidden bool
}

func (w *word) length() int { return w.end - w.start }

func (w *word) mixedCase() bool { return w.has&letter == letter }

// readWord reads the word that begins at start, and computes its cost.
func readWord(text []byte, start int) word {
	var has byteClass
	var last byte
	cost := 0
	i := start
	for ; i < len(text) && classes[text[i]]&(letter|digit) != 0; i++ {
		c := text[i]
		has |= classes[c]
		cost += int(pairCosts[last&127][c&127])
		last = c
	}
	w := word{start: start, end: i, has: has, cost: cost + int(pairCosts[last&127][0])}
	if w.mixedCase() {
		w.cost += capitalsCost(text[start:i])
		if w.randomness() > -w.length()*bit {
			w.cost -= abbreviationLetters(text[start:i]) * 5 * bit
		}
	}
	return w
}

// capitalsCost returns the extra cost of the runs of capitals in a mixed-case name. Such a run is an acronym: its
// letters follow no language, and its last capital may start the next word, as in HTTPServer.
func capitalsCost(name []byte) (cost int) {
	for i := 1; i < len(name); i++ {
		if hasClass(name, i-1, upper) && hasClass(name, i, upper) {
			cost += capitalCost
			if hasClass(name, i+1, lower) {
				cost += int(pairCosts[0][name[i]]) + 2*bit - int(pairCosts[name[i-1]][name[i]])
			}
		}
	}
	return cost
}

// abbreviations are common in the names of API operations, but their letter pairs would look random.
var abbreviations = sets.New(strings.Fields(`aes api aws cdn cfg cms cpu crm css csrf csv ctx dns docx ecdsa ftp gcp gpu
	grpc html http https ios jdk jpeg jpg jwks jwt kms kyc ldap mfa oauth oidc otp pdf php png rpc rsa saml sdk sku
	sms smtp sql ssh ssl sso svg tcp tls totp txn txt udp uri url uuid vpc vpn xhr xlsx xml yaml json`)...)

// abbreviationLetters counts the letters of a camel-case name that belong to known abbreviations.
func abbreviationLetters(name []byte) (count int) {
	var piece [5]byte
	for start, end := 0, 0; start < len(name); start = end {
		// The next piece is a word with at most one capital, or a run of capitals without the one that starts a word.
		end = skipClass(name, start, upper)
		if end <= start+1 {
			end = max(skipClass(name, end, lower), start+1)
		} else if hasClass(name, end, lower) {
			end--
		}
		if n := end - start; n >= 3 && n <= len(piece) {
			for i, c := range name[start:end] {
				piece[i] = c | 0x20
			}
			if _, ok := abbreviations[string(piece[:n])]; ok {
				count += n
			}
		}
	}
	return count
}

// randomCost returns the cost of one character of random text whose alphabet has the given classes.
func randomCost(has byteClass) int {
	switch {
	case has&letter == letter && has&digit != 0:
		return 24
	case has&letter == letter:
		return 23
	case has&digit != 0:
		return 21
	}
	return 19
}

// randomness returns how much more the word costs than random text of the same alphabet. It is negative for most names.
func (w *word) randomness() int { return w.cost - w.length()*randomCost(w.has) }

// base64Randomness returns how much more the word costs than random base64 of the same length.
func (w *word) base64Randomness() int { return w.cost - w.length()*6*bit }

// isOrdinary reports whether the word is so clearly language that it is not taken for a piece of a neighbouring token.
func (w *word) isOrdinary() bool {
	if w.has&(upper|digit) == 0 {
		return w.length() >= 3 && w.randomness() <= 5*bit
	}
	return w.has&digit == 0 && w.length() >= 5 && w.randomness() <= -w.length()*bit/2
}
