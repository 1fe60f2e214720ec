package clusterconfig

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// CheckProxy says what is wrong with a proxy's URL, without repeating it: it may hold a password.
func CheckProxy(address platformv1.ProxyURL) error {
	parsed, err := url.Parse(string(address))
	if address != "" && (err != nil || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, parsed.Scheme) || parsed.Hostname() == "") {
		return errors.New("is not a URL such as http://proxy.example.com:3128; the schemes are http, https, socks5 and socks5h")
	}
	return nil
}

// WithoutCredentials returns a proxy whose URLs have no user name and no password, and whether they had any. A URL that
// cannot be read is left out.
func WithoutCredentials(proxy platformv1.Proxy) (_ platformv1.Proxy, had bool) {
	for _, address := range []*platformv1.ProxyURL{&proxy.HTTPProxy, &proxy.HTTPSProxy} {
		text := string(*address)
		if !strings.Contains(text, "@") {
			continue
		}
		if !strings.Contains(text, "://") { // The environment's may have no scheme, which programs take for http.
			text = "http://" + text
		}
		*address, had = "", true
		if parsed, err := url.Parse(text); err == nil && parsed.User != nil {
			*address = platformv1.ProxyURL(parsed.Scheme + "://" + parsed.Host)
		}
	}
	return proxy, had
}

// ProxyEnv returns the proxy's variables, in both cases, since programs disagree on which they read.
func (s Config) ProxyEnv() []corev1.EnvVar {
	if s.Proxy.HTTPProxy == "" && s.Proxy.HTTPSProxy == "" {
		return nil
	}
	// The kubelet expands $(NAME), and turns $$ into $.
	literal := strings.NewReplacer("$", "$$").Replace
	direct := strings.Fields(strings.ReplaceAll(literal(s.Proxy.NoProxy), ",", " "))
	// Some programs take a star to mean everything only if it stands alone.
	if slices.Contains(direct, "*") {
		direct = []string{"*"}
	} else {
		for _, always := range []string{"localhost", "127.0.0.1", ".svc", "." + s.ClusterDomain(), "$(KUBERNETES_SERVICE_HOST)"} {
			if !slices.Contains(direct, always) {
				direct = append(direct, always)
			}
		}
	}
	var env []corev1.EnvVar
	for _, v := range []corev1.EnvVar{
		{Name: "HTTP_PROXY", Value: literal(string(s.Proxy.HTTPProxy))},
		{Name: "HTTPS_PROXY", Value: literal(string(s.Proxy.HTTPSProxy))},
		{Name: "NO_PROXY", Value: strings.Join(direct, ",")},
	} {
		if v.Value != "" {
			env = append(env, v, corev1.EnvVar{Name: strings.ToLower(v.Name), Value: v.Value})
		}
	}
	return env
}
