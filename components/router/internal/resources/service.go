package resources

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"kingpost.io/kingpost/pkg/monitor"
)

// openShiftServingCertAnnotation on a Service makes OpenShift issue a certificate into the Secret that it names.
const openShiftServingCertAnnotation = "service.beta.openshift.io/serving-cert-secret-name"

func (b *builder) serviceType() corev1.ServiceType {
	return cmp.Or(b.Spec.Service.Type, corev1.ServiceTypeClusterIP)
}

func (b *builder) addService() error {
	service := &corev1.Service{
		ObjectMeta: b.objectMeta(b.Name),
		Spec:       corev1.ServiceSpec{Type: b.serviceType(), Selector: Selector(b.SemanticRouter)},
	}
	for _, p := range b.ports.published() {
		servicePort := corev1.ServicePort{
			Name:     p.name,
			Protocol: corev1.ProtocolTCP,
			Port:     p.number,
			// The target is a name, so that both old and new pods serve while a targetPort changes.
			TargetPort: intstr.FromString(p.name),
		}
		if p == *b.ports.http {
			servicePort.AppProtocol = new("http")
		}
		service.Spec.Ports = append(service.Spec.Ports, servicePort)
	}
	if b.ports.https != nil && b.Spec.OpenShift.Routes.TLS.SecretName == "" {
		service.Annotations = map[string]string{openShiftServingCertAnnotation: b.servingCertSecret()}
	}
	b.add(service)
	b.plan.URL = fmt.Sprintf("http://%s.%s.svc:%d/v1", b.Name, b.Namespace, b.ports.http.number)
	return nil
}

func (b *builder) addServiceMonitor() error {
	var portNames []string
	for _, p := range b.ports.forPrometheus() {
		portNames = append(portNames, p.name)
	}
	obj, err := monitor.ServiceMonitorFor(b.ClusterConfig.Monitoring, b.objectMeta(b.Name), portNames...)
	if obj != nil {
		b.add(obj)
	}
	return err
}
