package clusterconfig

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

var proxySchemes = []string{"http", "https", "socks5", "socks5h"}

// CheckProxy returns an error if a proxy's URL is set and invalid. The error does not quote the URL, because the URL
// may hold a password.
func CheckProxy(address platformv1.ProxyURL) error {
	if address == "" {
		return nil
	}
	parsed, err := url.Parse(string(address))
	if err != nil || !slices.Contains(proxySchemes, parsed.Scheme) || parsed.Hostname() == "" {
		return errors.New("is not a URL such as http://proxy.example.com:3128; " +
			"the schemes are http, https, socks5 and socks5h")
	}
	return nil
}

// WithoutCredentials removes the user name and password from a proxy's URLs, and reports whether there were any. A URL
// that may hold credentials but cannot be parsed is left out.
func WithoutCredentials(proxy platformv1.Proxy) (_ platformv1.Proxy, hadCredentials bool) {
	for _, address := range []*platformv1.ProxyURL{&proxy.HTTPProxy, &proxy.HTTPSProxy} {
		if strings.Contains(string(*address), "@") {
			hadCredentials = true
			*address = schemeAndHost(string(*address))
		}
	}
	return proxy, hadCredentials
}

// schemeAndHost returns those two parts of a URL with credentials, or "" if it cannot find the credentials.
func schemeAndHost(address string) platformv1.ProxyURL {
	// A URL from an environment variable may have no scheme. Programs then assume http.
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.User == nil {
		return ""
	}
	return platformv1.ProxyURL(parsed.Scheme + "://" + parsed.Host)
}

// ProxyEnv returns the proxy's environment variables, or nil if there is no proxy. Each variable is there in upper case
// and in lower case, because programs disagree on which they read.
func (c Config) ProxyEnv() []corev1.EnvVar {
	if c.Proxy.HTTPProxy == "" && c.Proxy.HTTPSProxy == "" {
		return nil
	}
	var env []corev1.EnvVar
	for _, v := range []corev1.EnvVar{
		{Name: "HTTP_PROXY", Value: escapeForKubelet(string(c.Proxy.HTTPProxy))},
		{Name: "HTTPS_PROXY", Value: escapeForKubelet(string(c.Proxy.HTTPSProxy))},
		{Name: "NO_PROXY", Value: c.noProxy()},
	} {
		if v.Value != "" {
			env = append(env, v, corev1.EnvVar{Name: strings.ToLower(v.Name), Value: v.Value})
		}
	}
	return env
}

// noProxy returns the value of NO_PROXY: the configured hosts, and then the cluster's own addresses.
func (c Config) noProxy() string {
	hosts := strings.Fields(strings.ReplaceAll(escapeForKubelet(c.Proxy.NoProxy), ",", " "))
	// Some programs take a star to mean every host only if it stands alone.
	if slices.Contains(hosts, "*") {
		return "*"
	}
	inCluster := []string{"localhost", "127.0.0.1", ".svc", "." + c.ClusterDomain(), "$(KUBERNETES_SERVICE_HOST)"}
	for _, host := range inCluster {
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return strings.Join(hosts, ",")
}

// escapeForKubelet protects a variable's value from the kubelet, which expands $(NAME) and turns $$ into $.
func escapeForKubelet(value string) string { return strings.ReplaceAll(value, "$", "$$") }
