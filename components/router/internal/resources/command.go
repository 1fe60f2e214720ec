package resources

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/pkg/workload"
)

// managedFlags maps each of the router's flags that Kingpost sets to the field of the spec that decides its value.
var managedFlags = map[string]string{
	"config":        "spec.config",
	"port":          "spec.service.grpc",
	"metrics-port":  "spec.service.metrics",
	"api-port":      "spec.service.api",
	"enable-api":    "spec.service.api",
	"download-only": "spec.persistence",
}

// checkArgs refuses managed flags in spec.args, and notes whether the router's gRPC port needs TLS.
func (b *builder) checkArgs() error {
	for i, arg := range b.Spec.Args {
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name, value, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if field, isManaged := managedFlags[name]; isManaged {
			return fmt.Errorf("spec.args[%d]: --%s follows from %s", i, name, field)
		}
		if name == "secure" {
			secure, err := strconv.ParseBool(cmp.Or(value, "true"))
			if err != nil {
				return fmt.Errorf("spec.args[%d]: --secure takes true or false", i)
			}
			b.routerTLS = secure
		}
	}
	return nil
}

// routerArgs returns the router's command line: the managed flags, and then spec.args.
func (b *builder) routerArgs() []string {
	var metricsPort int32 // Port 0 switches the router's metrics off.
	if b.ports.metrics != nil {
		metricsPort = b.ports.metrics.target
	}
	// The management API shows the router's whole file to anyone, and not every cluster enforces a NetworkPolicy.
	apiFlag := "--enable-api=false"
	if b.ports.api != nil {
		apiFlag = fmt.Sprintf("--api-port=%d", b.ports.api.target)
	}
	managed := []string{
		fmt.Sprintf("--port=%d", b.ports.grpc.target),
		fmt.Sprintf("--metrics-port=%d", metricsPort),
		apiFlag,
	}
	return append(managed, b.Spec.Args...)
}

// checkEnv checks the names in spec.env, and that the Secrets and ConfigMaps that it refers to exist.
func (b *builder) checkEnv() error {
	names := sets.New[string]()
	for i, variable := range b.Spec.Env {
		if variable.Name == "CONFIG_FILE" {
			return fmt.Errorf("spec.env[%d]: the router's file comes from spec.config only", i)
		}
		if names.Has(variable.Name) {
			return fmt.Errorf("spec.env[%d].name: %s is given twice", i, variable.Name)
		}
		names.Insert(variable.Name)
	}
	_, err := workload.ReferencedEnvValues(b.Finder, b.Namespace, b.Spec.Env)
	return err
}

// withSpecEnv returns the default variables that spec.env does not set, and then spec.env.
func (b *builder) withSpecEnv(defaultEnv ...[]corev1.EnvVar) []corev1.EnvVar {
	isOverridden := func(variable corev1.EnvVar) bool { return b.specSetsEnv(variable.Name) }
	return append(slices.DeleteFunc(slices.Concat(defaultEnv...), isOverridden), b.Spec.Env...)
}

// specSetsEnv reports whether spec.env sets a variable. A proxy variable counts in both upper and lower case, since
// programs read both.
func (b *builder) specSetsEnv(name string) bool {
	isProxyVariable := strings.HasSuffix(strings.ToUpper(name), "_PROXY")
	return slices.ContainsFunc(b.Spec.Env, func(variable corev1.EnvVar) bool {
		return variable.Name == name || isProxyVariable && strings.EqualFold(variable.Name, name)
	})
}
