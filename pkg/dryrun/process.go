package dryrun

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/lookup"
)

const serviceHostVariable = "KUBERNETES_SERVICE_HOST"

// Process holds the arguments and the environment that the manager or a component's controller would start with.
type Process struct {
	Args []string
	Env  clusterconfig.Environment
	// Container is the container that Args and Env come from.
	Container corev1.Container
	// Config is the configuration that the process would read from Args and Env.
	Config clusterconfig.Config
	// PreviousVersion is the version that runs now, if the preview upgrades the process to another version.
	PreviousVersion string
	// IsAssumed means that the caller may not read the real settings. Args and Config then hold only defaults.
	IsAssumed bool
}

// UpgradesFrom reports whether the process replaces a release of the given minor version, such as "0.1".
func (p Process) UpgradesFrom(minorVersion string) bool {
	return strings.HasPrefix(p.PreviousVersion, minorVersion+".")
}

// Flag returns the last value that the arguments give a flag, or "".
func (p Process) Flag(name string) string {
	flags := newLenientFlagSet()
	value := flags.String(name, "", "")
	_ = flags.Parse(p.Args) // With malformed arguments, the real process would not start at all.
	return *value
}

func newLenientFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	return flags
}

// ProcessOf returns the Process that the kubelet would start for the first container of a pod.
func (c *Cluster) ProcessOf(ctx context.Context, namespace string, pod corev1.PodSpec) (Process, error) {
	if len(pod.Containers) == 0 {
		return Process{}, errors.New("its pod has no container")
	}
	finder := c.Finder(ctx)
	container := pod.Containers[0]
	process := Process{Env: c.environmentOf(finder, namespace, container), Container: container}
	for _, arg := range container.Args {
		process.Args = append(process.Args, expandVariables(arg, process.Env))
	}

	flags := newLenientFlagSet()
	readConfig := clusterconfig.FlagsForProcess(flags)
	readFile := func(name string) ([]byte, error) { return readMountedFile(finder, namespace, pod, name) }
	err := flags.Parse(process.Args)
	if err == nil {
		process.Config, err = readConfig(process.Env, readFile)
	}
	return process, cmp.Or(c.err, err)
}

// environmentOf resolves a container's env and envFrom, and remembers the values that come from Secrets.
func (c *Cluster) environmentOf(f Finder, namespace string, container corev1.Container) clusterconfig.Environment {
	// If the API server's address is not known, a random text stands in for it. A second preview then gets another
	// text, which shows the caller everything that depends on the address.
	randomHost := rand.Text()
	env := clusterconfig.Environment{serviceHostVariable: randomHost}
	if apiServer := getCore[corev1.Service](f, "Service", "default", "kubernetes"); apiServer != nil {
		env[serviceHostVariable] = apiServer.Spec.ClusterIP
	}
	for _, from := range container.EnvFrom {
		configMap := ptr.Deref(from.ConfigMapRef, corev1.ConfigMapEnvSource{})
		for key, value := range configMapData(f, namespace, configMap.Name) {
			env[from.Prefix+key] = value
		}
		secret := ptr.Deref(from.SecretRef, corev1.SecretEnvSource{})
		for key, value := range secretData(f, namespace, secret.Name) {
			env[from.Prefix+key] = string(value)
			c.envSecrets = append(c.envSecrets, string(value))
		}
	}
	for _, variable := range container.Env {
		var value string
		switch from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}); {
		case from.ConfigMapKeyRef != nil:
			value = configMapData(f, namespace, from.ConfigMapKeyRef.Name)[from.ConfigMapKeyRef.Key]
		case from.SecretKeyRef != nil:
			value = string(secretData(f, namespace, from.SecretKeyRef.Name)[from.SecretKeyRef.Key])
			c.envSecrets = append(c.envSecrets, value)
		default:
			value = expandVariables(variable.Value, env)
			c.usedRandomHost = c.usedRandomHost || strings.Contains(value, randomHost)
		}
		env[variable.Name] = value
	}
	return env
}

// UsedRandomHost reports whether a Process has a variable with a random text in place of the API server's address.
// That happens when there is no cluster.
func (c *Cluster) UsedRandomHost() bool { return c.usedRandomHost }

var variableReference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// expandVariables replaces $(NAME) and $$ as the kubelet does.
func expandVariables(text string, env clusterconfig.Environment) string {
	return variableReference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, ok := env[match[len("$("):len(match)-len(")")]]; ok {
			return value
		}
		return match
	})
}

// getCore returns an object of Kubernetes' core group, or nil.
func getCore[T any](f Finder, kind, namespace, name string) *T {
	return lookup.Get[T](f, corev1.SchemeGroupVersion.WithKind(kind), namespace, name)
}

func configMapData(f Finder, namespace, name string) map[string]string {
	if configMap := getCore[corev1.ConfigMap](f, "ConfigMap", namespace, name); configMap != nil {
		return configMap.Data
	}
	return nil
}

func secretData(f Finder, namespace, name string) map[string][]byte {
	if secret := getCore[corev1.Secret](f, "Secret", namespace, name); secret != nil {
		return secret.Data
	}
	return nil
}

// readMountedFile returns the content of a file that the pod's first container mounts from a ConfigMap.
func readMountedFile(f Finder, namespace string, pod corev1.PodSpec, file string) ([]byte, error) {
	for _, mount := range pod.Containers[0].VolumeMounts {
		i := slices.IndexFunc(pod.Volumes, func(volume corev1.Volume) bool {
			return volume.Name == mount.Name && volume.ConfigMap != nil
		})
		if i < 0 || mount.MountPath != path.Dir(file) {
			continue
		}
		if content, ok := configMapData(f, namespace, pod.Volumes[i].ConfigMap.Name)[path.Base(file)]; ok {
			return []byte(content), nil
		}
	}
	return nil, fmt.Errorf("no ConfigMap provides %s", file)
}
