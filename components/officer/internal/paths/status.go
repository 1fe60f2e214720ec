package paths

import "net/http"

// IsServerError reports whether a status counts as a server error.
func IsServerError(status int) bool { return status >= http.StatusInternalServerError }

// IsClientError reports whether a status counts as a client error.
func IsClientError(status int) bool { return status >= http.StatusBadRequest && !IsServerError(status) }

// IsTimed reports whether the duration of a request with this status is a latency. For an upgraded or an aborted
// connection, it is the lifetime of the connection.
func IsTimed(status int) bool { return status > http.StatusSwitchingProtocols }
