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
	host := strings.TrimSuffix(u.Hostname(), ".")
	if net.ParseIP(host) == nil && len(validation.IsDNS1123Subdomain(host)) > 0 {
		return nil
	}
	return newAddress(u.Scheme, host, int32(port))
}
