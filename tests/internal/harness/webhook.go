package harness

import (
	"context"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"sync"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// Webhook plays an admission webhook, Mutating or Validating, until the spec ends or remove is called. match holds the
// fields of its configuration that say which requests it gets.
func (c *Cluster) Webhook(flavour, match string, decide admission.HandlerFunc) (remove func()) {
	GinkgoHelper()
	server := httptest.NewTLSServer(&admission.Webhook{Handler: decide})
	authority := JSON(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	hook := fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: %sWebhookConfiguration,
		metadata: {name: test}, webhooks: [{name: policy.example.test, clientConfig: {url: %q, caBundle: %s},
			sideEffects: None, admissionReviewVersions: [v1], %s}]}`, flavour, server.URL, authority, match)
	c.MustApply("", hook)
	remove = sync.OnceFunc(func() {
		c.Remove(Objects(hook)[0])
		server.CloseClientConnections()
		server.Close()
	})
	DeferCleanup(remove)
	return remove
}

// Admit is Webhook for the creates and updates of some resources, listed with commas, in one namespace.
func (c *Cluster) Admit(flavour, namespace, resources string, decide admission.HandlerFunc) (remove func()) {
	GinkgoHelper()
	match := fmt.Sprintf(`timeoutSeconds: 30, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %s}},
		rules: [{apiGroups: ["*"], apiVersions: ["*"], resources: [%s], operations: [CREATE, UPDATE]}]`,
		namespace, resources)
	return c.Webhook(flavour, match, decide)
}

// Hang makes the creates and updates of some resources in one namespace wait for a webhook that never answers. It
// returns a poll of how many requests are waiting.
func (c *Cluster) Hang(namespace, resources string) (waiting func() int32) {
	GinkgoHelper()
	var count atomic.Int32
	c.Admit("Validating", namespace, resources, func(ctx context.Context, _ admission.Request) admission.Response {
		count.Add(1)
		defer count.Add(-1)
		<-ctx.Done()
		return admission.Denied("too late")
	})
	return count.Load
}
