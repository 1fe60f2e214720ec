package resources

import (
	"cmp"
	"fmt"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

func (b *builder) addIngress() error {
	spec := b.Spec.Ingress
	if !spec.Enabled {
		return nil
	}
	ingress := &networkingv1.Ingress{ObjectMeta: b.objectMeta(b.Name)}
	ingress.Annotations = spec.Annotations
	if spec.ClassName != "" {
		ingress.Spec.IngressClassName = &spec.ClassName
	}
	for i, host := range spec.Hosts {
		rule, err := b.ingressRule(fmt.Sprintf("spec.ingress.hosts[%d]", i), host)
		if err != nil {
			return err
		}
		ingress.Spec.Rules = append(ingress.Spec.Rules, rule)
	}
	for _, tls := range spec.TLS {
		certificate := networkingv1.IngressTLS{SecretName: tls.SecretName}
		for _, host := range tls.Hosts {
			certificate.Hosts = append(certificate.Hosts, string(host))
		}
		ingress.Spec.TLS = append(ingress.Spec.TLS, certificate)
	}
	b.add(ingress)
	return nil
}

func (b *builder) ingressRule(field string, host routerv1.IngressHost) (networkingv1.IngressRule, error) {
	rule := networkingv1.IngressRule{Host: string(host.Host)}
	rule.HTTP = &networkingv1.HTTPIngressRuleValue{}
	for i, path := range host.Paths {
		number := b.servicePortOf(path)
		if !slices.ContainsFunc(b.ports.published(), func(p port) bool { return p.number == number }) {
			return rule, fmt.Errorf("%s.paths[%d].servicePort: the Service has no port %d; prompts go to %d",
				field, i, number, b.ports.http.number)
		}
		service := &networkingv1.IngressServiceBackend{Name: b.Name, Port: networkingv1.ServiceBackendPort{Number: number}}
		rule.HTTP.Paths = append(rule.HTTP.Paths, networkingv1.HTTPIngressPath{
			Path:     cmp.Or(path.Path, "/"),
			PathType: cmp.Or(path.PathType, new(networkingv1.PathTypePrefix)),
			Backend:  networkingv1.IngressBackend{Service: service},
		})
	}
	return rule, nil
}

// servicePortOf returns the port that a path of the Ingress leads to. The default is the port for prompts.
func (b *builder) servicePortOf(path routerv1.IngressPath) int32 {
	return cmp.Or(path.ServicePort, b.ports.http.number)
}

// isInIngress reports whether some path of the Ingress leads to a port.
func (b *builder) isInIngress(p port) bool {
	if !b.Spec.Ingress.Enabled {
		return false
	}
	for _, host := range b.Spec.Ingress.Hosts {
		for _, path := range host.Paths {
			if b.servicePortOf(path) == p.number {
				return true
			}
		}
	}
	return false
}
