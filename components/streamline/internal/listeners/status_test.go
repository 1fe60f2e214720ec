package listeners

import (
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// reliableFinder never fails.
type reliableFinder struct{ lookuptest.Objects }

func (reliableFinder) Err() error { return nil }

func TestTheBootstrapAddressWaitsForEveryBroker(t *testing.T) {
	c := &cluster{Spec: streamlinev1.StreamlineClusterSpec{Listeners: []streamlinev1.Listener{
		{Name: "nodes", Type: streamlinev1.ListenerNodePort, Host: "nodes.example.com", Port: 30010},
	}}}
	with := &access.Policy{Listeners: []access.Listener{Resolve(c, c.Spec.Listeners[0])}}
	otherPort := &access.Policy{Listeners: []access.Listener{with.Listeners[0]}}
	otherPort.Listeners[0].Port++
	statusWith := func(running ...*access.Policy) streamlinev1.ListenerStatus {
		Observed{
			Cluster: c, Brokers: 2, Finder: reliableFinder{}, Template: with, Running: running, HasReadyBroker: len(running) > 0,
		}.Judge().RecordIn(c)
		return c.Status.Listeners[0]
	}
	assert.Empty(t, statusWith().BootstrapServers)
	assert.Empty(t, statusWith(with, &access.Policy{}).BootstrapServers)
	assert.Empty(t, statusWith(with, otherPort).BootstrapServers, "a pod has an earlier listener of that name")
	assert.Equal(t, "nodes.example.com:30010", statusWith(with, with).BootstrapServers)
	assert.Equal(t, []streamlinev1.DNSRecord{{Host: "nodes.example.com"}}, statusWith(with, with).DNS)
}

func TestWhatAGatewaySaysOfARoute(t *testing.T) {
	says := func(generation int64, accepted, resolved metav1.ConditionStatus) optionalapi.RouteAdmission {
		return optionalapi.RouteAdmission{Conditions: []metav1.Condition{
			{Type: "Accepted", Status: accepted, ObservedGeneration: generation},
			{Type: "ResolvedRefs", Status: resolved, ObservedGeneration: generation},
		}}
	}
	reasonFor := func(parents ...optionalapi.RouteAdmission) string {
		route := &optionalapi.LiveRoute{ObjectMeta: metav1.ObjectMeta{Generation: 2}}
		route.Status.Parents = parents
		state, _ := routeKinds[streamlinev1.ListenerTLSRoute].judge(route)
		return state.Reason
	}
	assert.Equal(t, streamlinev1.ReasonNotAccepted, reasonFor())
	assert.Equal(t, streamlinev1.ReasonNotAccepted, reasonFor(says(1, "True", "True")), "that was an earlier Gateway")
	assert.Equal(t, streamlinev1.ReasonNotAccepted, reasonFor(says(2, "True", "False")))
	assert.Equal(t, streamlinev1.ReasonRouteRefused, reasonFor(says(2, "False", "True")))
	assert.Empty(t, reasonFor(says(2, "False", "True"), says(2, "True", "True")))
}
