package requestbody

import (
	"io"
	"slices"
	"strconv"
)

// SplitQuestion returns the text by which the router's cache compares prompts, which is the last text from the user. It
// writes all else that the body holds to context, in a form that no other body shares.
func (p *Prompt) SplitQuestion(body Object, context io.Writer) (question string) {
	write := func(texts ...string) {
		for _, text := range texts {
			_, _ = io.WriteString(context, strconv.Itoa(len(text))+":") // The writer is a hash.
			_, _ = io.WriteString(context, text)
		}
	}
	for _, f := range body.Without("messages").fields {
		write(f.key, f.value)
	}
	for _, m := range slices.Backward(p.messages) {
		if question != "" || m.role != roleUser || m.text == "" {
			write("message", m.raw)
			continue
		}
		question = m.text
		fields, _ := Parse(m.raw) // It was parsed before.
		write("question", fields.Without("content").String())
		if content := fields.Get("content"); content.IsArray() {
			for _, part := range content.ForEach {
				partFields, _ := Parse(part.Raw)
				write("part", partFields.Without("text").String())
			}
		}
	}
	return question
}
