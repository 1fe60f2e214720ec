// Package install applies and removes the manager, its CRDs, and the accounts and roles of all controllers.
package install

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/config"
	"kingpost.io/kingpost/pkg/render"
)

// Manifests holds the objects of an install, in the order in which they can be applied.
type Manifests struct {
	namespace, image string
	pullSecrets      []string
	objects          []*unstructured.Unstructured
}

// Render returns the manifests for a namespace and an image. pullSecrets names the Secrets for pulling that image.
func Render(namespace, image string, pullSecrets ...string) (Manifests, error) {
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return Manifests{}, fmt.Errorf("--namespace: %q is not a namespace's name: "+
			"use at most 63 lower-case letters, digits and dashes", namespace)
	}
	if image == "" || strings.ContainsFunc(image, unicode.IsSpace) {
		return Manifests{}, errors.New("--image: must be an image's name, with no white space")
	}
	const container = "/spec/template/spec/containers/0"
	patch := []render.Operation{
		render.Set(container+"/image", image),
		render.Set(container+"/env/0/value", image),
		// The image may be of a release that reads only this flag, and not the environment variable.
		render.Set(container+"/args/-", "--image="+image),
	}
	var secrets []corev1.LocalObjectReference
	for _, name := range pullSecrets {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			return Manifests{}, fmt.Errorf("--pull-secret: %q is not a Secret's name", name)
		}
		secrets = append(secrets, corev1.LocalObjectReference{Name: name})
	}
	if len(secrets) > 0 {
		patch = append(patch, render.Set("/spec/template/spec/imagePullSecrets", secrets))
	}
	objects, err := render.Build(config.FS, "default", render.Overlay{Namespace: namespace, Deployment: patch})
	return Manifests{namespace: namespace, image: image, pullSecrets: pullSecrets, objects: objects}, err
}

// Objects returns the objects of the install. The caller must not change them.
func (m Manifests) Objects() []*unstructured.Unstructured { return m.objects }

// Export writes the manifests as one YAML stream.
func (m Manifests) Export(out io.Writer) error { return writeYAML(out, m.objects) }

func writeYAML(out io.Writer, objects []*unstructured.Unstructured) error {
	for _, obj := range objects {
		content, err := yaml.Marshal(obj)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "---\n%s", content); err != nil {
			return err
		}
	}
	return nil
}
