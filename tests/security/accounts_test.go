//go:build integration

package security

import (
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// chart returns what the manager's chart installs, its hook included.
func chart(flags ...string) []*unstructured.Unstructured {
	GinkgoHelper()
	return Objects(admin.MustHelm(append([]string{"template", "any", Root + "/charts/kingpost", "--namespace", Home}, flags...)...))
}

func convert[T any](obj *unstructured.Unstructured) *T {
	GinkgoHelper()
	typed := new(T)
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed)).To(Succeed())
	return typed
}

// reach returns the resources that the API server lets an account read, and those that it lets it write, in a
// namespace. A star marks one of which only named objects are allowed.
func reach(account, namespace string) (reads, writes sets.Set[string]) {
	GinkgoHelper()
	review := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}
	Expect(as(plane.Account(account)).Create(ctx, review)).To(Succeed())
	reads, writes = sets.New[string](), sets.New[string]()
	for _, rule := range review.Status.ResourceRules {
		for _, resource := range rule.Resources {
			if len(rule.ResourceNames) > 0 {
				resource += "*"
			}
			for _, verb := range rule.Verbs {
				if (request{Verb: verb}).isRead() {
					reads.Insert(resource)
				} else {
					writes.Insert(resource)
				}
			}
		}
	}
	return reads, writes
}

// needs lists resources, as reach names them. What an account may write it may also read.
type needs struct{ writes, reads, writesAtHome, readsAtHome string }

var _ = Describe("The shipped accounts", Ordered, func() {
	BeforeAll(func() {
		admin.MustApply(Home, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: kingpost-anybody}}`)
		for _, obj := range chart("--show-only", "templates/uninstall-hook.yaml") {
			admin.MustApply("", JSON(obj))
		}
	})

	It("have no wildcard, escalate or impersonate, and bind two named roles", func() {
		var binds []rbacv1.PolicyRule
		exported, err := admin.Kingpost("install", "--export")
		Expect(err).NotTo(HaveOccurred(), exported)
		for _, obj := range slices.Concat(Objects(exported), chart(), FromBundle(Home, Image)) {
			if !strings.HasSuffix(obj.GetKind(), "Role") {
				continue
			}
			for _, rule := range convert[rbacv1.ClusterRole](obj).Rules {
				Expect(JSON(rule)).NotTo(MatchRegexp(`\*|"(escalate|impersonate|nonResourceURLs)"`), obj.GetName())
				if slices.Contains(rule.Verbs, "bind") {
					binds = append(binds, rule)
				}
			}
		}
		Expect(binds).To(And(HaveLen(3), HaveEach(HaveField("ResourceNames", ConsistOf("kingpost-log-reader", "kingpost-otlp")))))
	})

	const (
		lease    = "leases leases* "
		supports = "deployments configmaps services networkpolicies poddisruptionbudgets prometheusrules servicemonitors "
	)
	DescribeTable("reach what they need and nothing else, by the API server's own account",
		func(account string, n needs) {
			for namespace, want := range map[string]needs{"default": n, Home: {writes: n.writes + " " + n.writesAtHome, reads: n.reads + " " + n.readsAtHome}} {
				reads, writes := reach(account, namespace)
				anybodyReads, anybodyWrites := reach("anybody", namespace)
				Expect(sets.List(writes.Difference(anybodyWrites))).To(ConsistOf(strings.Fields(want.writes)), "writes in %s", namespace)
				Expect(sets.List(reads.Difference(anybodyReads).Difference(writes))).To(ConsistOf(strings.Fields(want.reads)), "reads in %s", namespace)
			}
		},
		Entry("the manager", "operator", needs{
			writes: `platforms/status platforms/finalizers routers routers/status routers/finalizers streamlines streamlines/status streamlines/finalizers
				traefikofficers traefikofficers/status traefikofficers/finalizers
				customresourcedefinitions* rolebindings* clusterroles* streamlinetopics streamlineusers events
				namespaces* semanticrouters* streamlineclusters* urlperformances*`,
			reads: `platforms customresourcedefinitions namespaces rolebindings semanticrouters streamlineclusters urlperformances
				intelligentpools intelligentroutes
				prometheuses prometheusagents`,
			writesAtHome: lease + supports, readsAtHome: "pods persistentvolumeclaims",
		}),
		Entry("the router's controller", "router", needs{
			writes: `semanticrouters/status semanticrouters/finalizers deployments horizontalpodautoscalers configmaps secrets serviceaccounts services
				persistentvolumeclaims ingresses networkpolicies poddisruptionbudgets servicemonitors httproutes routes routes/custom-host events
				intelligentpools/status intelligentroutes/status`,
			reads:        "semanticrouters intelligentpools intelligentroutes namespaces limitranges endpointslices storageclasses inferenceservices pods customresourcedefinitions* apiservices* platforms*",
			writesAtHome: lease,
		}),
		Entry("Streamline's controller", "streamline", needs{
			writes: `streamlineclusters/status streamlineclusters/finalizers streamlineclusters/scale streamlinetopics streamlinetopics/status
				streamlineusers streamlineusers/status streamlineusers/finalizers statefulsets configmaps secrets services horizontalpodautoscalers
				poddisruptionbudgets networkpolicies servicemonitors persistentvolumeclaims pods events tlsroutes routes routes/custom-host`,
			reads:        "streamlineclusters storageclasses namespaces limitranges nodes gateways customresourcedefinitions* apiservices* platforms*",
			writesAtHome: lease,
		}),
		Entry("the officer", "traefik-officer", needs{
			writes:       "urlperformances/status events tokenreviews",
			reads:        "urlperformances namespaces ingresses ingressroutes httproutes grpcroutes customresourcedefinitions* rolebindings*",
			writesAtHome: lease,
		}),
		Entry("the chart's hook", "uninstall", needs{
			writes:       "platforms/status* routers* streamlines* traefikofficers* streamlinetopics streamlineusers rolebindings*",
			reads:        "platforms* rolebindings",
			writesAtHome: supports + "leases*", readsAtHome: "pods",
		}),
	)

	// The rules above allow some writes to each of these kinds, or to one close by.
	creating := func(manifest string) func(client.Client) error {
		return func(c client.Client) error {
			return c.Apply(ctx, client.ApplyConfigurationFromUnstructured(Objects(manifest)[0]), client.FieldOwner("test"), client.ForceOwnership)
		}
	}
	deleting := func(manifest string) func(client.Client) error {
		return func(c client.Client) error { return c.Delete(ctx, Objects(manifest)[0]) }
	}
	binding := func(name, role string) string {
		return `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {namespace: default, name: ` + name + `},
			roleRef: {kind: ClusterRole, name: ` + role + `}, subjects: [{kind: User, name: someone}]}`
	}
	const definition = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: `
	DescribeTable("are refused, on their own tokens,",
		func(try func(client.Client) error, but ...string) {
			for _, account := range append([]string{"operator", "uninstall"}, Names...) {
				err := try(client.NewDryRunClient(as(plane.Account(account))))
				Expect(apierrors.IsForbidden(err)).To(Equal(!slices.Contains(but, account)), "%s: %v", account, err)
			}
		},
		Entry("Secrets", func(c client.Client) error { return c.List(ctx, &corev1.SecretList{}, client.InNamespace(Home)) }, "router", "streamline"),
		Entry("another account's token", func(c client.Client) error {
			return c.SubResource("token").Create(ctx, Named[corev1.ServiceAccount](Home, "kingpost-anybody"), &authenticationv1.TokenRequest{})
		}),
		Entry("the logs' binding", creating(binding("kingpost-log-reader", "kingpost-log-reader")), "operator"),
		Entry("that binding for another role", creating(binding("kingpost-log-reader", "cluster-admin"))),
		Entry("that role in another binding", creating(binding("other", "kingpost-log-reader"))),
		Entry("a change to that role", creating(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: kingpost-log-reader}}`)),
		Entry("another project's CRD", creating(definition+`routes.route.openshift.io}}`)),
		Entry("the deletion of a CRD", deleting(definition+`semanticrouters.vllm.ai}}`)),
		Entry("the deletion of a claim", deleting(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: default, name: data}}`), "router"),
		Entry("the deletion of a topic", deleting(`{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineTopic, metadata: {namespace: default, name: a}}`)),
		Entry("the shared services' namespace", creating(`{apiVersion: v1, kind: Namespace, metadata: {name: kingpost-services}}`), "operator"),
		Entry("another namespace", creating(`{apiVersion: v1, kind: Namespace, metadata: {name: other}}`)),
		Entry("the shared router", creating(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {namespace: default, name: shared-router}}`), "operator"),
		Entry("another router", creating(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {namespace: default, name: other}}`)),
		Entry("the deletion of the shared router", deleting(`{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {namespace: default, name: shared-router}}`)),
		Entry("the deletion of the shared cluster", deleting(`{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {namespace: default, name: shared-kafka}}`)),
		Entry("the deletion of the Platform", func(c client.Client) error { return c.Delete(ctx, Platform()) }),
		Entry("a pod of their own making", creating(`{apiVersion: v1, kind: Pod, metadata: {namespace: default, name: a}, spec: {containers: [{name: a, image: a}]}}`)),
		Entry("the manager's lease", func(c client.Client) error {
			return c.Update(ctx, Objects(`{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {namespace: ` + Home + `, name: kingpost-operator}}`)[0])
		}, "operator"),
	)
})
