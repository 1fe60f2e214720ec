package envoyconfig

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// render renders a minimal input after change has edited it, and returns the file as JSON.
func render(t *testing.T, change func(*Input)) string {
	t.Helper()
	in := Input{Address: "0.0.0.0", TimeoutSeconds: 600}
	change(&in)
	file, err := Render(in)
	require.NoError(t, err)
	text, err := yaml.YAMLToJSONStrict([]byte(file))
	require.NoError(t, err)
	return string(text)
}

func withBackend(backend Backend) func(*Input) {
	return func(in *Input) { in.Backends = []Backend{backend} }
}

func TestEachEndpointHasACluster(t *testing.T) {
	const awkward = `a: "b" #{{.}}`
	var file struct {
		Resources struct{ Clusters []struct{ Name string } } `json:"static_resources"`
	}
	text := render(t, func(in *Input) { in.Backends = []Backend{{Endpoint: awkward, Host: awkward}, {Endpoint: "b"}} })
	require.NoError(t, json.Unmarshal([]byte(text), &file))
	assert.Equal(t, []struct{ Name string }{{"admin"}, {Cluster(awkward)}, {Cluster("b")}}, file.Resources.Clusters)
}

func TestSimilarNamesGetDifferentClusters(t *testing.T) {
	assert.Regexp(t, `^endpoint_a_b_[0-9a-f]{8}$`, Cluster("a/b"))
	assert.NotEqual(t, Cluster("a/b"), Cluster("a.b"))
}

func TestEachOptionShowsInTheFile(t *testing.T) {
	plain := render(t, withBackend(Backend{Name: "llm", TLS: true}))
	for want, change := range map[string]func(*Input){
		`"path":"/metrics"`:                   func(in *Input) { in.Metrics = true },
		`"ipv4_compat":true`:                  func(in *Input) { in.Address = "::" },
		`"trusted_ca":{"filename":"/ca.crt"}`: withBackend(Backend{Name: "llm", TLS: true, CAFile: "/ca.crt"}),
		`"san_type":"DNS"`:                    withBackend(Backend{Name: "llm", TLS: true, CAFile: "/ca.crt"}),
		`"san_type":"IP_ADDRESS"`:             withBackend(Backend{Name: "192.0.2.1", TLS: true, CAFile: "/ca.crt"}),
		`"hostname":"llm:443"`:                withBackend(Backend{Host: "llm", Port: 443, Proxy: &Proxy{Host: "proxy", Port: 3128}}),
	} {
		assert.Contains(t, render(t, change), want)
		assert.NotContains(t, plain, want)
	}
}
