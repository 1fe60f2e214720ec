// Package envoyconfig writes the configuration of the Envoy sidecar that connects the processor to the model servers.
//
// The processor names an endpoint in the header ClusterHeader. Envoy resolves that endpoint's name, keeps its
// connections, and checks its certificate. Its file holds no key.
//
// The file comes from a template, since Envoy's Go types for it would add to the memory of every Kingpost process. Text
// from a spec must enter the template only through the function quote.
package envoyconfig

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

const (
	// File is the name of the file to start Envoy with.
	File = "envoy.yaml"
	// Socket takes the processor's requests. It is an abstract Unix socket, which only the pod's containers can reach.
	Socket = "@kingpost-envoy"
	// StatusPort serves /ready and /metrics.
	StatusPort = 9191
	// AdminPort serves Envoy's admin API, on loopback only.
	AdminPort = 19000

	// ClusterHeader in a request holds the Cluster of the backend that is to get the request.
	ClusterHeader = "X-Kingpost-Cluster"
	// FailureHeader marks an answer that comes from Envoy and not from a backend. It holds Envoy's response flags.
	FailureHeader = "X-Kingpost-Failure"
)

//go:embed envoy.yaml.tmpl
var templateText string

var envoyTemplate = template.Must(template.New(File).Funcs(template.FuncMap{
	"quote":         strconv.QuoteToASCII, // YAML has all of Go's escapes.
	"adminPort":     func() int { return AdminPort },
	"statusPort":    func() int { return StatusPort },
	"socket":        func() string { return Socket },
	"clusterHeader": func() string { return strings.ToLower(ClusterHeader) },
	"failureHeader": func() string { return strings.ToLower(FailureHeader) },
}).Parse(templateText))

// Input is everything that Envoy's file depends on. The template reads its fields by name.
type Input struct {
	// Address is the IP address on which Envoy opens StatusPort.
	Address string
	// Metrics serves Envoy's /metrics on StatusPort.
	Metrics bool
	// TimeoutSeconds limits how long a request may be idle.
	TimeoutSeconds int32
	Backends       []Backend
}

// UsesProxy reports whether any backend is reached through a proxy.
func (in Input) UsesProxy() bool {
	return slices.ContainsFunc(in.Backends, func(b Backend) bool { return b.Proxy != nil })
}

// Backend is one model server.
type Backend struct {
	// Endpoint is the name of the server's entry in the spec.
	Endpoint string
	Host     string
	Port     int
	// Name is the name for which the server's certificate must be valid.
	Name string
	TLS  bool
	// CAFile is the path of the CA certificates to trust. If it is empty, Envoy accepts any certificate.
	CAFile string
	// Proxy is nil if Envoy connects to the server directly.
	Proxy *Proxy
}

// Proxy is an HTTP proxy through which Envoy opens a tunnel.
type Proxy struct {
	Host string
	Port int
	// AuthorizationVariable, if set, names the environment variable that holds the header Proxy-Authorization.
	AuthorizationVariable string
}

var notAlphanumeric = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// Cluster returns the name of an endpoint's Envoy cluster, which also appears in Envoy's metrics and in its log.
func Cluster(endpoint string) string {
	sum := sha256.Sum256([]byte(endpoint))
	return fmt.Sprintf("endpoint_%s_%x", notAlphanumeric.ReplaceAllString(endpoint, "_"), sum[:4])
}

// Cluster returns the name of the backend's Envoy cluster.
func (b Backend) Cluster() string { return Cluster(b.Endpoint) }

// HostAndPort returns the address that a proxy is asked to connect to.
func (b Backend) HostAndPort() string { return net.JoinHostPort(b.Host, strconv.Itoa(b.Port)) }

// NameType returns the type of subject alternative name under which a certificate lists the backend's Name.
func (b Backend) NameType() string {
	if net.ParseIP(b.Name) != nil {
		return "IP_ADDRESS"
	}
	return "DNS"
}

// Render returns the content of File.
func Render(in Input) (string, error) {
	var text strings.Builder
	err := envoyTemplate.Execute(&text, in)
	return text.String(), err
}
