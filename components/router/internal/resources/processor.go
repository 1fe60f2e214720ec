package resources

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// ProcessorContainer is the name of the container that runs Kingpost's image.
const ProcessorContainer = "processor"

// processorFolder and certificateFolder are where the processor's file and its serving certificate are mounted.
const (
	processorFolder   = "/etc/kingpost/processor"
	certificateFolder = "/etc/kingpost/certificate"
)

// addProcessorContainer adds the container that receives the requests. It needs no preStop hook, since the processor
// goes on serving after the signal to stop, until it has had no request for a while.
func (b *builder) addProcessorContainer(pod *corev1.PodSpec, security *corev1.SecurityContext) {
	isReady := corev1.ProbeHandler{
		HTTPGet: &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromString(b.ports.usage.name)},
	}
	processor := corev1.Container{
		Name:  ProcessorContainer,
		Image: b.KingpostImage,
		Args:  b.processorArgs(),
		Env: []corev1.EnvVar{
			{Name: "GOMEMLIMIT", ValueFrom: limitOf(corev1.ResourceMemory)},
			// Go would use two threads under a limit of one CPU, and waking the second costs a fifth of a prompt's CPU.
			{Name: "GOMAXPROCS", ValueFrom: limitOf(corev1.ResourceCPU)},
			{Name: "GOGC", Value: "30"}, // Collecting often keeps the memory low, at some cost in CPU.
		},
		Ports: containerPorts(b.ports.http, b.ports.https, b.ports.usage),
		Resources: b.limitRanges.Resources(b.Spec.Processor.Resources, corev1.ResourceRequirements{
			Requests: cpuAndMemory("100m", "64Mi"),
			Limits:   cpuAndMemory("1", "1Gi"),
		}),
		VolumeMounts:   []corev1.VolumeMount{{Name: "processor-config", MountPath: processorFolder, ReadOnly: true}},
		StartupProbe:   &corev1.Probe{ProbeHandler: isReady, PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: 120},
		ReadinessProbe: &corev1.Probe{ProbeHandler: isReady, PeriodSeconds: 10, TimeoutSeconds: 5, FailureThreshold: 3},

		SecurityContext:          security,
		TerminationMessagePolicy: pod.Containers[0].TerminationMessagePolicy,
	}
	pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "processor-config", VolumeSource: b.processorFiles})
	if b.ports.https != nil {
		mount := corev1.VolumeMount{Name: "certificate", MountPath: certificateFolder, ReadOnly: true}
		source := corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: b.servingCertSecret()}}
		processor.VolumeMounts = append(processor.VolumeMounts, mount)
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: source})
	}
	pod.Containers = append(pod.Containers, processor)
}

// limitOf gives a variable the container's limit, rounded up to a whole number. With no limit, it is the node's.
func limitOf(name corev1.ResourceName) *corev1.EnvVarSource {
	limit := &corev1.ResourceFieldSelector{Resource: "limits." + string(name), Divisor: resource.MustParse("1")}
	return &corev1.EnvVarSource{ResourceFieldRef: limit}
}

func (b *builder) processorArgs() []string {
	args := []string{
		processorconfig.Command,
		"--config=" + processorFolder + "/" + processorconfig.File,
		fmt.Sprintf("--port=%d", b.ports.http.target),
		fmt.Sprintf("--status-port=%d", b.ports.usage.target),
		fmt.Sprintf("--metrics=%t", b.ports.metrics != nil),
		fmt.Sprintf("--router-port=%d", b.ports.grpc.target),
		fmt.Sprintf("--router-tls=%t", b.routerTLS),
		"--envoy-socket=" + envoyconfig.Socket,
	}
	if b.ports.https != nil {
		args = append(args, fmt.Sprintf("--tls-port=%d", b.ports.https.target), "--certificate="+certificateFolder)
	}
	if b.routerConfig.CallsModels {
		args = append(args, fmt.Sprintf("--callback-port=%d", processorconfig.CallbackPort))
	}
	return args
}
