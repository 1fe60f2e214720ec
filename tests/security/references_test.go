//go:build integration

package security

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	// nameLike matches the path of a field that may name another object, and nameOnly those of them that do not.
	nameLike = regexp.MustCompile(`(?i)(name|namespace|ref|claim)$|discoveryLabels/`)
	nameOnly = regexp.MustCompile(`^/spec/(models|signals|decisions|acls|authorization|affinity|toolsDb|podSecurityContext|securityContext|topicName|config/(decisions|complexity_rules|observability))|` +
		`/(env|loras|vllmEndpoints|clients|models|listeners|objectives)/\w+/name$|/(fileKeyRef|resourceFieldRef|index|collection)/|/(serverName|hostname|username|collection_name)$`)
	// position matches what differs between a path in a resource and the same in its schema.
	position = regexp.MustCompile(`/\d+|(discoveryLabels)/\w+`)
)

func isReference(path string) bool { return nameLike.MatchString(path) && !nameOnly.MatchString(path) }

// declared returns the JSON pointers of the references in a schema.
func declared(schema apiextensionsv1.JSONSchemaProps, path string) (paths []string) {
	for name, field := range schema.Properties {
		paths = append(paths, declared(field, path+"/"+name)...)
	}
	switch {
	case schema.Items != nil:
		return declared(*schema.Items.Schema, path+"/0")
	case schema.AdditionalProperties != nil:
		return declared(*schema.AdditionalProperties.Schema, path+"/key")
	case schema.Type == "string" && isReference(path):
		return []string{path}
	}
	return paths
}

// given returns the references in a resource, by their JSON pointers.
func given(value any, path string, into map[string]string) map[string]string {
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			given(field, path+"/"+name, into)
		}
	case []any:
		for i, item := range value {
			given(item, fmt.Sprint(path, "/", i), into)
		}
	case string:
		if isReference(path) {
			into[path] = value
		}
	}
	return into
}

func referencesIn(obj *unstructured.Unstructured) map[string]string {
	return given(obj.Object["spec"], "/spec", map[string]string{})
}

// secret returns one that any of the references could use.
func secret(name, password string) string {
	GinkgoHelper()
	key, err := x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))) // That of every Certificate.
	Expect(err).NotTo(HaveOccurred())
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {password: %s, ca.crt: %q, tls.crt: %[3]q, tls.key: %q}}`,
		name, password, Certificate(name), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

// kafkaSecret returns one with a key that Kafka can read.
func kafkaSecret(name string) string {
	GinkgoHelper()
	certificate, key, err := cert.GenerateSelfSignedCertKey("*.kafka.example.com", nil, nil)
	Expect(err).NotTo(HaveOccurred())
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {tls.crt: %q, tls.key: %q}}`, name, certificate, key)
}

// furnish creates the objects whose names start with "own".
func (t tenant) furnish() {
	GinkgoHelper()
	t.MustApply(t.namespace, kafkaSecret("own-rsa"))
	t.MustApply(t.namespace, secret("own", "own-password")+`
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: own}, data: {value: a}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: own}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: own}, spec: {accessModes: [ReadWriteMany, ReadOnlyMany], resources: {requests: {storage: 1Gi}}}}`)
}

// point makes a reference hold a value, and waits for the controller's pass. It reports whether the schema allowed that.
func (t tenant) point(obj *unstructured.Unstructured, path, value string) bool {
	GinkgoHelper()
	err := t.Patch(ctx, obj, client.RawPatch(types.JSONPatchType, fmt.Appendf(nil, `[{"op": "replace", "path": %q, "value": %q}]`, path, value)))
	if err == nil {
		awaitPass(obj)
		return true
	}
	Expect(err).To(MatchError(apierrors.IsInvalid, "IsInvalid"))
	if path != "/spec/clusterRef" && path != "/spec/clusterNamespace" {
		return false
	}
	// Those fields are immutable, so they take a new resource.
	fresh := obj.DeepCopy()
	fresh.Object["metadata"] = map[string]any{"namespace": t.namespace, "generateName": "fresh-"}
	Expect(unstructured.SetNestedField(fresh.Object, value, "spec", strings.TrimPrefix(path, "/spec/"))).To(Succeed())
	if t.Create(ctx, fresh, client.DryRunAll) != nil {
		return false
	}
	t.add(JSON(fresh))
	return true
}

var _ = Describe("A tenant's references", func() {
	resources := func() []*unstructured.Unstructured { return Objects(File("tests/security/testdata/references.yaml")) }

	It("are all among those that are tried", func() {
		var tried, all []string
		for _, obj := range resources() {
			for path := range referencesIn(obj) {
				tried = append(tried, obj.GetKind()+position.ReplaceAllString(path, "$1"))
			}
		}
		var definitions apiextensionsv1.CustomResourceDefinitionList
		Expect(admin.List(ctx, &definitions, client.MatchingLabels{"app.kubernetes.io/managed-by": "kingpost"})).To(Succeed())
		Expect(filepath.Glob(Root + "/manifests/*/*_*.yaml")).To(HaveLen(len(definitions.Items)))
		for _, crd := range definitions.Items {
			for _, path := range declared(crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"], "/spec") {
				if !strings.Contains(path, "/response_cache/") { // It is another name for semantic_cache.
					all = append(all, crd.Spec.Names.Kind+position.ReplaceAllString(path, "$1"))
				}
			}
		}
		slices.Sort(tried)
		Expect(all).To(ConsistOf(slices.Compact(tried)))
	})

	It("reach nothing in another namespace but a backend's Service", func() {
		t, other := newTenant(), admin.NewNamespace()
		admin.MustApply(other, secret("treasure", "their-password"))
		admin.MustApply(other, `{apiVersion: v1, kind: Service, metadata: {name: own}, spec: {ports: [{port: 443}]}}`)
		t.furnish()
		t.add(broker)
		for _, resource := range resources() {
			obj := t.add(JSON(resource))
			Expect(JSON(Fetch(admin, obj))).NotTo(MatchRegexp("InvalidSpec|InvalidSecret|InvalidCredentials"), "one mistake would hide the fields after it")
			for path, good := range referencesIn(obj) {
				values := []string{"treasure", other + "/treasure", "../../" + other + "/secrets/treasure", "treasure,metadata.namespace=" + other}
				if strings.HasSuffix(strings.ToLower(path), "namespace") {
					values = []string{other}
				}
				values = slices.DeleteFunc(values, func(value string) bool { return !t.point(obj, path, value) })
				Expect(values).NotTo(BeEmpty(), "%s of %s was never put to its controller", path, obj.GetKind())
				t.point(obj, path, good)
			}
		}

		Expect(requestsIn(t.namespace)()).To(ContainElement(MatchRegexp(`/secrets\?.*treasure`)), "the log does not show a Secret being read")
		Expect(requestsIn(other)()).To(HaveEach(MatchRegexp(`^(list|watch) \S+/(services|endpointslices)\?`)))
		Expect(audited(func(r request) bool { return r.ObjectRef.Resource == "secrets" && r.ObjectRef.Namespace == "" })).
			To(HaveEach(MatchRegexp(`^(list|watch) .*labelSelector=app.kubernetes.io%2Fmanaged-by%3D`)), "only Kingpost's own are watched across the cluster")
		var secrets corev1.SecretList
		Expect(t.List(ctx, &secrets, client.InNamespace(t.namespace))).To(Succeed())
		var content string
		for _, s := range secrets.Items {
			content += fmt.Sprintf("%s", s.Data)
		}
		Expect(content).To(And(ContainSubstring("password: own-password"), Not(ContainSubstring("their-password"))))
	})
})
