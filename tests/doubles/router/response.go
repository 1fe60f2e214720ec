package router

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// responseHeaders tells what was decided, but only with an answer that succeeded.
func (e *exchange) responseHeaders(h headers) *reply {
	if e.fromLooper() {
		return &reply{}
	}
	e.answerIsStream = strings.Contains(h["content-type"], streamType)
	added := headers{"x-vsr-inbound-protocol": "openai", "x-vsr-outbound-protocol": "openai"}
	if e.fromAnthropic() {
		added["x-vsr-inbound-protocol"] = "anthropic"
	}
	if strings.HasPrefix(h[":status"], "2") {
		e.addDecision(added)
		e.addSignals(added)
	}
	return &reply{headers: added, streamed: e.answerIsStream}
}

func (e *exchange) addDecision(h headers) {
	h["x-vsr-injected-system-prompt"] = strconv.FormatBool(e.addedPrompt)
	if e.model != "" {
		h[selectedModelHeader], h["x-vsr-selected-reasoning"] = e.model, "off"
	}
	if e.reasons {
		h["x-vsr-selected-reasoning"] = "on"
	}
	if e.decision != nil {
		h[decisionHeader], h["x-vsr-selected-confidence"] = e.decision.Name, "1.0000"
	}
	if e.similarity > 0 {
		h["x-vsr-cache-similarity"] = fmt.Sprintf("%.4f", e.similarity)
	}
}

func (e *exchange) addSignals(h headers) {
	h.setList("x-vsr-matched-keywords", e.signals["keyword"])
	h.setList("x-vsr-matched-authz", e.signals["authz"])
}

func (e *exchange) responseBody(body []byte) *reply {
	if e.fromLooper() {
		return &reply{}
	}
	if e.answerIsStream {
		e.readChunks(body)
		return &reply{} // Not even a client of /v1/messages gets its stream translated.
	}
	var answer completion
	_ = json.Unmarshal(body, &answer) // Any other body counts as an answer without usage.
	e.metrics.recordAnswer(cmp.Or(e.model, "auto"), answer.Usage, e.started)
	e.store(body)
	if e.fromAnthropic() {
		return &reply{body: toAnthropic(answer, e.model), removed: []string{"content-length"}}
	}
	return &reply{}
}

// readChunks counts and stores a stream once it has ended.
func (e *exchange) readChunks(piece []byte) {
	e.chunks = append(e.chunks, piece...)
	if !bytes.Contains(piece, []byte(endOfStream)) {
		return
	}
	answer := joinChunks(e.chunks)
	e.metrics.recordAnswer(cmp.Or(e.model, "auto"), answer.Usage, e.started)
	if answer.first().Message.Content != "" {
		e.store(toJSON(answer))
	}
}
