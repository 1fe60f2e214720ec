package integration

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	coordinationv1 "k8s.io/api/coordination/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func may(name, verb, resource, namespace, object string) bool {
	GinkgoHelper()
	resource, subresource, _ := strings.Cut(resource, "/")
	resource, group, _ := strings.Cut(resource, ".")
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: "system:serviceaccount:" + Home + ":kingpost-" + name,
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: verb, Group: group, Resource: resource, Subresource: subresource, Namespace: namespace, Name: object,
		},
	}}
	Expect(cluster.Create(ctx, review)).To(Succeed())
	return review.Status.Allowed
}

var _ = Describe("The shipped accounts", func() {
	const rbac, crds = ".rbac.authorization.k8s.io", "customresourcedefinitions.apiextensions.k8s.io"

	It("are refused escalation and the deletion of CRDs, and have Secrets and the deletion of claims only where needed", func() {
		for _, name := range append([]string{"operator"}, Names...) {
			Expect(may(name, "create", "leases.coordination.k8s.io", Home, "")).To(BeTrue(), "the question is put wrongly")
			Expect([]bool{
				may(name, "escalate", "clusterroles"+rbac, "", ""), may(name, "bind", "clusterroles"+rbac, Home, "cluster-admin"),
				may(name, "delete", crds, "", "semanticrouters.vllm.ai"),
			}).To(HaveEach(BeFalse()), name)
			Expect([]bool{may(name, "get", "secrets", Home, ""), may(name, "list", "secrets", Home, "")}).To(HaveEach(name == "router" || name == "streamline"), name)
			Expect(may(name, "delete", "persistentvolumeclaims", Home, "")).To(Equal(name == "router"), name)
		}
	})

	DescribeTable("are refused what is another's",
		func(name, verb, resource, namespace, object string) {
			Expect(may(name, verb, resource, namespace, object)).To(BeFalse())
		},
		Entry("a foreign CRD", "operator", "patch", crds, "", "other.example.test"),
		Entry("Deployments elsewhere", "operator", "create", "deployments.apps", "default", ""),
		Entry("a foreign RoleBinding", "operator", "patch", "rolebindings"+rbac, "default", "other"),
		Entry("logs outside the sources", "traefik-officer", "get", "pods/log", "default", ""),
		Entry("the manager's lease", "traefik-officer", "update", "leases.coordination.k8s.io", Home, "kingpost-operator"),
		Entry("brokers", "router", "patch", "statefulsets.apps", "default", ""),
		Entry("routers", "streamline", "patch", "deployments.apps", "default", ""),
	)

	It("each hold a lease of their own", func() {
		for _, name := range append([]string{"operator"}, Names...) {
			Eventually(Live(cluster, Named[coordinationv1.Lease](Home, "kingpost-"+name))).Should(HaveField("Spec.HolderIdentity", HaveValue(Not(BeEmpty()))))
		}
	})
})
