package clusterconfig

import (
	"cmp"
	"os"
	"strings"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// Environment holds a process's variables.
type Environment map[string]string

// OwnEnvironment returns those of this process.
func OwnEnvironment() Environment {
	env := Environment{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return env
}

// Config returns the settings that come from the environment: the proxy, replacements of default images and a domain.
func (e Environment) Config() Config {
	get := func(name string) string { return cmp.Or(e[name], e[strings.ToLower(name)]) }
	return Config{
		Proxy:        platformv1.Proxy{HTTPProxy: platformv1.ProxyURL(get("HTTP_PROXY")), HTTPSProxy: platformv1.ProxyURL(get("HTTPS_PROXY")), NoProxy: get("NO_PROXY")},
		Replacements: replacementsIn(e),
		Domain:       strings.Trim(e[domainVariable], "."),
	}
}
