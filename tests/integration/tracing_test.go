//go:build integration

package integration

import (
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/tests/doubles/otlp"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// spanPaths returns a poll that lists each span below its ancestors, as in "reconcile Router default@2 > apply ...".
func spanPaths(receiver *otlp.Receiver) func() []string {
	return func() (paths []string) {
		spans := receiver.Spans()
		var pathOf func(otlp.Span) string
		pathOf = func(span otlp.Span) string {
			own := fmt.Sprintf("%s %s@%s", span.Name, span.Attributes["kingpost.name"], span.Attributes["kingpost.generation"])
			isParent := func(s otlp.Span) bool { return s.TraceID == span.TraceID && s.ID == span.ParentID }
			if i := slices.IndexFunc(spans, isParent); i >= 0 {
				return pathOf(spans[i]) + " > " + own
			}
			return span.Attributes["service.name"] + ": " + own
		}
		for _, span := range spans {
			paths = append(paths, pathOf(span))
		}
		return paths
	}
}

var _ = Describe("Tracing", func() {
	AfterEach(settlePlatform)

	It("follows a Platform's edit down to the apply, reaches the controllers, and copies no credential", func() {
		receiver := otlp.NewReceiver()
		receiver.Start()
		DeferCleanup(receiver.Close)
		const headers, credential = "OTEL_EXPORTER_OTLP_HEADERS", "hunter2"
		manager := Fetch(cluster, Controller("operator"))
		variables := JSON(manager.Spec.Template.Spec.Containers[0].Env)
		cluster.Set(manager, "/spec/template/spec/containers/0/env", `[{name: `+headers+`, valueFrom: {secretKeyRef: {name: otlp, key: headers}}}]`)
		plane.Env = []string{headers + "=authorization=" + credential, "OTEL_BSP_SCHEDULE_DELAY=50"}
		plane.Restart("operator")
		plane.Env = nil
		DeferCleanup(func() {
			cluster.Set(manager, "/spec/template/spec/containers/0/env", variables)
			plane.RollOut(Controller("operator"))
			plane.Restart("operator")
		})
		restartAsRendered("router") // The suite starts the controller with other flags than its pod has.
		namespace := cluster.NewNamespace()
		cluster.MustApply(namespace, File("config/samples/semanticrouter.yaml"))
		router := Fetch(cluster, Named[appsv1.Deployment](namespace, "chat"))
		untraced := podSpec("router")

		By("setting the endpoint")
		cluster.Edit(Platform(), fmt.Sprintf(`spec: {monitoring: {tracing: {endpoint: %q}}}`, receiver.URL))
		Eventually(rollingOut(Names...)).Should(BeReady())
		generation := Fetch(cluster, Platform()).Generation
		for name, kind := range map[string]string{"router": "Router", "traefik-officer": "TraefikOfficer", "streamline": "Streamline"} {
			deployment := Fetch(cluster, Controller(name))
			Eventually(spanPaths(receiver)).Should(ContainElement(MatchRegexp(
				`^kingpost-operator: reconcile Platform default@%d > reconcile %s default@\d+ > apply Deployment %s@%d$`,
				generation, kind, deployment.Name, deployment.Generation)))
			Expect(podSpec(name).Containers[0]).To(And(haveVariable("OTEL_EXPORTER_OTLP_ENDPOINT", receiver.URL),
				HaveField("Env", ContainElement(And(HaveField("Name", headers), HaveField("ValueFrom.SecretKeyRef.Name", "otlp"))))))
			Expect(JSON(deployment)).NotTo(ContainSubstring(credential))
		}
		Expect(receiver.Spans()).To(HaveEach(HaveField("Authorization", credential)))

		By("running a controller as its pod would")
		restartAsRendered("router")
		Eventually(spanPaths(receiver)).Should(ContainElement(HavePrefix("kingpost-router: reconcile SemanticRouter chat@1")))
		Expect(Fetch(cluster, Named[appsv1.Deployment](namespace, "chat")).Spec).To(BeComparableTo(router.Spec))

		By("recording a refused apply without the refused value")
		cluster.Edit(Platform(), `spec: {components: {router: {scheduling: {nodeSelector: {key: "`+credential+` !"}}}}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled(credential))
		Eventually(receiver.Spans).Should(ContainElement(And(HaveField("Name", "reconcile Router"), HaveField("Attributes", HaveKeyWithValue("error.type", "Invalid")))))
		Expect(receiver.Spans()).NotTo(ContainElement(HaveField("Text", ContainSubstring(credential))))

		settlePlatform()
		Expect(podSpec("router")).To(BeComparableTo(untraced))
	})

	It("refuses a bad endpoint, and names the field", func() {
		for _, endpoint := range []string{"collector:4317", "https://me:password@collector"} {
			patch := fmt.Appendf(nil, `{"spec": {"monitoring": {"tracing": {"endpoint": %q}}}}`, endpoint)
			Expect(cluster.Patch(ctx, Platform(), client.RawPatch(types.MergePatchType, patch))).To(
				MatchError(And(ContainSubstring("spec.monitoring.tracing.endpoint"), ContainSubstring("must be an http or https URL"))))
		}
		before := podSpec("router")
		cluster.Edit(Platform(), `spec: {monitoring: {tracing: {endpoint: "http://127.0.0.1:70000"}}}`)
		Eventually(Live(cluster, Platform())).Should(BeStalled("spec.monitoring.tracing.endpoint: has a port"))
		Expect(podSpec("router")).To(BeComparableTo(before))
	})
})
