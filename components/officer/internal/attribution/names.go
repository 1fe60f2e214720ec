package attribution

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	officerv1 "kingpost.io/kingpost/apis/officer/v1alpha1"
)

// These are the kinds of routing object.
const (
	Ingress      = "Ingress"
	IngressRoute = "IngressRoute"
	HTTPRoute    = "HTTPRoute"
	GRPCRoute    = "GRPCRoute"
)

// ObjectKinds lists the kinds of routing object.
var ObjectKinds = []string{Ingress, IngressRoute, HTTPRoute, GRPCRoute}

// Router is the kind of a target that is a router's own name, such as wiki@docker. It has no object and no namespace.
const Router = "Router"

// These are Traefik's providers. A logged router name ends in "@" and its provider.
const (
	ingressProvider = "kubernetes"
	nginxProvider   = "kubernetesingressnginx"
	crdProvider     = "kubernetescrd"
	gatewayProvider = "kubernetesgateway"
)

// Ref names a routing object or a Router.
type Ref struct{ Kind, Namespace, Name string }

func (r Ref) String() string {
	if r.Kind == Router {
		return r.Kind + " " + r.Name
	}
	return r.Kind + " " + r.Namespace + "/" + r.Name
}

// IsOutsideKubernetes reports whether a router's name ends in a provider that has no routing objects, such as @file.
func IsOutsideKubernetes(router string) bool {
	_, provider, ok := strings.Cut(router, "@")
	return ok && provider != "" && !strings.HasPrefix(provider, ingressProvider)
}

// TargetOf returns the object that a UrlPerformance in the given namespace refers to, with the defaults filled in.
func TargetOf(target officerv1.TargetReference, namespace string) Ref {
	if target.Kind == Router {
		return Ref{Kind: Router, Name: target.Name}
	}
	return Ref{Kind: cmp.Or(target.Kind, Ingress), Namespace: cmp.Or(target.Namespace, namespace), Name: target.Name}
}

// Compare orders by namespace, name and kind.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(
		cmp.Compare(r.Namespace, other.Namespace),
		cmp.Compare(r.Name, other.Name),
		cmp.Compare(r.Kind, other.Kind),
	)
}

// Object is the part of a routing object that the officer keeps in memory.
type Object struct {
	Ref
	// App is the object's app.kubernetes.io/name label, else its app label, else its name.
	App    string
	Labels map[string]string
	keys   []routerKey
	// added holds the keys as a set while Describe computes them, and is nil afterwards.
	added map[routerKey]bool
}

// routerKey is a router name, or the start of one if the rest cannot be computed.
type routerKey struct {
	provider string
	form     keyForm
	text     string
}

// keyForm says which part of a router name a key holds.
type keyForm uint8

const (
	// wholeName is the complete name.
	wholeName keyForm = iota
	// beforeHash is the name up to its hash. The hashed text varies with Traefik's version and settings.
	beforeHash
	// beforeEntryPoint is the name up to an entry point's name, which only Traefik knows. The name ends in a hash.
	beforeEntryPoint
)

// routingObject has the spec fields of all routing kinds that router names are computed from.
type routingObject struct {
	Spec struct {
		Rules []struct {
			Host string                             `json:"host"`
			HTTP *networkingv1.HTTPIngressRuleValue `json:"http"`
		} `json:"rules"`
		DefaultBackend *struct{} `json:"defaultBackend"`
		Routes         []struct {
			Match string `json:"match"`
		} `json:"routes"`
		Parents []struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
		} `json:"parentRefs"`
	} `json:"spec"`
}

// Describe computes the names that Traefik 2.11 and 3 give to an object's routers. If it fails, it still returns the
// Object, without router names.
func Describe(obj *unstructured.Unstructured) (*Object, error) {
	labels := obj.GetLabels()
	o := &Object{
		Ref:    Ref{Kind: obj.GetKind(), Namespace: obj.GetNamespace(), Name: obj.GetName()},
		App:    cmp.Or(labels["app.kubernetes.io/name"], labels["app"], obj.GetName()),
		Labels: labels,
	}
	var r routingObject
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &r); err != nil {
		return o, fmt.Errorf("%s: %w", o.Ref, err)
	}
	o.added = map[routerKey]bool{}
	defer func() { o.added = nil }()
	switch o.Kind {
	case Ingress:
		o.addIngressKeys(r)
	case IngressRoute:
		o.addIngressRouteKeys(r)
	case HTTPRoute, GRPCRoute:
		o.addGatewayKeys(r)
	}
	return o, nil
}

func (o *Object) addIngressRouteKeys(r routingObject) {
	for i, route := range r.Spec.Routes {
		hash := sha256.Sum256([]byte(route.Match))
		o.addKey(crdProvider, wholeName, normalizef("%s-%s-%x", o.Namespace, o.Name, hash[:hashLength/2]))
		// Traefik uses this form when its safeNaming option is on.
		o.addKey(crdProvider, wholeName, fmt.Sprintf("%s_%s_%d", o.Namespace, o.Name, i))
	}
	o.addKey(crdProvider, beforeHash, normalizef("%s-%s", o.Namespace, o.Name))
}

func (o *Object) addGatewayKeys(r routingObject) {
	for _, gateway := range r.Spec.Parents {
		gatewayNamespace := cmp.Or(gateway.Namespace, o.Namespace)
		name := normalizef("%s-%s-%s-gw-%s-%s-ep",
			strings.ToLower(o.Kind), o.Namespace, o.Name, gatewayNamespace, gateway.Name)
		o.addKey(gatewayProvider, beforeEntryPoint, name)
		if o.Kind == HTTPRoute { // Traefik used this form before version 3.2, which added GRPCRoute.
			o.addKey(gatewayProvider, beforeEntryPoint, normalizef("%s-%s-%s", o.Namespace, o.Name, gateway.Name))
		}
	}
}

// addNginxKeys adds a router name in each of the three forms that Traefik's nginx provider has used.
func (o *Object) addNginxKeys(suffix string) {
	o.addKey(nginxProvider, wholeName, normalizef("%s-%s-%s", o.Namespace, o.Name, suffix))
	o.addKey(nginxProvider, wholeName, fmt.Sprintf("%s-%s-%s", o.Namespace, o.Name, suffix))
	o.addKey(nginxProvider, wholeName,
		fmt.Sprintf("%s-%d-%s-%d-%s", o.Namespace, len(o.Namespace), o.Name, len(o.Name), suffix))
}

func (o *Object) addIngressKeys(r routingObject) {
	hasDefaultBackend := r.Spec.DefaultBackend != nil
	if hasDefaultBackend {
		o.addNginxKeys("default-backend")
	}
	if hasDefaultBackend && len(r.Spec.Rules) == 0 {
		o.addKey(ingressProvider, wholeName, "default-router")
		o.addKey(nginxProvider, wholeName, "default-backend")
	}
	for i, rule := range r.Spec.Rules {
		if hasDefaultBackend {
			o.addNginxKeys(fmt.Sprintf("rule-%d-default-backend", i))
		}
		if rule.HTTP == nil {
			continue
		}
		for j, path := range rule.HTTP.Paths {
			name := normalizef("%s-%s-%s%s", o.Namespace, o.Name, rule.Host, path.Path)
			if !o.addKey(ingressProvider, wholeName, name) {
				o.addKey(ingressProvider, beforeHash, name) // Traefik adds a hash if two paths give the same name.
			}
			o.addNginxKeys(fmt.Sprintf("rule-%d-path-%d", i, j))
		}
	}
}

// addKey adds a key unless the object already has it, and reports whether the key is new.
func (o *Object) addKey(provider string, f keyForm, text string) bool {
	k := routerKey{provider: provider, form: f, text: text}
	if o.added[k] {
		return false
	}
	o.keys = append(o.keys, k)
	o.added[k] = true
	return true
}

// normalizef formats a name, and replaces each run of characters other than letters and digits with one dash, as
// Traefik does.
func normalizef(format string, args ...any) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	return strings.Join(strings.FieldsFunc(fmt.Sprintf(format, args...), isSeparator), "-")
}
