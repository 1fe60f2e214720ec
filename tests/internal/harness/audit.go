package harness

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Request is one line of the audit log.
type Request struct {
	Verb, RequestURI, Stage  string
	User                     struct{ Username string }
	ObjectRef                struct{ Resource, Subresource, Name string }
	ResponseStatus           struct{ Code int }
	RequestReceivedTimestamp metav1.MicroTime
}

// String returns "verb resource/name/subresource code". The verb of a dry run is "dry-run".
func (r Request) String() string {
	verb, ref := r.Verb, r.ObjectRef
	if strings.Contains(r.RequestURI, "dryRun=") {
		verb = "dry-run"
	}
	target := cmp.Or(path.Join(ref.Resource, ref.Name, ref.Subresource), r.RequestURI)
	return fmt.Sprintf("%s %s %d", verb, target, r.ResponseStatus.Code)
}

// isCounted reports whether a request has completed, and is neither for a lease nor an accepted watch or log stream.
func (r Request) isCounted() bool {
	isStream := (r.Verb == "watch" || r.ObjectRef.Subresource == "log") && r.ResponseStatus.Code == 200
	return !isStream && r.ObjectRef.Resource != "leases" && r.Stage == "ResponseComplete"
}

// AuditFromNow returns a poll of the requests that the account kingpost-name makes from now on, or, for "", all of
// Kingpost's accounts. Leases are left out, and so are the watches and log streams that the server accepted.
func (c *Cluster) AuditFromNow(name string) func() []Request {
	GinkgoHelper()
	since := metav1.NowMicro()
	log, err := os.Open(c.AuditLog)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(log.Close)
	_, err = log.Seek(0, io.SeekEnd)
	Expect(err).NotTo(HaveOccurred())

	var requests []Request
	var unfinished []byte
	return func() []Request {
		added, err := io.ReadAll(log)
		Expect(err).NotTo(HaveOccurred())
		lines := bytes.Split(append(unfinished, added...), []byte("\n"))
		unfinished = lines[len(lines)-1]
		for _, line := range lines[:len(lines)-1] {
			var r Request
			if json.Unmarshal(line, &r) != nil || !strings.Contains(r.User.Username, ":kingpost-"+name) {
				continue
			}
			if since.Before(&r.RequestReceivedTimestamp) && r.isCounted() {
				requests = append(requests, r)
			}
		}
		return slices.Clone(requests)
	}
}

// RequestsFromNow is AuditFromNow as strings, with only the requests that match all the patterns.
func (c *Cluster) RequestsFromNow(name string, patterns ...string) func() []string {
	GinkgoHelper()
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile(pattern))
	}
	audit := c.AuditFromNow(name)
	return func() []string {
		var requests []string
		for _, r := range audit() {
			misses := func(pattern *regexp.Regexp) bool { return !pattern.MatchString(r.String()) }
			if !slices.ContainsFunc(compiled, misses) {
				requests = append(requests, r.String())
			}
		}
		return requests
	}
}

// Patterns for RequestsFromNow.
const (
	// Writes matches every attempt to change something.
	Writes = `^(create|update|patch|delete)`
	// Succeeded matches every request that the server accepted.
	Succeeded = ` 2\d\d$`
)

// AwaitQuiet returns once Kingpost has made no successful write for a whole period.
func (c *Cluster) AwaitQuiet(period time.Duration) {
	GinkgoHelper()
	writes := c.RequestsFromNow("", Writes, Succeeded)
	seen := -1
	Eventually(func() []string {
		all := writes()
		recent := append([]string{}, all[max(seen, 0):]...)
		if seen < 0 {
			recent = append(recent, "not watched yet")
		}
		seen = len(all)
		return recent
	}).WithPolling(period).Should(BeEmpty())
}
