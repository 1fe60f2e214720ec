package resources

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

func variablesOf(c corev1.Container) map[string]string {
	values := map[string]string{}
	for _, v := range c.Env {
		values[v.Name] = v.Value
		if v.ValueFrom != nil {
			values[v.Name] = "from " + v.ValueFrom.SecretKeyRef.Name
		}
	}
	return values
}

const downloads = `config: {semantic_cache: {scope: Shared}}`

func TestTheProxysPasswordReachesOnlyADownloadThatItIsSharedWith(t *testing.T) {
	for _, address := range []platformv1.ProxyURL{"http://me:hunter2@proxy.test:3128", "me:hunter2@proxy.test:3128", "http://hunter2@proxy.test:3128/"} {
		s := clusterconfig.Config{Proxy: platformv1.Proxy{HTTPSProxy: address}}
		plan := buildWith(t, s, downloads)
		assert.NotContains(t, asJSON(t, plan.Objects)+asJSON(t, filesOf(plan)), "hunter2")
		assert.Equal(t, "http://proxy.test:3128", variablesOf(podOf(plan).InitContainers[0])["https_proxy"])
		assert.Contains(t, asJSON(t, plan.IdleSettings), "shareCredentials")

		s.Proxy.ShareCredentials = true
		plan = buildWith(t, s, downloads)
		assert.NotContains(t, asJSON(t, podOf(plan)), "hunter2")
		assert.Equal(t, string(address), filesOf(plan)["HTTPS_PROXY"])
		assert.Equal(t, "from chat-proxy", variablesOf(podOf(plan).InitContainers[0])["https_proxy"])
		assert.Equal(t, "http://proxy.test:3128", variablesOf(podOf(plan).Containers[0])["https_proxy"])
		assert.Empty(t, plan.IdleSettings)
		assert.Empty(t, objectsOf[corev1.Secret](buildWith(t, s, ``)), "this router downloads nothing")
	}
	unreadable := clusterconfig.Config{Proxy: platformv1.Proxy{HTTPSProxy: "http://me:hunter2#/@proxy.test"}}
	assert.NotContains(t, asJSON(t, buildWith(t, unreadable, downloads).Objects), "hunter2")
}

func TestTheDownloaderGetsOnlyProxySettingsThatItCanRead(t *testing.T) {
	s := clusterconfig.Config{Domain: "corp.test", Proxy: platformv1.Proxy{
		HTTPProxy: "socks5://proxy.test:1080", HTTPSProxy: "http://proxy.test:3128", NoProxy: "fd02::/112, [fd02::1]:80,fd02::2,10.0.0.0/8,a:80",
	}}
	got := variablesOf(podOf(buildWith(t, s, downloads)).InitContainers[0])
	assert.NotContains(t, got, "HTTP_PROXY")
	assert.Equal(t, "fd02::1,fd02::2,10.0.0.0/8,a:80,localhost,127.0.0.1,.svc,.corp.test,$(KUBERNETES_SERVICE_HOST)", got["no_proxy"])

	s.Proxy.HTTPSProxy = "socks5h://proxy.test:1080"
	plan := buildWith(t, s, downloads)
	assert.NotContains(t, asJSON(t, podOf(plan).InitContainers), "socks")
	assert.Contains(t, asJSON(t, plan.IdleSettings), "cannot use a SOCKS proxy")

	s.Proxy.HTTPSProxy = "http://proxy.test:3128"
	got = variablesOf(podOf(buildWith(t, s, downloads+`, env: [{name: HTTPS_PROXY, value: "http://own.test"}]`)).InitContainers[0])
	assert.NotContains(t, got, "https_proxy", "Python would prefer it to the spec's")
}
