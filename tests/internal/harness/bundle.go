package harness

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/yaml"
)

const bundleManifests = "bundle/manifests"

// CSV returns the bundle's ClusterServiceVersion.
func CSV() *olm.ClusterServiceVersion {
	GinkgoHelper()
	csv := &olm.ClusterServiceVersion{}
	text := File(bundleManifests + "/kingpost.clusterserviceversion.yaml")
	Expect(yaml.UnmarshalStrict([]byte(text), csv)).To(Succeed())
	return csv
}

// FromBundle returns the objects that OLM creates from bundle/ for all namespaces, with another image for Kingpost, in
// an order in which they can be applied. It leaves out the namespace, the console's samples, and whatever needs OLM's
// own kinds: owner references to the CSV, and the OperatorCondition.
func FromBundle(namespace, image string) []*unstructured.Unstructured {
	GinkgoHelper()
	csv := CSV()
	csv.Namespace = namespace
	return slices.Concat(bundleFiles(namespace), accountsOf(csv), deploymentsOf(csv, image))
}

var managedByOLM = labels.Set{"olm.managed": "true"}

func ownedBy(csv *olm.ClusterServiceVersion) labels.Set {
	return labels.Merge(managedByOLM, labels.Set{
		"olm.owner": csv.Name, "olm.owner.kind": csv.Kind, "olm.owner.namespace": csv.Namespace,
	})
}

// bundleFiles returns the bundle's plain objects. OLM keeps their names, and the subjects of bindings.
func bundleFiles(namespace string) (objects []*unstructured.Unstructured) {
	files, err := os.ReadDir(path.Join(Root, bundleManifests))
	Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		obj := Objects(File(path.Join(bundleManifests, file.Name())))[0]
		switch obj.GetKind() {
		case olm.ClusterServiceVersionKind, "ConsoleYAMLSample":
			continue
		case "CustomResourceDefinition", "ClusterRole", "ClusterRoleBinding":
		default:
			obj.SetNamespace(namespace)
		}
		obj.SetLabels(labels.Merge(obj.GetLabels(), managedByOLM))
		objects = append(objects, obj)
	}
	return objects
}

// accountsOf gives both lists of permissions to the whole cluster, as OLM does. The roles' names end in a hash.
func accountsOf(csv *olm.ClusterServiceVersion) (objects []*unstructured.Unstructured) {
	strategy := csv.Spec.InstallStrategy.StrategySpec
	created := map[string]bool{}
	for _, permission := range slices.Concat(strategy.ClusterPermissions, strategy.Permissions) {
		account := rbacv1.Subject{
			Kind: rbacv1.ServiceAccountKind, Namespace: csv.Namespace, Name: permission.ServiceAccountName,
		}
		if !created[account.Name] {
			created[account.Name] = true
			serviceAccount := Named[corev1.ServiceAccount](csv.Namespace, account.Name)
			serviceAccount.Labels = managedByOLM
			objects = append(objects, toUntyped(serviceAccount))
		}
		hash := sha256.Sum224([]byte(csv.Namespace + JSON(permission)))
		generated := metav1.ObjectMeta{Name: fmt.Sprintf("%s-%x", csv.Name, hash[:19]), Labels: ownedBy(csv)}
		role := &rbacv1.ClusterRole{ObjectMeta: generated, Rules: permission.Rules}
		binding := &rbacv1.ClusterRoleBinding{
			ObjectMeta: generated,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: generated.Name},
			Subjects:   []rbacv1.Subject{account},
		}
		objects = append(objects, toUntyped(role), toUntyped(binding))
	}
	return objects
}

func deploymentsOf(csv *olm.ClusterServiceVersion, image string) (objects []*unstructured.Unstructured) {
	for _, declared := range csv.Spec.InstallStrategy.StrategySpec.DeploymentSpecs {
		d := Named[appsv1.Deployment](csv.Namespace, declared.Name)
		d.Labels = labels.Merge(declared.Label, ownedBy(csv))
		d.Spec = declared.Spec
		d.Spec.RevisionHistoryLimit = new(int32(1))
		d.Spec.Template.Annotations = labels.Merge(d.Spec.Template.Annotations, csv.Annotations)
		container := &d.Spec.Template.Spec.Containers[0]
		for i, variable := range container.Env {
			if variable.Value == container.Image {
				container.Env[i].Value = image
			}
		}
		container.Image = image
		objects = append(objects, toUntyped(d))
	}
	return objects
}

func toUntyped(typed client.Object) *unstructured.Unstructured {
	kind, err := apiutil.GVKForObject(typed, clientgoscheme.Scheme)
	Expect(err).NotTo(HaveOccurred())
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	Expect(err).NotTo(HaveOccurred())
	delete(fields, "status")
	obj := &unstructured.Unstructured{Object: fields}
	obj.SetGroupVersionKind(kind)
	return obj
}
