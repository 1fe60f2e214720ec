package paths

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachKindOfSecretHasItsPlaceholder(t *testing.T) {
	const token = "Zk3_x9Qw-Lm2VbT7aYc1RdE8uHn5JsP0oGi4KfW6zXe"
	for _, c := range [][2]string{
		{"/reset/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJleGFtcGxlIn0.bWFkZS11cA", "/reset/{token}"},
		{"/api/v1/" + token + "/pdf", "/api/v1/{token}/pdf"},
		{"/pdf/" + token + "/v2/42", "/pdf/{token}/v2/{id}"},
		{"/files/report-" + token + ".tar.gz", "/files/report-{token}.tar.gz"},
		{"/keys/" + token + ":revoke", "/keys/{token}:revoke"},
		{"/keys/q7Rv/X2mK9fTz+Lw4/bN8sJ3hYc1Pd0g==/show", "/keys/{token}/show"},
		{"/keys/AKIA" + "EXAMPLEEXAMPLEONE"[:16], "/keys/{token}"},
		{"/keys/sk_test_" + "thisisnotarealkeyatall", "/keys/{token}"},
		{"/licence/7QXK2-M9VZT-4HJWP-C8RYB", "/licence/{token}"},
		{"/commit/3f2a9c1b", "/commit/{token}"},
		{"/app.ec4c277b5481e736.js", "/app.{token}.js"},
		{"/thumb/img_9a0e228f-4198-4daa-8d2c-6ae0ecdbc0ce.jpg", "/thumb/img_{uuid}.jpg"},
		{"/cart;jsessionid=abc.node1;x=y/items", "/cart;jsessionid={value}/items"},
		{"/(S(short))/default.aspx", "/{token}/default.aspx"},
		{"/login/password%3Dhunter2", "/login/password%3D{value}"},
		{"/proxy/https://ann:hunter2@example.com/a", "/proxy/https://{credentials}/a"},
		{"https://ann:hunter2@example.com:8443/a?b", "https://{host}/a?{query_params}"},
		{"/users/ann%252Btag%2540example.com/orders", "/users/{email}/orders"},
		{"/users/ann@163.com", "/users/{email}"},
		{"/@ann@example.social", "/{email}"},
		{"/call/+1%20(555)%20010-0199/log", "/call/{phone}/log"},
		{"/call/to-06.12.34.56.78", "/call/to-{phone}"},
		{"/sms/2026-03-15-555-010-0199", "/sms/2026-03-15-{phone}"},
		{"/sms/user5550100199.json", "/sms/user{id}.json"},
		{"/ban/192.0.2.7:8080", "/ban/{address}:8080"},
		{"/nodes/ip-10-0-12-7.internal", "/nodes/ip-{address}.internal"},
		{"/ban/[2001:db8::1]:443", "/ban/[{address}]:443"},
		{"/ban/::ffff:192.0.2.7", "/ban/{address}"},
		{"/devices/00:1a:2b:3c:4d:5e", "/devices/{address}"},
		{"/a#access_token=b?c", "/a#{fragment}"},
		{"/a?", "/a?{query_params}"},
	} {
		assert.Equal(t, c[1], label(&Rules{}, c[0]), c[0])
	}
}

func TestOrdinaryPathsStayWhole(t *testing.T) {
	list, err := os.ReadFile("testdata/ordinary.txt")
	require.NoError(t, err)
	renaming, err := rules(t, `urlPatterns: [{pattern: '^/(.*)', replacement: '/x/$1'}]`)
	require.NoError(t, err)
	_, paths, _ := strings.Cut(string(list), "\n")
	for path := range strings.FieldsSeq(paths) {
		assert.Equal(t, path, label(&Rules{}, path))
		assert.Equal(t, "/x"+path, label(renaming, path))
	}
}

func TestAnyBytesGiveAShortPrintableLabel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := strings.Split("/ / % %25 %2F %40 @ : :: = ; ? # & + - _ . ( ) (S( 0 12 2026 255 a e Q xZ9 http:// eyJ "+
		"9a0e228f-4198-4daa-8d2c-6ae0ecdbc0ce q7RvX2mK9fTz \x00 \x1b \x7f \u009b \u202e \xff é", " ")
	cutting, err := rules(t, `urlPatterns: [{pattern: '(\w*)[/=](.?)', replacement: '$2$1'}]`)
	require.NoError(t, err)
	for range 20_000 {
		var path strings.Builder
		for range random.IntN(30) {
			path.WriteString(pieces[random.IntN(len(pieces))])
		}
		for _, r := range []*Rules{{}, cutting} {
			got := label(r, path.String())
			require.LessOrEqual(t, len(got), MaxLabel)
			require.False(t, strings.ContainsAny(got, "\x00\x1b\x7f\u009b\u202e") || strings.Contains(got, "\xff"), "%q", got)
		}
	}
}

// BenchmarkMisses gives the share of random tokens of which eight characters in a row reach the label.
func BenchmarkMisses(b *testing.B) {
	const lowers, uppers, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	const tokens = 100_000
	for _, alphabet := range [][2]string{
		{"hex", digits + "abcdef"}, {"base62", lowers + uppers + digits}, {"base32", uppers + "234567"},
		{"letters", lowers}, {"base64url", lowers + uppers + digits + "-_"}, {"base64", lowers + uppers + digits + "+/"},
	} {
		for _, length := range []int{8, 12, 16, 20, 24, 32, 64} {
			b.Run(alphabet[0]+"/"+strconv.Itoa(length), func(b *testing.B) {
				random, token, misses := rand.New(rand.NewPCG(11, 12)), make([]byte, length), 0
				for range tokens {
					for i := range token {
						token[i] = alphabet[1][random.IntN(len(alphabet[1]))]
					}
					got := label(&Rules{}, "/reset/"+string(token)+"/confirm")
					for i := 0; i+8 <= length; i++ {
						if strings.Contains(got, string(token[i:i+8])) {
							misses++
							break
						}
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(100*float64(misses)/tokens, "%missed")
			})
		}
	}
}
