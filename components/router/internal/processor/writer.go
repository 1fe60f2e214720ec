package processor

import (
	"net/http"
	"strconv"
	"time"
)

// answerWriter writes an answer to a client, and gives up on a client that has stopped reading.
type answerWriter struct {
	response   http.ResponseWriter
	controller *http.ResponseController
	timeout    time.Duration

	// status is 0 until the answer has begun.
	status int
	// hasUnsent means that something was written since the last flush.
	hasUnsent bool
	failed    bool
}

func newAnswerWriter(w http.ResponseWriter, timeout time.Duration) *answerWriter {
	return &answerWriter{response: w, controller: http.NewResponseController(w), timeout: timeout}
}

// Header returns the answer's headers.
func (w *answerWriter) Header() http.Header { return w.response.Header() }

func (w *answerWriter) begin(status int, contentType string) {
	w.status = status
	w.Header().Set("Content-Type", contentType)
	w.response.WriteHeader(status)
}

func (w *answerWriter) writeJSON(status int, body []byte) {
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.begin(status, "application/json")
	_ = w.write(body) // Nothing follows it.
}

func (w *answerWriter) write(piece []byte) error {
	if len(piece) == 0 {
		return nil
	}
	_ = w.controller.SetWriteDeadline(time.Now().Add(w.timeout)) // The write reports a closed connection too.
	_, err := w.response.Write(piece)
	w.hasUnsent = true
	w.failed = w.failed || err != nil
	return err
}

func (w *answerWriter) flush() error {
	if !w.hasUnsent {
		return nil
	}
	w.hasUnsent = false
	err := w.controller.Flush()
	w.failed = w.failed || err != nil
	return err
}
