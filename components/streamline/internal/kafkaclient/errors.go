package kafkaclient

import (
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kerr"
	"k8s.io/utils/ptr"
)

// Refusal is a broker's no.
type Refusal struct {
	code    *kerr.Error
	message string
}

// RefusalOf returns nil for the code that means yes.
func RefusalOf(code int16, message *string) error {
	if code == 0 {
		return nil
	}
	return &Refusal{kerr.TypedErrorForCode(code), ptr.Deref(message, "")}
}

func (r *Refusal) Error() string {
	if r.message == "" {
		return r.code.Error()
	}
	return fmt.Sprintf("%s: %.300s", r.code.Message, r.message)
}

func (r *Refusal) Unwrap() error { return r.code }

// IsRefusal tells a broker's no from a failure to ask it.
func IsRefusal(err error) bool { return errors.As(err, new(*Refusal)) }

var errNoEntry = errors.New("the broker's answer leaves it out")

// Refusals holds, for each topic of a request, why the broker did not act on it. It is nil where it claims to have.
type Refusals map[string]error

// expect is for an answer that has to mention each name: the Streamline broker refuses by saying nothing.
func expect(names ...string) Refusals {
	r := Refusals{}
	for _, name := range names {
		r[name] = errNoEntry
	}
	return r
}

func (r Refusals) note(name string, code int16, message *string) { r[name] = RefusalOf(code, message) }
