// Package harness starts API servers and Kingpost's processes for the test suites, and acts on a cluster as its admin.
package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/components"
)

// Root is the checkout, as seen from a suite's folder.
const Root = "../.."

// Names lists the components' names.
var Names = func() (names []string) {
	for _, c := range components.All() {
		names = append(names, c.Name)
	}
	return names
}()

// Cluster is an admin's access to a cluster. Its methods fail the running spec on an unexpected error.
type Cluster struct {
	client.WithWatch
	Config     *rest.Config
	Kubeconfig string
	// Binary is the path of the kingpost command.
	Binary string
	// Dir is the folder in which the command runs. The default is the suite's folder.
	Dir string
	// GOGC is the value of that variable for the command, whatever the Makefile sets. In Kingpost's pods it is empty.
	GOGC string
	// AuditLog is the path of the API server's audit log.
	AuditLog string
}

// Connect returns the access that config gives. The caller sets Binary.
func Connect(config *rest.Config, kubeconfig string) *Cluster {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(
		clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, platformv1.AddToScheme, componentsv1.AddToScheme)
	for _, c := range components.All() {
		builder.Register(c.AddToScheme)
	}
	Expect(builder.AddToScheme(scheme)).To(Succeed())
	config.QPS = -1
	admin, err := client.NewWithWatch(config, client.Options{Scheme: scheme})
	Expect(err).NotTo(HaveOccurred())
	return &Cluster{WithWatch: admin, Config: config, Kubeconfig: kubeconfig}
}

// Command returns a kingpost command aimed at the cluster.
func (c *Cluster) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(c.Binary, args...)
	cmd.Dir = c.Dir
	cmd.Env = append(os.Environ(), "KUBECONFIG="+c.Kubeconfig, "GOGC="+c.GOGC)
	return cmd
}

// Kingpost runs the command, and returns all that it printed.
func (c *Cluster) Kingpost(args ...string) (string, error) {
	output, err := c.Command(args...).CombinedOutput()
	return string(output), err
}

// TryApply applies a YAML stream with strict field validation, as kubectl does. Objects that name no namespace go to
// the given one.
func (c *Cluster) TryApply(namespace, stream string) error {
	for _, obj := range Objects(stream) {
		if obj.GetNamespace() == "" {
			obj.SetNamespace(namespace)
		}
		desired := client.ApplyConfigurationFromUnstructured(obj)
		if err := c.Apply(context.Background(), desired, client.FieldOwner("admin"), client.ForceOwnership); err != nil {
			return err
		}
	}
	return nil
}

// MustApply is TryApply for a stream that has to be accepted.
func (c *Cluster) MustApply(namespace, stream string) {
	GinkgoHelper()
	Expect(c.TryApply(namespace, stream)).To(Succeed())
}

// editor is the field manager of the edits that Edit and Set make.
const editor = client.FieldOwner("meddler")

// Edit merges YAML into an object, as kubectl patch does.
func (c *Cluster) Edit(obj client.Object, change string) {
	GinkgoHelper()
	patch, err := yaml.YAMLToJSON(untabbed(change))
	Expect(err).NotTo(HaveOccurred())
	kind := types.StrategicMergePatchType
	_, untyped := obj.(*unstructured.Unstructured)
	if _, _, err := clientgoscheme.Scheme.ObjectKinds(obj); err != nil || untyped {
		kind = types.MergePatchType // Only built-in kinds know how to merge their lists.
	}
	Expect(c.Patch(context.Background(), obj, client.RawPatch(kind, patch), editor)).To(Succeed())
}

// Set puts YAML at a JSON pointer in an object, in place of whatever is there.
func (c *Cluster) Set(obj client.Object, pointer, value string) {
	GinkgoHelper()
	encoded, err := yaml.YAMLToJSON(untabbed(value))
	Expect(err).NotTo(HaveOccurred())
	patch := fmt.Appendf(nil, `[{"op": "add", "path": %q, "value": %s}]`, pointer, encoded)
	Expect(c.Patch(context.Background(), obj, client.RawPatch(types.JSONPatchType, patch), editor)).To(Succeed())
}

// SetStatus merges YAML into an object's status, as its controller would.
func (c *Cluster) SetStatus(obj client.Object, status string) {
	GinkgoHelper()
	encoded, err := yaml.YAMLToJSON(untabbed(status))
	Expect(err).NotTo(HaveOccurred())
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status": %s}`, encoded))
	Expect(c.Status().Patch(context.Background(), obj, patch)).To(Succeed())
}

// Remove deletes an object.
func (c *Cluster) Remove(obj client.Object) {
	GinkgoHelper()
	inBackground := client.PropagationPolicy(metav1.DeletePropagationBackground)
	Expect(c.Delete(context.Background(), obj, inBackground)).To(Succeed())
}

// Gone returns a poll for whether an object does not exist.
func (c *Cluster) Gone(obj client.Object) func() bool {
	return func() bool {
		return apierrors.IsNotFound(c.Get(context.Background(), client.ObjectKeyFromObject(obj), obj))
	}
}

// NewNamespace creates a namespace that admits only pods that pass Pod Security "restricted".
func (c *Cluster) NewNamespace() string {
	GinkgoHelper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "test-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}
	Expect(c.Create(context.Background(), namespace)).To(Succeed())
	return namespace.Name
}

// Live returns a poll for the current state of an object.
func Live[T any, P Pointer[T]](c *Cluster, like P) func() (P, error) {
	return func() (P, error) {
		obj := P(new(T))
		obj.GetObjectKind().SetGroupVersionKind(like.GetObjectKind().GroupVersionKind()) // An untyped object needs it.
		return obj, c.Get(context.Background(), client.ObjectKeyFromObject(like), obj)
	}
}

// Fetch returns an object, as soon as it exists.
func Fetch[T any, P Pointer[T]](c *Cluster, like P) (obj P) {
	GinkgoHelper()
	Eventually(func() (err error) {
		obj, err = Live(c, like)()
		return err
	}).Should(Succeed())
	return obj
}
