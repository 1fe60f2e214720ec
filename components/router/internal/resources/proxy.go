package resources

import (
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// routerProxyEnv returns the proxy variables for the router's container, which never gets the proxy's password.
func (b *builder) routerProxyEnv() []corev1.EnvVar {
	config := b.ClusterConfig
	config.Proxy, _ = clusterconfig.WithoutCredentials(config.Proxy)
	return config.ProxyEnv()
}

// downloadProxyEnv returns the proxy variables for the container that downloads models. A URL with a password comes
// from a Secret, provided that the Platform shares the password.
func (b *builder) downloadProxyEnv() []corev1.EnvVar {
	proxy := b.downloadProxy()
	withoutCredentials, hasCredentials := clusterconfig.WithoutCredentials(proxy)
	config := b.ClusterConfig
	config.Proxy = withoutCredentials
	env := config.ProxyEnv()

	switch {
	case hasCredentials && proxy.ShareCredentials:
		b.moveProxyURLsToSecret(env, proxy)
	case hasCredentials && !b.specSetsEnv("HTTPS_PROXY"):
		b.noteIdle("the Platform's spec.proxy: its password is not shared, so the proxy may refuse the download of " +
			"models; set HTTPS_PROXY in spec.env, or have the admin set spec.proxy.shareCredentials")
	}
	return env
}

// downloadProxy returns the Platform's proxy without the settings that the downloader cannot read, since any of them
// would stop the downloader at once.
func (b *builder) downloadProxy() platformv1.Proxy {
	proxy := b.ClusterConfig.Proxy
	proxy.NoProxy = withoutIPv6Ranges(proxy.NoProxy)
	if isSOCKS(proxy.HTTPProxy) {
		proxy.HTTPProxy = ""
	}
	if isSOCKS(proxy.HTTPSProxy) {
		proxy.HTTPSProxy = ""
		if !b.specSetsEnv("HTTPS_PROXY") {
			b.noteIdle("the Platform's spec.proxy.httpsProxy: the router's downloader cannot use a SOCKS proxy, so it " +
				"connects directly; give the Platform an HTTP proxy, or set HTTPS_PROXY or HF_ENDPOINT in spec.env")
		}
	}
	return proxy
}

// moveProxyURLsToSecret adds a Secret with the proxy's full URLs, and changes the variables in env to read from it.
// The Secret's name has no hash, from which a weak password could be guessed. It needs none, because the download
// container reads the Secret again at each start.
func (b *builder) moveProxyURLsToSecret(env []corev1.EnvVar, proxy platformv1.Proxy) {
	secret := &corev1.Secret{ObjectMeta: b.objectMeta(b.Name + "-proxy"), Data: map[string][]byte{}}
	urls := map[string]platformv1.ProxyURL{"HTTP_PROXY": proxy.HTTPProxy, "HTTPS_PROXY": proxy.HTTPSProxy}
	for i, variable := range env {
		key := strings.ToUpper(variable.Name)
		if urls[key] == "" || b.specSetsEnv(key) {
			continue
		}
		secret.Data[key] = []byte(urls[key])
		ref := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret.Name}, Key: key}
		env[i] = corev1.EnvVar{Name: variable.Name, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: ref}}
	}
	if len(secret.Data) > 0 {
		b.add(secret)
	}
}

func isSOCKS(address platformv1.ProxyURL) bool {
	return strings.HasPrefix(strings.ToLower(string(address)), "socks")
}

// withoutIPv6Ranges rewrites a NO_PROXY list for the downloader, which can read an IPv6 entry only as a bare address.
// Dropping the IPv6 ranges loses nothing, since the downloader matches no range of either family.
func withoutIPv6Ranges(noProxy string) string {
	var kept []string
	for _, entry := range strings.Fields(strings.ReplaceAll(noProxy, ",", " ")) {
		if inner, hasBrackets := strings.CutPrefix(entry, "["); hasBrackets && !strings.Contains(entry, "/") {
			entry, _, _ = strings.Cut(inner, "]")
		}
		isIPv6 := strings.Count(entry, ":") >= 2
		address, err := netip.ParseAddr(entry)
		isBareAddress := err == nil && address.Zone() == ""
		if !isIPv6 || isBareAddress {
			kept = append(kept, entry)
		}
	}
	return strings.Join(kept, ",")
}
