//go:build integration

package plan

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// adminOf returns the kubeconfig of an account that has the built-in role admin in one namespace, and nothing else.
func adminOf(namespace string) string {
	GinkgoHelper()
	plane.MustApply(Home, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: kingpost-`+namespace+`}}`)
	// The controller manager, which is not here, would gather these into the role admin.
	for _, role := range []string{"system:aggregate-to-admin", "system:aggregate-to-edit", "system:aggregate-to-view", "kingpost-operands-edit", "kingpost-operands-view"} {
		plane.MustApply(namespace, fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: %q},
			roleRef: {kind: ClusterRole, name: %[1]q}, subjects: [{kind: ServiceAccount, name: kingpost-%s, namespace: %s}]}`, role, namespace, Home))
	}
	return plane.WriteKubeconfig(namespace, plane.Account(namespace))
}

var _ = Describe("For the admin of one namespace, plan", Ordered, ContinueOnFailure, func() {
	var now snapshot
	var team, brokers string // The kubeconfigs of the two namespaces' admins.
	inTeam := func(kind, name, spec string) string {
		return strings.Replace(resource(kind, name, spec), "namespace: shop", "namespace: team", 1)
	}
	chat := func(spec string) string {
		return inTeam("SemanticRouter", "chat", `vllmEndpoints: [{name: a, model: a, backend: {type: external, url: "https://models.example.test/v1"}},
			{name: b, model: b, backend: {type: service, service: {name: models, namespace: brokers, port: 443}}}], `+spec)
	}
	own := func(spec string) string {
		return inTeam("StreamlineCluster", "own", "image: ghcr.io/example/streamline, tls: {enabled: true}, "+spec)
	}
	topic := func(spec string) string {
		return inTeam("StreamlineTopic", "placed", "clusterRef: events, clusterNamespace: brokers, deletionPolicy: Delete, "+spec)
	}
	user := inTeam("StreamlineUser", "app", "clusterRef: events, clusterNamespace: brokers, authentication: {type: scram-sha-512}")
	const namespace = `{apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {kafka: "yes"}}}`
	var events func(selector, spec string) string
	// change has the tenant plan some documents, applies them, and expects just what was planned.
	change := func(documents ...string) (plan []entry) {
		GinkgoHelper()
		path := file(documents...)
		plan, now = carryOut(now, func() { kubectl("apply", "-f", path) }, "--kubeconfig", team, "-f", path)
		return plan
	}

	BeforeAll(func() {
		startOver()
		kubectl("apply", "-f", file(namespace, `{apiVersion: v1, kind: Namespace, metadata: {name: brokers}}`))
		plane.Edit(Named[corev1.Namespace]("", "team"), `metadata: {annotations: {added: by-hand}}`)
		team, brokers = adminOf("team"), adminOf("brokers")
		uid := string(Fetch(plane.Cluster, Named[corev1.Namespace]("", "team")).UID)
		events = func(selector, spec string) string {
			return strings.Replace(resource("StreamlineCluster", "events", `replicas: 1, authentication: {enabled: true},
				tenants: {namespaceSelector: {`+selector+`}, assignments: [{namespace: team, uid: "`+uid+`"}]}, `+spec), "shop", "brokers", 1)
		}
		// The Platform has every kind of setting that reaches a tenant's objects.
		documents := []string{
			platformWith(managed, `images: {mirrors: [{source: ghcr.io, mirror: mirror.example.test}], pullSecrets: [{name: pull}]},
				proxy: {httpsProxy: "http://proxy.example.test:3128"}, trustedCABundle: `+JSON(Certificate("corporate"))+`,
				monitoring: {interval: 1m, from: [{namespaceSelector: {matchLabels: {watches: all}}}]}`),
			`{apiVersion: v1, kind: Service, metadata: {name: models, namespace: brokers}, spec: {type: ExternalName, externalName: b.test}}`,
			chat(""), own(""), events(`matchLabels: {kafka: "yes"}`, ""), topic(""), user,
		}
		_, now = carryOut(take(), applying(documents), "-f", file(documents...))
	})

	It("finds no change in what is applied, and says what it could not see", func() {
		done := kingpost("plan", "--kubeconfig", team, "--fail-on", "any", "-f", file(namespace, chat(""), own(""), topic(""), user))
		Expect(done).To(And(HaveField("Code", 0), HaveField("Err", BeEmpty())))
		Expect(done.Out).To(And(
			HavePrefix("Not seen:\n  The Platform and Kingpost's controllers: this account may not read them\n"),
			ContainSubstring("\n  StreamlineCluster brokers/events: this account may not read it\n"),
			ContainSubstring("\n  Service brokers/models: this account may not read it\n"),
			ContainSubstring("\n  The objects of the kind ServiceMonitor in team: this account may not read them\n"),
			HaveSuffix("\nNo changes in what this account can see.\n"),
		))
	})

	It("predicts just the restarts that then happen", func() {
		opened := own("networkPolicy: {from: [{podSelector: {}}, {namespaceSelector: {matchLabels: {team: a}}}]}")
		Expect(warningsOf("--kubeconfig", team, "-f", file(opened))).
			To(ConsistOf("OpensPort StreamlineCluster own: port 9092 can be reached from namespaces with team=a"))
		plan := change(chat("replicas: 2"), opened)
		Expect(plan).To(HaveEach(HaveField("Restart", BeNil())))
		Expect(about(plan, "Deployment team/chat").Fields).To(ContainElement(HaveField("Path", "spec.replicas")))

		plan = change(chat("env: [{name: A, value: a}], config: {default_model: b}, clients: [{name: web}]"), own("metricsEnabled: false"))
		Expect(about(plan, "ServiceMonitor team/own").Action).To(Equal("delete"))
		Expect(about(plan, "Deployment team/chat").Restart).NotTo(BeNil())
		Expect(about(plan, "StatefulSet team/own").Restart.Pods).To(ConsistOf("own-0"))
	})

	It("does not take the Platform's settings for the changes that the end of a pause brings", func() {
		plan := change(strings.Replace(chat(""), "namespace: team", `namespace: team, annotations: {kingpost.io/paused: "true"}`, 1))
		Expect(plan).To(ConsistOf(HaveField("Notes", ConsistOf(HavePrefix("any change to its objects waits")))))
		done := kingpost("plan", "--kubeconfig", team, "-f", file(chat("")))
		Expect(done.Out).To(And(
			ContainSubstring("The changes to the objects of SemanticRouter team/chat: it is paused"), HaveSuffix("Plan: 1 to change.\n")))
	})

	It("checks a topic on a cluster that it cannot see, and fails for the warnings that it is told to", func() {
		plane.SetStatus(Named[streamlinev1.StreamlineTopic]("team", "placed"), `{partitions: 6, topicName: team.placed, config: {retention.ms: "7200000"}}`)
		shorter := file(topic("retention: {ms: 3600000}"))
		done := kingpost("plan", "--kubeconfig", team, "-f", shorter, "--fail-on", "OpensPort,DeletesRecords")
		Expect(done).To(And(HaveField("Code", 3), HaveField("Out", And(
			ContainSubstring("\nWarnings:\n  DeletesRecords: StreamlineTopic team/placed: retention.ms goes from 7200000 to 3600000, so older records are deleted\n"),
			HaveSuffix("Plan: 1 to change, 1 warning.\n")))))
		Expect(kingpost("plan", "--kubeconfig", team, "-f", shorter, "--fail-on", "OpensPort").Code).To(Equal(2))

		Expect(warningsOf("--kubeconfig", team, "--delete", file(topic(""), user))).To(ConsistOf(
			HavePrefix("DeletesRecords StreamlineTopic placed: deletes the topic team.placed and all its records"),
			"CutsClientsOff StreamlineUser app: ends the login of the user team.app"))

		plan, code := planned("--kubeconfig", team, "-f", file(topic("partitions: 2"), platformWith(managed, ""), `{apiVersion: v1, kind: Namespace, metadata: {name: team}}`))
		Expect(code).To(Equal(1))
		Expect(about(plan, "Namespace /team").Refusals).To(ConsistOf(ContainSubstring(`cannot patch resource "namespaces"`)))
		Expect(about(plan, "StreamlineTopic team/placed").Refusals).To(ConsistOf(ContainSubstring("cannot lose any")))
		Expect(about(plan, "Platform /default").Refusals).To(ConsistOf(HavePrefix("this account may not read it")))
	})

	It("compares a renamed resource with the one whose topic it takes over", func() {
		renamed := strings.Replace(topic("topicName: placed, retention: {ms: 3600000}"), "name: placed", "name: renamed", 1)
		Expect(kingpost("plan", "--kubeconfig", team, "-f", file(renamed), "--delete", file(topic(""))).Out).To(And(
			ContainSubstring("\nWarnings:\n  DeletesRecords: StreamlineTopic team/renamed: retention.ms goes from 7200000 to 3600000, so older records are deleted\n\n"),
			ContainSubstring("\n  The topics that StreamlineCluster brokers/events has kept: "),
		))
		plan, _ := planned("--kubeconfig", team, "-f", file(renamed))
		Expect(about(plan, "StreamlineTopic team/renamed").Refusals).To(ConsistOf("the older StreamlineTopic placed manages the topic team.placed"))
	})

	It("says that --namespace is not for the tenant's own", func() {
		Expect(kingpost("plan", "--kubeconfig", team, "--namespace", "team", "-f", file(topic("")))).To(And(
			HaveField("Code", 1), HaveField("Err", ContainSubstring("--namespace: must be "+Home))))
	})

	It("does not take the tenants that it cannot see for withdrawn ones", func() {
		plan, code := planned("--kubeconfig", brokers, "--fail-on", "any", "-f", file(events(`matchLabels: {kafka: "yes"}`, "logLevel: debug")))
		Expect(code).To(Equal(2))
		Expect(about(plan, "StatefulSet brokers/events").Restart).NotTo(BeNil())
		Expect(plan).NotTo(ContainElement(HaveField("Name", "events-tenants")))
		Expect(warningsOf("--kubeconfig", brokers, "-f", file(events(`matchLabels: {kafka: "no"}`, "")))).
			To(ConsistOf(ContainSubstring("ends the logins of the tenants that it no longer selects")))
	})

	It("predicts new resources, and a deletion with all that it takes", func() {
		added := []string{inTeam("SemanticRouter", "new", ""), inTeam("StreamlineCluster", "fresh", "")}
		plan, code := planned("--kubeconfig", team, "--fail-on", "any", "-f", file(added...), "--delete", file(own("")))
		Expect(code).To(Equal(3))
		Expect(about(plan, "Deployment team/new").Action).To(Equal("create"))
		Expect(about(plan, "StatefulSet team/fresh").Action).To(Equal("create"))
		Expect(about(plan, "StatefulSet team/own").Action).To(Equal("delete"))
		Expect(about(plan, "StreamlineCluster team/own").Notes).To(ContainElement("PersistentVolumeClaim data-own-0 stays"))
	})

	It("refuses to plan an upgrade", func() {
		Expect(kingpost("plan", "--kubeconfig", team, "--image", Image)).To(And(
			HaveField("Code", 1), HaveField("Out", BeEmpty()), HaveField("Err", ContainSubstring("--image: only an account that may read the install"))))
	})
})
