package listeners

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/names"
)

// servicePortName is the name of the only port of a listener's Service.
const servicePortName = "kafka"

// endpoint is one address of a listener. It has a Service, and may have a route.
type endpoint struct {
	// name is the name of those objects.
	name string
	// target is a broker's number, or bootstrap.
	target string
	// pod is the broker's pod, or "" for bootstrap.
	pod  string
	host string
	port int32
}

// endpointsOf returns the endpoint for bootstrap, and one for each broker that clients cannot reach by its pod's name.
func endpointsOf(c *cluster, l access.Listener, brokers int32) []endpoint {
	all := []endpoint{
		{name: names.ListenerService(c, l.Name, bootstrap), target: bootstrap, host: l.BootstrapHost, port: l.Port},
	}
	if !l.IsOutside {
		return all
	}
	for id := range brokers {
		target := strconv.Itoa(int(id))
		all = append(all, endpoint{
			name: names.ListenerService(c, l.Name, target), target: target, pod: names.Pod(c, id),
			host: l.BrokerHost(id), port: l.BrokerPort(id),
		})
	}
	return all
}

func objectLabels(c *cluster) map[string]string { return names.Labels(c.Name, "listener") }

// Objects returns the Services and routes of a cluster's listeners, for a number of brokers.
func Objects(c *cluster, brokers int32) (objects []client.Object, err error) {
	for _, spec := range c.Spec.Listeners {
		l := Resolve(c, spec)
		for _, e := range endpointsOf(c, l, brokers) {
			var outermost client.Object = newService(c, spec, l, e)
			if kind, isRouted := routeKinds[spec.Type]; isRouted {
				objects = append(objects, outermost)
				if outermost, err = kind.build(metadata(c, e), spec, e); err != nil {
					return nil, err
				}
			}
			outermost.SetAnnotations(annotationsFor(spec, e))
			objects = append(objects, outermost)
		}
	}
	return objects, nil
}

func metadata(c *cluster, e endpoint) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: e.name, Labels: objectLabels(c)}
}

func annotationsFor(spec streamlinev1.Listener, e endpoint) map[string]string {
	if len(spec.Annotations) == 0 {
		return nil
	}
	annotations := map[string]string{}
	for key, value := range spec.Annotations {
		annotations[key] = fillIn(value, e.target)
	}
	return annotations
}

func newService(c *cluster, spec streamlinev1.Listener, l access.Listener, e endpoint) *corev1.Service {
	service := &corev1.Service{ObjectMeta: metadata(c, e), Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, Selector: names.Selector(c),
		Ports: []corev1.ServicePort{{
			Name: servicePortName, Protocol: corev1.ProtocolTCP, Port: e.port, TargetPort: intstr.FromString(PortName(l)),
		}},
	}}
	if e.pod != "" {
		service.Spec.Selector[appsv1.StatefulSetPodNameLabel] = e.pod
		// Kafka decides when clients are sent to a broker, which can be before its pod is ready, and while it stops.
		service.Spec.PublishNotReadyAddresses = true
	}
	switch spec.Type {
	case streamlinev1.ListenerNodePort:
		service.Spec.Type, service.Spec.Ports[0].NodePort = corev1.ServiceTypeNodePort, e.port
	case streamlinev1.ListenerLoadBalancer:
		service.Spec.Type, service.Spec.LoadBalancerSourceRanges = corev1.ServiceTypeLoadBalancer, spec.SourceRanges
	}
	return service
}
