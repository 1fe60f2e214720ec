package harness

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
)

// KillAfterWrite runs a kingpost command, and kills it right after its first write that is not spared, before it
// has the answer. It returns that write, or "" if the command ended by itself, with what the command printed.
func (c *Cluster) KillAfterWrite(isSpared func(write string) bool, args ...string) (write, output string, err error) {
	GinkgoHelper()
	kubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	cmd := c.Command(append(args, "--kubeconfig", kubeconfig)...)
	server, err := url.Parse(c.Config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport, err = rest.TransportFor(c.Config)
	Expect(err).NotTo(HaveOccurred())
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }

	var mu sync.Mutex // It is held until the process has started.
	proxy.ModifyResponse = func(response *http.Response) error {
		mu.Lock()
		defer mu.Unlock()
		request := response.Request
		name := request.Method + " " + request.URL.Path
		isStored := request.Method != http.MethodGet && response.StatusCode < http.StatusMultipleChoices &&
			!request.URL.Query().Has("dryRun") && !strings.HasSuffix(name, "reviews")
		if !isStored || isSpared(name) {
			return nil
		}
		write = name
		return errors.Join(errors.New("killed"), cmd.Process.Kill())
	}
	front := httptest.NewServer(proxy)
	Expect(os.WriteFile(kubeconfig, []byte(`{current-context: x, contexts: [{name: x, context: {cluster: c}}],
clusters: [{name: c, cluster: {server: "`+front.URL+`"}}]}`), 0o600)).To(Succeed())

	var printed strings.Builder
	cmd.Stdout, cmd.Stderr = &printed, &printed
	mu.Lock()
	err = cmd.Start()
	mu.Unlock()
	Expect(err).NotTo(HaveOccurred())
	err = cmd.Wait()
	front.Close()
	return write, printed.String(), err
}

// KillAfterEachWrite runs a kingpost command again and again, and kills it after each write, until it ends by itself.
// It returns the writes, and what the last run printed. A patch may be sent again, so only its first time counts.
func (c *Cluster) KillAfterEachWrite(args ...string) (writes []string, output string) {
	GinkgoHelper()
	patched := map[string]bool{}
	for {
		write, output, err := c.KillAfterWrite(func(write string) bool { return patched[write] }, args...)
		if write == "" {
			Expect(err).NotTo(HaveOccurred(), output)
			return writes, output
		}
		writes, patched[write] = append(writes, write), strings.HasPrefix(write, http.MethodPatch)
		Expect(len(writes)).To(BeNumerically("<", 500), "the command does not get on: %s", output)
	}
}
