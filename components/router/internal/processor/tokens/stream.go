package tokens

import (
	"bytes"

	"github.com/tidwall/gjson"
)

// Stream follows the events of a streamed answer, of any of the OpenAI APIs.
type Stream struct {
	reported Usage
	// pieces counts the events that held a part of the answer, and pieceBytes is the size of those parts.
	pieces     int64
	pieceBytes int

	// Finished means that the backend has said that the answer is complete.
	Finished bool
	// Failed means that the backend has sent an error.
	Failed bool
}

// Add takes the data of the next event, and reports whether the event holds nothing but the usage.
func (s *Stream) Add(data []byte) (isOnlyUsage bool) {
	hasUsage, hasChoice := false, false
	for key, value := range gjson.ParseBytes(data).ForEach {
		switch key.Str {
		case "choices":
			hasChoice = s.addChoices(value)
		case "usage":
			hasUsage = value.IsObject()
			s.addUsage(value)
		case "delta":
			s.addPiece(len(value.Str))
		case "response":
			s.addUsage(value.Get("usage"))
		case "type":
			s.Finished = s.Finished || value.Str == "response.completed" || value.Str == "response.incomplete"
			s.Failed = s.Failed || value.Str == "response.failed" || value.Str == "error"
		case "error":
			s.Failed = s.Failed || value.Type != gjson.Null
		}
	}
	return hasUsage && !hasChoice
}

// IsEnd reports whether an event's data is the marker that ends a stream of chunks.
func IsEnd(data []byte) bool { return bytes.Equal(bytes.TrimSpace(data), []byte("[DONE]")) }

func (s *Stream) addChoices(choices gjson.Result) (hasChoice bool) {
	if !choices.IsArray() {
		return false
	}
	for _, choice := range choices.ForEach {
		hasChoice = true
		for key, value := range choice.ForEach {
			switch key.Str {
			case "delta":
				s.addPiece(textBytes(value))
			case "text":
				s.addPiece(len(value.Str))
			case "finish_reason":
				s.Finished = s.Finished || value.Str != ""
			}
		}
	}
	return hasChoice
}

func (s *Stream) addPiece(size int) {
	if size > 0 {
		s.pieces++
		s.pieceBytes += size
	}
}

func (s *Stream) addUsage(value gjson.Result) {
	if usage, found := fromJSON(value); found {
		s.reported = usage
	}
}

// Usage returns what the backend has reported. A stream that ends before such a report is charged for what has come:
// each piece is at least one token. input is the estimate for the request.
func (s *Stream) Usage(input int64) Usage {
	if s.reported != (Usage{}) && s.Finished {
		return s.reported
	}
	if s.reported.Input > 0 {
		input = s.reported.Input
	}
	return Usage{Input: input, Output: max(s.reported.Output, s.pieces, Estimate(s.pieceBytes)), Estimated: true}
}
