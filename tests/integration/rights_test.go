//go:build integration

package integration

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

func may(name, verb, resource, namespace, object string) bool {
	GinkgoHelper()
	return userMay("system:serviceaccount:"+Home+":kingpost-"+name, verb, resource, namespace, object)
}

func userMay(user, verb, resource, namespace, object string) bool {
	GinkgoHelper()
	resource, subresource, _ := strings.Cut(resource, "/")
	resource, group, _ := strings.Cut(resource, ".")
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user,
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: verb, Group: group, Resource: resource, Subresource: subresource, Namespace: namespace, Name: object,
		},
	}}
	Expect(cluster.Create(ctx, review)).To(Succeed())
	return review.Status.Allowed
}

var _ = Describe("The shipped accounts", func() {
	It("each hold a lease of their own", func() {
		for _, name := range append([]string{"operator"}, Names...) {
			Eventually(Live(cluster, Named[coordinationv1.Lease](Home, "kingpost-"+name))).Should(HaveField("Spec.HolderIdentity", HaveValue(Not(BeEmpty()))))
		}
	})
})

var _ = DescribeTable("A namespace's users get the operands through the built-in role", func(role string, writes bool) {
	// The controller manager, which is not here, would copy these roles' rules into the built-in one.
	namespace := cluster.NewNamespace()
	var parts rbacv1.ClusterRoleList
	selector := Fetch(cluster, Named[rbacv1.ClusterRole]("", role)).AggregationRule.ClusterRoleSelectors[0]
	Expect(cluster.List(ctx, &parts, client.MatchingLabels(selector.MatchLabels))).To(Succeed())
	for _, part := range parts.Items {
		Expect(cluster.Create(ctx, &rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: part.Name},
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: part.Name},
			Subjects:   []rbacv1.Subject{{Kind: "User", Name: "tenant"}},
		})).To(Succeed())
	}
	allowed := func(verb, resource string) bool { return userMay("tenant", verb, resource, namespace, "") }
	const streamline = ".streaming.streamlinelabs.dev"
	for _, kind := range []string{
		"intelligentpools.vllm.ai", "intelligentroutes.vllm.ai",
		"semanticrouters.vllm.ai", "urlperformances.traefikofficer.io", "streamlineclusters" + streamline, "streamlinetopics" + streamline, "streamlineusers" + streamline,
	} {
		Eventually(func() []bool {
			return []bool{allowed("list", kind), allowed("get", kind+"/status"), allowed("create", kind), allowed("patch", kind), allowed("delete", kind)}
		}).Should(Equal([]bool{true, true, writes, writes, writes}), kind)
		Expect(allowed("update", kind+"/status")).To(BeFalse(), kind)
	}
	Expect(allowed("get", "semanticrouters.vllm.ai/scale")).To(BeTrue())
	Expect(allowed("patch", "semanticrouters.vllm.ai/scale")).To(Equal(writes))
	Expect(allowed("patch", "platforms.platform.kingpost.io")).To(BeFalse())
},
	Entry(nil, "admin", true), Entry(nil, "edit", true), Entry(nil, "view", false),
)
