package anthropic

import (
	"crypto/rand"
	"encoding/json"
	"strings"
)

// maxBlocks limits the content blocks of an answer.
const maxBlocks = 10_000

// Message translates a whole chat completion into a message. model is the name to report. An error is the backend's
// fault, and never quotes the answer.
func Message(completion []byte, model string) ([]byte, error) {
	c, err := readCompletion(completion, "message")
	if err != nil {
		return nil, err
	}
	if !isObject(c.message) {
		return nil, errNoMessage
	}
	var end ending
	end.observe(&c)

	var content fragments
	if c.reasoning != "" {
		content.addItem(",", `{"type":"thinking","thinking":"`, c.reasoning, `","signature":""}`)
	}
	if c.text != "" || c.refusal != "" {
		content.addItem(",", `{"type":"text","text":"`, c.text, c.refusal, `"}`)
	}
	calls := 0
	for raw := range elements(c.calls) {
		if calls++; calls > maxBlocks {
			return nil, errTooLarge
		}
		use, err := toolUse(readToolCall(raw), end.cutShort())
		if err != nil {
			return nil, err
		}
		if use != nil {
			content.addItem(",", use...)
			end.calledTools = true
		}
	}

	out := messageHead(model)
	out.addBetween(`"content":[`, content, "],")
	prompt, output := wholeNumber(lookup(c.usage, "prompt_tokens")), wholeNumber(lookup(c.usage, "completion_tokens"))
	out.add(end.stopFields(), ",", end.usageField(prompt, output), "}")
	return out.bytes(), nil
}

// messageHead returns the start of a message, up to a comma. The ID is new even for an answer from the cache, since
// clients take messages with one ID for pieces of one message.
func messageHead(model string) fragments {
	return fragments{`{"id":"msg_`, rand.Text(), `","type":"message","role":"assistant","model":`, quote(model), ","}
}

// toolUse returns the block of a tool call, or nil for a call that was cut short before its name. Broken arguments are
// an error, because the client would run the tool with whatever stood in for them.
func toolUse(call toolCall, cutShort bool) (fragments, error) {
	if call.name == "" {
		if cutShort {
			return nil, nil
		}
		return nil, errNoName
	}
	input := strings.Trim(decoded(call.arguments), jsonSpace)
	if !isObject(input) || !json.Valid([]byte(input)) {
		if input != "" && !cutShort {
			return nil, errArguments
		}
		input = "{}"
	}
	return toolUseBlock(call.id, call.name, input), nil
}

func toolUseBlock(id, name, input string) fragments {
	if id == "" {
		id = "toolu_" + rand.Text()
	}
	return fragments{`{"type":"tool_use","id":"`, id, `","name":"`, name, `","input":`, input, "}"}
}
