package resources

import (
	_ "embed"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// DownloadContainer is the name of the init container that downloads the models.
const DownloadContainer = "download-models"

//go:embed download.sh
var downloadScript string

// mountModels makes the volume for models, if there is one, the first mount of the router's container.
func (b *builder) mountModels(pod *corev1.PodSpec) {
	if b.models == (modelVolume{}) {
		return
	}
	router := &pod.Containers[0]
	mount := corev1.VolumeMount{Name: "models", MountPath: modelFolder, ReadOnly: b.models.shared}
	router.VolumeMounts = slices.Insert(router.VolumeMounts, 0, mount)
	pod.Volumes = slices.Insert(pod.Volumes, 0, corev1.Volume{Name: "models", VolumeSource: b.models.VolumeSource})
}

// addDownloadContainer adds an init container that runs the router's own downloader, with the router's resources,
// environment and files.
func (b *builder) addDownloadContainer(pod *corev1.PodSpec) {
	revision := b.Spec.Persistence.Revision
	hasWork := b.routerConfig.LoadsModels || revision != 0
	claim := b.models.PersistentVolumeClaim
	if !hasWork || claim != nil && claim.ReadOnly {
		return
	}
	router := &pod.Containers[0]
	download := corev1.Container{
		Name:            DownloadContainer,
		Image:           router.Image,
		ImagePullPolicy: router.ImagePullPolicy,
		Command: []string{
			"bash", "-c", downloadScript, DownloadContainer,
			// These are the script's arguments: FOLDER REVISION SHARED ROUTER...
			modelFolder, strconv.Itoa(int(revision)), strconv.FormatBool(b.models.shared),
			"/app/entrypoint.sh", "--enable-api=false",
		},
		Env:                      b.withSpecEnv(router.Env, b.downloadProxyEnv()),
		Resources:                router.Resources,
		VolumeMounts:             slices.Clone(router.VolumeMounts),
		SecurityContext:          router.SecurityContext,
		TerminationMessagePolicy: router.TerminationMessagePolicy,
	}
	// Only the download container, which takes a lock, may write to the volume for models.
	download.VolumeMounts[0].ReadOnly = false
	router.VolumeMounts[0].ReadOnly = true
	pod.InitContainers = append(pod.InitContainers, download)
}
