// Package envoyconfig writes the files of the Envoy that stands between clients, the router and the models.
//
// The router is no proxy. Envoy shows it each request, it names a model in the header x-selected-model, and Envoy
// sends the request to that model's backends and nowhere else.
//
// The file comes from a template, since Envoy's Go types would add to the memory of every Kingpost process. Text from
// a spec enters it only through quote.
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
	// AdminPort is open on loopback only.
	AdminPort = 19000
	// callbackPort is where the router sends the prompts of its own, by default.
	callbackPort = 8899

	certificateFile = "certificate.yaml"
)

//go:embed envoy.yaml.tmpl
var layout string

// Input is all that Envoy's files depend on.
type Input struct {
	// Folder is where Envoy finds the files.
	Folder           string
	Port, RouterPort int32
	// Address is the one to listen on.
	Address string
	// RouterTLS means that the router's port wants TLS. It is on loopback, so its certificate is not checked.
	RouterTLS bool
	// CertificateFolder, if set, holds tls.crt and tls.key for TLSPort. Envoy takes up a renewal without a restart.
	CertificateFolder string
	// Callback lets the router itself send prompts.
	Callback                bool
	TrustIdentity, Metrics  bool
	TimeoutSeconds, MaxBody int32
	Targets                 []Target
}

// Target is a name that the router may choose.
type Target struct {
	Name string
	// Adapters are further names that go to the same backends.
	Adapters []string
	Backends []Backend
}

// Backend is one server.
type Backend struct {
	Host   string
	Port   int
	Weight int32
	// Name is sent as the Host, and with TLS is what the certificate must have.
	Name string
	TLS  bool
	// CAFile holds the authorities to trust. Without one, any certificate passes.
	CAFile string
}

var unsafeInName = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// Cluster names the target in Envoy's metrics.
func (t Target) Cluster() string {
	sum := sha256.Sum256([]byte(t.Name))
	return fmt.Sprintf("model_%s_%x", unsafeInName.ReplaceAllString(t.Name, "_"), sum[:4])
}

// NameType says where a certificate keeps a name like the backend's.
func (b Backend) NameType() string {
	if net.ParseIP(b.Name) != nil {
		return "IP_ADDRESS"
	}
	return "DNS"
}

type listener struct {
	Name, Address string
	Port          int32
	Public, TLS   bool
}

// ModelHeader is where the router puts its choice, which differs for the prompts that it sends itself.
func (l listener) ModelHeader() string {
	if l.Public {
		return "x-selected-model"
	}
	return "x-vsr-selected-model"
}

// Render returns the files by their names.
func Render(in Input) (map[string]string, error) {
	files := map[string]string{}
	data := struct {
		Input
		Listeners         []listener
		CertificateSource string
	}{in, []listener{{"http", in.Address, in.Port, true, false}}, in.Folder + "/" + certificateFile}
	if in.CertificateFolder != "" {
		data.Listeners = append(data.Listeners, listener{"https", in.Address, TLSPort, true, true})
		files[certificateFile] = fmt.Sprintf(`resources:
  - "@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.Secret
    name: own
    tls_certificate: {certificate_chain: {filename: %q}, private_key: {filename: %q}, watched_directory: {path: %q}}
`, in.CertificateFolder+"/tls.crt", in.CertificateFolder+"/tls.key", in.CertificateFolder)
	}
	if in.Callback {
		data.Listeners = append(data.Listeners, listener{"callback", "127.0.0.1", callbackPort, false, false})
	}
	var text strings.Builder
	err := parsed.Execute(&text, data)
	files[File] = text.String()
	return files, err
}

var parsed = template.Must(template.New(File).Funcs(template.FuncMap{
	"quote":      strconv.QuoteToASCII, // YAML has all of Go's escapes.
	"adminPort":  func() int { return AdminPort },
	"statusPort": func() int { return StatusPort },
	"refuse":     refuse,
}).Parse(layout))

// refuse returns the rest of a route that answers with an error of the OpenAI API. Its anchors stand for it until
// the next such route.
func refuse(status int, code, message string) string {
	body := fmt.Sprintf(`{"error": {"message": %q, "type": "invalid_request_error", "code": %q}}`, message, code)
	return fmt.Sprintf(`direct_response: &refusal {status: %d, body: {inline_string: '%s'}}
                          response_headers_to_add: &json [{header: {key: content-type, value: application/json}, append_action: OVERWRITE_IF_EXISTS_OR_ADD}]`, status, body)
}
