package officer

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
)

// defaultLogFolder is where the officer's pod mounts the PersistentVolumeClaims of file sources.
const defaultLogFolder = "/var/log/traefik"

// extend adds the Platform's settings to the officer's manifests: flags, volumes for the file sources, RoleBindings for
// the other sources, and a NetworkPolicy for those that push. It runs in the manager, not in the officer.
func extend(
	ctx context.Context, cluster client.Reader, r component.Resource, operatorNamespace string,
) (component.Extension, error) {
	officer, ok := r.(*componentsv1.TraefikOfficer)
	if !ok {
		return component.Extension{}, fmt.Errorf("got a %T, not a TraefikOfficer", r)
	}
	sources, err := resolveSources(officer.Spec.Sources)
	if err != nil {
		refusal := conditions.Stalled(common.ReasonInvalidSpec, "spec.components.traefikOfficer.%v", err)
		return component.Extension{Validation: refusal}, nil
	}

	args, err := officerArgs(officer)
	if err != nil {
		return component.Extension{}, err
	}
	extension := component.Extension{Args: args}
	mountClaims(&extension, sources.files)
	if len(sources.pushed) > 0 {
		extension.Objects = append(extension.Objects, pushPolicy(sources.pushed, operatorNamespace))
	}
	err = grantAccess(ctx, cluster, &extension, sources, operatorNamespace)
	return extension, err
}

// officerArgs returns a flag for each setting that the spec has.
func officerArgs(officer *componentsv1.TraefikOfficer) ([]string, error) {
	var args []string
	if len(officer.Spec.Sources) > 0 {
		encoded, err := json.Marshal(officer.Spec.Sources)
		if err != nil {
			return nil, err
		}
		// The kubelet would expand $(NAME) in an argument, so dollar signs are written as JSON escapes.
		escaped := strings.ReplaceAll(string(encoded), "$", `\u0024`)
		args = append(args, fmt.Sprintf("--%s=%s", sourcesFlag, escaped))
	}
	if officer.Spec.Window != "" {
		args = append(args, fmt.Sprintf("--%s=%s", windowFlag, officer.Spec.Window))
	}
	if from := officer.Spec.CrossNamespaceFrom; len(from) > 0 {
		args = append(args, fmt.Sprintf("--%s=%s", crossNamespaceFlag, strings.Join(from, ",")))
	}
	return args, nil
}

// mountClaims mounts the PersistentVolumeClaim of each file source in a folder of the claim's name. It mounts each
// claim only once, because a pod that lists a claim twice never starts.
func mountClaims(extension *component.Extension, files []fileSource) {
	var mounted []string
	for _, file := range files {
		if slices.Contains(mounted, file.claimName) {
			continue
		}
		mounted = append(mounted, file.claimName)
		volumeName := fmt.Sprint("logs-", len(mounted))
		extension.Mounts = append(extension.Mounts, corev1.VolumeMount{
			Name:      volumeName,
			MountPath: defaultLogFolder + "/" + file.claimName,
			ReadOnly:  true,
		})
		claim := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: file.claimName, ReadOnly: true}
		extension.Volumes = append(extension.Volumes, corev1.Volume{
			Name:         volumeName,
			VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: claim},
		})
	}
}
