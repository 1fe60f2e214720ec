package resources

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	// scratchFolder is 64 MiB of memory that all containers of a pod can write. Unlike an emptyDir, it does not make
	// kubectl drain refuse the pod. The router keeps only a small status file there.
	scratchFolder = "/dev/shm"
	workingFolder = "/app"
	tmpFolder     = "/tmp"
)

func scratchEnv() []corev1.EnvVar {
	return []corev1.EnvVar{
		{Name: "HOME", Value: scratchFolder}, {Name: "TMPDIR", Value: scratchFolder},
		{Name: "HF_HOME", Value: scratchFolder + "/huggingface"},
	}
}

// namesPathIn reports whether a decision's algorithm or a variable of the spec names a path in a folder of the pod.
func (d *drawing) namesPathIn(folder string) bool {
	var paths []string
	for _, file := range d.router.Files {
		if !path.IsAbs(file) {
			file = path.Join(workingFolder, file)
		}
		paths = append(paths, file)
	}
	for _, variable := range d.Spec.Env {
		paths = append(paths, variable.Value)
	}
	return slices.ContainsFunc(paths, func(p string) bool { return strings.HasPrefix(path.Clean(p)+"/", folder+"/") })
}

// addTmp gives the router a writable /tmp if its spec names a path there.
func (d *drawing) addTmp(pod *corev1.PodSpec) {
	if d.namesPathIn(tmpFolder) {
		router := &pod.Containers[0]
		router.VolumeMounts = append(router.VolumeMounts, corev1.VolumeMount{Name: "tmp", MountPath: tmpFolder})
		onNode := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "tmp", VolumeSource: onNode})
	}
}
