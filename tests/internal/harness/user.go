package harness

import (
	"context"
	"fmt"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// PartsOfAdmin are the roles that the controller manager gathers into the role admin. A Plane has no such manager.
var PartsOfAdmin = []string{
	"system:aggregate-to-admin", "system:aggregate-to-edit", "system:aggregate-to-view",
	"kingpost-operands-edit", "kingpost-operands-view",
}

// AsUser returns the cluster as a user has it who has some ClusterRoles in one namespace, and nothing else. That is
// also the namespace of the user's kubeconfig. The last role must let the user list routers.
func (c *Cluster) AsUser(namespace string, roles ...string) *Cluster {
	GinkgoHelper()
	ctx := context.Background()
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "user-"}}
	Expect(c.Create(ctx, account)).To(Succeed())
	for _, role := range roles {
		c.MustApply(namespace, fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding,
			metadata: {name: "%[1]s-%[2]s"}, roleRef: {kind: ClusterRole, name: %[2]q},
			subjects: [{kind: ServiceAccount, name: %[1]s}]}`, account.Name, role))
	}
	token := &authenticationv1.TokenRequest{}
	Expect(c.SubResource("token").Create(ctx, account, token)).To(Succeed())

	file, err := clientcmd.LoadFromFile(c.Kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	current := file.Contexts[file.CurrentContext]
	current.Namespace = namespace
	file.AuthInfos = map[string]*clientcmdapi.AuthInfo{current.AuthInfo: {Token: token.Status.Token}}
	path := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	Expect(clientcmd.WriteToFile(*file, path)).To(Succeed())
	config, err := clientcmd.BuildConfigFromFlags("", path)
	Expect(err).NotTo(HaveOccurred())

	user := Connect(config, path)
	user.Binary, user.Dir, user.GOGC = c.Binary, c.Dir, c.GOGC
	listRouters := func() error { return user.List(ctx, &routerv1.SemanticRouterList{}, client.InNamespace(namespace)) }
	Eventually(listRouters).Should(Succeed())
	return user
}
