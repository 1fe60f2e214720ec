package anthropic

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

// maxKept limits the bytes that a stream keeps in all: the names of tool calls, and the pieces that had to wait.
const maxKept = 16 << 20

// Stream translates a stream of chat completion chunks into Anthropic's events.
//
// Clients expect each block to stop before the next one starts, whereas a backend may interleave the pieces of its tool
// calls. So only the first block of a queue is sent as it arrives, and the others wait until that one is complete.
type Stream struct {
	model  string
	ending ending

	queue []*streamBlock
	// calls has the latest tool call with each of the backend's indexes.
	calls map[int64]*streamBlock
	// index is the number of blocks that have stopped, and so the index of the first in the queue.
	index int64
	kept  int

	started, ended bool
	err            error
}

// streamBlock is a content block that has not stopped yet, or a tool call.
type streamBlock struct {
	kind    *blockKind
	started bool
	// waiting is the escaped text that came before the block could start.
	waiting []byte

	id, name  string
	arguments arguments
}

// blockKind has the JSON of an empty block, and the JSON of a delta up to its text.
type blockKind struct{ empty, delta string }

var (
	thinkingKind = &blockKind{`{"type":"thinking","thinking":"","signature":""}`, `{"type":"thinking_delta","thinking":"`}
	textKind     = &blockKind{`{"type":"text","text":""}`, `{"type":"text_delta","text":"`}
	toolKind     = &blockKind{delta: `{"type":"input_json_delta","partial_json":"`}
)

// NewStream returns the translator of one stream. model is the name to report.
func NewStream(model string) *Stream {
	return &Stream{model: model}
}

// AppendChunk appends to out the server-sent events that follow from the JSON data of one chunk, which is never
// "[DONE]". It does not keep data. Pass the usage chunk too, since it tells of cached tokens.
//
// A chunk in which the backend reports an error becomes an error event, and nothing is appended after it. An error is
// returned, and no error event appended, for a chunk that cannot be translated. The error never quotes the answer.
func (s *Stream) AppendChunk(out, data []byte) ([]byte, error) {
	if s.ended || s.err != nil {
		return out, s.err
	}
	c, err := readCompletion(data, "delta")
	if err != nil {
		s.err = err
		return out, err
	}
	if isSet(c.failure) {
		s.ended = true
		return appendFailure(out, c.failure), nil
	}
	s.ending.observe(&c)

	out = s.appendStart(out)
	out = s.appendText(out, thinkingKind, c.reasoning)
	out = s.appendText(out, textKind, c.text)
	out = s.appendText(out, textKind, c.refusal)
	for raw := range elements(c.calls) {
		if out = s.appendCall(out, readToolCall(raw)); s.err != nil {
			break
		}
	}
	return out, s.err
}

// AppendEnd appends the closing events. inputTokens is the backend's prompt_tokens, which includes cached tokens. If
// a chunk could not be translated, or the stream ends within a tool call for no reason, it appends an error event.
func (s *Stream) AppendEnd(out []byte, inputTokens, outputTokens int64) []byte {
	if s.ended {
		return out
	}
	s.ended = true
	out = s.appendStart(out)
	for s.err == nil && len(s.queue) > 0 {
		out = s.appendRest(out)
	}
	if s.err != nil {
		return AppendError(out, http.StatusBadGateway, s.err.Error())
	}
	return appendAll(out,
		"event: message_delta\ndata: ", `{"type":"message_delta","delta":{`, s.ending.stopFields(), "},",
		s.ending.usageField(inputTokens, outputTokens), "}\n\n",
		"event: message_stop\ndata: ", `{"type":"message_stop"}`, "\n\n")
}

// appendFailure appends the error that a backend has sent. vLLM and llama.cpp give a status as its code.
func appendFailure(out []byte, failure string) []byte {
	message := cmp.Or(decoded(failure), decoded(lookup(failure, "message")), "the backend reported an error")
	return AppendError(out, int(wholeNumber(lookup(failure, "code"))), message)
}

func (s *Stream) appendStart(out []byte) []byte {
	if s.started {
		return out
	}
	s.started = true
	out = appendAll(out, "event: message_start\ndata: ", `{"type":"message_start","message":`)
	out = appendAll(out, messageHead(s.model)...)
	return appendAll(out, `"content":[],"stop_reason":null,"stop_sequence":null,`, s.ending.usageField(0, 0), "}}\n\n")
}

func (s *Stream) appendText(out []byte, kind *blockKind, text string) []byte {
	if text == "" {
		return out
	}
	if len(s.queue) == 0 || s.queue[len(s.queue)-1].kind != kind {
		s.enqueue(kind)
	}
	return s.appendPiece(out, s.queue[len(s.queue)-1], text)
}

func (s *Stream) appendCall(out []byte, call toolCall) []byte {
	b := s.calls[call.index]
	// Some backends give every call the same index, or none.
	if b == nil || call.name != "" && call.id != "" && b.id != "" && call.id != b.id {
		b = s.enqueue(toolKind)
		if s.calls == nil {
			s.calls = map[int64]*streamBlock{}
		}
		s.calls[call.index] = b
	}
	if b.id == "" {
		s.keep(len(call.id))
		b.id = strings.Clone(call.id)
	}
	// A backend may repeat the name in each piece, or send it in pieces.
	if !b.started && call.name != b.name && call.name != "" {
		s.keep(len(b.name) + len(call.name))
		b.name += strings.Clone(call.name)
	}

	wasComplete := b.arguments.complete()
	if !b.arguments.read(decoded(call.arguments)) {
		s.err = errArguments
		return out
	}
	// Space around the object is left out. Its block may have stopped, and clients cannot parse space alone.
	piece := escaped(call.arguments)
	if wasComplete || !b.arguments.begun {
		piece = ""
	}
	return s.appendPiece(out, b, piece)
}

func (s *Stream) enqueue(kind *blockKind) *streamBlock {
	if s.index+int64(len(s.queue)) >= maxBlocks {
		s.err = errTooLarge
	}
	b := &streamBlock{kind: kind}
	s.queue = append(s.queue, b)
	return b
}

func (s *Stream) keep(bytes int) {
	s.kept += bytes
	if s.kept > maxKept {
		s.err = errTooLarge
	}
}

// appendPiece sends a piece of a block or makes it wait, and moves on past the blocks that are complete.
func (s *Stream) appendPiece(out []byte, b *streamBlock, piece string) []byte {
	if b.started {
		out = s.appendDelta(out, b, piece)
	} else {
		s.keep(len(piece))
		b.waiting = append(b.waiting, piece...)
	}
	for {
		first := s.queue[0]
		if first.kind == toolKind && (first.name == "" || !first.arguments.begun) {
			return out
		}
		out = s.appendBlockStart(out, first)
		if len(s.queue) == 1 || first.kind == toolKind && !first.arguments.complete() {
			return out
		}
		out = s.appendBlockStop(out)
	}
}

// appendRest finishes the first block of the queue, once the backend has nothing more to send.
func (s *Stream) appendRest(out []byte) []byte {
	b := s.queue[0]
	nameless := b.kind == toolKind && b.name == ""
	switch {
	case nameless && s.ending.cutShort():
		s.queue = s.queue[1:]
	case nameless:
		s.err = errNoName
	case b.arguments.begun && !b.arguments.complete() && !s.ending.cutShort():
		s.err = errArguments
	default:
		out = s.appendBlockStop(s.appendBlockStart(out, b))
	}
	return out
}

// appendBlockStart starts the first block of the queue, unless it has started, and sends what has waited for that.
func (s *Stream) appendBlockStart(out []byte, b *streamBlock) []byte {
	if b.started {
		return out
	}
	b.started = true
	out = append(s.appendBlockEvent(out, "content_block_start"), `,"content_block":`...)
	if b.kind == toolKind {
		s.ending.calledTools = true
		out = appendAll(out, toolUseBlock(b.id, b.name, "{}")...)
	} else {
		out = append(out, b.kind.empty...)
	}
	out = s.appendDelta(append(out, "}\n\n"...), b, view(b.waiting))
	b.waiting = nil
	return out
}

func (s *Stream) appendDelta(out []byte, b *streamBlock, piece string) []byte {
	if piece == "" {
		return out
	}
	return appendAll(s.appendBlockEvent(out, "content_block_delta"), `,"delta":`, b.kind.delta, piece, "\"}}\n\n")
}

func (s *Stream) appendBlockStop(out []byte) []byte {
	out = append(s.appendBlockEvent(out, "content_block_stop"), "}\n\n"...)
	s.queue = s.queue[1:]
	s.index++
	return out
}

// appendBlockEvent appends an event about the first block of the queue, up to the block's index.
func (s *Stream) appendBlockEvent(out []byte, name string) []byte {
	out = appendAll(out, "event: ", name, "\ndata: ", `{"type":"`, name, `","index":`)
	return strconv.AppendInt(out, s.index, 10)
}
