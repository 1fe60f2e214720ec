package processor

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"

	"kingpost.io/kingpost/components/router/internal/anthropic"
	"kingpost.io/kingpost/components/router/internal/processor/answercache"
	"kingpost.io/kingpost/components/router/internal/processor/requestbody"
	"kingpost.io/kingpost/components/router/internal/processor/tokens"
)

// maxEventBytes is the size of the largest event. The last event of a response repeats the whole answer.
const maxEventBytes = maxBodyBytes

// relay passes the events of one stream on to the client.
type relay struct {
	*call
	meter tokens.Stream
	// translator is nil unless the client speaks Anthropic's API. translated is the buffer for its output.
	translator *anthropic.Stream
	translated []byte
	// record is nil unless the stream comes from a backend. It collects the stream while isRecording holds.
	record      *answercache.Answer
	isRecording bool
	hasEnded    bool
}

// relayStream passes each event on as soon as it is complete. record is nil for a stream that costs no tokens.
func (c *call) relayStream(source io.Reader, record *answercache.Answer) {
	r := &relay{call: c, record: record}
	r.isRecording = record != nil && c.cacheKey != nil && c.config.Rules.Decisions[record.Decision].Caches
	if c.api == apiMessages {
		r.translator = anthropic.NewStream(c.reportedModel())
	}
	c.writer.Header().Set("Cache-Control", "no-cache")
	c.writer.Header().Set("X-Accel-Buffering", "no") // NGINX would otherwise hold the events back.
	c.writer.begin(http.StatusOK, "text/event-stream")

	events := eventReader{source: bufio.NewReader(flushingReader{source: source, writer: c.writer})}
	var err error
	for err == nil {
		if err = events.next(); err == nil {
			err = r.pass(events.text, events.data)
		}
	}
	switch {
	case r.hasEnded:
	case errors.Is(err, io.EOF) && (r.meter.Finished || r.meter.Failed):
		r.end()
	default:
		r.abort()
	}
}

// pass takes one event, as it came and as its data.
func (r *relay) pass(text, data []byte) error {
	if r.hasEnded {
		return nil
	}
	r.isRecording = r.isRecording && len(r.record.Body)+len(text) <= answercache.MaxAnswerBytes
	if r.isRecording {
		r.record.Body = append(r.record.Body, text...)
	}
	isEnd := tokens.IsEnd(data)
	isOnlyUsage := !isEnd && r.meter.Add(data)
	if isEnd || r.api == apiResponses && r.meter.Finished {
		r.meter.Finished = true
		r.end()
	}
	switch {
	case r.translator == nil && isOnlyUsage && !r.options.WantsUsage && r.api != apiResponses:
		return nil
	case r.translator == nil:
		return r.writer.write(text)
	case isEnd || len(data) == 0:
		return nil
	}
	var err error
	r.translated, err = r.translator.AppendChunk(r.translated[:0], data)
	if err != nil {
		return err
	}
	return r.writer.write(r.translated)
}

// end accounts for a stream that has reached its end, before the client gets the last event.
func (r *relay) end() {
	r.hasEnded = true
	r.isRecording = r.isRecording && !r.meter.Failed
	usage := r.account()
	if r.translator != nil && !r.meter.Failed {
		_ = r.writer.write(r.translator.AppendEnd(nil, usage.Input, usage.Output)) // Nothing follows it.
	}
}

// abort accounts for a stream that broke off, and tells a client that is still there.
func (r *relay) abort() {
	r.isRecording = false
	r.account()
	r.noteBreak()
	if !r.outcome.interrupted {
		return
	}
	failure := errInterrupted()
	var event []byte
	switch r.api {
	case apiMessages:
		event = anthropic.AppendError(nil, failure.status, failure.message)
	case apiResponses:
		event = fmt.Appendf(nil, "event: error\ndata: {\"type\":\"error\",\"code\":%s,\"message\":%s}\n\n",
			requestbody.Quote(failure.code), requestbody.Quote(failure.message))
	default:
		event = fmt.Appendf(nil, "data: %s\n\n", failure.inOpenAIForm())
	}
	_ = r.writer.write(event) // The connection is cut next in any case.
}

func (r *relay) account() tokens.Usage {
	usage := r.meter.Usage(r.inputEstimate)
	if r.record != nil {
		r.outcome.usage = usage
		if !r.isRecording {
			r.record.Body = nil
		}
		_, _ = r.endAnswer(*r.record) // The router neither changes nor refuses a stream.
	}
	r.settle()
	return usage
}

// flushingReader sends the client what has been written so far, before each wait for more.
type flushingReader struct {
	source io.Reader
	writer *answerWriter
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.writer.flush(); err != nil {
		return 0, err
	}
	return f.source.Read(p)
}

// eventReader reads server-sent events.
type eventReader struct {
	source *bufio.Reader
	// text is the last event as it came, and data is the value of its data lines. Both hold until the next event.
	text, data []byte
}

// next reads an event. An event that the stream's end cuts short of its empty line still counts.
func (e *eventReader) next() error {
	e.text = e.text[:0]
	e.data = e.data[:0]
	for lineStart := 0; len(e.text) <= maxEventBytes; {
		piece, err := e.source.ReadSlice('\n')
		e.text = append(e.text, piece...)
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF) && (len(piece) == 0 && len(e.text) > 0 || bytes.HasSuffix(piece, []byte("[DONE]"))):
			e.text = append(e.text, '\n')
		case err != nil:
			return err
		}
		line := bytes.TrimRight(e.text[lineStart:], "\r\n")
		if len(line) == 0 {
			return nil
		}
		if value, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			e.data = append(e.data, bytes.TrimPrefix(value, []byte(" "))...)
		}
		lineStart = len(e.text)
	}
	return errors.New("an event is too large")
}
