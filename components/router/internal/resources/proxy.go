package resources

import (
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// routerProxy returns the proxy's variables for the router itself, which never gets the proxy's password.
func (d *drawing) routerProxy() []corev1.EnvVar {
	public := d.Site
	public.Proxy, _ = clusterconfig.WithoutCredentials(public.Proxy)
	return public.ProxyEnv()
}

// downloadProxy returns the proxy's variables for the step that downloads models. A URL with a password comes from a
// Secret, if the Platform shares it. The downloader stops at once on a setting that it cannot read, so it gets none.
func (d *drawing) downloadProxy() []corev1.EnvVar {
	usable := d.Site
	usable.Proxy.NoProxy = withoutIPv6Ranges(usable.Proxy.NoProxy)
	if isSOCKS(usable.Proxy.HTTPProxy) {
		usable.Proxy.HTTPProxy = ""
	}
	if isSOCKS(usable.Proxy.HTTPSProxy) {
		if usable.Proxy.HTTPSProxy = ""; !d.setsVariable("HTTPS_PROXY") {
			d.idle("the Platform's spec.proxy.httpsProxy: the router's downloader cannot use a SOCKS proxy, so it connects " +
				"directly; give the Platform an HTTP proxy, or set HTTPS_PROXY or HF_ENDPOINT in spec.env")
		}
	}
	whole := usable.Proxy
	public, hasCredentials := clusterconfig.WithoutCredentials(whole)
	usable.Proxy = public
	env := usable.ProxyEnv()
	switch {
	case !hasCredentials:
	case whole.ShareCredentials:
		d.shareProxy(env, whole)
	case !d.setsVariable("HTTPS_PROXY"):
		d.idle("the Platform's spec.proxy: its password is not shared, so the proxy may refuse the download of models; " +
			"set HTTPS_PROXY in spec.env, or have the admin set spec.proxy.shareCredentials")
	}
	return env
}

// shareProxy makes the variables for a proxy's URLs come from a Secret. Its name has no hash, from which a weak
// password could be guessed, and needs none: the step reads it anew at each start.
func (d *drawing) shareProxy(env []corev1.EnvVar, proxy platformv1.Proxy) {
	secret := &corev1.Secret{ObjectMeta: d.metadata(d.Name + "-proxy"), Data: map[string][]byte{}}
	addresses := map[string]platformv1.ProxyURL{"HTTP_PROXY": proxy.HTTPProxy, "HTTPS_PROXY": proxy.HTTPSProxy}
	for i, v := range env {
		if key := strings.ToUpper(v.Name); addresses[key] != "" && !d.setsVariable(key) {
			secret.Data[key] = []byte(addresses[key])
			source := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret.Name}, Key: key}
			env[i] = corev1.EnvVar{Name: v.Name, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: source}}
		}
	}
	if len(secret.Data) > 0 {
		d.add(secret)
	}
}

func isSOCKS(address platformv1.ProxyURL) bool {
	return strings.HasPrefix(strings.ToLower(string(address)), "socks")
}

// withoutIPv6Ranges keeps the entries that the downloader can read. It matches no range of either family anyway.
func withoutIPv6Ranges(noProxy string) string {
	var kept []string
	for _, entry := range strings.Fields(strings.ReplaceAll(noProxy, ",", " ")) {
		if inner, bracketed := strings.CutPrefix(entry, "["); bracketed && !strings.Contains(entry, "/") {
			entry, _, _ = strings.Cut(inner, "]")
		}
		if address, err := netip.ParseAddr(entry); strings.Count(entry, ":") < 2 || err == nil && address.Zone() == "" {
			kept = append(kept, entry)
		}
	}
	return strings.Join(kept, ",")
}
