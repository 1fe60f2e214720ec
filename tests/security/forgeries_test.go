//go:build integration

package security

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// forge creates an object with every mark that Kingpost leaves on its own.
func (t tenant) forge(manifest, managedBy, owner string, paused bool) *unstructured.Unstructured {
	GinkgoHelper()
	obj := Objects(manifest)[0]
	obj.SetNamespace(t.namespace)
	obj.SetLabels(map[string]string{"app.kubernetes.io/managed-by": managedBy})
	obj.SetAnnotations(map[string]string{"kingpost.io/owner": owner, "kingpost.io/paused": fmt.Sprint(paused)})
	Expect(t.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner("kingpost"))).To(Succeed())
	return obj
}

func markerOf(owner *unstructured.Unstructured) string {
	return owner.GetKind() + "/" + owner.GetNamespace() + "/" + owner.GetName()
}

// statusOf returns a poll of a resource's status, as JSON.
func statusOf(obj *unstructured.Unstructured) func() string {
	return func() string { return JSON(Fetch(admin, obj).Object["status"]) }
}

// runs plays Kubernetes for a resource's workload, whose one pod is ready or not.
func runs(owner *unstructured.Unstructured, ready int) *unstructured.Unstructured {
	GinkgoHelper()
	kind := map[bool]string{true: "Deployment", false: "StatefulSet"}[owner.GetKind() == "SemanticRouter"]
	w := workload(kind, owner.GetNamespace(), owner.GetName())
	admin.SetStatus(w, fmt.Sprintf(`{observedGeneration: %d, replicas: %d, updatedReplicas: %[2]d, readyReplicas: %[2]d, availableReplicas: %[2]d}`, w.GetGeneration(), ready))
	Eventually(statusOf(owner)).ShouldNot(ContainSubstring("waiting for the rollout to start"))
	return w
}

// A forgery must do nothing, which the specs can show only after the real thing has been seen to work.
var _ = Describe("What a tenant puts in its namespace", func() {
	var t, neighbour tenant
	BeforeEach(func() { t, neighbour = newTenant(), newTenant() })

	DescribeTable("does not become another's by its owner marker",
		func(managedBy string, resources ...string) {
			var owner *unstructured.Unstructured
			for _, resource := range resources {
				owner = neighbour.add(resource)
			}
			if owner.GetKind() != "StreamlineUser" {
				runs(owner, 1)
			}
			const manifest = `{apiVersion: v1, kind: Secret, metadata: {name: %s}}`
			t.forge(fmt.Sprintf(manifest, "paused"), managedBy, markerOf(owner), true)
			t.forge(fmt.Sprintf(manifest, "decoy"), managedBy, markerOf(owner), false)
			stray := neighbour.forge(fmt.Sprintf(manifest, "stray"), managedBy, markerOf(owner), false)
			if owner.GetKind() == "StreamlineUser" { // With no broker to take it, only a missing connection Secret is written.
				Eventually(func() bool {
					_ = admin.Delete(ctx, Named[corev1.Secret](neighbour.namespace, "checkout-connection")) // It may not be back yet.
					return admin.Gone(stray)()
				}).WithPolling(300 * time.Millisecond).Should(BeTrue())
			}
			Eventually(admin.Gone(stray)).Should(BeTrue())
			Expect(requestsIn(t.namespace)()).To(BeEmpty())
			Expect(statusOf(owner)()).NotTo(ContainSubstring("Paused"))
		},
		Entry("of a SemanticRouter", "kingpost", router),
		Entry("of a StreamlineCluster", "streamline-operator", broker),
		Entry("of a StreamlineUser", "streamline-operator", broker, user),
	)

	It("is not blamed for another's rollout, if it is a pod", func() {
		owner := neighbour.add(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat}, spec: {persistence: {enabled: false}}}`)
		deployment := runs(owner, 0)
		for _, in := range []tenant{t, neighbour} {
			pod := podOf(deployment)
			pod.Namespace, pod.Name = in.namespace, map[tenant]string{t: "first", neighbour: "second"}[in] // Of equal faults, the first name's is told.
			Expect(in.Create(ctx, pod)).To(Succeed())
			admin.SetStatus(pod, `containerStatuses: [{name: router, image: a, imageID: "", ready: false, restartCount: 3,
				state: {terminated: {exitCode: 1, message: words of `+in.namespace+`}}}]`)
		}
		Eventually(Live(admin, Named[routerv1.SemanticRouter](neighbour.namespace, "chat"))).Should(BeStalled("words of " + neighbour.namespace))
	})

	It("is not the cause of another's trouble, if it is an Event", func() {
		owner := neighbour.add(broker)
		set := runs(owner, 0)
		warn := func(in tenant, note string) {
			in.MustApply(in.namespace, fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: warning}, type: Warning, reason: FailedCreate, message: %s,
				eventTime: %q, action: Create, reportingComponent: a.test/b, reportingInstance: c,
				involvedObject: {apiVersion: apps/v1, kind: StatefulSet, namespace: %s, name: orders, uid: %s}}`,
				note, time.Now().UTC().Format(metav1.RFC3339Micro), neighbour.namespace, set.GetUID()))
		}
		warn(neighbour, "a true cause")
		live := Live(admin, Named[streamlinev1.StreamlineCluster](neighbour.namespace, "orders"))
		Eventually(live).Should(HaveCondition("Ready", false, "a true cause"))
		warn(t, "this violates PodSecurity")
		Consistently(live).Should(HaveCondition("Ready", false, "a true cause"))
	})

	// The shipped roles give nobody a status, but a role with a wildcard does.
	DescribeTable("deletes nothing elsewhere, if it is an inventory",
		func(resource string) {
			owner := t.add(resource)
			runs(owner, 1)
			Expect(t.Status().Update(ctx, Fetch(admin, owner))).To(MatchError(ContainSubstring("forbidden")))
			entry := func(in tenant, name, claimedNamespace, claimedName string) string {
				in.MustApply(in.namespace, secret(name, "forged-login"))
				return fmt.Sprintf(`{apiVersion: v1, kind: Secret, namespace: %q, name: %q, uid: %s}`,
					claimedNamespace, claimedName, Fetch(admin, Named[corev1.Secret](in.namespace, name)).UID)
			}
			admin.SetStatus(owner, fmt.Sprintf("inventory: [%s, %s, %s, %s]", entry(t, "own", t.namespace, "own"), entry(neighbour, "a", neighbour.namespace, "a"),
				entry(neighbour, "b", t.namespace, "../../"+neighbour.namespace+"/secrets/b"), entry(neighbour, "c", "", "../namespaces/"+neighbour.namespace+"/secrets/c")))
			Eventually(admin.Gone(Named[corev1.Secret](t.namespace, "own"))).Should(BeTrue())
			Eventually(statusOf(owner)).ShouldNot(ContainSubstring(neighbour.namespace))
			Expect(requestsIn(neighbour.namespace)()).To(BeEmpty())
		},
		Entry("of a SemanticRouter", router), Entry("of a StreamlineCluster", broker),
	)

	It("reads no Secret elsewhere, if it is the name of a broker's policy", func() {
		owner := t.add(broker)
		t.Edit(owner, `metadata: {annotations: {kingpost.io/paused: "true"}}`)
		for _, name := range []string{"../../" + neighbour.namespace + "/secrets/treasure", "treasure"} {
			t.Edit(Named[appsv1.StatefulSet](t.namespace, "orders"), `spec: {template: {metadata: {annotations: {kingpost.io/config: "`+name+`"}}}}`)
			t.Edit(owner, `spec: {nodeSelector: {length: "`+fmt.Sprint(len(name))+`"}}`)
			awaitPass(owner)
		}
		Eventually(requestsIn(t.namespace)).Should(ContainElement(MatchRegexp(`/secrets\?.*treasure`)))
		Expect(requestsIn(neighbour.namespace)()).To(BeEmpty())
	})

	It("counts for no more brokers than a spec may have, if it is a StatefulSet's size", func() {
		owner := t.add(kafka)
		t.Edit(Fetch(admin, Named[corev1.PersistentVolumeClaim](t.namespace, "data-events-0")), `metadata: {annotations: {kingpost.io/cluster-id: founded}}`)
		set := Named[appsv1.StatefulSet](t.namespace, "events")
		Eventually(Live(admin, set)).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(3))))
		t.Edit(owner, `metadata: {annotations: {kingpost.io/paused: "true"}}`) // A pass that had read 3 would undo the edit.
		Eventually(statusOf(owner)).Should(ContainSubstring("Paused"))
		t.Edit(set, `spec: {replicas: 101}`) // Without the bound, two billion would take all the controller's memory.
		Consistently(Live(admin, set)).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(101))))
		t.Edit(owner, `metadata: {annotations: null}`)
		Eventually(Live(admin, set)).Should(HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(100))))
	})

	It("neither holds up the Platform nor shows in its plan, with a component's marker", func() {
		const binding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: %s}, roleRef: {kind: ClusterRole, name: kingpost-operands-view}}`
		forged := []*unstructured.Unstructured{
			t.forge(fmt.Sprintf(binding, "kingpost-log-reader"), "kingpost", "Router//default", true),
			t.forge(`{apiVersion: v1, kind: ConfigMap, metadata: {name: decoy}}`, "kingpost", "Router//default", false),
			t.forge(fmt.Sprintf(binding, "other"), "kingpost", "Streamline//default", false),
		}
		DeferCleanup(func() {
			for _, obj := range forged {
				admin.Remove(obj)
			}
		})
		Eventually(requestsIn(t.namespace)).Should(ContainElement(HaveSuffix("/rolebindings/other")))
		Consistently(Live(admin, Platform())).Should(BeReady())

		p := Fetch(admin, Platform())
		file := filepath.Join(GinkgoT().TempDir(), "platform.json")
		Expect(os.WriteFile(file, []byte(`{"apiVersion": "platform.kingpost.io/v1alpha1", "kind": "Platform", "metadata": {"name": "default"}, "spec": `+JSON(p.Spec)+`}`), 0o600)).To(Succeed())
		plan, _ := admin.Kingpost("plan", "-f", file) // It exits with 2 if another spec's resources have changes ahead.
		Expect(plan).To(And(MatchRegexp("Plan:|No changes"), Not(ContainSubstring("decoy")), Not(ContainSubstring("refused"))))
	})
})
