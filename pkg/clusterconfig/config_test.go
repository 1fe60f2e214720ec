package clusterconfig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/netpolicy"
)

func TestMirrored(t *testing.T) {
	config := Config{Images: platformv1.Images{Mirrors: []platformv1.Mirror{
		{Source: "ghcr.io/team/app", Mirror: "m.test/app"}, {Source: "ghcr.io", Mirror: "m.test:5000/ghcr"},
		{Source: "docker.io", Mirror: "m.test/hub"}, {Source: "quay.io", Mirror: "quay.io/copy"},
	}}}
	for image, want := range map[string]string{
		"ghcr.io/a/b:1":            "m.test:5000/ghcr/a/b:1",
		"ghcr.io/a/b:1@sha256:abc": "m.test:5000/ghcr/a/b:1@sha256:abc",
		"ghcr.io/team/app@sha256:": "m.test/app@sha256:",
		"ghcr.io/team/app:2":       "m.test/app:2",
		"ghcr.io/team/apple":       "m.test:5000/ghcr/team/apple",
		"busybox:1":                "m.test/hub/library/busybox:1",
		"docker.io/busybox":        "m.test/hub/library/busybox",
		"apache/kafka:4":           "m.test/hub/apache/kafka:4",
		"quay.io/a":                "quay.io/copy/a",
		"quay.io/copy/a":           "quay.io/copy/a",
		"ghcr.io.example.com/a":    "ghcr.io.example.com/a",
		"ghcr.io:5000/a":           "ghcr.io:5000/a",
		"localhost/a":              "localhost/a",
		"":                         "",
	} {
		assert.Equal(t, want, config.Mirrored(image), image)
	}
}

func TestProxyEnv(t *testing.T) {
	variables := func(proxy platformv1.Proxy) map[string]string {
		env := map[string]string{}
		for _, v := range (Config{Proxy: proxy}).ProxyEnv() {
			env[v.Name] = v.Value
		}
		return env
	}
	assert.Empty(t, variables(platformv1.Proxy{NoProxy: ".a"}))
	const direct = ".a,localhost,10.0.0.0/8,127.0.0.1,.svc,.cluster.local,$(KUBERNETES_SERVICE_HOST)"
	assert.Equal(t, map[string]string{"HTTP_PROXY": "http://u:$$(p)@h", "http_proxy": "http://u:$$(p)@h", "NO_PROXY": direct, "no_proxy": direct},
		variables(platformv1.Proxy{HTTPProxy: "http://u:$(p)@h", NoProxy: ", .a, localhost,10.0.0.0/8"}))
	assert.Equal(t, "*", variables(platformv1.Proxy{HTTPSProxy: "http://h", NoProxy: ".a,*"})["NO_PROXY"])
}

func TestCheckProxy(t *testing.T) {
	for address, good := range map[platformv1.ProxyURL]bool{
		"": true, "http://h:3128": true, "socks5h://u:p@[::1]:1": true, "h:3128": false, "ftp://h": false, "http://": false, "http://h:port": false, "http://a b": false,
	} {
		assert.Equal(t, good, CheckProxy(address) == nil, address)
	}
}

func TestFlagsReadWhatArgsWrites(t *testing.T) {
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"} {
		t.Setenv(name, "")
		t.Setenv(strings.ToLower(name), "")
	}
	t.Setenv("https_proxy", "http://h")
	folder := t.TempDir()
	want := Config{
		Images: platformv1.Images{Mirrors: []platformv1.Mirror{{Source: "a.io", Mirror: "b.io:1/c"}}, PullSecrets: []platformv1.PullSecret{{Name: "x"}, {Name: "y"}}},
		Proxy:  platformv1.Proxy{HTTPSProxy: "http://h", ShareCredentials: true}, CABundle: certificate(t, "a"), Domain: "corp.test",
		Monitoring: platformv1.Monitoring{ManagementState: platformv1.Unmanaged, Labels: map[string]string{"a": "b", "c": ""}, Interval: "1m",
			From: netpolicy.OwnNamespace()},
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	read := Flags(flags)
	require.NoError(t, flags.Parse(strings.Fields(strings.ReplaceAll(strings.Join(want.Args(), " "), BundleFolder, folder))))
	_, err := read()
	require.ErrorContains(t, err, "--trusted-ca-bundle: open")

	require.NoError(t, os.WriteFile(filepath.Join(folder, bundleFile), []byte(want.CABundle), 0o600))
	got, err := read()
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestFlagsRefuseInvalidValues(t *testing.T) {
	for arg, want := range map[string]string{
		"--mirror=a.io":    `--mirror: "a.io" is not SOURCE=MIRROR`,
		"--monitoring=Off": `--monitoring: "Off" is not Managed, Unmanaged or Removed`,
		"--metrics-from={": "--metrics-from: unexpected end of JSON input",
	} {
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		read := FlagsForProcess(flags)
		require.NoError(t, flags.Parse([]string{arg}))
		_, err := read(Environment{}, os.ReadFile)
		assert.EqualError(t, err, want)
	}
}

func TestWithoutCredentials(t *testing.T) {
	for address, want := range map[platformv1.ProxyURL]platformv1.ProxyURL{
		"":                   "",
		"http://h:3128/":     "http://h:3128/",
		"https://u:p@h:3128": "https://h:3128",
		"u:p@h:3128":         "http://h:3128",
		"http://u:p/q@h":     "",
	} {
		got, had := WithoutCredentials(platformv1.Proxy{HTTPProxy: address, HTTPSProxy: address, NoProxy: ".a"})
		assert.Equal(t, platformv1.Proxy{HTTPProxy: want, HTTPSProxy: want, NoProxy: ".a"}, got)
		assert.Equal(t, address != want, had, address)
	}
}

func TestTheDomainComesFromTheKubeletsSearchList(t *testing.T) {
	for resolver, want := range map[string]string{
		"search home.svc.corp.test svc.corp.test corp.test lan\nnameserver 10.96.0.10\n": "corp.test",
		"nameserver 10.96.0.10\nsearch svc.svc.k8s. svc.k8s.\n":                          "k8s",
		"search lan example.test svc.example.test\n":                                     "",
		"": "",
	} {
		assert.Equal(t, want, domainFromResolvConf(resolver), resolver)
	}
}
