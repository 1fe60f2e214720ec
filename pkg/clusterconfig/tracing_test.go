package clusterconfig

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/pkg/tracing"
)

func TestTheControllersGetTheManagersTracingButNoCredential(t *testing.T) {
	const headers = "OTEL_EXPORTER_OTLP_HEADERS"
	manager := ManagerTracing{Env: Environment{
		headers:                    "authorization=hunter2",
		"OTEL_SERVICE_NAME":        "manager",
		"OTEL_TRACES_SAMPLER":      "always_on",
		"OTEL_RESOURCE_ATTRIBUTES": "k8s.pod.name=manager-1,team=$(a), service.name=manager",
	}}
	assert.Empty(t, manager.ControllerEnv(""), "tracing is off")

	manager.Env[tracing.EndpointVariable] = "http://me:hunter2@collector"
	assert.Empty(t, manager.ControllerEnv(""), "the endpoint is invalid")
	plain := []corev1.EnvVar{
		{Name: tracing.EndpointVariable, Value: "http://platform"},
		{Name: "OTEL_TRACES_SAMPLER", Value: "always_on"},
		{Name: "OTEL_RESOURCE_ATTRIBUTES", Value: "team=$$(a)"},
	}
	assert.Equal(t, plain, manager.ControllerEnv("http://platform"))
	assert.Equal(t, []string{headers}, manager.WithheldHeaders())

	secret := corev1.LocalObjectReference{Name: "otlp"}
	reference := corev1.EnvVar{Name: headers, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: secret, Key: "headers"},
	}}
	manager.Container.Env = []corev1.EnvVar{reference}
	assert.ElementsMatch(t, append(plain, reference), manager.ControllerEnv("http://platform"))
	assert.Empty(t, manager.WithheldHeaders())

	manager.Env[tracing.EndpointVariable] = "http://collector/hunter2"
	manager.Container = corev1.Container{EnvFrom: []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: secret}}}}
	env := manager.ControllerEnv("")
	assert.Len(t, env, 4)
	for _, variable := range env {
		assert.Empty(t, variable.Value)
		assert.Equal(t, &corev1.SecretKeySelector{LocalObjectReference: secret, Key: variable.Name, Optional: new(true)}, variable.ValueFrom.SecretKeyRef)
	}
}
