package install

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/component"
)

var (
	helmAnnotations = map[string]string{"meta.helm.sh/release-name": "ours", "meta.helm.sh/release-namespace": "releases"}
	// routerOnly has as much of a component as is needed to read the Platform's status.
	routerOnly = []component.Component{{
		Summary: func(all *platformv1.ComponentSummaries) *platformv1.ComponentSummary { return &all.Router },
	}}
)

func clusterWith(t *testing.T, objects ...client.Object) client.Client {
	scheme, err := cluster.NewScheme()
	require.NoError(t, err)
	return fake.NewClientBuilder().WithScheme(scheme).WithObjects(objects...).Build()
}

// binding returns a ClusterRoleBinding for a ServiceAccount in a namespace.
func binding(name, namespace, account string) *rbacv1.ClusterRoleBinding {
	return &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: account}},
	}
}

func managerBinding(namespace string) *rbacv1.ClusterRoleBinding {
	return binding(cluster.ManagerName, namespace, cluster.ManagerName)
}

func managerDeployment(namespace string) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: cluster.ManagerName}}
}

func platformWithRouterIn(namespace string) *platformv1.Platform {
	platform := &platformv1.Platform{ObjectMeta: metav1.ObjectMeta{Name: platformv1.Name}}
	platform.Status.Components.Router.Namespace = namespace
	return platform
}

func TestRenderRefusesInvalidFlags(t *testing.T) {
	for _, c := range []struct{ namespace, image, pullSecret, want string }{
		{"Home", "image", "pull", `--namespace: "Home" is not`},
		{"home", "", "pull", "--image: must be"},
		{"home", "an image", "pull", "--image: must be"},
		{"home", "image", "a/b", `--pull-secret: "a/b" is not`},
	} {
		_, err := Render(c.namespace, c.image, c.pullSecret)
		require.ErrorContains(t, err, c.want)
	}
}

func TestRenderGivesTheFlagsToTheManager(t *testing.T) {
	manifests, err := Render("home", "registry.test/kingpost:1", "pull")
	require.NoError(t, err)
	var manager appsv1.Deployment
	for _, obj := range manifests.Objects() {
		assert.Contains(t, []string{"", "home"}, obj.GetNamespace(), obj.GetName())
		if obj.GetKind() == "Deployment" {
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &manager))
		}
	}
	assert.Equal(t, cluster.ManagerName, manager.Name)
	pod := manager.Spec.Template.Spec
	assert.Equal(t, []corev1.LocalObjectReference{{Name: "pull"}}, pod.ImagePullSecrets)
	assert.Equal(t, "registry.test/kingpost:1", pod.Containers[0].Image)
	assert.Equal(t, "registry.test/kingpost:1", pod.Containers[0].Env[0].Value)
	assert.Contains(t, pod.Containers[0].Args, "--image=registry.test/kingpost:1")
}

func TestTheInstallIsFoundByItsBinding(t *testing.T) {
	generated := func(namespace string) client.Object {
		return binding("a-generated-name", namespace, cluster.ManagerName)
	}
	for name, c := range map[string]struct {
		objects                  []client.Object
		installed, toUninstallIn string
	}{
		"an empty cluster":               {nil, "", ""},
		"our binding":                    {[]client.Object{managerBinding("home")}, "home", "home"},
		"a tenant's Deployment":          {[]client.Object{managerDeployment("tenant")}, "", ""},
		"OLM's binding":                  {[]client.Object{generated("olm"), managerDeployment("olm")}, "olm", "olm"},
		"a binding with no manager":      {[]client.Object{generated("old")}, "", ""},
		"our binding before any other":   {[]client.Object{generated("olm"), managerDeployment("olm"), managerBinding("home")}, "home", "home"},
		"controllers with no manager":    {[]client.Object{platformWithRouterIn("left")}, "", "left"},
		"an interrupted uninstall hook":  {[]client.Object{binding(helmHookName, "hook", helmHookName)}, "", "hook"},
		"the binding before the reports": {[]client.Object{managerBinding("home"), platformWithRouterIn("left")}, "home", "home"},
	} {
		t.Run(name, func(t *testing.T) {
			fakeClient := clusterWith(t, c.objects...)
			namespace, err := Namespace(t.Context(), fakeClient)
			require.NoError(t, err)
			assert.Equal(t, c.installed, namespace)
			namespace, err = NamespaceToUninstall(t.Context(), fakeClient, routerOnly)
			require.NoError(t, err)
			assert.Equal(t, c.toUninstallIn, namespace)
		})
	}
}

func TestAnInstallOfAnotherToolIsRefusedWithAdvice(t *testing.T) {
	olmV1 := map[string]string{"olm.operatorframework.io/owner-name": "ours"}
	for name, c := range map[string]struct {
		manager, binding metav1.ObjectMeta
		want             string
	}{
		"Helm":                {manager: metav1.ObjectMeta{Annotations: helmAnnotations}, want: `Helm: run "helm upgrade ours CHART --namespace releases"`},
		"Helm's binding only": {binding: metav1.ObjectMeta{Annotations: helmAnnotations}, want: `Helm: run "helm upgrade ours CHART --namespace releases"`},
		"OLM":                 {manager: metav1.ObjectMeta{Labels: map[string]string{"olm.owner": "ours.v1"}}, want: "OLM: upgrade ours.v1 through its Subscription in namespace home"},
		"OLM v1 through Helm": {manager: metav1.ObjectMeta{Labels: olmV1, Annotations: helmAnnotations}, want: "OLM: set the version in ClusterExtension ours"},
	} {
		existing := installation{namespace: "home", manager: c.manager, binding: c.binding}
		require.EqualError(t, existing.checkNotOwnedByTool(upgradeAdvice), "the manager belongs to "+c.want, name)
	}
	fromHelmTemplate := metav1.ObjectMeta{Labels: map[string]string{"app.kubernetes.io/managed-by": "Helm"}}
	require.NoError(t, installation{manager: fromHelmTemplate}.checkNotOwnedByTool(upgradeAdvice))
}

func TestACommandThatIsRefusedChangesNothing(t *testing.T) {
	manifests, ctx := Manifests{namespace: "home"}, t.Context()
	var out strings.Builder

	elsewhere := clusterWith(t, managerBinding("other"))
	require.ErrorContains(t, manifests.Install(ctx, elsewhere, &out), "already installed in namespace other")
	_, err := manifests.Uninstall(ctx, Removal{Client: elsewhere, Out: &out})
	require.ErrorContains(t, err, "already installed in namespace other")

	platform := platformWithRouterIn("home")
	platform.Annotations = helmAnnotations
	running := clusterWith(t, platform, managerDeployment("home"))
	_, err = manifests.Uninstall(ctx, Removal{Client: running, Out: &out})
	require.ErrorContains(t, err, "the Platform belongs to Helm")
	_, err = manifests.RemoveControllers(ctx, Removal{Client: running, Components: routerOnly, Out: &out})
	require.ErrorContains(t, err, "would recreate the controllers")

	assert.Empty(t, out.String())
	require.NoError(t, running.Get(ctx, client.ObjectKeyFromObject(platform), platform))
}

func TestClusterRoleBindingsAreRemovedLastAndTheNamespaceStays(t *testing.T) {
	var manifests Manifests
	for _, kind := range []string{"Namespace", crdKind, "ClusterRole", "ClusterRoleBinding", "Service", "Deployment"} {
		manifests.objects = append(manifests.objects, &unstructured.Unstructured{Object: map[string]any{"kind": kind}})
	}
	kinds := func(objects []object) (names []string) {
		for _, obj := range objects {
			names = append(names, obj.Kind)
		}
		return names
	}
	manager, rest := manifests.removalOrder()
	assert.Equal(t, []string{"Deployment"}, kinds(manager))
	assert.Equal(t, []string{"Service", "ClusterRole", crdKind, "ClusterRoleBinding"}, kinds(rest))
}

func TestTryRemoveDeletesOnlyOurObjects(t *testing.T) {
	ours := map[string]string{"app.kubernetes.io/part-of": "kingpost"}
	fakeClient := clusterWith(t,
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: "ours", Labels: ours}},
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: "held", Labels: ours, Finalizers: []string{"example.test/hold"}}},
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: "theirs"}},
	)
	for _, step := range []struct{ name, waitingFor, printed string }{
		{"theirs", "", "Leaving ConfigMap theirs, which is not Kingpost's\n"},
		{"ours", "it is being deleted", "Deleted ConfigMap ours\n"},
		{"ours", "", ""},
		{"held", "it is being deleted", "Deleted ConfigMap held\n"},
		{"held", "it is held by the finalizers [example.test/hold]", ""},
	} {
		var out strings.Builder
		r := &remover{client: fakeClient, out: &out}
		waitingFor, err := r.tryRemove(t.Context(), newObject(corev1.SchemeGroupVersion.WithKind("ConfigMap"), "home", step.name), isPartOfKingpost)
		require.NoError(t, err)
		assert.Equal(t, step.waitingFor, waitingFor, step.name)
		assert.Equal(t, step.printed, out.String(), step.name)
	}
	require.NoError(t, fakeClient.Get(t.Context(), client.ObjectKey{Namespace: "home", Name: "theirs"}, &corev1.ConfigMap{}))
}

func TestWaitUntilGoneReportsTheLastCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		err := waitUntilGone(ctx, "Pod a", func(context.Context) (string, error) { return "", errors.New("forbidden") })
		require.EqualError(t, err, "remove Pod a: forbidden")
		err = waitUntilGone(ctx, "Pod a", func(context.Context) (string, error) { return "it is running", nil })
		require.ErrorContains(t, err, "gave up waiting for Pod a to go: it is running")
	})
}

func TestADryRunNamesATenantsBindingAsTextAndWithItsNamespace(t *testing.T) {
	forged := &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{
		Namespace: "shop", Name: "a\x1b[2J\nb", Labels: map[string]string{common.ManagedByLabel: "kingpost"},
	}}
	var out strings.Builder
	r := Removal{Client: clusterWith(t, forged), Out: &out, DryRun: true}.newRemover()
	require.NoError(t, r.removeKind(t.Context(), "home", rbacv1.SchemeGroupVersion.WithKind("RoleBinding"), anyOwner))
	assert.Equal(t, "Would delete RoleBinding shop/a [2J b\n", out.String())
}

func TestADryRunListsTheSharedServiceThatGoesWithThePlatform(t *testing.T) {
	scheme, err := cluster.NewScheme()
	require.NoError(t, err)
	c := fake.NewClientBuilder().WithScheme(scheme).WithReturnManagedFields().Build()
	var components []component.Component
	for name, hasData := range map[string]bool{"shared-metrics": false, "shared-kafka": true} {
		resource := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: name}} // Any kind will do.
		resource.Data = map[string][]byte{"a": nil}
		require.NoError(t, c.Create(t.Context(), resource, client.FieldOwner("kingpost")))
		components = append(components, component.Component{
			New:    func() component.Resource { return &componentsv1.Router{} },
			Shared: &component.SharedService{Kind: corev1.SchemeGroupVersion.WithKind("Secret"), Name: name, HasData: hasData},
		})
	}
	var out strings.Builder
	_, err = Manifests{namespace: "home"}.Uninstall(t.Context(), Removal{Client: c, Components: components, Out: &out, DryRun: true})
	require.NoError(t, err)
	assert.Contains(t, out.String(), "Would delete Secret shared-metrics")
	assert.NotContains(t, out.String(), "shared-kafka")
}
