package clusterconfig

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// BundleFolder is where a pod finds the Platform's certificates.
	BundleFolder = "/etc/kingpost/trusted-ca"
	bundleFile   = "ca-bundle.crt"
	bundleVolume = "trusted-ca"
)

// CleanBundle returns only the certificates in text, or says which block is not one. Text between blocks is dropped.
func CleanBundle(text string) (string, error) {
	const begin = "-----BEGIN"
	// Decoding each block by itself matters: pem.Decode skips a broken one in silence.
	blocks := strings.Split(text, begin)
	for i, part := range blocks {
		if ends := strings.Count(part, "-----END"); ends > min(i, 1) {
			return "", fmt.Errorf("block %d has lost its first line", i+1)
		}
	}
	if len(blocks) == 1 && strings.TrimSpace(text) != "" {
		return "", errors.New("holds no PEM block; it must be the text that starts with -----BEGIN CERTIFICATE-----, not its base64")
	}
	var clean strings.Builder
	for i, rest := range blocks[1:] {
		block, _ := pem.Decode([]byte(begin + rest))
		switch {
		case block == nil:
			return "", fmt.Errorf("block %d is cut short, indented or not valid PEM", i+1)
		case block.Type != "CERTIFICATE":
			return "", fmt.Errorf("block %d is of the type %q, not a certificate", i+1, block.Type)
		}
		// Go alone refuses a negative serial number, which some authorities in common bundles have.
		if _, err := x509.ParseCertificate(block.Bytes); err != nil && !strings.Contains(err.Error(), "negative serial number") {
			return "", fmt.Errorf("block %d: %w", i+1, err)
		}
		clean.Write(pem.EncodeToMemory(&pem.Block{Type: block.Type, Bytes: block.Bytes}))
	}
	return clean.String(), nil
}

// Trust is the bundle as a pod gets it.
type Trust struct {
	// ConfigMap is named after its content, so that a change rolls the pods and an old pod can still restart.
	ConfigMap *corev1.ConfigMap
	Volume    corev1.Volume
	Mount     corev1.VolumeMount
}

// Trust returns the bundle's ConfigMap for the workload with the given metadata, or nil if there is no bundle.
func (s Config) Trust(workload metav1.ObjectMeta) *Trust {
	if s.Bundle == "" {
		return nil
	}
	sum := sha256.Sum256([]byte(s.Bundle))
	name := fmt.Sprintf("%s-ca-%x", workload.Name, sum[:4])
	return &Trust{
		ConfigMap: &corev1.ConfigMap{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
			ObjectMeta: metav1.ObjectMeta{Namespace: workload.Namespace, Name: name, Labels: workload.Labels},
			Data:       map[string]string{bundleFile: s.Bundle},
		},
		Volume: corev1.Volume{Name: bundleVolume, VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}},
		}},
		Mount: corev1.VolumeMount{Name: bundleVolume, MountPath: BundleFolder, ReadOnly: true},
	}
}
