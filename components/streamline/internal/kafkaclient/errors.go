package kafkaclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"

	"github.com/twmb/franz-go/pkg/kerr"
	"k8s.io/utils/ptr"
)

var (
	errNoResponse       = errors.New("no response")
	errConnectionClosed = errors.New("connection closed")
	errTopicMissing     = errors.New("the broker's response does not mention the topic")
)

// stableError removes ports and addresses from an error. They differ between tries, so each failure would otherwise
// cause another write of the status.
func stableError(err error) error {
	if kafkaErr, ok := errors.AsType[*kerr.Error](err); ok {
		return kafkaErr
	}
	networkErr, isNetworkErr := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded), isNetworkErr && networkErr.Timeout():
		return errNoResponse
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return errConnectionClosed
	case isNetworkErr:
		return networkErr.Err
	}
	return err
}

// Refusal is an error code in a broker's response. Unlike other errors, it shows that the broker can be reached.
type Refusal struct {
	code    *kerr.Error
	message string
}

// RefusalOf returns the *Refusal for an error code and its optional message, or nil if the code means success.
func RefusalOf(code int16, message *string) error {
	if code == 0 {
		return nil
	}
	return &Refusal{code: kerr.TypedErrorForCode(code), message: ptr.Deref(message, "")}
}

// Error returns the name of the code, followed by at most 300 characters of the broker's message.
func (r *Refusal) Error() string {
	if r.message == "" {
		return r.code.Error()
	}
	return fmt.Sprintf("%s: %.300s", r.code.Message, r.message)
}

// Unwrap returns the *kerr.Error, so that errors.Is can test for a code.
func (r *Refusal) Unwrap() error { return r.code }

// IsRefusal reports whether the broker rejected a request, as opposed to not responding.
func IsRefusal(err error) bool {
	_, ok := errors.AsType[*Refusal](err)
	return ok
}

// Refusals holds, for each topic of a request, why the broker did not act on that topic. The entry is nil if the broker
// reported success.
type Refusals map[string]error

// newRefusals counts every topic as refused until the response says otherwise, because the Streamline broker refuses a
// topic by leaving it out of the response.
func newRefusals(names []string) Refusals {
	refusals := Refusals{}
	for _, name := range names {
		refusals[name] = errTopicMissing
	}
	return refusals
}

func (r Refusals) record(name string, code int16, message *string) {
	r[name] = RefusalOf(code, message)
}
