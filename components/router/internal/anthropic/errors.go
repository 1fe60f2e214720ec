package anthropic

import (
	"net/http"

	"github.com/tidwall/gjson"
)

// statusOverloaded is Anthropic's own status for a service that has no capacity left.
const statusOverloaded = 529

// Error returns the body of an error in Anthropic's form, with the error type that belongs to the status.
func Error(status int, message string) []byte {
	return appendErrorBody(nil, status, message)
}

// AppendError appends an error event, which ends a stream.
func AppendError(out []byte, status int, message string) []byte {
	out = append(out, "event: error\ndata: "...)
	return append(appendErrorBody(out, status, message), "\n\n"...)
}

func appendErrorBody(out []byte, status int, message string) []byte {
	out = appendAll(out, `{"type":"error","error":{"type":"`, errorType(status), `","message":`)
	return append(gjson.AppendJSONString(out, message), "}}"...)
}

func errorType(status int) string {
	switch status {
	case http.StatusUnauthorized:
		return "authentication_error"
	case http.StatusPaymentRequired:
		return "billing_error"
	case http.StatusForbidden:
		return "permission_error"
	case http.StatusNotFound:
		return "not_found_error"
	case http.StatusConflict:
		return "conflict_error"
	case http.StatusRequestEntityTooLarge:
		return "request_too_large"
	case http.StatusTooManyRequests:
		return "rate_limit_error"
	case http.StatusRequestTimeout, http.StatusGatewayTimeout:
		return "timeout_error"
	case http.StatusServiceUnavailable, statusOverloaded:
		return "overloaded_error"
	}
	if status >= http.StatusBadRequest && status < http.StatusInternalServerError {
		return "invalid_request_error"
	}
	return "api_error"
}
