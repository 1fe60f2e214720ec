package resources

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	// scratchFolder is 64 MiB of memory to which all containers of a pod can write. Unlike an emptyDir, it does not make
	// kubectl drain refuse the pod. The router keeps only a small status file there.
	scratchFolder = "/dev/shm"
	// workingFolder is the router's working folder, from which it resolves relative paths.
	workingFolder = "/app"
	tmpFolder     = "/tmp"
)

// scratchEnv points the router's temporary files at scratchFolder, since its root file system is read-only.
func scratchEnv() []corev1.EnvVar {
	return []corev1.EnvVar{
		{Name: "HOME", Value: scratchFolder},
		{Name: "TMPDIR", Value: scratchFolder},
		{Name: "HF_HOME", Value: scratchFolder + "/huggingface"},
	}
}

// specNamesPathIn reports whether a decision's algorithm or a variable in spec.env names a path in a folder of the pod.
func (b *builder) specNamesPathIn(folder string) bool {
	var paths []string
	for _, file := range b.routerConfig.AlgorithmPaths {
		if !path.IsAbs(file) {
			file = path.Join(workingFolder, file)
		}
		paths = append(paths, file)
	}
	for _, variable := range b.Spec.Env {
		paths = append(paths, variable.Value)
	}
	return slices.ContainsFunc(paths, func(p string) bool { return strings.HasPrefix(path.Clean(p)+"/", folder+"/") })
}

// mountTmp gives the router a writable /tmp if its spec names a path there.
func (b *builder) mountTmp(pod *corev1.PodSpec) {
	if !b.specNamesPathIn(tmpFolder) {
		return
	}
	router := &pod.Containers[0]
	router.VolumeMounts = append(router.VolumeMounts, corev1.VolumeMount{Name: "tmp", MountPath: tmpFolder})
	emptyDir := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "tmp", VolumeSource: emptyDir})
}
