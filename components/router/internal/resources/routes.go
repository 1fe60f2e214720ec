package resources

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// The OpenShift Route and the Gateway API's HTTPRoute both lead to the port for prompts.
// The types in this file have only the fields of those two kinds that Kingpost sets.

// openShiftTimeoutAnnotation sets how long OpenShift's ingress controller waits for an answer on a Route.
const openShiftTimeoutAnnotation = "haproxy.router.openshift.io/timeout"

// objectRef names a Service or a Gateway, from a Route or an HTTPRoute.
type objectRef struct {
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Section   string `json:"sectionName,omitempty"`
	Port      int32  `json:"port,omitempty"`
}

type routeSpec struct {
	Host string    `json:"host,omitempty"`
	To   objectRef `json:"to"`
	Port struct {
		Target string `json:"targetPort"`
	} `json:"port"`
	TLS struct {
		Termination string `json:"termination"`
		Insecure    string `json:"insecureEdgeTerminationPolicy"`
	} `json:"tls"`
}

func tlsTermination(route routerv1.Route) string { return cmp.Or(route.TLS.Termination, "edge") }

// servingCertSecret returns the name of the Secret with the certificate that the processor serves.
func (b *builder) servingCertSecret() string {
	return cmp.Or(string(b.Spec.OpenShift.Routes.TLS.SecretName), b.Name+"-serving-cert")
}

func (b *builder) addRoute() error {
	spec := b.Spec.OpenShift.Routes
	if !spec.Enabled {
		return nil
	}
	if name := spec.TLS.SecretName; name != "" {
		for _, key := range []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey} {
			if _, _, err := b.secretValue(routerv1.SecretKey{Name: name, Key: key}); err != nil {
				return fmt.Errorf("spec.openshift.routes.tls.secretName: %w", err)
			}
		}
	}
	route := routeSpec{Host: string(spec.Hostname), To: objectRef{Kind: "Service", Name: b.Name}}
	route.Port.Target = b.ports.forRoute().name
	route.TLS.Termination = tlsTermination(spec)
	route.TLS.Insecure = cmp.Or(spec.TLS.InsecureEdgeTerminationPolicy, "Redirect")
	metadata := b.objectMeta(b.Name)
	// OpenShift's default of 30 seconds is too short for a model's answer.
	metadata.Annotations = map[string]string{openShiftTimeoutAnnotation: fmt.Sprintf("%ds", b.timeoutSeconds())}
	obj, err := optionalapi.NewObject(optionalapi.Route, metadata, route)
	b.add(obj)
	return err
}

type httpRouteSpec struct {
	Parents   []objectRef         `json:"parentRefs"`
	Hostnames []routerv1.Hostname `json:"hostnames,omitempty"`
	Rules     []httpRule          `json:"rules"`
}

type httpRule struct {
	Matches  []httpMatch `json:"matches"`
	Backends []objectRef `json:"backendRefs"`
	Timeouts struct {
		Request string `json:"request"`
	} `json:"timeouts"`
}

type httpMatch struct {
	Path httpPath `json:"path"`
}

type httpPath struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

func (b *builder) addHTTPRoute() error {
	gateway := b.Spec.Gateway.ExistingRef
	if gateway == nil {
		return nil
	}
	rule := httpRule{
		Matches:  []httpMatch{{Path: httpPath{Type: "PathPrefix", Value: "/v1"}}},
		Backends: []objectRef{{Name: b.Name, Port: b.ports.http.number}},
	}
	// A Gateway's own timeout would cut a long stream short, so it is off. Envoy ends a stream that has gone silent.
	rule.Timeouts.Request = "0s"
	obj, err := optionalapi.NewObject(optionalapi.HTTPRoute, b.objectMeta(b.Name), httpRouteSpec{
		Parents: []objectRef{{
			Namespace: string(gateway.Namespace),
			Name:      string(gateway.Name),
			Section:   string(gateway.SectionName),
		}},
		Hostnames: b.Spec.Gateway.Hostnames,
		Rules:     []httpRule{rule},
	})
	b.add(obj)
	return err
}
