package dryrun

import (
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

const serviceHost = "KUBERNETES_SERVICE_HOST"

// Process is what one of Kingpost's own pods would be started with.
type Process struct {
	Args []string
	Env  clusterconfig.Environment
	// Config is what it makes of those.
	Config clusterconfig.Config
	// Replaces is the version of the controller that runs now, if the plan upgrades it to another.
	Replaces string
}

// UpgradesFrom reports whether the process takes over from a release of a series, such as "0.1".
func (p Process) UpgradesFrom(series string) bool { return strings.HasPrefix(p.Replaces, series+".") }

// Flag returns the last value that the arguments give a flag, or "".
func (p Process) Flag(name string) string {
	flags := lenientFlags()
	value := flags.String(name, "", "")
	_ = flags.Parse(p.Args) // The process itself would fail.
	return *value
}

func lenientFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	return flags
}

// Start works out what the kubelet would give the first container of a pod.
func (c *Cluster) Start(ctx context.Context, namespace string, pod corev1.PodSpec) (p Process, err error) {
	if len(pod.Containers) == 0 {
		return p, errors.New("its pod has no container")
	}
	f, container := c.Finder(ctx), pod.Containers[0]
	guess := rand.Text()
	p.Env = clusterconfig.Environment{serviceHost: guess}
	if api := lookup.Get[corev1.Service](f, corev1.SchemeGroupVersion.WithKind("Service"), "default", "kubernetes"); api != nil {
		p.Env[serviceHost] = api.Spec.ClusterIP
	}
	for _, from := range container.EnvFrom {
		for key, value := range valuesOf(f, "ConfigMap", namespace, ptr.Deref(from.ConfigMapRef, corev1.ConfigMapEnvSource{}).Name) {
			p.Env[from.Prefix+key] = value
		}
		for key, value := range valuesOf(f, "Secret", namespace, ptr.Deref(from.SecretRef, corev1.SecretEnvSource{}).Name) {
			p.Env[from.Prefix+key], c.passed = value, append(c.passed, value)
		}
	}
	for _, v := range container.Env {
		switch from := ptr.Deref(v.ValueFrom, corev1.EnvVarSource{}); {
		case from.ConfigMapKeyRef != nil:
			p.Env[v.Name] = valuesOf(f, "ConfigMap", namespace, from.ConfigMapKeyRef.Name)[from.ConfigMapKeyRef.Key]
		case from.SecretKeyRef != nil:
			p.Env[v.Name] = valuesOf(f, "Secret", namespace, from.SecretKeyRef.Name)[from.SecretKeyRef.Key]
			c.passed = append(c.passed, p.Env[v.Name])
		default:
			p.Env[v.Name] = expand(v.Value, p.Env)
			c.guessed = c.guessed || strings.Contains(p.Env[v.Name], guess)
		}
	}
	for _, arg := range container.Args {
		p.Args = append(p.Args, expand(arg, p.Env))
	}

	flags := lenientFlags()
	read := clusterconfig.FlagsElsewhere(flags)
	if err = flags.Parse(p.Args); err == nil {
		p.Config, err = read(p.Env, func(name string) ([]byte, error) { return mounted(f, namespace, pod, name) })
	}
	if c.failure != nil {
		err = c.failure
	}
	return p, err
}

// Guessed reports whether a process was given a random text for the address of an API server that there is not.
func (c *Cluster) Guessed() bool { return c.guessed }

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

func expand(text string, env clusterconfig.Environment) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		} else if value, ok := env[match[2:len(match)-1]]; ok {
			return value
		}
		return match
	})
}

func valuesOf(f lookup.Finder, kind, namespace, name string) map[string]string {
	if kind == "ConfigMap" {
		return ptr.Deref(lookup.Get[corev1.ConfigMap](f, corev1.SchemeGroupVersion.WithKind(kind), namespace, name), corev1.ConfigMap{}).Data
	}
	values := map[string]string{}
	for key, value := range ptr.Deref(lookup.Get[corev1.Secret](f, corev1.SchemeGroupVersion.WithKind(kind), namespace, name), corev1.Secret{}).Data {
		values[key] = string(value)
	}
	return values
}

// mounted returns a file that a ConfigMap gives the first container.
func mounted(f lookup.Finder, namespace string, pod corev1.PodSpec, name string) ([]byte, error) {
	for _, mount := range pod.Containers[0].VolumeMounts {
		i := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name && v.ConfigMap != nil })
		if i < 0 || mount.MountPath != path.Dir(name) {
			continue
		}
		if content, ok := valuesOf(f, "ConfigMap", namespace, pod.Volumes[i].ConfigMap.Name)[path.Base(name)]; ok {
			return []byte(content), nil
		}
	}
	return nil, fmt.Errorf("no ConfigMap provides %s", name)
}
