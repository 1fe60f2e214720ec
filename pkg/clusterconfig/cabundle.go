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
	// BundleFolder is where the Platform's CA bundle is mounted in a pod.
	BundleFolder = "/etc/kingpost/trusted-ca"
	bundleFile   = "ca-bundle.crt"
	bundleVolume = "trusted-ca"
)

// CleanBundle returns the PEM certificates in text, without any text between them. If a block is not a certificate,
// the error gives that block's number.
func CleanBundle(text string) (string, error) {
	const begin, end = "-----BEGIN", "-----END"
	// Each block is decoded by itself, because pem.Decode silently skips a broken block.
	parts := strings.Split(text, begin)
	preamble, blocks := parts[0], parts[1:]

	// An END line too many belongs to the next block, whose BEGIN line is missing.
	if strings.Contains(preamble, end) {
		return "", fmt.Errorf("block 1 has no %s line", begin)
	}
	for i, block := range blocks {
		if strings.Count(block, end) > 1 {
			return "", fmt.Errorf("block %d has no %s line", i+2, begin)
		}
	}
	if len(blocks) == 0 && strings.TrimSpace(text) != "" {
		return "", errors.New("holds no PEM block; " +
			"it must be the text that starts with -----BEGIN CERTIFICATE-----, not its base64")
	}
	var clean strings.Builder
	for i, rest := range blocks {
		block, _ := pem.Decode([]byte(begin + rest))
		switch {
		case block == nil:
			return "", fmt.Errorf("block %d is cut short, indented or not valid PEM", i+1)
		case block.Type != "CERTIFICATE":
			return "", fmt.Errorf("block %d is of the type %q, not a certificate", i+1, block.Type)
		}
		// Some authorities in common bundles have a negative serial number, which only Go refuses.
		_, err := x509.ParseCertificate(block.Bytes)
		if err != nil && !strings.Contains(err.Error(), "negative serial number") {
			return "", fmt.Errorf("block %d: %w", i+1, err)
		}
		clean.Write(pem.EncodeToMemory(&pem.Block{Type: block.Type, Bytes: block.Bytes}))
	}
	return clean.String(), nil
}

// CABundleMount holds what a pod needs to mount the CA bundle.
type CABundleMount struct {
	// ConfigMap is named after its content, so that a new bundle rolls the pods, and an old pod can still restart.
	ConfigMap *corev1.ConfigMap
	Volume    corev1.Volume
	Mount     corev1.VolumeMount
}

// MountCABundle returns the CA bundle's ConfigMap, volume and mount for the workload with the given metadata.
// It returns nil if there is no bundle.
func (c Config) MountCABundle(workload metav1.ObjectMeta) *CABundleMount {
	if c.CABundle == "" {
		return nil
	}
	sum := sha256.Sum256([]byte(c.CABundle))
	name := fmt.Sprintf("%s-ca-%x", workload.Name, sum[:4])
	return &CABundleMount{
		ConfigMap: &corev1.ConfigMap{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
			ObjectMeta: metav1.ObjectMeta{Namespace: workload.Namespace, Name: name, Labels: workload.Labels},
			Data:       map[string]string{bundleFile: c.CABundle},
		},
		Volume: corev1.Volume{Name: bundleVolume, VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}},
		}},
		Mount: corev1.VolumeMount{Name: bundleVolume, MountPath: BundleFolder, ReadOnly: true},
	}
}
