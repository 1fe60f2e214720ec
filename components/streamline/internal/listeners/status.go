package listeners

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// failedReadRetry is the time until routes that could not be read are read again.
const failedReadRetry = 15 * time.Second

// Observed is what the status of a cluster's listeners depends on.
type Observed struct {
	Cluster *cluster
	// Brokers is the number of brokers for which the objects were built, and Synced is the result of applying them.
	Brokers int32
	Synced  apply.Result
	Finder  lookup.FallibleFinder
	// Template is the policy of the live pod template, and Running has that of each pod. Any of them may be nil.
	Template       *access.Policy
	Running        []*access.Policy
	HasReadyBroker bool
	// Certificates says what is wrong with a listener's certificate, by the listener's name.
	Certificates map[string]conditions.State
}

// Report is the status of a cluster's listeners.
type Report struct {
	statuses []streamlinev1.ListenerStatus
	state    conditions.State
	// Faults has the state of each listener that needs a person.
	Faults []conditions.State
	// RetryAfter is the time until a reconcile that no event would bring, or zero.
	RetryAfter time.Duration
}

// Judge returns the status of each listener in the spec.
func (o Observed) Judge() Report {
	report := Report{state: conditions.Ready(streamlinev1.ReasonListening,
		"every broker has the listeners, and their Services and routes are in place")}
	for _, spec := range o.Cluster.Spec.Listeners {
		status, state := o.judgeListener(spec)
		report.statuses, report.state = append(report.statuses, status), report.state.Worst(state)
		if state.IsStalled() {
			report.Faults = append(report.Faults, state)
		}
	}
	if o.Finder.Err() != nil {
		report.RetryAfter = failedReadRetry
	}
	return report
}

// State is ready if clients can reach every broker on every listener, as far as Kubernetes shows that.
func (r Report) State() conditions.State { return r.state }

// RecordIn sets status.listeners and the condition ListenersReady.
func (r Report) RecordIn(c *cluster) {
	c.Status.Listeners = r.statuses
	if len(r.statuses) == 0 {
		meta.RemoveStatusCondition(&c.Status.Conditions, streamlinev1.ConditionListenersReady)
		return
	}
	conditions.SetBool(&c.Status.Status, c.Generation, streamlinev1.ConditionListenersReady, r.state.IsReady(), r.state)
}

func (o Observed) judgeListener(spec streamlinev1.Listener) (streamlinev1.ListenerStatus, conditions.State) {
	l, status := Resolve(o.Cluster, spec), streamlinev1.ListenerStatus{Name: spec.Name}
	var state conditions.State
	if o.HasReadyBroker && o.Template.Counterpart(l) != nil && l.IsInAll(o.Running) {
		status.BootstrapServers, status.Certificate = l.Bootstrap(), o.certificateOf(l)
	} else {
		state = conditions.Reconciling(streamlinev1.ReasonAwaitingRestart, "waiting for every broker to start with it")
	}

	objects := o.objectsOf(spec)
	for _, e := range endpointsOf(o.Cluster, l, o.Brokers) {
		endpointState, targets := objects.judge(e)
		state = state.Worst(endpointState)
		if l.IsOutside && (len(status.DNS) == 0 || status.DNS[0].Host != e.host) {
			status.DNS = append(status.DNS, streamlinev1.DNSRecord{Host: e.host, Targets: targets})
		}
	}
	// A certificate's state names its own field.
	state = o.Certificates[spec.Name].Worst(state.About(Field(spec.Name)))
	status.Ready = state.IsReady()
	if !status.Ready {
		status.Message = state.Message
	}
	return status, state
}

// certificateOf returns the certificate that every broker presents on a listener, or nil if there is no such one.
func (o Observed) certificateOf(l access.Listener) *streamlinev1.Certificate {
	if l.TLS == nil {
		return nil
	}
	server := o.Template.Counterpart(l).TLS.Server
	hasOther := func(running *access.Policy) bool {
		return running == nil || !bytes.Equal(running.Counterpart(l).TLS.Server.Certificate, server.Certificate)
	}
	leaf := server.Leaf()
	if leaf == nil || slices.ContainsFunc(o.Running, hasOther) {
		return nil
	}
	return &streamlinev1.Certificate{SerialNumber: leaf.SerialNumber.Text(16), NotAfter: metav1.NewTime(leaf.NotAfter)}
}

// liveObjects are the objects that one listener may have, by name.
type liveObjects struct {
	Observed
	spec     streamlinev1.Listener
	services map[string]*corev1.Service
	routes   map[string]*optionalapi.LiveRoute
}

func (o Observed) objectsOf(spec streamlinev1.Listener) liveObjects {
	live := liveObjects{
		Observed: o, spec: spec, services: map[string]*corev1.Service{}, routes: map[string]*optionalapi.LiveRoute{},
	}
	for _, service := range apply.Find[*corev1.Service](o.Synced) {
		live.services[service.Name] = service
	}
	if kind, isRouted := routeKinds[spec.Type]; isRouted && !slices.Contains(o.Synced.MissingKinds, kind.gvk.Kind) {
		query := lookup.Query{
			Kind: kind.gvk, Namespace: o.Cluster.Namespace, Labels: labels.Set(objectLabels(o.Cluster)).String(),
		}
		for _, route := range lookup.List[optionalapi.LiveRoute](o.Finder, query) {
			live.routes[route.Name] = route
		}
	}
	return live
}

// judge returns the state of an endpoint's objects, and the addresses to which its host name has to point.
func (live liveObjects) judge(e endpoint) (state conditions.State, targets []string) {
	state = live.Synced.StateOfIndependent("Service", e.name)
	service := live.services[e.name]
	switch kind, isRouted := routeKinds[live.spec.Type]; {
	case isRouted:
		routeState, targets := live.judgeRoute(kind, e)
		return state.Worst(routeState), targets
	case service == nil || live.spec.Type != streamlinev1.ListenerLoadBalancer:
		return state, nil
	}
	for _, ingress := range service.Status.LoadBalancer.Ingress {
		targets = append(targets, cmp.Or(ingress.Hostname, ingress.IP))
	}
	if len(targets) == 0 {
		state = state.Worst(conditions.Reconciling(streamlinev1.ReasonAwaitingAddress,
			"Service %s: no load balancer has given it an address yet", e.name))
	}
	return state, targets
}

func (live liveObjects) judgeRoute(kind routeKind, e endpoint) (state conditions.State, targets []string) {
	if slices.Contains(live.Synced.MissingKinds, kind.gvk.Kind) {
		return conditions.Stalled(common.ReasonKindMissing,
			"the cluster does not serve the kind %s in %s", kind.gvk.Kind, kind.gvk.GroupVersion()), nil
	}
	if state = live.Synced.StateOfIndependent(kind.gvk.Kind, e.name); !state.IsReady() {
		return state, nil
	}
	if state, targets = kind.judge(live.routes[e.name]); state.IsReady() {
		targets = append(targets, live.gatewayAddresses()...)
	}
	if err := live.Finder.Err(); err != nil {
		return conditions.Reconciling(common.ReasonRetrying, "cannot read what became of the routes: %v", err), targets
	}
	return state.About(kind.gvk.Kind + " " + e.name), targets
}

// gatewayAddresses is called only for an accepted route, so a namespace that a Gateway does not admit learns nothing.
func (live liveObjects) gatewayAddresses() (addresses []string) {
	ref := live.spec.Gateway
	if ref == nil {
		return nil
	}
	namespace := cmp.Or(string(ref.Namespace), live.Cluster.Namespace)
	if gateway := lookup.Get[liveGateway](live.Finder, optionalapi.Gateway, namespace, ref.Name); gateway != nil {
		for _, address := range gateway.Status.Addresses {
			addresses = append(addresses, address.Value)
		}
	}
	return addresses
}
