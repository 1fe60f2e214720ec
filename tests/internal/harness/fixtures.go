package harness

import (
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"math/big"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/pkg/watch"
)

// Certificate returns an authority's certificate as PEM. The same name gives the same text.
func Certificate(name string) string {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true,
	}
	encoded, err := x509.CreateCertificate(nil, template, template, key.Public(), key)
	Expect(err).NotTo(HaveOccurred())
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: encoded}))
}

func definitionName(kind schema.GroupVersionKind) (plural, name string) {
	plural = watch.ResourceOf(kind).Resource
	return plural, plural + "." + kind.Group
}

// Define installs a CRD for another project's kind, which takes any spec and status. The CRD is deleted when
// the running spec ends, unless Undefine comes first.
func (c *Cluster) Define(kind schema.GroupVersionKind) {
	GinkgoHelper()
	plural, name := definitionName(kind)
	c.MustApply("", fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		metadata: {name: %s, annotations: {api-approved.kubernetes.io: "unapproved, for a test"}},
		spec: {group: %s, scope: Namespaced, names: {kind: %s, plural: %s},
			versions: [{name: %s, served: true, storage: true, subresources: {status: {}},
				schema: {openAPIV3Schema: {type: object, properties: {
					spec: &any {type: object, x-kubernetes-preserve-unknown-fields: true}, status: *any}}}}]}}`,
		name, kind.Group, kind.Kind, plural, kind.Version))
	DeferCleanup(c.Undefine, kind)
}

// Undefine deletes a kind's CRD, if there is one, and waits for it to go.
func (c *Cluster) Undefine(kind schema.GroupVersionKind) {
	GinkgoHelper()
	_, name := definitionName(kind)
	if crd := Named[apiextensionsv1.CustomResourceDefinition]("", name); !c.Gone(crd)() {
		c.Remove(crd)
		Eventually(c.Gone(crd)).Should(BeTrue())
	}
}
