//go:build integration

package plan

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	. "kingpost.io/kingpost/tests/internal/harness"
)

const managed = "managementState: Managed"

func platformWith(router, rest string) string {
	return fmt.Sprintf(`{apiVersion: platform.kingpost.io/v1alpha1, kind: Platform, metadata: {name: default},
		spec: {components: {router: {%s}, streamline: {%s}}, %s}}`, router, managed, rest)
}

func resource(kind, name, spec string) string {
	version := map[bool]string{true: "vllm.ai/v1alpha1", false: "streaming.streamlinelabs.dev/v1alpha1"}[kind == "SemanticRouter"]
	return fmt.Sprintf(`{apiVersion: %s, kind: %s, metadata: {name: %s, namespace: shop}, spec: {%s}}`, version, kind, name, spec)
}

func about(plan []entry, key string) entry {
	GinkgoHelper()
	i := slices.IndexFunc(plan, func(e entry) bool { return e.key() == key })
	Expect(i).NotTo(Equal(-1), "the plan lacks %s", key)
	return plan[i]
}

var _ = Describe("On a running platform, plan", Ordered, ContinueOnFailure, func() {
	var now snapshot
	orders := resource("StreamlineCluster", "orders", `image: "ghcr.io/streamlinelabs/streamline:0.2.0", replicas: 1, storage: {size: 10Gi}`)
	// change is carryOut for some documents, which it applies unless they are to be refused.
	change := func(documents ...string) (plan []entry) {
		GinkgoHelper()
		path := file(documents...)
		plan, now = carryOut(now, func() { kubectl("apply", "-f", path) }, "-f", path)
		return plan
	}
	// byHand takes in what a spec has done itself.
	byHand := func(do func()) { do(); now = take() }

	BeforeAll(func() {
		startOver()
		documents := []string{
			platformWith(managed, ""), `{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`, orders,
			resource("SemanticRouter", "chat", "persistence: {enabled: false}"), resource("StreamlineTopic", "placed", "clusterRef: orders, partitions: 6"),
		}
		_, now = carryOut(take(), applying(documents), "-f", file(documents...))
	})

	It("follows a setting down to the operands' pods, in plain text", func() {
		done := kingpost("plan", "-f", file(platformWith(managed, "images: {mirrors: [{source: ghcr.io/streamlinelabs, mirror: mirror.example.test}]}")))
		Expect(done).To(And(HaveField("Code", 2), HaveField("Err", BeEmpty())))
		Expect(done.Out).To(Equal(`~ Platform default
    spec.images: (none) -> {"mirrors":[{"mirror":"mirror.example.test","source":"ghcr.io/streamlinelabs"}]}
  ~ Router default
    ~ Deployment platform-home/kingpost-router
        spec.template.spec.containers[controller].args:
            "--leader-elect"
          + "--mirror=ghcr.io/streamlinelabs=mirror.example.test"
            "--image=example.test/kingpost:1"
        restarts its pods
  ~ Streamline default
    ~ Deployment platform-home/kingpost-streamline
        spec.template.spec.containers[controller].args:
            "--leader-elect"
          + "--mirror=ghcr.io/streamlinelabs=mirror.example.test"
            "--image=example.test/kingpost:1"
        restarts its pods
  StreamlineCluster shop/orders
  ~ StatefulSet shop/orders
      spec.template.spec.containers[broker].image: "ghcr.io/streamlinelabs/streamline:0.2.0" -> "mirror.example.test/streamline:0.2.0"
      restarts orders-0

Plan: 6 to change, 3 to restart.
`))
	})

	It("warns of what follows from the Platform's settings and from the deletion of other kinds", func() {
		watchers := `monitoring: {from: [{namespaceSelector: {matchLabels: {watches: all}}}]}`
		Expect(warningsOf("-f", file(platformWith(managed, watchers)))).To(ContainElements(
			"OpensPort StreamlineCluster orders: port 9404 can be reached from namespaces with watches=all",
			HavePrefix("CutsClientsOff StreamlineCluster orders: port 9404 can be reached only from this namespace and namespaces with watches=all"),
			HavePrefix("OpensPort Platform default: Router: port "),
		))
		Expect(warningsOf("--delete", file(`{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`))).To(ContainElements(
			HavePrefix("DeletesRecords StreamlineCluster orders: goes with its namespace"),
			HavePrefix("DeletesRecords PersistentVolumeClaim data-orders-0: "),
			"CutsClientsOff SemanticRouter chat: stops the router",
		))
		Expect(warningsOf("--delete", file(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: semanticrouters.vllm.ai}}`))).
			To(ContainElement("CutsClientsOff SemanticRouter chat: stops the router"))
		Expect(warningsOf("--delete", file(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-orders-0, namespace: shop}}`))).
			To(ConsistOf(HavePrefix("DeletesRecords PersistentVolumeClaim data-orders-0: ")))
	})

	It("warns of a wider policy for a port that also gets another number", func() {
		Expect(warningsOf("-f", file(resource("SemanticRouter", "chat", `persistence: {enabled: false},
			service: {http: {targetPort: 8802}, grpc: {targetPort: 50052}}, networkPolicy: {from: [{namespaceSelector: {}}]}`)))).
			To(ConsistOf("OpensPort SemanticRouter chat: ports 8802, 50052 can be reached from any namespace"))
	})

	It("warns of a new source that pushes", func() {
		officer := "components: {traefikOfficer: {" + managed + ", sources: [{name: edge, otlp: {namespace: shop}}]}, "
		Expect(warningsOf("-f", file(strings.Replace(platformWith(managed, ""), "components: {", officer, 1)))).To(ConsistOf(
			"OpensPort Platform default: TraefikOfficer: sources[edge]: opens the port for OTLP to Traefik in the namespace shop"))
	})

	It("predicts a removal, a return, and what ending Unmanaged undoes", func() {
		plan := change(platformWith("managementState: Removed", ""))
		Expect(about(plan, "Deployment "+Home+"/kingpost-router").Action).To(Equal("delete"))
		Expect(about(change(resource("SemanticRouter", "chat", "replicas: 2, persistence: {enabled: false}")), "SemanticRouter shop/chat").Notes).To(ConsistOf(ContainSubstring("nothing acts on it")))
		Expect(about(change(platformWith(managed, "")), "Deployment shop/chat").Restart).To(BeNil())

		change(platformWith("managementState: Unmanaged, logLevel: debug", ""))
		Eventually(func() (any, error) { play(); return Live(plane.Cluster, Platform())() }).Should(BeReady())
		byHand(func() {
			plane.Edit(Controller("router"), `{spec: {template: {spec: {containers: [{name: controller, env: [{name: DEBUG, value: "1"}],
				livenessProbe: {httpGet: null, tcpSocket: {port: 8081}}}]}}}}`)
			plane.Edit(Named[corev1.Service](Home, "kingpost-router"), `{spec: {externalIPs: [192.0.2.1]}}`)
		})
		plan = change(platformWith(managed+", logLevel: debug", ""))
		Expect(about(plan, "Service "+Home+"/kingpost-router").Fields).To(ContainElement(HaveField("Path", "spec.externalIPs")))
	})

	It("predicts that an object is made anew for an immutable field", func() {
		plan := change(platformWith(managed+`, patches: [{target: {kind: Service}, patch: '[{op: add, path: /spec/clusterIP, value: None}]'}]`, ""))
		Expect(about(plan, "Service "+Home+"/kingpost-router").Action).To(Equal("replace"))
	})

	It("gives the refusals that status then gives, and leaves them out of others' plans", func() {
		byHand(func() {
			plane.MustApply("shop", `{apiVersion: v1, kind: Service, metadata: {name: taken}, spec: {ports: [{port: 80}]}}`)
		})
		plan := change(
			platformWith(managed+`, patches: [{target: {kind: Deployment}, patch: '[{op: add, path: /spec/minReadySeconds, value: -1}]'}]`, ""),
			resource("SemanticRouter", "taken", ""),
			resource("SemanticRouter", "lost", "env: [{name: A, valueFrom: {secretKeyRef: {name: absent, key: a}}}]"),
			strings.Replace(orders, "10Gi", "5Gi", 1),
		)
		for _, name := range []string{"taken", "lost"} {
			Eventually(Live(plane.Cluster, Named[routerv1.SemanticRouter]("shop", name))).Should(BeStalled(about(plan, "SemanticRouter shop/"+name).Refusals[0]))
		}
		Eventually(Live(plane.Cluster, Platform())).Should(BeStalled(about(plan, "Router /default").Refusals[0], "patches[0]", "spec.minReadySeconds"))
		Eventually(Live(plane.Cluster, Named[streamlinev1.StreamlineCluster]("shop", "orders"))).
			Should(HaveCondition("Degraded", true, about(plan, "StreamlineCluster shop/orders").Refusals[0], "cannot shrink"))

		Expect(kingpost("plan", "-f", file(`{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`))).To(Equal(outcome{Out: "No changes.\n"}))
		By("following a Secret to the router that waits for it")
		plan = change(platformWith(managed, ""), orders, `{apiVersion: v1, kind: Secret, metadata: {name: absent, namespace: shop}, stringData: {a: hunter2}}`)
		Expect(about(plan, "Deployment shop/lost").Action).To(Equal("create"))
	})

	It("gives the API server's refusals, with no Secret's value", func() {
		plane.MustApply("", `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: tell}, spec: {
			matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [secrets], resourceNames: [loud], operations: [UPDATE]}]},
			validations: [{expression: "false", messageExpression: "'too weak: ' + string(object.data.a) + ', was ' + string(oldObject.data.a)"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: tell}, spec: {policyName: tell, validationActions: [Deny]}}`)
		byHand(func() {
			plane.MustApply("shop", `{apiVersion: v1, kind: Secret, metadata: {name: loud}, stringData: {a: hunter2-old, b: t}}`)
		})
		plane.SetStatus(Named[streamlinev1.StreamlineTopic]("shop", "placed"), "{partitions: 6, topicName: placed}")
		path := file(
			`{apiVersion: v1, kind: Secret, metadata: {name: loud, namespace: shop}, stringData: {a: hunter2, b: t}}`,
			`{apiVersion: example.test/v1, kind: Widget, metadata: {name: a, namespace: shop}}`,
			strings.Replace(resource("SemanticRouter", "chat", ""), "shop", "nowhere", 1),
			resource("StreamlineTopic", "placed", "clusterRef: other"),
		)
		var plan []entry
		Eventually(func() []string { plan, _ = planned("-f", path); return about(plan, "Secret shop/loud").Refusals }).Should(ConsistOf(HaveSuffix("too weak: <hidden>, was <hidden>")))
		Expect(about(plan, "Widget shop/a").Refusals).To(ConsistOf(ContainSubstring("does not serve the kind Widget")))
		Expect(about(plan, "SemanticRouter nowhere/chat").Refusals).To(ConsistOf(ContainSubstring(`"nowhere" not found`)))
		Expect(about(plan, "StreamlineTopic shop/placed").Refusals).To(ConsistOf(ContainSubstring("spec.clusterRef")))

		plan, code := planned("-f", file(resource("StreamlineTopic", "placed", "clusterRef: orders, partitions: 2")))
		Expect(code).To(Equal(1))
		Expect(about(plan, "StreamlineTopic shop/placed").Refusals).To(ConsistOf(ContainSubstring("has 6, and cannot lose any")))
		plan, _ = planned("--delete", file(resource("StreamlineTopic", "placed", "")))
		Expect(about(plan, "StreamlineTopic shop/placed").Notes).To(ConsistOf(HavePrefix("keeps the topic placed unless it is empty")))
	})

	It("follows a change of a route into its router, and refuses a broken route", func() {
		route := func(keyword, model string) string {
			return `{apiVersion: vllm.ai/v1alpha1, kind: IntelligentRoute, metadata: {name: code, namespace: shop}, spec: {
				signals: {keywords: [{name: k, operator: OR, keywords: [` + keyword + `]}]},
				decisions: [{name: d, signals: {operator: OR, conditions: [{type: keyword, name: k}]}, modelRefs: [{model: ` + model + `}]}]}}`
		}
		change(route("golang", "m"), `{apiVersion: v1, kind: Service, metadata: {name: m, namespace: shop}, spec: {type: ExternalName, externalName: m.test}}`,
			resource("SemanticRouter", "teams", "routeRefs: [code], vllmEndpoints: [{name: m, model: m, backend: {type: service, service: {name: m, port: 80}}}]"))
		Expect(about(change(route("rust", "m")), "Deployment shop/teams").Action).To(Equal("update"))
		plan, _ := planned("-f", file(route("rust", "lost")))
		Expect(about(plan, "SemanticRouter shop/teams").Refusals).To(ConsistOf(HavePrefix("IntelligentRoute code: spec.decisions[0].modelRefs[0].model")))
	})

	It("warns of the adapters that a pool takes from a router", func() {
		pool := func(name, adapters string) string {
			return `{apiVersion: vllm.ai/v1alpha1, kind: IntelligentPool, metadata: {name: ` + name + `, namespace: shop},
				spec: {defaultModel: m, models: [{name: m, loras: [` + adapters + `]}]}}`
		}
		change(pool("used", "{name: sql}"), pool("unused", "{name: sql}"),
			resource("SemanticRouter", "teams", "poolRef: used, vllmEndpoints: [{name: m, model: m, backend: {type: service, service: {name: m, port: 80}}}]"))
		Expect(warningsOf("-f", file(pool("used", ""), pool("unused", "")))).
			To(ConsistOf("CutsClientsOff SemanticRouter teams: no endpoint, model card or pool lists these adapters any more: sql"))
	})

	It("warns of a topic's new resource that adopts it with a retention", func() {
		cluster := Named[streamlinev1.StreamlineCluster]("shop", "orders")
		plane.SetStatus(cluster, "{keptTopics: [kept]}")
		DeferCleanup(func() { plane.SetStatus(cluster, "{keptTopics: null}") })
		const spec = "clusterRef: orders, retention: {ms: 1000}"
		Expect(warningsOf("-f", file(resource("StreamlineTopic", "kept", spec), resource("StreamlineTopic", "fresh", spec)))).
			To(ConsistOf(HavePrefix("DeletesRecords StreamlineTopic kept: adopts the kept topic kept and sets its retention.ms to 1000")))
	})

	It("gives a tenant's user its Secrets, and names the tenant that a change withdraws", func() {
		byHand(func() {
			kubectl("apply", "-f", file(`{apiVersion: v1, kind: Namespace, metadata: {name: billing, labels: {kafka: "yes"}}}`))
		})
		// With no broker to say that the prefix is unused, the namespace needs an assignment.
		uid := string(Fetch(plane.Cluster, Named[corev1.Namespace]("", "billing")).UID)
		shared := func(label string) string {
			return resource("StreamlineCluster", "shared", `replicas: 1, authentication: {enabled: true},
				tenants: {namespaceSelector: {matchLabels: {kafka: "`+label+`"}}, assignments: [{namespace: billing, uid: "`+uid+`"}]}`)
		}
		change(shared("yes"))
		user := strings.Replace(resource("StreamlineUser", "app", "clusterRef: shared, clusterNamespace: shop, authentication: {type: scram-sha-512}"),
			"namespace: shop}", "namespace: billing}", 1)
		plan := change(user)
		Expect(about(plan, "Secret billing/app-credentials").Action).To(Equal("create"))
		Expect(about(plan, "Secret billing/app-connection").Action).To(Equal("create"))
		for _, withdrawal := range []string{shared("no"), `{apiVersion: v1, kind: Namespace, metadata: {name: billing}}`} {
			Expect(warningsOf("-f", file(withdrawal))).To(ConsistOf(HavePrefix("CutsClientsOff StreamlineCluster shared: ends the logins of the tenant billing")))
		}
		Expect(warningsOf("-f", file(`{apiVersion: v1, kind: Secret, metadata: {name: app-credentials, namespace: billing}, stringData: {password: other}}`))).
			To(ConsistOf(HavePrefix("CutsClientsOff StreamlineUser app: the password that the Secret app-credentials holds now stops working")))
		change(shared("no"))
		byHand(func() {
			kubectl("delete", "-f", file(user, shared("no")))
			kubectl("delete", "-n", "shop", "statefulsets,services,networkpolicies,configmaps,secrets,persistentvolumeclaims", "-l", "app.kubernetes.io/instance=shared", "--wait=false")
			collectGarbage(take())
		})
	})

	It("predicts that a pause holds a change back, and that its end lets it through", func() {
		spec := "replicas: 4, persistence: {enabled: false}"
		plan := change(strings.Replace(resource("SemanticRouter", "chat", spec), "namespace: shop", `namespace: shop, annotations: {kingpost.io/paused: "true"}`, 1))
		Expect(plan).To(ConsistOf(HaveField("Notes", ConsistOf(ContainSubstring("a change waits until the annotation")))))
		Expect(about(change(resource("SemanticRouter", "chat", spec)), "Deployment shop/chat").Action).To(Equal("update"))
	})

	DescribeTable("leaves the NetworkPolicy of a cluster with logins alone when a user is added", func(name, strategy string) {
		change(resource("StreamlineCluster", name,
			"replicas: 1, image: ghcr.io/example/streamline, authentication: {enabled: true}, updateStrategy: {type: "+strategy+"}"))
		plan, _ := planned("-f", file(resource("StreamlineUser", "new", "authentication: {type: scram-sha-512}, clusterRef: "+name)))
		Expect(about(plan, "StatefulSet shop/"+name).Action).To(Equal("update"))
		Expect(plan).NotTo(ContainElement(HaveField("Kind", "NetworkPolicy")))
		gone := file(resource("StreamlineCluster", name, ""))
		_, now = carryOut(now, func() { kubectl("delete", "-f", gone, "--wait=false") }, "--delete", gone)
	},
		Entry("with a rolling update", "rolled", "RollingUpdate"),
		Entry("while the old pod waits to be deleted", "waiting", "OnDelete"),
	)

	It("sees no change in the labels that a GitOps tool adds", func() {
		tracked := strings.Replace(resource("StreamlineTopic", "tracked", "clusterRef: orders"), "namespace: shop", "namespace: shop, labels: {kustomize.toolkit.fluxcd.io/name: apps}", 1)
		byHand(func() { plane.MustApply("", tracked) })
		Expect(kingpost("plan", "-f", file(resource("StreamlineTopic", "tracked", "clusterRef: orders")))).To(Equal(outcome{Out: "No changes.\n"}))
	})

	It("tells the tool that deployed an object from others that wrote to it", func() {
		chat := func(spec string) string {
			return resource("SemanticRouter", "chat", "persistence: {enabled: false}, "+spec)
		}
		change(chat("env: [{name: A, value: a}]"))
		byHand(func() {
			plane.MustApply("shop", `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat, labels: {team: ai}}}`)
		})
		Expect(about(change(chat("")), "Deployment shop/chat").Restart).NotTo(BeNil())

		By("removing only what Helm 3 set")
		app := func(env string) string {
			return `{apiVersion: apps/v1, kind: Deployment, metadata: {name: app, namespace: shop}, spec: {selector: {matchLabels: {a: b}},
				template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: "app:1", env: [` + env + `]}]}}}}`
		}
		byHand(func() {
			Expect(plane.Create(ctx, Objects(app("{name: A}, {name: B}"))[0], client.FieldOwner("helm"))).To(Succeed())
			plane.Edit(Named[appsv1.Deployment]("shop", "app"), `{spec: {replicas: 3, template: {metadata: {annotations: {restarted: now}}}}}`)
		})
		plan, _ := planned("-f", file(app("{name: A}")))
		Expect(plan).To(ConsistOf(HaveField("Fields", ConsistOf(HaveField("Path", "spec.template.spec.containers[app].env[B]")))))
	})

	It("is not failed by a fault that another resource has had all along", func() {
		plan := change(resource("StreamlineTopic", "wide", "clusterRef: orders, replicationFactor: 3"))
		Expect(about(plan, "StreamlineTopic shop/wide").Refusals).To(ConsistOf(ContainSubstring("only 1 broker")))
		Eventually(Live(plane.Cluster, Named[streamlinev1.StreamlineTopic]("shop", "wide"))).Should(HaveCondition("Ready", false, "is not available"))
		Expect(kingpost("plan", "-f", file(orders))).To(Equal(outcome{Out: "No changes.\n"}))
	})

	It("checks other kinds' fields, and excuses an object that needs another new one", func() {
		plan, code := planned("-f", file(
			`{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: a, namespace: shop}, spek: {}}`,
			`{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1}`,
			`{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop}, spec: {priorityClassName: high, containers: [{name: a, image: a}]}}`,
		), "--delete", file())
		Expect(code).To(Equal(1))
		Expect(about(plan, "ServiceMonitor shop/a").Refusals).To(ConsistOf(`unknown field "spek"`))
		Expect(about(plan, "Pod shop/a")).To(And(HaveField("Action", "create"), HaveField("Notes", ConsistOf(HaveSuffix("PriorityClass high does not exist yet")))))
	})

	It("refuses a second UrlPerformance for one target, and one for another namespace's", func() {
		measure := func(name, target string) string {
			return `{apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance, metadata: {name: ` + name + `, namespace: shop}, spec: {targetRef: {` + target + `}}}`
		}
		withOfficer := strings.Replace(platformWith(managed, ""), "components: {", "components: {traefikOfficer: {"+managed+"}, ", 1)
		plan, _ := planned("-f", file(withOfficer, measure("a", "name: web"), measure("b", "name: web"), measure("c", "name: web, namespace: other")))
		Expect(about(plan, "UrlPerformance shop/a").Refusals).To(BeEmpty())
		Expect(about(plan, "UrlPerformance shop/b").Refusals).To(ConsistOf("Ingress web is already measured by the older UrlPerformance a"))
		Expect(about(plan, "UrlPerformance shop/c").Refusals).To(ConsistOf(ContainSubstring("crossNamespaceFrom does not list shop")))
	})

	It("fails, and prints no plan, for an account that may only read", func() {
		plane.MustApply(Home, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: kingpost-reader}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: reader}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get, list]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: reader}, roleRef: {kind: ClusterRole, name: reader},
	subjects: [{kind: ServiceAccount, name: kingpost-reader, namespace: `+Home+`}]}`)
		now = take()
		args := []string{"plan", "--kubeconfig", plane.WriteKubeconfig("reader", plane.Account("reader")), "-f", file(resource("SemanticRouter", "new", ""))}
		Eventually(func() outcome { return kingpost(args...) }).Should(And(
			HaveField("Code", 1), HaveField("Out", BeEmpty()), HaveField("Err", ContainSubstring("a dry run takes the same rights as the write")),
		))
	})

	It("predicts a shared router with its namespace, and that it stays when its block goes", func() {
		plan := change(platformWith(managed+`, sharedRouter: {models: [{name: general, url: "http://general.models.svc:8000/v1"}]}`, ""))
		Expect(about(plan, "Deployment kingpost-services/shared-router").Action).To(Equal("create"))
		Expect(warningsOf("-f", file(platformWith(managed+`, sharedRouter: {models: [{name: other, url: "http://other.models.svc:8000/v1"}]}`, "")))).
			To(ConsistOf("CutsClientsOff SemanticRouter shared-router: spec.vllmEndpoints: no endpoint is left for general"))
		plan = change(platformWith(managed, ""))
		Expect(about(plan, "Router /default").Notes).To(ConsistOf("SemanticRouter kingpost-services/shared-router stays, and keeps running with its data"))
		byHand(func() {
			plane.Remove(Named[routerv1.SemanticRouter]("kingpost-services", "shared-router"))
			Eventually(func() bool {
				play()
				return plane.Gone(Named[appsv1.Deployment]("kingpost-services", "shared-router"))()
			}).Should(BeTrue())
		})
	})

	It("predicts an upgrade, which restarts the controllers and no broker", func() {
		upgrade := func(image string) func() {
			return func() {
				install := Run(plane.Command("install", "--namespace", Home, "--image", image))
				plane.Restart("operator", "--image", image)
				Eventually(func() int { play(); return install.ExitCode() }).Should(BeZero())
			}
		}
		var plan []entry
		plan, now = carryOut(now, upgrade("example.test/kingpost:2"), "--image", "example.test/kingpost:2")
		for _, name := range []string{"operator", "router", "streamline"} {
			Expect(about(plan, "Deployment "+Home+"/kingpost-"+name).Restart).NotTo(BeNil())
		}
		Expect(about(plan, "StatefulSet shop/orders").Restart).To(BeNil())
		Expect(about(plan, "StreamlineCluster shop/orders").Notes).To(ConsistOf(ContainSubstring("change of pod is pending")))
		Expect(plan).NotTo(ContainElement(HaveField("Kind", "StreamlineTopic")), "the release is the same")

		By("telling that the next change of the spec brings the new sidecar")
		plan = change(strings.Replace(orders, "replicas: 1", "replicas: 1, metricsEnabled: true", 1))
		Expect(about(plan, "StatefulSet shop/orders").Restart.Pods).To(ConsistOf("orders-0"))
		_, now = carryOut(now, upgrade(Image), "--image", Image)
	})

	It("predicts what deleting the Platform takes, and what stays", func() {
		plan, _ := carryOut(now, func() { plane.Remove(Platform()) }, "--delete", file(platformWith(managed, "")))
		Expect(about(plan, "Router /default").Notes).To(ConsistOf("CustomResourceDefinition semanticrouters.vllm.ai stays",
			"CustomResourceDefinition intelligentpools.vllm.ai stays", "CustomResourceDefinition intelligentroutes.vllm.ai stays"))
		Expect(plane.Gone(Named[appsv1.Deployment]("shop", "chat"))()).To(BeFalse())
	})
})

var _ = DescribeTable("render refuses what the API server refuses, for the same field", func(document, field string) {
	if plane.Gone(Platform())() {
		plane.MustApply("", platformWith(managed, ""))
	}
	document = strings.Replace(document, "shop", "default", 1)
	Eventually(func() error { return plane.TryApply("", document) }).Should(MatchError(ContainSubstring(field)))
	Expect(kingpost("render", "-f", file(document))).To(And(HaveField("Code", 1), HaveField("Out", BeEmpty()), HaveField("Err", ContainSubstring(field))))
},
	Entry("an unknown field", resource("SemanticRouter", "a", "replica: 1"), "spec.replica"),
	Entry("a wrong type", resource("StreamlineCluster", "a", "replicas: many"), "spec.replicas"),
	Entry("a missing field", resource("StreamlineTopic", "a", "partitions: 1"), "spec.clusterRef"),
	Entry("a value outside an enum", platformWith("managementState: managed", ""), "spec.components.router.managementState"),
	Entry("a rule", resource("StreamlineCluster", "a", "tls: {mtlsEnabled: true}"), "spec.tls"),
	Entry("a name", resource("SemanticRouter", "Chat", ""), "metadata.name"),
)
