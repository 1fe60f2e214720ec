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
	return fmt.Sprintf("%s %s %d", verb, cmp.Or(path.Join(ref.Resource, ref.Name, ref.Subresource), r.RequestURI), r.ResponseStatus.Code)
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
			if json.Unmarshal(line, &r) != nil || !strings.Contains(r.User.Username, ":kingpost-"+name) || !since.Before(&r.RequestReceivedTimestamp) {
				continue
			}
			stream := (r.Verb == "watch" || r.ObjectRef.Subresource == "log") && r.ResponseStatus.Code == 200
			if !stream && r.ObjectRef.Resource != "leases" && r.Stage == "ResponseComplete" {
				requests = append(requests, r)
			}
		}
		return slices.Clone(requests)
	}
}

// RequestsFromNow is AuditFromNow as strings, with only those that match all the patterns.
func (c *Cluster) RequestsFromNow(name string, patterns ...string) func() []string {
	GinkgoHelper()
	audit := c.AuditFromNow(name)
	return func() []string {
		var requests []string
		for _, r := range audit() {
			if !slices.ContainsFunc(patterns, func(pattern string) bool { return !regexp.MustCompile(pattern).MatchString(r.String()) }) {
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
	// Succeeded matches what the server accepted.
	Succeeded = ` 2\d\d$`
)

// AwaitQuiet returns once Kingpost has made no successful write for a spell.
func (c *Cluster) AwaitQuiet(spell time.Duration) {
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
	}).WithPolling(spell).Should(BeEmpty())
}
