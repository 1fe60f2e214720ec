package paths

import (
	_ "embed"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// A token is told from a name by how many bits it takes to spell. With the odds of letter pairs in real words, a name
// takes fewer than its alphabet would need, and random text takes more. Costs are in quarters of a bit.
const bit = 4

// pairs has the cost of each letter after each other, with a word's edge as the first row and column.
// make-pairs.py writes it.
//
//go:embed pairs.txt
var pairs string

const (
	digitCost     = 13
	capitalCost   = 6
	separatorCost = 6
)

// costs has the cost of each ASCII letter or digit after each other. Index 0 is a word's edge.
var costs = func() (table [128][128]uint8) {
	var letters [27][27]uint8
	numbers := strings.NewReader(strings.ReplaceAll(pairs, "\n", " "))
	for i := range len(letters) * len(letters) {
		if _, err := fmt.Fscan(numbers, &letters[i/len(letters)][i%len(letters)]); err != nil {
			panic(fmt.Errorf("pairs.txt: %w", err))
		}
	}
	for a := range table {
		for b := range table[a] {
			var ending, beginning uint8
			if classes[a]&letter != 0 {
				ending = letters[a&31][0]
			}
			if classes[b]&letter != 0 {
				beginning = letters[0][b&31]
			} else if classes[b]&digit != 0 {
				beginning = digitCost + 2*bit
			}
			switch from, to := classes[a], classes[b]; {
			case from&digit != 0 && to&digit != 0:
				table[a][b] = digitCost + bit/2
			case from&digit != 0 && to&letter != 0:
				table[a][b] = beginning + 4*bit
			case from&lower != 0 && to&upper != 0:
				table[a][b] = ending + beginning + bit/2
			case from&letter != 0 && to&letter != 0:
				table[a][b] = letters[a&31][b&31]
			default:
				table[a][b] = ending + beginning
			}
		}
	}
	return table
}()

// word is a run of ASCII letters and digits in redactor.text.
type word struct {
	start, end int
	// has is what is true of any of its bytes.
	has    class
	cost   int
	hidden bool
}

func (w *word) length() int { return w.end - w.start }

func (w *word) mixedCase() bool { return w.has&letter == letter }

func readWord(text []byte, start int) word {
	var has class
	var last byte
	i, cost := start, 0
	for ; i < len(text) && classes[text[i]]&(letter|digit) != 0; i++ {
		c := text[i]
		has, cost, last = has|classes[c], cost+int(costs[last&127][c&127]), c
	}
	w := word{start: start, end: i, has: has, cost: cost + int(costs[last&127][0])}
	if w.mixedCase() {
		if w.cost += capitalsCost(text[start:i]); w.oddness() > -w.length()*bit {
			w.cost -= abbreviated(text[start:i]) * 5 * bit
		}
	}
	return w
}

// capitalsCost is what runs of capitals add to a name in mixed case. They are acronyms, whose letters follow no
// language, and whose last capital may start the next word, as in HTTPServer.
func capitalsCost(name []byte) (cost int) {
	for i := 1; i < len(name); i++ {
		if is(name, i-1, upper) && is(name, i, upper) {
			if cost += capitalCost; is(name, i+1, lower) {
				cost += int(costs[0][name[i]]) + 2*bit - int(costs[name[i-1]][name[i]])
			}
		}
	}
	return cost
}

// abbreviations are common in the names of operations, and read like no language.
var abbreviations = sets.New(strings.Fields(`aes api aws cdn cfg cms cpu crm css csrf csv ctx dns docx ecdsa ftp gcp gpu
	grpc html http https ios jdk jpeg jpg jwks jwt kms kyc ldap mfa oauth oidc otp pdf php png rpc rsa saml sdk sku
	sms smtp sql ssh ssl sso svg tcp tls totp txn txt udp uri url uuid vpc vpn xhr xlsx xml yaml json`)...)

// abbreviated counts the letters of the abbreviations in a name in camel case.
func abbreviated(name []byte) (count int) {
	var piece [5]byte
	for start, end := 0, 0; start < len(name); start = end {
		if end = skip(name, start, upper); end <= start+1 {
			end = max(skip(name, end, lower), start+1)
		} else if is(name, end, lower) {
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

// randomCost is the cost of one character of random text with these classes.
func randomCost(has class) int {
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

// oddness is how much more a word costs than random text of its own alphabet. It is below zero for most names.
func (w *word) oddness() int { return w.cost - w.length()*randomCost(w.has) }

// oddnessInBase64 is the same for a piece of base64.
func (w *word) oddnessInBase64() int { return w.cost - w.length()*6*bit }

// isOrdinary reports whether a word reads so well that it is not taken for a piece of a token beside it.
func (w *word) isOrdinary() bool {
	if w.has&(upper|digit) == 0 {
		return w.length() >= 3 && w.oddness() <= 5*bit
	}
	return w.has&digit == 0 && w.length() >= 5 && w.oddness() <= -w.length()*bit/2
}
