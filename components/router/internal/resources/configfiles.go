package resources

import (
	"errors"
	"fmt"
	"net/url"
	"path"

	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/workload"
)

// configFile is the name of the router's main file in its ConfigMap or Secret.
const configFile = "config.yaml"

// toolsFile is the name of the file with spec.toolsDb in the same object.
var toolsFile = path.Base(routerconfig.ToolsPath)

// addRouterConfig renders the router's files. They go into a Secret if they hold a key, and else a ConfigMap.
func (b *builder) addRouterConfig() error {
	addresses := map[string]*url.URL{}
	for _, backend := range b.plan.Backends {
		addresses[backend.Name] = backend.Address
	}
	config, err := routerconfig.Render(routerconfig.Input{
		Name:        b.Name,
		Spec:        &b.Spec,
		Sources:     b.Sources,
		Addresses:   addresses,
		Secret:      b.secretValue,
		SeveralPods: b.scale.Max > 1,
	})
	if err != nil {
		return err
	}
	if config.HasPassword && b.Spec.Service.API != nil {
		return errors.New("spec.service.api: the API has no authentication, " +
			"and would show the cache's password to anyone")
	}
	b.routerConfig = config
	b.plan.Remarks = config.Remarks
	b.plan.IdleBySource = config.IdleBySource
	b.plan.IdleSettings = append(b.plan.IdleSettings, config.IdleSettings...)

	addFiles := b.addFilesAsConfigMap
	if config.HasPassword || config.HasPluginKey {
		addFiles = b.addFilesAsSecret
	}
	files := map[string]string{configFile: string(config.Config), toolsFile: string(config.Tools)}
	b.routerFiles, err = addFiles("config", files)
	if err != nil {
		return fmt.Errorf("spec.config, spec.toolsDb and spec.vllmEndpoints: %w", err)
	}
	return nil
}

// addFilesAsConfigMap adds a ConfigMap with the files to the plan, and returns the volume that mounts it.
func (b *builder) addFilesAsConfigMap(suffix string, files map[string]string) (corev1.VolumeSource, error) {
	name, err := b.nameForFiles(suffix, files)
	if err != nil {
		return corev1.VolumeSource{}, err
	}
	b.add(&corev1.ConfigMap{ObjectMeta: b.objectMeta(name), Data: files})
	source := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}}
	return corev1.VolumeSource{ConfigMap: source}, nil
}

// addFilesAsSecret adds a Secret with the files to the plan, and returns the volume that mounts it.
func (b *builder) addFilesAsSecret(suffix string, files map[string]string) (corev1.VolumeSource, error) {
	name, err := b.nameForFiles(suffix, files)
	if err != nil {
		return corev1.VolumeSource{}, err
	}
	secret := &corev1.Secret{ObjectMeta: b.objectMeta(name), Data: map[string][]byte{}}
	for file, content := range files {
		secret.Data[file] = []byte(content)
	}
	b.add(secret)
	return corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}, nil
}

// nameForFiles checks that the files fit into one object, and returns a name with the hash of their content. A change
// to the files therefore rolls the pods, and an old pod can still restart with its old files.
func (b *builder) nameForFiles(suffix string, files map[string]string) (string, error) {
	name := b.Name + "-" + suffix
	if err := workload.CheckDataSize(files); err != nil {
		return "", fmt.Errorf("the files in %s %w; spread the rules and models over several routers", name, err)
	}
	hash, err := hashOf(files)
	return name + "-" + hash, err
}
