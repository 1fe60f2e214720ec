package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/blang/semver/v4"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

const (
	suggestedNamespace = "operatorframework.io/suggested-namespace"
	namespaceTemplate  = suggestedNamespace + "-template"
)

func (o options) csv(in *install) (*olm.ClusterServiceVersion, error) {
	csv, err := readYAML[olm.ClusterServiceVersion](o.root, "config/olm/clusterserviceversion.yaml")
	if err != nil {
		return nil, err
	}
	// The console offers an operator only on the architectures that it names.
	metav1.SetMetaDataLabel(&csv.ObjectMeta, "operatorframework.io/arch."+o.arch, "supported")
	steps := []func(*olm.ClusterServiceVersion, *install) error{
		o.addVersion, o.addIcon, o.addConsoleHints, o.addOwnedCRDs, o.addManager,
	}
	for _, step := range steps {
		if err := step(csv, in); err != nil {
			return nil, err
		}
	}
	return csv, nil
}

func (o options) addVersion(csv *olm.ClusterServiceVersion, _ *install) (err error) {
	csv.Spec.Version.Version, err = semver.Parse(o.version)
	if err != nil {
		return fmt.Errorf("-version: %q is not a version such as 1.2.3", o.version)
	}
	csv.Name = packageName + ".v" + o.version
	// OLM puts the name in a label.
	if len(validation.IsDNS1123Subdomain(csv.Name))+len(validation.IsValidLabelValue(csv.Name)) > 0 {
		return fmt.Errorf("-version: %q is not a valid name for a CSV: "+
			"use at most 63 lower-case letters, digits, dots and dashes", csv.Name)
	}
	return nil
}

func (o options) addIcon(csv *olm.ClusterServiceVersion, _ *install) error {
	icon, err := os.ReadFile(filepath.Join(o.root, "config/olm/icon.svg"))
	csv.Spec.Icon = []olm.Icon{{MediaType: "image/svg+xml", Data: base64.StdEncoding.EncodeToString(icon)}}
	return err
}

// addConsoleHints tells the console which namespace to offer, and which resource to ask for after the install.
// The operands have no example, because OLM allows one only for a CRD in the bundle.
func (o options) addConsoleHints(csv *olm.ClusterServiceVersion, in *install) error {
	sample, err := readYAML[platformv1.Platform](o.root, "config/samples/platform.yaml")
	if err != nil {
		return err
	}
	csv.Annotations[suggestedNamespace] = in.namespace.Name
	if err := annotate(csv, namespaceTemplate, in.namespace); err != nil {
		return err
	}
	if err := annotate(csv, "operatorframework.io/initialization-resource", sample); err != nil {
		return err
	}
	return annotate(csv, "alm-examples", []*platformv1.Platform{sample})
}

func annotate[T any](csv *olm.ClusterServiceVersion, key string, value T) error {
	encoded, err := json.MarshalIndent(value, "", "  ")
	csv.Annotations[key] = string(encoded)
	return err
}

func (o options) addManager(csv *olm.ClusterServiceVersion, in *install) error {
	images, err := o.images()
	if err != nil {
		return err
	}
	container := &in.manager.Spec.Template.Spec.Containers[0]
	container.Image = images[0].Image
	for _, image := range images {
		variable := clusterconfig.Image{Name: image.Name}.EnvVar()
		container.Env = slices.DeleteFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == variable })
		container.Env = append(container.Env, corev1.EnvVar{Name: variable, Value: image.Image})
	}
	csv.Spec.RelatedImages = images
	csv.Annotations["containerImage"] = container.Image
	// OpenShift's mirrors serve images only by digest, so one tag rules out a disconnected install.
	tagged := slices.ContainsFunc(images, func(image olm.RelatedImage) bool { return !hasDigest(image.Image) })
	csv.Annotations["features.operators.openshift.io/disconnected"] = strconv.FormatBool(!tagged)
	deployment := olm.StrategyDeploymentSpec{Name: in.manager.Name, Label: in.manager.Labels, Spec: in.manager.Spec}
	csv.Spec.InstallStrategy = olm.NamedInstallStrategy{
		StrategyName: olm.InstallStrategyNameDeployment,
		StrategySpec: olm.StrategyDetailsDeployment{
			DeploymentSpecs:    []olm.StrategyDeploymentSpec{deployment},
			ClusterPermissions: in.permissions,
		},
	}
	return nil
}
