package envoyconfig

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// bootstrap has the parts of Envoy's file that these tests read.
type bootstrap struct {
	Resources struct {
		Listeners []struct {
			Name    string
			Address struct {
				Socket struct {
					Address string
					Port    int `json:"port_value"`
				} `json:"socket_address"`
			}
			Chains []struct {
				Filters []struct {
					Config struct {
						Routing struct {
							Hosts []struct{ Routes []route } `json:"virtual_hosts"`
						} `json:"route_config"`
					} `json:"typed_config"`
				}
			} `json:"filter_chains"`
		}
		Clusters []struct{ Name string }
	} `json:"static_resources"`
}

type route struct {
	Match struct {
		Headers []struct {
			Value struct{ Exact string } `json:"string_match"`
		}
	}
	Route    struct{ Cluster string }
	Response struct{ Status int } `json:"direct_response"`
}

// render renders a minimal input after change has edited it. It returns the files, and the main file as JSON.
func render(t *testing.T, change func(*Input)) (files map[string]string, asJSON string) {
	t.Helper()
	in := Input{Folder: "/envoy", Address: "0.0.0.0", Port: 8801, RouterPort: 50051, TimeoutSeconds: 600, MaxBody: 1024}
	change(&in)
	files, err := Render(in)
	require.NoError(t, err)
	text, err := yaml.YAMLToJSONStrict([]byte(files[File]))
	require.NoError(t, err)
	return files, string(text)
}

func decode(t *testing.T, asJSON string) bootstrap {
	t.Helper()
	var file bootstrap
	require.NoError(t, json.Unmarshal([]byte(asJSON), &file))
	return file
}

func TestListeners(t *testing.T) {
	for want, change := range map[string]func(*Input){
		"http 0.0.0.0 8801, status 0.0.0.0 9191":                          func(*Input) {},
		"http :: 8801, status :: 9191":                                    func(in *Input) { in.Address = "::" },
		"http 0.0.0.0 8801, https 0.0.0.0 8443, status 0.0.0.0 9191":      func(in *Input) { in.CertificateFolder = "/tls" },
		"http 0.0.0.0 8801, callback 127.0.0.1 8899, status 0.0.0.0 9191": func(in *Input) { in.Callback = true },
	} {
		_, asJSON := render(t, change)
		var got []string
		for _, l := range decode(t, asJSON).Resources.Listeners {
			got = append(got, fmt.Sprint(l.Name, " ", l.Address.Socket.Address, " ", l.Address.Socket.Port))
		}
		assert.Equal(t, want, strings.Join(got, ", "))
	}
}

func TestEachModelAndAdapterHasARoute(t *testing.T) {
	const awkward = `a: "b" #{{.}}`
	served := Target{Name: awkward, Adapters: []string{"sql"}, Backends: []Backend{{Host: "h", Port: 80, Weight: 1}}}
	unserved := Target{Name: "later", Adapters: []string{"law"}}
	_, asJSON := render(t, func(in *Input) { in.Targets = []Target{served, unserved} })
	file := decode(t, asJSON)

	got := map[string]any{}
	for _, r := range file.Resources.Listeners[0].Chains[0].Filters[0].Config.Routing.Hosts[0].Routes {
		model := "any other"
		if len(r.Match.Headers) > 0 {
			model = r.Match.Headers[0].Value.Exact
		}
		got[model] = r.Route.Cluster
		if r.Route.Cluster == "" {
			got[model] = r.Response.Status
		}
	}
	assert.Equal(t, map[string]any{
		awkward: served.Cluster(), "sql": served.Cluster(), "later": 503, "law": 503, "any other": 404,
	}, got)
	assert.Equal(t, []struct{ Name string }{{"admin"}, {"router"}, {served.Cluster()}}, file.Resources.Clusters)
}

func TestSimilarModelNamesGetDifferentClusters(t *testing.T) {
	assert.Regexp(t, `^model_a_b_[0-9a-f]{8}$`, Target{Name: "a/b"}.Cluster())
	assert.NotEqual(t, Target{Name: "a/b"}.Cluster(), Target{Name: "a.b"}.Cluster())
}

func TestEachOptionShowsInTheFile(t *testing.T) {
	withBackend := func(backend Backend) func(*Input) {
		return func(in *Input) { in.Targets = []Target{{Name: "m", Backends: []Backend{backend}}} }
	}
	_, plain := render(t, withBackend(Backend{Name: "llm", TLS: true}))
	for want, change := range map[string]func(*Input){
		`"path":"/metrics"`:                   func(in *Input) { in.Metrics = true },
		`"alpn_protocols":["h2"]`:             func(in *Input) { in.RouterTLS = true },
		`"trusted_ca":{"filename":"/ca.crt"}`: withBackend(Backend{Name: "llm", TLS: true, CAFile: "/ca.crt"}),
		`"san_type":"DNS"`:                    withBackend(Backend{Name: "llm", TLS: true, CAFile: "/ca.crt"}),
		`"san_type":"IP_ADDRESS"`:             withBackend(Backend{Name: "192.0.2.1", TLS: true, CAFile: "/ca.crt"}),
	} {
		_, changed := render(t, change)
		assert.Contains(t, changed, want)
		assert.NotContains(t, plain, want)
	}
}

func TestIdentityHeadersAreRemovedUnlessTrusted(t *testing.T) {
	const removal = `{"remove_on_match":{"key_matcher":{"prefix":"x-authz-"}}}`
	_, untrusted := render(t, func(*Input) {})
	_, trusted := render(t, func(in *Input) { in.TrustIdentity = true })
	assert.Contains(t, untrusted, removal)
	assert.NotContains(t, trusted, removal)
}

func TestTheServingCertificateIsWatched(t *testing.T) {
	files, asJSON := render(t, func(in *Input) { in.CertificateFolder = "/tls" })
	assert.Contains(t, asJSON, `"path":"/envoy/certificate.yaml"`)
	assert.Contains(t, files[certificateFile], `watched_directory: {path: "/tls"}`)

	files, _ = render(t, func(*Input) {})
	assert.NotContains(t, files, certificateFile)
}
