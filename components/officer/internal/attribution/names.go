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

// The kinds of routing object.
const (
	Ingress      = "Ingress"
	IngressRoute = "IngressRoute"
	HTTPRoute    = "HTTPRoute"
)

// Traefik's providers, which end a router's name.
const (
	ingressProvider = "kubernetes"
	nginxProvider   = "kubernetesingressnginx"
	crdProvider     = "kubernetescrd"
	gatewayProvider = "kubernetesgateway"
)

// Ref names a routing object.
type Ref struct{ Kind, Namespace, Name string }

func (r Ref) String() string { return r.Kind + " " + r.Namespace + "/" + r.Name }

// TargetOf returns what a UrlPerformance in a namespace refers to.
func TargetOf(target officerv1.TargetReference, namespace string) Ref {
	return Ref{cmp.Or(target.Kind, Ingress), cmp.Or(target.Namespace, namespace), target.Name}
}

// Compare orders by namespace, name and kind.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Namespace, other.Namespace), cmp.Compare(r.Name, other.Name), cmp.Compare(r.Kind, other.Kind))
}

// Object is all that is kept of a routing object.
type Object struct {
	Ref
	// App is its label app.kubernetes.io/name, else its label app, else its name.
	App  string
	keys []key
	// added is keys as a set, for as long as they are being computed.
	added map[key]bool
}

// key is a router's name, or as much of it as can be computed.
type key struct {
	provider string
	form     form
	text     string
}

type form uint8

const (
	whole form = iota
	// beforeHash is followed by a hash, of text that varies with Traefik's version and settings.
	beforeHash
	// beforeEntryPoint is followed by an entry point's name, which only Traefik knows, and ends in a hash.
	beforeEntryPoint
)

// routes fits the specs of all three kinds.
type routes struct {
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

// Describe computes the names that Traefik 2.11 and 3 give an object's routers. With an error, it has none.
func Describe(obj *unstructured.Unstructured) (*Object, error) {
	labels := obj.GetLabels()
	o := &Object{Ref: Ref{obj.GetKind(), obj.GetNamespace(), obj.GetName()}, App: cmp.Or(labels["app.kubernetes.io/name"], labels["app"], obj.GetName())}
	var r routes
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &r); err != nil {
		return o, fmt.Errorf("%s: %w", o.Ref, err)
	}
	o.added = map[key]bool{}
	defer func() { o.added = nil }()
	switch o.Kind {
	case Ingress:
		o.nameIngress(r)
	case IngressRoute:
		for i, route := range r.Spec.Routes {
			hash := sha256.Sum256([]byte(route.Match))
			o.add(crdProvider, whole, normal("%s-%s-%x", o.Namespace, o.Name, hash[:10]))
			o.add(crdProvider, whole, fmt.Sprintf("%s_%s_%d", o.Namespace, o.Name, i)) // with safeNaming
		}
		o.add(crdProvider, beforeHash, normal("%s-%s", o.Namespace, o.Name))
	case HTTPRoute:
		for _, gateway := range r.Spec.Parents {
			o.add(gatewayProvider, beforeEntryPoint, normal("httproute-%s-%s-gw-%s-%s-ep", o.Namespace, o.Name, cmp.Or(gateway.Namespace, o.Namespace), gateway.Name))
			o.add(gatewayProvider, beforeEntryPoint, normal("%s-%s-%s", o.Namespace, o.Name, gateway.Name)) // before 3.2
		}
	}
	return o, nil
}

func (o *Object) nameIngress(r routes) {
	nginx := func(suffix string) { // It has had three ways.
		o.add(nginxProvider, whole, normal("%s-%s-%s", o.Namespace, o.Name, suffix))
		o.add(nginxProvider, whole, fmt.Sprintf("%s-%s-%s", o.Namespace, o.Name, suffix))
		o.add(nginxProvider, whole, fmt.Sprintf("%s-%d-%s-%d-%s", o.Namespace, len(o.Namespace), o.Name, len(o.Name), suffix))
	}
	fallback := r.Spec.DefaultBackend != nil
	if fallback {
		nginx("default-backend")
	}
	if fallback && len(r.Spec.Rules) == 0 {
		o.add(ingressProvider, whole, "default-router")
		o.add(nginxProvider, whole, "default-backend")
	}
	for i, rule := range r.Spec.Rules {
		if fallback {
			nginx(fmt.Sprintf("rule-%d-default-backend", i))
		}
		if rule.HTTP == nil {
			continue
		}
		for j, path := range rule.HTTP.Paths {
			name := normal("%s-%s-%s%s", o.Namespace, o.Name, rule.Host, path.Path)
			if !o.add(ingressProvider, whole, name) {
				o.add(ingressProvider, beforeHash, name) // Two paths of one name each get a hash.
			}
			nginx(fmt.Sprintf("rule-%d-path-%d", i, j))
		}
	}
}

// add reports whether the key is new.
func (o *Object) add(provider string, f form, text string) bool {
	k := key{provider, f, text}
	if o.added[k] {
		return false
	}
	o.keys, o.added[k] = append(o.keys, k), true
	return true
}

// normal puts one dash for each run of anything but letters and digits, as Traefik does.
func normal(format string, args ...any) string {
	return strings.Join(strings.FieldsFunc(fmt.Sprintf(format, args...), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }), "-")
}
