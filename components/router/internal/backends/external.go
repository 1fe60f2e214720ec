package backends

import (
	"errors"
	"net/url"
	"strings"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// externalAddress returns the address in an external backend's URL. An error starts with the name of the backend's
// field. It does not quote the URL, which may hold a key.
func externalAddress(spec routerv1.Backend) (*url.URL, error) {
	text := strings.TrimSpace(spec.URL)
	address := parseAddress(text)
	if address == nil {
		return nil, errors.New("url: must be a URL such as https://api.example.com/v1")
	}
	given, _ := url.Parse(text) // parseAddress has parsed it.
	path := strings.TrimRight(given.Path, "/")
	switch {
	case given.User != nil || given.RawQuery != "" || given.Fragment != "":
		return nil, errors.New("url: must have no user, query or fragment; give a key in apiKeySecretRef")
	case strings.HasSuffix(path, "/completions") || strings.HasSuffix(path, "/embeddings"):
		return nil, errors.New("url: must be the base URL, which ends before /chat/completions or /embeddings")
	case spec.TLS != nil && ptr.Deref(spec.TLS.Enabled, true) != (address.Scheme == "https"):
		return nil, errors.New("tls: disagrees with the scheme of url")
	}
	if given.Path != "" { // A URL with no path at all gets the default prefix.
		setPathPrefix(address, given.Path)
	}
	return address, nil
}
