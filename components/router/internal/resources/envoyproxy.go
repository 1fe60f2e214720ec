package resources

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpproxy"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
)

// proxyFor returns the Platform's proxy for an external backend, or nil if Envoy is to connect directly.
func (b *builder) proxyFor(backend backends.Backend) *envoyconfig.Proxy {
	settings := b.ClusterConfig.Proxy
	config := httpproxy.Config{
		HTTPProxy:  string(settings.HTTPProxy),
		HTTPSProxy: string(settings.HTTPSProxy),
		NoProxy:    strings.ReplaceAll(settings.NoProxy, " ", ",") + ",.svc,." + b.ClusterConfig.ClusterDomain(),
	}
	address, err := config.ProxyFunc()(backend.Address)
	switch {
	case !backend.External || err != nil || address == nil:
		return nil
	case address.Scheme != "http":
		b.noteIdle("the Platform's spec.proxy: Envoy can use only a proxy whose URL starts with http://, " +
			"so it connects to " + backend.Field + ".url directly")
		return nil
	}
	port, _ := strconv.Atoi(cmp.Or(address.Port(), "80")) // The URL has been parsed.
	proxy := &envoyconfig.Proxy{Host: address.Hostname(), Port: port}
	switch {
	case address.User != nil && settings.ShareCredentials:
		proxy.AuthorizationVariable = b.addProxyAuthorization(backend.Address.Scheme, address.User)
	case address.User != nil:
		b.noteIdle("the Platform's spec.proxy: its password is not shared, so the proxy may refuse the connections to " +
			backend.Field + ".url; have the admin set spec.proxy.shareCredentials")
	}
	return proxy
}

// addProxyAuthorization gives Envoy the login of the proxy for a scheme, and returns the variable that holds it. The
// Secret's name has no hash, from which a weak password could be guessed.
func (b *builder) addProxyAuthorization(scheme string, user *url.Userinfo) (variable string) {
	if b.envoyProxySecret == nil {
		b.envoyProxySecret = &corev1.Secret{ObjectMeta: b.objectMeta(b.Name + "-envoy-proxy"), Data: map[string][]byte{}}
		b.add(b.envoyProxySecret)
	}
	password, _ := user.Password()
	variable = strings.ToUpper(scheme) + "_PROXY_AUTHORIZATION"
	login := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
	b.envoyProxySecret.Data[variable] = []byte("Basic " + login)
	return variable
}

// annotateProxyLogin makes a new login replace the pods, since Envoy reads it only at its start. The hash is salted
// with the UID of the login's Secret, so a pod template gets it only once that Secret exists.
func (b *builder) annotateProxyLogin(template *corev1.PodTemplateSpec) error {
	if b.envoyProxySecret == nil {
		return nil
	}
	live := find[corev1.Secret](b, "Secret", b.envoyProxySecret.Name)
	if live == nil {
		return nil
	}
	hash, err := hashOf(corev1.Secret{ObjectMeta: metav1.ObjectMeta{UID: live.UID}, Data: b.envoyProxySecret.Data})
	metav1.SetMetaDataAnnotation(&template.ObjectMeta, routerv1.ProxyLoginHashAnnotation, hash)
	return err
}

// envoyEnv returns the variables from which Envoy reads the proxy's login.
func (b *builder) envoyEnv() []corev1.EnvFromSource {
	if b.envoyProxySecret == nil {
		return nil
	}
	name := corev1.LocalObjectReference{Name: b.envoyProxySecret.Name}
	return []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: name}}}
}
