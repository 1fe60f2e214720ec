//go:build integration

package integration

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// processorFile returns the file that the processor of a new pod would read.
func (c chat) processorFile() (string, error) {
	volumes := Fetch(cluster, c.deployment).Spec.Template.Spec.Volumes
	source := volumes[slices.IndexFunc(volumes, func(v corev1.Volume) bool { return v.Name == "processor-config" })].Secret
	secret, err := Live(cluster, Named[corev1.Secret](c.Namespace, source.SecretName))()
	return string(secret.Data["processor.json"]), err
}

func acceptKey(key string) types.GomegaMatcher {
	return ContainSubstring(fmt.Sprintf("%x", sha256.Sum256([]byte(key))))
}

var _ = Describe("A router's client", func() {
	It("gets one generated key, which lasts until its Secret or the client is removed", func() {
		c := newChat(`clients: [{name: search}, {name: support}]`)
		secret := Named[corev1.Secret](c.Namespace, "chat-client-search")
		key := func() string { return string(Fetch(cluster, secret).Data["key"]) }
		Eventually(c.rolledOut).Should(And(BeReady(), HaveCondition("Exposed", false, "with a login")))
		first := key()
		Expect(len(first)).To(BeNumerically(">=", 40))
		Expect(Fetch(cluster, secret).OwnerReferences).To(HaveLen(1))
		Expect(c.processorFile()).To(And(acceptKey(first), Not(ContainSubstring(first))))
		Expect(c.generation()).To(BeEquivalentTo(1), "no pod started without the key")

		plane.Restart("router")
		cluster.AwaitQuiet(500 * time.Millisecond)
		Consistently(cluster.RequestsFromNow("router")).Should(BeEmpty())
		c.edit(`replicas: 2`)
		cluster.Edit(secret, `stringData: {key.secondary: second}`)
		Eventually(c.processorFile).Should(And(acceptKey(first), acceptKey("second")))
		cluster.Edit(secret, `{stringData: {key: second}, data: {key.secondary: null}}`)
		Eventually(c.processorFile).Should(And(Not(acceptKey(first)), acceptKey("second")))
		Eventually(c.rolledOut).Should(BeReady())
		Expect(key()).To(Equal("second"), "an edit of the key is not drift")

		Expect(cluster.Delete(ctx, secret)).To(Succeed())
		Eventually(c.processorFile).ShouldNot(acceptKey("second"))
		third := key()
		Expect(c.processorFile()).To(acceptKey(third))

		c.edit(`clients: [{name: support}]`)
		Eventually(c.rolledOut).Should(BeReady())
		Expect(c.processorFile()).NotTo(acceptKey(third))
		Eventually(cluster.Gone(secret)).Should(BeTrue())
	})

	It("stalls the router by the name of its missing Secret, while the last good keys serve", func() {
		c := newChat(`clients: [{name: search, keySecretRef: {name: keys, key: search}}]`)
		Eventually(c.live).Should(BeStalled("spec.clients[0].keySecretRef: there is no Secret keys"))
		cluster.MustApply(c.Namespace, `{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {search: hush}}`)
		Eventually(c.rolledOut).Should(BeReady())

		cluster.Remove(Named[corev1.Secret](c.Namespace, "keys"))
		Eventually(c.live).Should(And(BeStalled("there is no Secret keys"), HaveCondition("Available", true)))
		Expect(c.processorFile()).To(acceptKey("hush"))
		Expect(c.files()).To(HaveEach(Not(ContainSubstring("hush"))))
	})

	It("does not take over a Secret that somebody else made", func() {
		c := newChat(``)
		Eventually(c.rolledOut).Should(BeReady())
		cluster.MustApply(c.Namespace, `{apiVersion: v1, kind: Secret, metadata: {name: chat-client-search}, stringData: {key: theirs}}`)
		generation := c.generation()
		c.edit(`clients: [{name: search}]`)
		Eventually(c.live).Should(BeStalled("chat-client-search", "kingpost.io/adopt"))
		Expect(c.generation()).To(Equal(generation))

		cluster.Edit(Named[corev1.Secret](c.Namespace, "chat-client-search"), `metadata: {annotations: {kingpost.io/adopt: "true"}}`)
		Eventually(c.rolledOut).Should(BeReady())
		Expect(c.processorFile()).To(acceptKey("theirs"))
	})
})
