package install

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
)

// Settings holds the flags of "kingpost install" as a manager has them.
type Settings struct {
	Namespace, Image string
	PullSecrets      []string
}

// SettingsOf returns the settings in the manager's Deployment.
func SettingsOf(manager *appsv1.Deployment) Settings {
	settings := Settings{Namespace: manager.Namespace}
	pod := manager.Spec.Template.Spec
	if len(pod.Containers) > 0 {
		settings.Image = pod.Containers[0].Image
	}
	for _, secret := range pod.ImagePullSecrets {
		if secret.Name != "" {
			settings.PullSecrets = append(settings.PullSecrets, secret.Name)
		}
	}
	return settings
}

// InstalledSettings returns the settings of the manager in a cluster. They are empty if there is no install.
func InstalledSettings(ctx context.Context, c client.Client) (Settings, error) {
	namespace, err := Namespace(ctx, c)
	if err != nil || namespace == "" {
		return Settings{}, err
	}
	var manager appsv1.Deployment
	if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: cluster.ManagerName}, &manager); err != nil {
		if isAbsent(err) {
			return Settings{Namespace: namespace}, nil
		}
		return Settings{}, fmt.Errorf("look for the manager: %w", err)
	}
	return SettingsOf(&manager), nil
}

// PullSecretsAfter returns the pull secrets that a manager has after an install with some values of --pull-secret.
// With no value it keeps its own, and with only "" it has none.
func (s Settings) PullSecretsAfter(flagValues []string) []string {
	switch {
	case len(flagValues) == 0:
		return s.PullSecrets
	case len(flagValues) == 1 && flagValues[0] == "":
		return nil
	}
	return flagValues
}
