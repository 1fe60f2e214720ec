// Package envoyconfig writes the configuration of the Envoy sidecar that connects clients, the router and the models.
//
// The router is not a proxy. Envoy shows each request to the router, and the router names a model in the header
// x-selected-model. Envoy then sends the request to that model's backends and nowhere else.
//
// The file comes from a template, since Envoy's Go types would add to the memory of every Kingpost process. Text from
// a spec must enter the template only through the function quote.
package envoyconfig

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"text/template"
)

const (
	// File is the name of the file to start Envoy with.
	File = "envoy.yaml"
	// TLSPort takes prompts over TLS.
	TLSPort = 8443
	// StatusPort serves /ready and /metrics.
	StatusPort = 9191
	// AdminPort serves Envoy's admin API, on loopback only.
	AdminPort = 19000
	// callbackPort is the port to which the router, by default, sends the prompts that it makes itself.
	callbackPort = 8899

	// certificateFile tells Envoy where its serving certificate is, and which folder to watch for a renewal.
	certificateFile = "certificate.yaml"
)

//go:embed envoy.yaml.tmpl
var templateText string

var envoyTemplate = template.Must(template.New(File).Funcs(template.FuncMap{
	"quote":      strconv.QuoteToASCII, // YAML has all of Go's escapes.
	"adminPort":  func() int { return AdminPort },
	"statusPort": func() int { return StatusPort },
	"refuse":     errorResponse,
}).Parse(templateText))

// Input is everything that Envoy's files depend on. The template reads its fields by name.
type Input struct {
	// Folder is where the rendered files are mounted in Envoy's container.
	Folder string
	// Port is the port on which Envoy takes prompts over plain HTTP.
	Port int32
	// RouterPort is the router's gRPC port.
	RouterPort int32
	// Address is the IP address that Envoy listens on.
	Address string
	// RouterTLS means that the router's port needs TLS. The port is on loopback, so its certificate is not checked.
	RouterTLS bool
	// CertificateFolder, if set, holds tls.crt and tls.key for TLSPort. Envoy loads a renewal without a restart.
	CertificateFolder string
	// Callback adds a listener on loopback, through which the router can send prompts of its own.
	Callback bool
	// TrustIdentity passes clients' x-authz-* headers to the router. Otherwise Envoy removes them.
	TrustIdentity bool
	// Metrics serves Envoy's /metrics on StatusPort.
	Metrics bool
	// TimeoutSeconds limits how long a request may be idle, and how long Envoy waits for the router.
	TimeoutSeconds int32
	// MaxBody is the size of the largest body that Envoy buffers, in bytes.
	MaxBody int32
	// Targets are the models and adapters that Envoy routes to.
	Targets []Target
}

// Target is a model or an adapter that the router may choose, with the servers that serve it.
type Target struct {
	Name string
	// Adapters are further names that are routed to the same backends.
	Adapters []string
	Backends []Backend
}

// Backend is one model server.
type Backend struct {
	Host   string
	Port   int
	Weight int32
	// Name is sent in the Host header. With TLS, the server's certificate must be valid for this name.
	Name string
	TLS  bool
	// CAFile is the path of the CA certificates to trust. If it is empty, Envoy accepts any certificate.
	CAFile string
}

var notAlphanumeric = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// Cluster returns the name of the target's Envoy cluster, which also appears in Envoy's metrics.
func (t Target) Cluster() string {
	sum := sha256.Sum256([]byte(t.Name))
	return fmt.Sprintf("model_%s_%x", notAlphanumeric.ReplaceAllString(t.Name, "_"), sum[:4])
}

// NameType returns the type of subject alternative name under which a certificate lists the backend's Name.
func (b Backend) NameType() string {
	if net.ParseIP(b.Name) != nil {
		return "IP_ADDRESS"
	}
	return "DNS"
}

// listener is a port on which Envoy takes prompts.
type listener struct {
	Name    string
	Address string
	Port    int32
	// Public means that the listener is for clients, and not for the router's own prompts.
	Public bool
	TLS    bool
}

// ModelHeader returns the header in which the router names the chosen model. The router uses a different header for
// the prompts that it sends itself.
func (l listener) ModelHeader() string {
	if l.Public {
		return "x-selected-model"
	}
	return "x-vsr-selected-model"
}

// templateData is what the template is executed on.
type templateData struct {
	Input
	Listeners []listener
	// CertificateSource is the path of certificateFile in Envoy's container.
	CertificateSource string
}

// Render returns the contents of Envoy's files, by file name.
func Render(in Input) (map[string]string, error) {
	var text strings.Builder
	err := envoyTemplate.Execute(&text, templateData{
		Input:             in,
		Listeners:         listenersFor(in),
		CertificateSource: in.Folder + "/" + certificateFile,
	})
	files := map[string]string{File: text.String()}
	if folder := in.CertificateFolder; folder != "" {
		files[certificateFile] = fmt.Sprintf(certificateFormat, folder+"/tls.crt", folder+"/tls.key", folder)
	}
	return files, err
}

func listenersFor(in Input) []listener {
	all := []listener{{Name: "http", Address: in.Address, Port: in.Port, Public: true}}
	if in.CertificateFolder != "" {
		all = append(all, listener{Name: "https", Address: in.Address, Port: TLSPort, Public: true, TLS: true})
	}
	if in.Callback {
		all = append(all, listener{Name: "callback", Address: "127.0.0.1", Port: callbackPort})
	}
	return all
}

// certificateFormat is the format of certificateFile. It takes the paths of the certificate, the key and their folder.
const certificateFormat = `resources:
  - "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
    name: own
    tls_certificate: {certificate_chain: {filename: %q}, private_key: {filename: %q}, watched_directory: {path: %q}}
`

// errorResponse returns the YAML that makes a route answer with an error in the format of the OpenAI API. Later routes
// can repeat the latest such answer through the YAML anchors "refusal" and "json".
func errorResponse(status int, code, message string) string {
	const routeIndent = 26 // The column of a route's keys in the template.
	body := fmt.Sprintf(`{"error": {"message": %q, "type": "invalid_request_error", "code": %q}}`, message, code)
	response := fmt.Sprintf(`direct_response: &refusal {status: %d, body: {inline_string: '%s'}}`, status, body)
	headers := `response_headers_to_add: &json [{header: {key: content-type, value: application/json}, ` +
		`append_action: OVERWRITE_IF_EXISTS_OR_ADD}]`
	return response + "\n" + strings.Repeat(" ", routeIndent) + headers
}
