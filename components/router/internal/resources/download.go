package resources

import (
	"bytes"
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

const (
	// DownloadContainer is the name of the init container that downloads the models.
	DownloadContainer = "download-models"

	modelVolumeName = "models"
	// routerEntrypoint is the program with which the router's image starts the router.
	routerEntrypoint = workingFolder + "/entrypoint.sh"
	// viewFolder stands in for workingFolder in a pod that downloads models. It has a link to each entry of that folder,
	// and models/<name> there leads to this pod's revision of a model. So the router's file has the same paths for
	// every revision, also for the models and the files of labels that the router finds by its own defaults.
	viewFolder = scratchFolder + "/app"
)

var (
	//go:embed download.sh
	downloadScript string
	//go:embed start.sh
	startScript string
)

// mountModels makes the volume for models, if there is one, the first mount of the router's container.
func (b *builder) mountModels(pod *corev1.PodSpec) {
	if b.models == (modelVolume{}) {
		return
	}
	router := &pod.Containers[0]
	mount := corev1.VolumeMount{Name: modelVolumeName, MountPath: modelFolder, ReadOnly: b.models.shared}
	router.VolumeMounts = slices.Insert(router.VolumeMounts, 0, mount)
	pod.Volumes = slices.Insert(pod.Volumes, 0, corev1.Volume{Name: modelVolumeName, VolumeSource: b.models.VolumeSource})
}

// HasModelVolume reports whether a Deployment's pods have a volume of any kind for models.
func HasModelVolume(deployment *appsv1.Deployment) bool {
	isForModels := func(volume corev1.Volume) bool { return volume.Name == modelVolumeName }
	return slices.ContainsFunc(deployment.Spec.Template.Spec.Volumes, isForModels)
}

// addDownloadContainer adds an init container that downloads the models, with the router's resources, environment and
// files. It also makes the router start in viewFolder.
func (b *builder) addDownloadContainer(pod *corev1.PodSpec) {
	counter := b.Spec.Persistence.Revision
	if !b.routerConfig.LoadsModels && counter == 0 {
		return
	}
	var models []string
	for _, model := range b.routerConfig.Downloads {
		models = append(models, model.Folder+" "+model.Repository+" "+cmp.Or(model.Revision, "main"))
	}
	access := b.volumeAccess()
	router := &pod.Containers[0]
	download := corev1.Container{
		Name:            DownloadContainer,
		Image:           router.Image,
		ImagePullPolicy: router.ImagePullPolicy,
		Command: []string{
			"bash", "-c", downloadScript, DownloadContainer,
			// These are the script's arguments: VOLUME VIEW REPORT NAME COUNTER ACCESS MODELS ROUTER...
			modelFolder, viewFolder, corev1.TerminationMessagePathDefault, b.Name, strconv.Itoa(int(counter)), access,
			strings.Join(models, "\n"), routerEntrypoint, "--enable-api=false",
		},
		Env:                      b.withSpecEnv(router.Env, nil),
		Resources:                router.Resources,
		VolumeMounts:             slices.Clone(router.VolumeMounts),
		SecurityContext:          router.SecurityContext,
		TerminationMessagePolicy: router.TerminationMessagePolicy,
	}
	// Only the download container, which takes a lock, may write to the volume for models.
	if access != accessRead {
		download.Env = b.withSpecEnv(router.Env, b.downloadProxyEnv())
		download.VolumeMounts[0].ReadOnly = false
	}
	router.VolumeMounts[0].ReadOnly = true
	router.Command = []string{"bash", "-c", startScript, router.Name, viewFolder, routerEntrypoint}
	pod.InitContainers = append(pod.InitContainers, download)
}

// These values tell the download script what it may do to the volume.
const (
	// accessOwn also allows removing the unused models that release 0.1 downloaded.
	accessOwn = "own"
	// accessWrite leaves alone the folders at the top of the volume, which may be the user's only copies.
	accessWrite = "write"
	// accessRead only looks for the models.
	accessRead = "read"
)

func (b *builder) volumeAccess() string {
	// The script does not learn which folders the router reads by an absolute path.
	namesFolder := bytes.Contains(b.routerConfig.Config, []byte(modelFolder+"/")) || b.specNamesPathIn(modelFolder)
	switch claim := b.models.PersistentVolumeClaim; {
	case claim != nil && claim.ReadOnly:
		return accessRead
	case b.Spec.Persistence.ExistingClaim != "", namesFolder:
		return accessWrite
	}
	return accessOwn
}

// reportLine matches a line of the download container's report. The spec chooses that container's image, so the report
// could hold anything.
var reportLine = regexp.MustCompile(`(?m)^([\w.-]{1,96}/[\w.-]{1,96}) ([0-9a-f]{40}|unknown)$`)

// ReportedModels returns the models that a pod's download container found for the pod, without a count.
func ReportedModels(pod *corev1.Pod) []routerv1.ModelStatus {
	var models []routerv1.ModelStatus
	for _, status := range pod.Status.InitContainerStatuses {
		exit := status.State.Terminated
		if status.Name != DownloadContainer || exit == nil || exit.ExitCode != 0 {
			continue
		}
		for _, match := range reportLine.FindAllStringSubmatch(exit.Message, -1) {
			models = append(models, routerv1.ModelStatus{Name: match[1], Revision: match[2]})
		}
	}
	return models
}
