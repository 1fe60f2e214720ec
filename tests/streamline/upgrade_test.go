//go:build integration

package streamline

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = It("An upgrade of Kingpost restarts no broker, and its change comes with the next reason to restart", func() {
	const next = "example.test/kingpost:2"
	putSecret("tuning", map[string]string{"level": "1"})
	b := readyBroker(authBuild, authenticated+"tls: {enabled: true}")
	b.readyTopic("log", "")
	// These have no pod.
	const env = "env: [{name: LEVEL, valueFrom: {secretKeyRef: {name: tuning, key: level}}}], "
	for name, spec := range map[string]string{"edited": "", "joined": authenticated, "tuned": env, "asked": ""} {
		cluster.MustApply(namespace, manifest("StreamlineCluster", name, spec+"image: "+authBuild))
		Fetch(cluster, Named[appsv1.StatefulSet](namespace, name))
	}
	template := func(name string) corev1.PodTemplateSpec {
		return Fetch(cluster, Named[appsv1.StatefulSet](namespace, name)).Spec.Template
	}
	sidecar := func(name string) string { return template(name).Spec.Containers[1].Image }
	before := template("orders")

	plane.Restart("streamline", flags[0], "--image="+next)
	DeferCleanup(func() { plane.Restart("streamline", flags...) })
	pending := HaveCondition("RestartPending", true, "kubectl rollout restart statefulset/orders")
	Eventually(b.Live).Should(And(BeReady(), pending, HaveField("Status.SidecarImage", Image)))

	By("writing nothing after one more restart of the controller")
	cluster.AwaitQuiet(time.Second)
	writes := cluster.RequestsFromNow("streamline", Writes, " (secrets|statefulsets|streamline)")
	plane.Restart("streamline", flags[0], "--image="+next)
	b.awaitAudits(3)
	Expect(writes()).To(BeEmpty())

	By("repairing drift from the held template, and waiting through edits that no pod needs")
	b.With(func() { // The node stands still.
		cluster.Edit(b.Set, `spec: {template: {spec: {terminationGracePeriodSeconds: 1, hostname: other}}}`)
		Eventually(template).WithArguments("orders").Should(BeComparableTo(before))
	})
	config := Fetch(cluster, secret(before.Annotations["kingpost.io/config"]))
	cluster.Remove(config)
	Eventually(Live(cluster, config)).Should(And(Replace(config), HaveField("Data", config.Data)))
	cluster.Edit(b.resource, `spec: {replicas: 1, engine: Streamline}`)
	Eventually(b.Live).Should(And(BeReady(), pending, HaveField("Status.ObservedGeneration", BeEquivalentTo(2))))
	Expect(template("orders")).To(BeComparableTo(before))
	Expect(b.Starts()).To(Equal(1))

	By("taking the change with an edit, a new user, a new value, a request or a rollout restart")
	Expect([]string{sidecar("edited"), sidecar("joined"), sidecar("tuned"), sidecar("asked")}).To(HaveEach(Image))
	cluster.Edit(clusterNamed("edited"), `spec: {logLevel: error}`)
	cluster.MustApply(namespace, manifest("StreamlineUser", "app", "clusterRef: joined, authentication: {type: scram-sha-512}"))
	putSecret("tuning", map[string]string{"level": "2"})
	Expect(cluster.Kingpost("restart", "asked", "-n", namespace, "--wait=false")).To(ContainSubstring("Asked for a restart"))
	cluster.Edit(b.Set, `spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: "2027-01-01T00:00:00Z"}}}}`)
	for _, name := range []string{"edited", "joined", "tuned", "asked", "orders"} {
		Eventually(sidecar).WithArguments(name).Should(Equal(next), name)
	}
	Eventually(b.Live).Should(And(BeReady(), HaveCondition("RestartPending", false), HaveField("Status.SidecarImage", next)))
	Expect(b.Starts()).To(Equal(2))
})
