package resources

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

// parse reads YAML documents. An object with no namespace is put in the namespace "models".
func parse(t testing.TB, stream string) (objects lookuptest.Objects) {
	for document := range strings.SplitSeq(strings.ReplaceAll(stream, "\t", " "), "\n---\n") {
		if strings.TrimSpace(document) == "" {
			continue
		}
		obj := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(document), obj))
		if obj.GetNamespace() == "" && obj.GetKind() != "Namespace" {
			obj.SetNamespace("models")
		}
		objects = append(objects, obj)
	}
	return objects
}

func loadSample(t testing.TB, name string) lookuptest.Objects {
	text, err := os.ReadFile("testdata/specs/" + name + ".yaml")
	require.NoError(t, err)
	return parse(t, string(text))
}

func toRouter(t testing.TB, obj *unstructured.Unstructured) *routerv1.SemanticRouter {
	text, err := obj.MarshalJSON()
	require.NoError(t, err)
	r := &routerv1.SemanticRouter{}
	require.NoError(t, yaml.UnmarshalStrict(text, r))
	return r
}

// newRouter returns the SemanticRouter "chat", given the inside of its spec as YAML in flow style.
func newRouter(t testing.TB, spec string) *routerv1.SemanticRouter {
	return toRouter(t, parse(t, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat, uid: chat}, spec: {`+spec+`}}`)[0])
}

// build returns the plan for a valid spec. others are the YAML of the objects that exist in the cluster.
func build(t testing.TB, spec string, others ...string) Plan {
	t.Helper()
	plan, err := Build(newRouter(t, spec), Inputs{KingpostImage: "kingpost", Finder: parse(t, strings.Join(others, "\n---\n"))})
	require.NoError(t, err)
	return plan
}

func objectsOf[T any](plan Plan) (found []*T) {
	for _, obj := range plan.Objects {
		if typed, ok := any(obj).(*T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func podOf(plan Plan) corev1.PodSpec { return objectsOf[appsv1.Deployment](plan)[0].Spec.Template.Spec }

// filesOf returns the files of all ConfigMaps and Secrets.
func filesOf(plan Plan) map[string]string {
	files := map[string]string{}
	for _, c := range objectsOf[corev1.ConfigMap](plan) {
		for name, content := range c.Data {
			files[name] = content
		}
	}
	for _, s := range objectsOf[corev1.Secret](plan) {
		for name, content := range s.Data {
			files[name] = string(content)
		}
	}
	return files
}

func sampleNames(t testing.TB) (names []string) {
	paths, err := filepath.Glob("testdata/specs/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".yaml"))
	}
	return names
}

func asJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func endpoints(entries ...string) string {
	return "vllmEndpoints: [" + strings.Join(entries, ", ") + "], "
}

// secret returns the YAML of a Secret, given its keys and values in turn.
func secret(name string, pairs ...string) string {
	var data []string
	for i := 0; i < len(pairs); i += 2 {
		data = append(data, fmt.Sprintf("%s: %q", pairs[i], base64.StdEncoding.EncodeToString([]byte(pairs[i+1]))))
	}
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: %s, uid: %[1]s}, data: {%s}}`, name, strings.Join(data, ", "))
}

// selfSigned returns a self-signed certificate for a DNS name, both ready to serve and as PEM with its key.
func selfSigned(t *testing.T, name string) (pair tls.Certificate, certificate, key string) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{name}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	template.Subject.CommonName = name
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	require.NoError(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	encode := func(kind string, content []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, encode("CERTIFICATE", der), encode("PRIVATE KEY", keyDER)
}

// numbered returns count copies of format, joined by commas, with each "#" replaced by the number of the copy.
func numbered(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", strconv.Itoa(i))
	}
	return strings.Join(items, ", ")
}

// buildWith returns the plan for a valid spec under the given settings of the Platform.
func buildWith(t *testing.T, s clusterconfig.Config, spec string) Plan {
	s.Namespace = "home"
	plan, err := Build(newRouter(t, spec), Inputs{ClusterConfig: s, Finder: lookuptest.Objects{}})
	require.NoError(t, err)
	return plan
}
