//go:build integration

package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = Describe("The API server", func() {
	const (
		platform = `apiVersion: platform.kingpost.io/v1alpha1, kind: Platform`
		internal = `apiVersion: components.kingpost.io/v1alpha1, kind: Router`
		router   = `apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter`
		broker   = `apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster`
		topic    = `apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic`
		user     = `apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineUser`
		officer  = `apiVersion: traefikofficer.io/v1alpha1, kind: UrlPerformance`
	)
	document := func(kind, name, spec string) string {
		return "{" + kind + ", metadata: {name: " + name + ", namespace: default}, spec: " + spec + "}"
	}

	DescribeTable("refuses, and names the field,",
		func(kind, name, spec, message string) {
			Expect(cluster.TryApply("", document(kind, name, spec))).To(MatchError(ContainSubstring(message)))
		},
		Entry("a Platform of another name", platform, "second", `{}`, "metadata.name must be 'default'"),
		Entry("an unknown state", platform, "default", `{components: {router: {managementState: Manged}}}`, `spec.components.router.managementState: Unsupported value: "Manged"`),
		Entry("no state", platform, "second", `{components: {router: {}}}`, "spec.components.router.managementState: Required"),
		Entry("a negative count", platform, "default", `{components: {streamline: {managementState: Managed, replicas: -1}}}`, "spec.components.streamline.replicas"),
		Entry("a mirror with a scheme", platform, "default", `{images: {mirrors: [{source: ghcr.io, mirror: "https://mirror.test"}]}}`, "spec.images.mirrors[0].mirror"),
		Entry("a source that is no registry", platform, "default", `{images: {mirrors: [{source: ghcr, mirror: mirror.test}]}}`, "spec.images.mirrors[0].source"),
		Entry("an interval of nothing", platform, "default", `{monitoring: {interval: 0s}}`, "spec.monitoring.interval"),
		Entry("an unknown component", platform, "default", `{components: {kafka: {managementState: Managed}}}`, "spec.components.kafka"),
		Entry("a second internal resource", internal, "second", `{managementState: Managed}`, "metadata.name must be 'default'"),
		Entry("a router whose name cannot be a Service's", router, "a.b", `{}`, "metadata.name also names a Service"),
		Entry("a negative router count", router, "a", `{replicas: -1}`, "spec.replicas"),
		Entry("a quantity that a controller could not decode", router, "a", `{resources: {limits: {cpu: "1e1.5"}}}`, "spec.resources.limits.cpu"),
		Entry("a size that is none", router, "a", `{persistence: {size: 10GB}}`, "spec.persistence.size"),
		Entry("crossed bounds", router, "a", `{autoscaling: {minReplicas: 3, maxReplicas: 2}}`, "minReplicas must not exceed"),
		Entry("a class for no volume", router, "a", `{persistence: {enabled: false, storageClassName: x}}`, "have no effect while enabled is false"),
		Entry("a threshold above 1", router, "a", `{config: {semantic_cache: {similarity_threshold: "5"}}}`, "similarity_threshold"),
		Entry("a port out of range", router, "a", `{service: {http: {port: 70000}}}`, "spec.service.http.port"),
		Entry("one port for two things", router, "a", `{service: {api: {port: 8801}}}`, "each port must differ"),
		Entry("a port that Envoy has", router, "a", `{service: {grpc: {targetPort: 19000}}}`, "each targetPort must differ"),
		Entry("a protocol that nothing speaks", router, "a", `{service: {grpc: {protocol: UDP}}}`, "spec.service.grpc.protocol"),
		Entry("a probe with no period", router, "a", `{livenessProbe: {periodSeconds: 0}}`, "spec.livenessProbe.periodSeconds"),
		Entry("an Ingress with no host", router, "a", `{ingress: {enabled: true}}`, "hosts must list a host"),
		Entry("a host with no path", router, "a", `{ingress: {enabled: true, hosts: [{host: a.test}]}}`, "spec.ingress.hosts[0].paths"),
		Entry("a class for another's claim", router, "a", `{persistence: {existingClaim: c, storageClassName: x}}`, "no effect on an existingClaim"),
		Entry("passthrough with no certificate", router, "a", `{openshift: {routes: {tls: {termination: passthrough}}}}`, "secretName is needed"),
		Entry("a backend of two types", router, "a", `{vllmEndpoints: [{name: a, model: m, backend: {type: kserve, inferenceServiceName: a, service: {name: a, port: 1}}}]}`, "service is needed with the type service"),
		Entry("a model whose name is no header", router, "a", `{vllmEndpoints: [{name: a, model: "a\nb", backend: {type: kserve, inferenceServiceName: a}}]}`, "spec.vllmEndpoints[0].model"),
		Entry("mutual TLS with no TLS", broker, "a", `{tls: {mtlsEnabled: true}}`, "mtlsEnabled needs enabled"),
		Entry("an engine that is not there", broker, "a", `{engine: Pulsar}`, "spec.engine"),
		Entry("a field of Kafka's for Streamline", broker, "a", `{engine: Streamline, metadataVersion: "4.2"}`, "need engine: Kafka"),
		Entry("a field of Streamline's for Kafka", broker, "a", `{engine: Kafka, httpPort: 8080}`, "Kafka has neither"),
		Entry("an autoscaler with no ceiling", broker, "a", `{engine: Kafka, autoscaling: {enabled: true}}`, "maxReplicas has to be set"),
		Entry("an autoscaler that would shrink the quorum", broker, "a", `{engine: Kafka, autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 4}}`, "at least 3"),
		Entry("an even number of controllers", broker, "a", `{controllers: {replicas: 4}}`, "spec.controllers.replicas"),
		Entry("a name that leaves no room for the controllers'", broker, "a-name-of-forty-two-characters-is-too-long", `{controllers: {}}`, "at most 41"),
		Entry("moves at no speed", broker, "a", `{engine: Kafka, rebalance: {bytesPerSecond: 0}}`, "spec.rebalance.bytesPerSecond"),
		Entry("scaling a broker that cannot replicate", broker, "a", `{engine: Streamline, autoscaling: {enabled: true}}`, "nothing to scale"),
		Entry("tenants with no logins", broker, "a", `{tenants: {namespaceSelector: {}}}`, "spec.tenants needs spec.authentication.enabled"),
		Entry("tenants with no selector", broker, "a", `{authentication: {enabled: true}, tenants: {}}`, "spec.tenants.namespaceSelector: Required"),
		Entry("tenants on Streamline", broker, "a", `{engine: Streamline, authentication: {enabled: true}, tenants: {namespaceSelector: {}}}`, "cannot keep tenants apart"),
		Entry("a grant to alter", topic, "a", `{clusterRef: c, grants: [{namespace: b, operations: [Alter]}]}`, "spec.grants[0].operations[0]"),
		Entry("a rotation of a given password", user, "a", `{clusterRef: c, authentication: {type: scram-sha-512, credentials: {secretRef: s}, rotation: {}}}`, "no credentials.secretRef"),
		Entry("a rotation in days", user, "a", `{clusterRef: c, authentication: {type: scram-sha-512, rotation: {every: 90d}}}`, "spec.authentication.rotation.every"),
		Entry("an illegal topic name", topic, "a", `{clusterRef: c, topicName: "a/b"}`, "spec.topicName"),
		Entry("a topic name that is a path", topic, "a", `{clusterRef: c, topicName: ".."}`, "spec.topicName"),
		Entry("an internal topic", topic, "a", `{clusterRef: c, topicName: __consumer_offsets}`, "spec.topicName"),
		Entry("no partitions", topic, "a", `{clusterRef: c, partitions: 0}`, "spec.partitions"),
		Entry("two spellings that differ", topic, "a", `{clusterRef: c, retention: {ms: 1, retentionMs: 2}}`, "one setting, and differ"),
		Entry("a password in the spec", user, "a", `{clusterRef: c, authentication: {type: plain, credentials: {value: x}}}`, "put it in a Secret"),
		Entry("roles", user, "a", `{clusterRef: c, authentication: {type: plain}, authorization: {type: rbac}}`, "use ACLs"),
		Entry("no brokers", broker, "a", `{replicas: 0}`, "spec.replicas"),
		Entry("a target that cannot be measured", officer, "a", `{targetRef: {kind: Service, name: a}}`, "spec.targetRef.kind"),
		Entry("a regex that is none", officer, "a", `{targetRef: {name: a}, ignoredPathsRegex: [a, "("]}`, "spec.ignoredPathsRegex[1]"),
		Entry("a pattern that is none", officer, "a", `{targetRef: {name: a}, urlPatterns: [{pattern: "(?=a)", replacement: b}]}`, "error parsing regexp"),
		Entry("no paths to rank", officer, "a", `{targetRef: {name: a}, collectNTop: 0}`, "spec.collectNTop"),
		Entry("a source that is nothing", platform, "second", `{components: {traefikOfficer: {managementState: Managed, sources: [{name: a}]}}}`, "give one of pods, file and otlp"),
		Entry("a window of nothing", platform, "second", `{components: {traefikOfficer: {managementState: Managed, window: 0s}}}`, "traefikOfficer.window"),
	)

	DescribeTable("refuses to change",
		func(kind, before, after, message string) {
			namespace := cluster.NewNamespace()
			apply := func(spec string) error {
				return cluster.TryApply(namespace, "{"+kind+", metadata: {name: a}, spec: "+spec+"}")
			}
			Expect(apply(before)).To(Succeed())
			Expect(apply(after)).To(MatchError(ContainSubstring(message)))
		},
		Entry("a quorum of brokers to controllers", broker, `{}`, `{controllers: {}}`, "neither added nor removed"),
		Entry("a quorum of controllers to brokers", broker, `{controllers: {}}`, `{replicas: 3}`, "neither added nor removed"),
		Entry("the number of controllers", broker, `{controllers: {}}`, `{controllers: {replicas: 5}}`, "spec.controllers.replicas"),
		Entry("a topic's cluster", topic, `{clusterRef: c}`, `{clusterRef: d}`, "spec.clusterRef"),
		Entry("a topic's cluster's namespace", topic, `{clusterRef: c}`, `{clusterRef: c, clusterNamespace: d}`, "spec.clusterNamespace"),
		Entry("a user's cluster's namespace", user, `{clusterRef: c, clusterNamespace: d, authentication: {type: plain}}`, `{clusterRef: c, authentication: {type: plain}}`, "spec.clusterNamespace"),
		Entry("a topic's name", topic, `{clusterRef: c}`, `{clusterRef: c, topicName: b}`, "cannot be renamed"),
		Entry("a user's cluster", user, `{clusterRef: c, authentication: {type: plain}}`, `{clusterRef: d, authentication: {type: plain}}`, "spec.clusterRef"),
	)

	DescribeTable("shows a new resource as not yet observed",
		func(kind, spec string) {
			obj := Objects(document(kind, "new", spec))[0]
			Expect(cluster.Create(ctx, obj, client.DryRunAll)).To(Succeed())
			observed, _, _ := unstructured.NestedInt64(obj.Object, "status", "observedGeneration")
			Expect(observed).To(BeEquivalentTo(-1))
		},
		Entry("router", router, `{}`), Entry("broker", broker, `{}`), Entry("topic", topic, `{clusterRef: c}`),
		Entry("user", user, `{clusterRef: c, authentication: {type: plain}}`), Entry("officer", officer, `{targetRef: {name: a}}`),
	)
})
