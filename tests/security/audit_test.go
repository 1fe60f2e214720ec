//go:build integration

package security

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// request is a line of the audit log. The harness leaves out watches, which are how the controllers read a Secret.
type request struct {
	Verb, RequestURI string
	User             struct{ Username string }
	ObjectRef        struct{ Namespace, Resource string }
}

func (r request) isRead() bool { return r.Verb == "get" || r.Verb == "list" || r.Verb == "watch" }

// audited returns the requests that Kingpost's accounts have made so far and that match, as "verb URI".
func audited(matches func(request) bool) (requests []string) {
	GinkgoHelper()
	log, err := os.Open(admin.AuditLog)
	Expect(err).NotTo(HaveOccurred())
	defer log.Close() //nolint:errcheck // It was only read.
	for lines := json.NewDecoder(log); ; {
		var r request
		err := lines.Decode(&r)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) { // The server may be writing the last line.
			return requests
		}
		Expect(err).NotTo(HaveOccurred())
		if strings.Contains(r.User.Username, ":kingpost-") && matches(r) {
			requests = append(requests, r.Verb+" "+r.RequestURI)
		}
	}
}

// requestsIn returns a poll of all that Kingpost has asked for in a namespace.
func requestsIn(namespace string) func() []string {
	return func() []string { return audited(func(r request) bool { return r.ObjectRef.Namespace == namespace }) }
}
