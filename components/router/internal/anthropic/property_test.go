package anthropic_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/components/router/internal/anthropic"
)

const seeds = 300

// generator makes random JSON, and remembers what the backend must get.
type generator struct {
	*rand.Rand
	serial int
	// texts has the texts, URLs and arguments of each role in their order. Attachments of results count as a role.
	texts map[string][]string
	// verbatim has the JSON that must arrive byte for byte.
	verbatim []string
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 0)), texts: map[string][]string{}}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// text returns a text that no other one contains.
func (g *generator) text() string {
	g.serial++
	text := fmt.Sprintf("<%d>", g.serial)
	for range g.IntN(6) {
		text += g.pick("a", " ", "\n", `"`, `\`, `\"`, "{", "}", "]", "é", "😀", "\u2028", "\x00", `\n`)
	}
	return text
}

func (g *generator) list(least, most int, item func() string) string {
	items := make([]string, least+g.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, g.pick(",", ", ", " ,\r\n\t"))
}

func (g *generator) object(depth int) string {
	return "{" + g.list(0, 3, func() string { return quote(g.text()) + g.pick(":", " : ") + g.value(depth) }) + "}"
}

func (g *generator) value(depth int) string {
	switch kind := g.IntN(4); {
	case kind == 0 && depth > 0:
		return g.object(depth - 1)
	case kind == 1 && depth > 0:
		return "[" + g.list(0, 3, func() string { return g.value(depth - 1) }) + "]"
	default:
		return g.pick(quote(g.text()), "null", "true", "-0.0", "1.10", "1e400", "9007199254740993", `"\ud83d\ude00\/"`)
	}
}

// fields returns an object with the fields in any order.
func (g *generator) fields(fields ...string) string {
	g.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	return "{" + strings.Join(fields, g.pick(",", ",\n ")) + "}"
}

func (g *generator) expect(role, text string) string {
	g.texts[role] = append(g.texts[role], text)
	return quote(text)
}

func (g *generator) expectVerbatim(raw string) string {
	g.verbatim = append(g.verbatim, raw)
	return raw
}

func (g *generator) textBlock(role string) string {
	return g.fields(`"type":"text"`, `"text":`+g.expect(role, g.text()), `"cache_control":{"type":"ephemeral"}`)
}

func (g *generator) content(textRole, mediaRole string) string {
	switch g.IntN(5) {
	case 0:
		return g.fields(`"type":"image"`, `"source":`+g.fields(`"type":"url"`, `"url":`+g.expect(mediaRole, g.text())))
	case 1:
		return g.fields(`"type":"image"`, `"source":`+g.fields(`"type":"base64"`, `"media_type":"image/gif"`, `"data":`+g.expect(mediaRole, g.text())))
	case 2:
		return g.fields(`"type":"document"`, `"source":`+g.fields(`"type":"text"`, `"data":`+g.expect(textRole, g.text())))
	default:
		return g.textBlock(textRole)
	}
}

func (g *generator) request() string {
	user := func() string { return g.content("user", "user") }
	messages := []string{g.fields(`"role":"user"`, `"content":[`+g.list(1, 3, user)+`]`)}
	for range g.IntN(4) {
		said := []string{g.textBlock("assistant")}
		var answered []string
		for range g.IntN(3) {
			id := g.text()
			said = append(said, g.fields(`"type":"tool_use"`, `"id":`+g.expect("assistant", id), `"name":"f"`, `"input":`+g.input()))
			result := g.list(0, 3, func() string { return g.content("tool", "attachment") })
			answered = append(answered, g.fields(`"type":"tool_result"`, `"tool_use_id":`+quote(id), `"content":[`+result+`]`))
		}
		answered = slices.Insert(answered, g.IntN(len(answered)+1), user())
		messages = append(messages,
			g.fields(`"role":"assistant"`, `"content":[`+strings.Join(said, ",")+`]`),
			g.fields(`"role":"user"`, `"content":[`+strings.Join(answered, ",")+`]`))
	}
	fields := []string{
		`"messages":[` + strings.Join(messages, ",") + `]`,
		`"system":[` + g.list(0, 2, func() string { return g.textBlock("system") }) + `]`,
		`"tools":[` + g.list(0, 3, func() string { return g.fields(`"name":"f"`, `"input_schema":`+g.expectVerbatim(g.object(3))) }) + `]`,
		`"output_config":{"format":` + g.fields(`"type":"json_schema"`, `"schema":`+g.expectVerbatim(g.object(3))) + `}`,
		g.expectVerbatim(`"temperature":0.` + g.pick("1", "10", "30000000000000000001")),
	}
	for range g.IntN(4) {
		fields = append(fields, g.expectVerbatim(quote(g.text())+":"+g.value(3)))
	}
	return g.fields(fields...)
}

func (g *generator) input() string {
	input := g.object(2)
	g.expect("assistant", input)
	return input
}

// leaves returns all the strings in some JSON, as one text.
func leaves(v gjson.Result) string {
	if v.Type != gjson.JSON {
		return v.Str
	}
	var all string
	for child := range v.Values() {
		all += leaves(child)
	}
	return all
}

func TestTheBackendGetsAllThatTheClientSent(t *testing.T) {
	for seed := range uint64(seeds) {
		g := newGenerator(seed)
		out := chatRequest(t, g.request())
		require.True(t, json.Valid([]byte(out)), "seed %d", seed)
		require.NotContains(t, out, "cache_control", "seed %d", seed)
		for _, raw := range g.verbatim {
			require.Contains(t, out, raw, "seed %d", seed)
		}

		got := map[string]string{}
		var unanswered []gjson.Result
		for m := range gjson.Get(out, "messages").Values() {
			got[m.Get("role").Str] += leaves(m)
			if m.Get("role").Str == "tool" {
				require.Equal(t, unanswered[0].Str, m.Get("tool_call_id").Str, "seed %d", seed)
				unanswered = unanswered[1:]
				continue
			}
			require.Empty(t, unanswered, "seed %d: results must come right after their calls", seed)
			unanswered = m.Get("tool_calls.#.id").Array()
		}
		got["attachment"] = got["user"]
		for role, texts := range g.texts {
			for _, text := range texts {
				var found bool
				_, got[role], found = strings.Cut(got[role], text)
				require.True(t, found, "seed %d: %q is missing from the role %s, or out of order", seed, text, role)
			}
		}
	}
}

// cut splits a text between any of its characters.
func (g *generator) cut(text string) []string {
	var pieces []string
	for rest := []rune(text); len(rest) > 0; {
		n := min(g.IntN(6), len(rest))
		pieces, rest = append(pieces, string(rest[:n])), rest[n:]
	}
	return pieces
}

func TestAStreamGivesTheSameMessageAsTheWholeCompletion(t *testing.T) {
	for seed := range uint64(seeds) {
		g := newGenerator(seed)
		var fields, chunks, calls []string
		for _, key := range []string{g.pick("reasoning", "reasoning_content"), g.pick("content", "content", "refusal")} {
			text := g.pick("", g.text(), g.text())
			fields = append(fields, quote(key)+":"+quote(text))
			for _, piece := range g.cut(text) {
				chunks = append(chunks, delta(quote(key)+":"+quote(piece)))
			}
		}

		// Calls begin in their order, and from then on their pieces mix.
		var pending [][]string
		for count := g.IntN(5); len(calls) < count || len(pending) > 0; {
			if index := len(calls); index < count && (len(pending) == 0 || g.IntN(8) == 0) {
				id, name, arguments := g.text(), g.text(), g.pick("", " ")+g.pick("", g.object(2), g.object(2))+g.pick("", "\n")
				calls = append(calls, call(index, id, name, arguments))
				chunks = append(chunks, callDelta(index, id, name[:2], ""))
				pieces := []string{callDelta(index, "", name[2:], "")}
				for _, piece := range g.cut(arguments) {
					pieces = append(pieces, callDelta(index, "", "", piece))
				}
				pending = append(pending, pieces)
			}
			i := g.IntN(len(pending))
			chunks, pending[i] = append(chunks, pending[i][0]), pending[i][1:]
			pending = slices.DeleteFunc(pending, func(pieces []string) bool { return len(pieces) == 0 })
		}

		finish := `"finish_reason":` + g.pick(`"stop"`, `"length"`, `"tool_calls"`, `"stop","stop_reason":`+quote(g.text()))
		usage := fmt.Sprintf(`"usage":{"prompt_tokens":9,"completion_tokens":5,"prompt_tokens_details":{"cached_tokens":%d}}`, g.IntN(12))
		fields = append(fields, `"tool_calls":[`+strings.Join(calls, ",")+`]`)
		want := wholeMessage(t, `{"choices":[{"message":`+g.fields(fields...)+`,`+finish+`}],`+usage+`}`)

		s := anthropic.NewStream("m")
		out := translate(t, s, append(chunks, `{"choices":[{`+finish+`}]}`, "{"+usage+"}")...)
		require.Equal(t, want, collect(t, s.AppendEnd(out, 9, 5)), "seed %d", seed)
	}
}
