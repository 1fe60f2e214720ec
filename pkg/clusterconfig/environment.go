package clusterconfig

import (
	"cmp"
	"os"
	"strings"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// Environment holds a process's environment variables.
type Environment map[string]string

// OwnEnvironment returns the environment variables of this process.
func OwnEnvironment() Environment {
	env := Environment{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return env
}

// Config returns the settings that come from environment variables: the proxy, the images that replace default images,
// and the cluster's domain.
func (e Environment) Config() Config {
	upperOrLower := func(name string) string { return cmp.Or(e[name], e[strings.ToLower(name)]) }
	return Config{
		Proxy: platformv1.Proxy{
			HTTPProxy:  platformv1.ProxyURL(upperOrLower("HTTP_PROXY")),
			HTTPSProxy: platformv1.ProxyURL(upperOrLower("HTTPS_PROXY")),
			NoProxy:    upperOrLower("NO_PROXY"),
		},
		ImageOverrides: e.imageOverrides(),
		Domain:         strings.Trim(e[domainEnvVar], "."),
	}
}

// imageOverrides returns the RELATED_IMAGE_ variables that are not blank, or nil if there are none.
func (e Environment) imageOverrides() map[string]string {
	var overrides map[string]string
	for name, value := range e {
		image := strings.TrimSpace(value)
		if image == "" || !strings.HasPrefix(name, relatedImagePrefix) {
			continue
		}
		if overrides == nil {
			overrides = map[string]string{}
		}
		overrides[name] = image
	}
	return overrides
}

// Detect returns the config from this process's environment. If the process runs in a pod and no variable names the
// cluster's domain, Detect takes the domain from the pod's DNS settings.
func Detect() Config {
	config := OwnEnvironment().Config()
	inPod := os.Getenv("KUBERNETES_SERVICE_HOST") != ""
	if config.Domain == "" && inPod {
		content, _ := os.ReadFile("/etc/resolv.conf") // A pod without this file gets the default domain.
		config.Domain = domainFromResolvConf(string(content))
	}
	return config
}
