package exporter

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
)

// failureInterval is the least time between two lines about failures.
const failureInterval = 10 * time.Minute

// failureLog logs the SDK's errors, which are mostly failed exports. A receiver that is down fails every export.
type failureLog struct {
	log logr.Logger
	// credentials are left out of each line, because a receiver may quote one that it refuses.
	credentials []string

	mu       sync.Mutex
	loggedAt time.Time
	// failures counts the errors since the last line.
	failures int
}

// minCredential is the size below which a word in a header is taken for a scheme such as Bearer, or for a setting.
const minCredential = 7

// credentialsIn returns the long words in the values of a list of headers.
func credentialsIn(headers string) (words []string) {
	for header := range strings.SplitSeq(headers, ",") {
		_, escaped, _ := strings.Cut(header, "=")
		value, _ := url.PathUnescape(escaped) // The SDK does not send a header with a wrong escape.
		words = append(words, strings.Fields(value)...)
	}
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < minCredential })
}

// Handle implements otel.ErrorHandler.
func (f *failureLog) Handle(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.failures++
	if time.Since(f.loggedAt) < failureInterval {
		return
	}
	// The error may include the receiver's whole response.
	text := err.Error()
	for _, credential := range f.credentials {
		text = strings.ReplaceAll(text, credential, "<hidden>")
	}
	f.log.Error(fmt.Errorf("%.400s", text), "Tracing has failed, and spans may be lost", "failures", f.failures)
	f.loggedAt, f.failures = time.Now(), 0
}

// messagesOnly is the SDK's logger. It leaves out the details of each line, because the SDK quotes a header that it
// cannot parse, with the credential in it.
type messagesOnly struct{ log logr.Logger }

func (m messagesOnly) Error(_ error, message string, _ ...any) {
	m.log.Error(nil, "An OTEL_ variable has a mistake", "step", message)
}

func (messagesOnly) Init(logr.RuntimeInfo)            {}
func (messagesOnly) Enabled(int) bool                 { return false }
func (messagesOnly) Info(int, string, ...any)         {}
func (m messagesOnly) WithValues(...any) logr.LogSink { return m }
func (m messagesOnly) WithName(string) logr.LogSink   { return m }
