package clusterconfig

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/tracing"
)

const resourceAttributesVariable = "OTEL_RESOURCE_ATTRIBUTES"

var (
	endpointVariables = []string{tracing.EndpointVariable, tracing.TracesEndpointVariable}
	// headerVariables hold credentials, so they are passed on only as references to a Secret.
	headerVariables = []string{"OTEL_EXPORTER_OTLP_HEADERS", "OTEL_EXPORTER_OTLP_TRACES_HEADERS"}
	// tracingVariables are the variables that the controllers get from the manager. The service's name and the paths of
	// certificates are not among them, because they are right only in the manager's own pod.
	tracingVariables = slices.Concat(endpointVariables, headerVariables, []string{
		"OTEL_EXPORTER_OTLP_PROTOCOL", "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
		"OTEL_EXPORTER_OTLP_COMPRESSION", "OTEL_EXPORTER_OTLP_TRACES_COMPRESSION",
		"OTEL_EXPORTER_OTLP_TIMEOUT", "OTEL_EXPORTER_OTLP_TRACES_TIMEOUT",
		"OTEL_TRACES_SAMPLER", "OTEL_TRACES_SAMPLER_ARG",
		"OTEL_BSP_SCHEDULE_DELAY", "OTEL_BSP_EXPORT_TIMEOUT", "OTEL_BSP_MAX_QUEUE_SIZE", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE",
		resourceAttributesVariable,
	})
	// ownAttributes are the prefixes of the resource attributes that describe the manager's own pod.
	ownAttributes = []string{
		"service.name", "service.instance.", "host.", "container.",
		"k8s.pod.", "k8s.container.", "k8s.node.", "k8s.deployment.", "k8s.replicaset.",
	}
)

// ManagerTracing is how the manager's own variables set up tracing. The zero value has no variables.
type ManagerTracing struct {
	Env Environment
	// Container is the manager's container in its Deployment. It shows which variables come from a Secret.
	Container corev1.Container
}

// HasTracingVariables reports whether any variable is set that the controllers would get from the manager.
func (e Environment) HasTracingVariables() bool {
	return slices.ContainsFunc(tracingVariables, func(name string) bool { return e[name] != "" })
}

// TracingHeaders returns the values of the variables with headers, as one list with commas.
func (e Environment) TracingHeaders() string {
	var lists []string
	for _, name := range headerVariables {
		lists = append(lists, e[name])
	}
	return strings.Join(lists, ",")
}

// ControllerEnv returns the variables with which a component's controller sends spans where the manager does. It
// returns none while tracing is off.
func (m ManagerTracing) ControllerEnv(platformEndpoint string) []corev1.EnvVar {
	// The manager has logged any mistake.
	if target, _ := tracing.ChooseTarget(m.Env, platformEndpoint); target.URL == "" {
		return nil
	}
	var env []corev1.EnvVar
	if platformEndpoint != "" {
		env = append(env, corev1.EnvVar{Name: tracing.EndpointVariable, Value: escapeForKubelet(platformEndpoint)})
	}
	for _, name := range tracingVariables {
		if m.Env[name] == "" || m.isOverridden(name, platformEndpoint) {
			continue
		}
		if secret := m.secretOf(name); secret != nil {
			env = append(env, corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: secret}})
		} else if value := m.plainValue(name); value != "" {
			env = append(env, corev1.EnvVar{Name: name, Value: escapeForKubelet(value)})
		}
	}
	return env
}

// WithheldHeaders names the variables with headers that the controllers do not get, because they are in no Secret.
func (m ManagerTracing) WithheldHeaders() []string {
	return slices.DeleteFunc(slices.Clone(headerVariables), func(name string) bool {
		return m.Env[name] == "" || m.secretOf(name) != nil
	})
}

// isOverridden is true for an endpoint that is not in use. Such an endpoint has not been checked for a password.
func (m ManagerTracing) isOverridden(name, platformEndpoint string) bool {
	return platformEndpoint != "" && slices.Contains(endpointVariables, name) ||
		name == tracing.EndpointVariable && strings.TrimSpace(m.Env[tracing.TracesEndpointVariable]) != ""
}

// secretOf returns the entry of a Secret that a variable comes from, or nil. The manager may not read Secrets, so it
// can tell that for envFrom only if there is just one source.
func (m ManagerTracing) secretOf(name string) *corev1.SecretKeySelector {
	for _, variable := range slices.Backward(m.Container.Env) {
		if variable.Name == name {
			return ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}).SecretKeyRef
		}
	}
	if from := m.Container.EnvFrom; len(from) == 1 && from[0].SecretRef != nil {
		if key, ok := strings.CutPrefix(name, from[0].Prefix); ok {
			secret := from[0].SecretRef.LocalObjectReference
			return &corev1.SecretKeySelector{LocalObjectReference: secret, Key: key, Optional: new(true)}
		}
	}
	return nil
}

// plainValue returns what may be copied of a variable's value.
func (m ManagerTracing) plainValue(name string) string {
	switch {
	case slices.Contains(headerVariables, name):
		return ""
	case name == resourceAttributesVariable:
		return strings.Join(slices.DeleteFunc(strings.Split(m.Env[name], ","), isOwnAttribute), ",")
	}
	return m.Env[name]
}

func isOwnAttribute(pair string) bool {
	return slices.ContainsFunc(ownAttributes, func(prefix string) bool {
		return strings.HasPrefix(strings.TrimSpace(pair), prefix)
	})
}
