// Package workload builds the parts that all users' workloads have in common: their containers, pods, claims and
// status conditions.
package workload

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"kingpost.io/kingpost/apis/common"
)

// Resources returns the resources from the user's spec, or the defaults if the spec has no request and no limit.
func Resources(fromSpec common.Resources, defaults corev1.ResourceRequirements) corev1.ResourceRequirements {
	if len(fromSpec.Requests) == 0 && len(fromSpec.Limits) == 0 {
		return defaults
	}
	return corev1.ResourceRequirements{Requests: fromSpec.Requests, Limits: fromSpec.Limits}
}

// Requests returns resources with the given requests and no limits. It panics if an amount is not a valid quantity.
func Requests(cpu, memory string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: corev1.ResourceList{
		corev1.ResourceCPU:    resource.MustParse(cpu),
		corev1.ResourceMemory: resource.MustParse(memory),
	}}
}

// ServicePorts returns one Service port for each container port, with the same name and number.
func ServicePorts(containerPorts ...corev1.ContainerPort) []corev1.ServicePort {
	var servicePorts []corev1.ServicePort
	for _, port := range containerPorts {
		servicePorts = append(servicePorts, corev1.ServicePort{
			Name:       port.Name,
			Protocol:   port.Protocol,
			Port:       port.ContainerPort,
			TargetPort: intstr.FromString(port.Name),
		})
	}
	return servicePorts
}

// TCPProbe returns a probe that succeeds if a port accepts a TCP connection.
func TCPProbe(port corev1.ContainerPort, periodSeconds, failureThreshold int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:     corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString(port.Name)}},
		PeriodSeconds:    periodSeconds,
		TimeoutSeconds:   5,
		FailureThreshold: failureThreshold,
	}
}
