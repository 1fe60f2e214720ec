package analyze

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
	base62 = lowers + uppers + digits
	base58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
)

// secrets generates random credentials and addresses.
type secrets struct{ *rand.Rand }

func (s secrets) oneOf(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s secrets) text(alphabet string, least, most int) string {
	text := make([]byte, least+s.IntN(most-least+1))
	for i := range text {
		text[i] = alphabet[s.IntN(len(alphabet))]
	}
	return string(text)
}

// fill puts a digit for each # of a form.
func (s secrets) fill(form string) string {
	for strings.Contains(form, "#") {
		form = strings.Replace(form, "#", s.text("3456789", 1, 1), 1)
	}
	return form
}

func (s secrets) token() string {
	claims := base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"sub":%q}`, s.text(lowers, 4, 20)))
	return s.oneOf(
		"eyJhbGciOiJIUzI1NiJ9."+claims+"."+s.text(base62+"-_", 43, 86),
		s.text(base62+"-_", 24, 90), s.text(base62+"+/", 32, 88)+s.oneOf("", "=", "=="),
		s.text(base62, 20, 64), s.text(base58, 22, 44), s.text(uppers+"234567", 24, 52), s.text(lowers+digits, 24, 40),
		s.text(digits+"abcdef", 12, 128), s.text(digits+"ABCDEF", 12, 64),
		s.oneOf("sk_live_", "ghp_", "glpat-", "xoxb-1234-", "key-", "pat.")+s.text(base62, 24, 40),
		"AKIA"+s.text(uppers+"234567", 16, 16),
		s.fill("#a#b#c#d-#e#f-4###-a###-##c###d###e#"),
	)
}

func (s secrets) address() string {
	var v6 [16]byte
	for i := range v6 {
		if i < 4 || i >= 12 || s.IntN(3) == 0 {
			v6[i] = byte(s.Uint32())
		}
	}
	return s.oneOf(
		s.oneOf("ann.lee", "bob+news", "jörg", "李雷", "o'neil")+"@"+s.oneOf("example.com", "münchen.example", "163.com"),
		s.fill(s.oneOf("+1##########", "+44 ## #### ####", "(###) ###-####", "###.###.####", "0#-##-##-##-##", "0#########")),
		netip.AddrFrom4([4]byte(v6[:4])).String(), netip.AddrFrom16(v6).String(),
	)
}

// path returns a request's target, and the secret in it as it is written there.
func (s secrets) path() (path, secret string) {
	form := s.oneOf("/x/%s", "/x/%s/confirm", "/x/%s.json", "/x/reset-%s", "/x/user_%s", "/x/user.%s", "/x/user:%s",
		"/x/%s-copy", "/x/%s:verify", "/x/7/%s/7", "/x;%s")
	switch s.IntN(4) {
	case 0, 1:
		secret = s.token()
	case 2:
		secret = s.address()
	default: // In these places, even a secret that reads like a word is hidden.
		secret = s.oneOf("correcthorse", "Tr0ub4dor", s.text(base62, 6, 32))
		form = s.oneOf("/x;jsessionid=%s", "/x;a=b;sid=%s/cart", "/x/(S(%s))/cart.aspx", "/x/password=%s/cart",
			"/x/ann:%s@example.com", "http://ann:%s@example.com/x", "/x?key=%s", "/x?%s", "/x#%s", "/x/a?b=c&d=%s#e")
	}
	secret = strings.ReplaceAll(secret, " ", "%20")
	for range max(s.IntN(5)-2, 0) {
		secret = url.QueryEscape(secret)
	}
	return fmt.Sprintf(form, secret), secret
}

func TestNoSecretInAPathReachesAnyOutput(t *testing.T) {
	s := secrets{rand.New(rand.NewPCG(1, 2))}
	for _, rules := range []string{
		``, `mergePathsWithExtensions: [/x]`, `ignoredPathsRegex: [^/health], whitelistPathsRegex: [x]`,
		`urlPatterns: [{pattern: /x, replacement: /y}]`, `urlPatterns: [{pattern: '^(.*)$', replacement: '/y$1'}]`,
		`urlPatterns: [{pattern: '[@=?#:;.]', replacement: ''}]`, `urlPatterns: [{pattern: '(.{5})', replacement: '$1'}]`,
	} {
		objects := file(t, ingress+urlPerformance(`collectNTop: 1000, `+rules))
		for range 20 {
			var log strings.Builder
			hidden := map[string]string{}
			for range overviewRows { // With more requests, the table would leave some out.
				path, secret := s.path()
				log.WriteString(logLine(path, 200, 1))
				hidden[path] = secret
			}
			for _, format := range []string{"table", "json", "html", "prometheus"} {
				output, warnings, err := analyze(log.String(), "-f", objects, "--log", "-", "-o", format)
				require.NoError(t, err)
				require.Regexp(t, `20 counted|"counted": 20|"counted".* 20\n`, output)
				for path, secret := range hidden {
					assert.Empty(t, pieceIn(output+warnings, secret), "of %s, in the %s, with {%s}", path, format, rules)
				}
			}
		}
	}
}

// pieceIn returns ten characters in a row of a secret, or all of a shorter one, if the output has them.
func pieceIn(output, secret string) string {
	n := min(len(secret), 10)
	for i := 0; i+n <= len(secret); i++ {
		if strings.Contains(output, secret[i:i+n]) {
			return secret[i : i+n]
		}
	}
	return ""
}

func TestUsersTextStaysTextInEveryOutput(t *testing.T) {
	const controls = "\x00\x07\x1b\x7f\u0085\u009b\u200f\u2028\u202e\u2066"
	const inYAML = `\0\a\e\x7f\N\u009b\u200f\L\u202e\u2066`
	named := strings.Replace(ingress, "name: web", `name: "web`+inYAML+`", labels: {app: "a`+inYAML+`"}`, 1)
	objects := file(t, named+strings.Replace(urlPerformance(``), "name: web", `name: "absent`+inYAML+`"`, 1))
	log := filepath.Join(t.TempDir(), "log\x1b\u202e")
	require.NoError(t, os.WriteFile(log, []byte(logLine("/a"+controls+"\r\t\xff", 500, 1)), 0o600))
	for _, format := range []string{"table", "json", "html", "prometheus"} {
		output, warnings, err := analyze("", "-f", objects, "--log", log, "-o", format)
		require.NoError(t, err)
		assert.Contains(t, output, "/a"+strings.Repeat("\uFFFD", 13))
		assert.Contains(t, warnings, "absent")
		assert.False(t, strings.ContainsAny(output+warnings, controls+"\r\t"), "%q", output+warnings)
		assert.True(t, utf8.ValidString(output))
	}
	_, _, err := analyze("", "-f", file(t, ingress+urlPerformance(`ignoredPathsRegex: ["(`+inYAML+`"]`)), "--log", log)
	require.ErrorContains(t, err, "spec.ignoredPathsRegex[0]")
	assert.False(t, strings.ContainsAny(err.Error(), controls), "%q", err)
}
