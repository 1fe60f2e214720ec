package processor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/components/router/internal/anthropic"
	"kingpost.io/kingpost/components/router/internal/limits"
	"kingpost.io/kingpost/components/router/internal/processor/forward"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// statusClientLeft stands in the log and the metrics for a request whose client left before the answer began.
const statusClientLeft = 499

// apiError is an error for the client. Its code goes in the log, and its message does not, since a backend's message
// can quote the prompt.
type apiError struct {
	status        int
	code, message string
	header        http.Header
	// openAIBody is set if a backend has given the error in OpenAI's form already.
	openAIBody []byte
}

func newError(status int, code, format string, args ...any) *apiError {
	return &apiError{status: status, code: code, message: fmt.Sprintf(format, args...), header: http.Header{}}
}

func (e *apiError) with(key, value string) *apiError {
	e.header.Set(key, value)
	return e
}

func errWrongKey(wasGiven bool) *apiError {
	message := "This router needs an API key. Send it in the header Authorization, after the word Bearer."
	if wasGiven {
		message = "The API key is not that of any client of this router."
	}
	return newError(http.StatusUnauthorized, "invalid_api_key", "%s", message).with("Www-Authenticate", "Bearer")
}

func errUnknownPath() *apiError {
	return newError(http.StatusNotFound, "not_found", "This router serves /v1/chat/completions, /v1/messages, "+
		"/v1/completions, /v1/responses, /v1/embeddings and /v1/models.")
}

func errWrongMethod(allowed string) *apiError {
	return newError(http.StatusMethodNotAllowed, "method_not_allowed", "This path takes only %s.", allowed).
		with("Allow", allowed)
}

func errBadRequest(cause error) *apiError {
	return newError(http.StatusBadRequest, "invalid_request", "%v", cause)
}

func errCompressedBody() *apiError {
	return newError(http.StatusUnsupportedMediaType, "unsupported_encoding", "The body must not be compressed.")
}

func errBodyTooLarge() *apiError {
	return newError(http.StatusRequestEntityTooLarge, "request_too_large",
		"The body is larger than the limit of %d MiB.", processorconfig.MaxBodyMiB)
}

func errOverloaded() *apiError {
	return newError(http.StatusServiceUnavailable, "overloaded",
		"The router has too many large requests open to take this one now.").with("Retry-After", "1")
}

func errUnknownModel() *apiError {
	return newError(http.StatusNotFound, "model_not_found",
		"No backend serves this model. GET /v1/models lists the models.")
}

func errForbiddenModel(client, model string) *apiError {
	return newError(http.StatusForbidden, "model_not_allowed", "The client %s may not use the model %s.", client, model)
}

func errLimitSpent(client string, refusal *limits.Refusal) *apiError {
	seconds := max(1, int(math.Ceil(refusal.RetryAfter.Seconds())))
	err := newError(http.StatusTooManyRequests, "rate_limit_exceeded",
		"The client %s has reached its limit %s of %d. Try again in %d s.", client, refusal.Limit, refusal.Value, seconds)
	return err.with("Retry-After", strconv.Itoa(seconds))
}

func errClientLeft() *apiError {
	return newError(statusClientLeft, "client_left", "The client has closed the connection.")
}

func errRouterFailed() *apiError {
	return newError(http.StatusInternalServerError, "router_failed", "The router has not decided on this request.")
}

func errBadAnswer(format string, args ...any) *apiError {
	return newError(http.StatusBadGateway, "invalid_answer", format, args...)
}

func errInterrupted() *apiError {
	return newError(http.StatusBadGateway, "answer_interrupted", "The backend's answer broke off before its end.")
}

// errFromBackend returns the error for an attempt that brought no success.
func errFromBackend(answer *forward.Answer) *apiError {
	switch {
	case answer.Cause != "":
		return newError(answer.Status, "backend_unavailable",
			"No backend of the model %s has answered: %s.", answer.Model.Name, answer.Cause)
	case answer.Result == forward.KeyRefused:
		// The backend's own message may quote the key, and its status would blame the caller's key.
		return newError(http.StatusBadGateway, "backend_key_refused",
			"The backend of the model %s has refused the router's own key.", answer.Model.Name)
	case answer.Status < http.StatusBadRequest:
		return errBadAnswer("The backend of the model %s has answered with the status %d.", answer.Model.Name, answer.Status)
	}
	body := answer.Start
	if key := answer.Endpoint.APIKey; key != "" {
		body = []byte(strings.ReplaceAll(string(body), key, "***"))
	}
	err := errFromBody(answer.Status, "backend_error", body)
	copyAnswerHeaders(err.header, answer)
	return err
}

// errFromBody returns the error that another program has answered with, in whichever form.
func errFromBody(status int, code string, body []byte) *apiError {
	if !json.Valid(body) {
		text := strings.TrimSpace(strings.ToValidUTF8(string(body[:min(len(body), 500)]), ""))
		return newError(status, code, "%s", cmp.Or(text, http.StatusText(status)))
	}
	get := func(path string) string { return gjson.GetBytes(body, path).String() }
	err := newError(status, code, "%s",
		cmp.Or(get("error.message"), get("message"), get("error"), get("detail"), http.StatusText(status)))
	if get("error.message") != "" {
		err.openAIBody = body
	}
	return err
}

type openAIError struct {
	Error struct {
		Message string  `json:"message"`
		Type    string  `json:"type"`
		Param   *string `json:"param"`
		Code    string  `json:"code"`
	} `json:"error"`
}

// inOpenAIForm returns the error's body.
func (e *apiError) inOpenAIForm() []byte {
	if e.openAIBody != nil {
		return e.openAIBody
	}
	var body openAIError
	body.Error.Message = e.message
	body.Error.Code = e.code
	switch {
	case e.status == http.StatusTooManyRequests:
		body.Error.Type = "rate_limit_error"
	case e.status >= http.StatusInternalServerError:
		body.Error.Type = "server_error"
	default:
		body.Error.Type = "invalid_request_error"
	}
	text, _ := json.Marshal(body) // It has only strings.
	return text
}

// writeError answers with an error, in the form of the API that the client speaks.
func (c *call) writeError(err *apiError) {
	if c.request.Context().Err() != nil && err.status != http.StatusRequestTimeout {
		err = errClientLeft()
	}
	c.outcome.cause = err.code
	if c.isFromRouter { // The router logs an error's whole body, and a backend's message can quote the prompt.
		err = newError(err.status, err.code, "%s", http.StatusText(err.status))
	}
	maps.Copy(c.writer.Header(), err.header)
	isAnthropic := strings.HasPrefix(c.request.URL.Path, "/v1"+string(apiMessages)) ||
		c.api == apiModels && c.request.Header.Get("Anthropic-Version") != ""
	if isAnthropic {
		c.writer.writeJSON(err.status, anthropic.Error(err.status, err.message))
		return
	}
	c.writer.writeJSON(err.status, err.inOpenAIForm())
}
