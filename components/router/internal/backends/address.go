package backends

import (
	"cmp"
	"net"
	"net/url"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

func schemeFor(tls bool) string {
	if tls {
		return "https"
	}
	return "http"
}

func newAddress(scheme, host string, port int32) *url.URL {
	return &url.URL{Scheme: scheme, Host: net.JoinHostPort(host, strconv.Itoa(int(port)))}
}

// serviceHost returns a Service's DNS name. The name ends in .svc, since the cluster's domain can be anything.
func serviceHost(namespace, name string) string { return name + "." + namespace + ".svc" }

// parseAddress returns the scheme, host and port of a URL. It returns nil unless the scheme is http or https, and the
// host is an IP address or a DNS name.
func parseAddress(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil {
		return nil
	}
	defaultPort, isHTTP := defaultPorts[u.Scheme]
	port, err := strconv.ParseUint(cmp.Or(u.Port(), defaultPort), 10, 16)
	if !isHTTP || err != nil || port == 0 {
		return nil
	}
	host := strings.ToLower(strings.TrimSuffix(u.Hostname(), "."))
	if net.ParseIP(host) == nil && len(validation.IsDNS1123Subdomain(host)) > 0 {
		return nil
	}
	return newAddress(u.Scheme, host, int32(port))
}

const defaultPathPrefix = "/v1"

// setPathPrefix records where a server has its API. An address has no path if that is the default, and the path "/" if
// the API has no prefix at all.
func setPathPrefix(address *url.URL, prefix string) {
	address.Path = cmp.Or(strings.TrimRight(prefix, "/"), "/")
	if address.Path == defaultPathPrefix {
		address.Path = ""
	}
}

// PathPrefix returns what takes the place of /v1 in the path of a request to the backend.
func (b Backend) PathPrefix() string {
	return strings.TrimSuffix(cmp.Or(b.Address.EscapedPath(), defaultPathPrefix), "/")
}

// HostHeader returns the Host header of a request to the backend. It has a port only if an external URL needs one.
func (b Backend) HostHeader() string {
	port := b.Address.Port()
	if b.External && port != defaultPorts[b.Address.Scheme] {
		return b.Address.Host
	}
	return strings.TrimSuffix(b.Address.Host, ":"+port)
}
