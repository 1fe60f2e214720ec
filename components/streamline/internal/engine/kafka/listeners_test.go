package kafka_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine/enginetest"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
	"kingpost.io/kingpost/pkg/netpolicy"
)

const (
	routedListener = `{name: outside, type: TLSRoute, host: "{broker}.kafka.example.com", port: 443, gateway: {name: edge, namespace: traefik}}`
	nodeListener   = `{name: nodes, type: NodePort, host: nodes.example.com, port: 30100}`
)

// listenerFixture is a cluster with a user of each kind of login, whose Secrets and policy last from spec to spec.
type listenerFixture struct {
	*testing.T
	in     credentials.Inputs
	result credentials.Result
}

func newListenerFixture(t *testing.T) *listenerFixture {
	f := &listenerFixture{T: t, in: enginetest.CredentialInputs(t, ``)}
	f.in.Domain = "cluster.local"
	for name, kind := range map[string]string{"scram": "scram-sha-512", "plain": "plain", "machine": "tlsClientAuth"} {
		f.in.Users = append(f.in.Users, enginetest.Parse[streamlinev1.StreamlineUser](t, `{metadata: {name: `+name+`, namespace: shop},
  spec: {clusterRef: orders, authentication: {type: `+kind+`}, acls: [{resource: Topic, name: a, operations: [Read]}]}}`))
	}
	return f
}

func (f *listenerFixture) apply(spec string) *access.Policy {
	f.in.Cluster, f.in.Applied = enginetest.Cluster(f.T, `engine: Kafka, `+spec), f.result.Policy
	f.in.Cluster.Status.Engine = "Kafka"
	f.result = enginetest.EnsureCredentials(f.in)
	require.NotNil(f, f.result.Policy, f.result.State.Message)
	return f.result.Policy
}

// files returns a user's connection Secret, while the brokers run with some policies.
func (f *listenerFixture) files(user string, running ...*access.Policy) map[string]string {
	files := map[string]string{}
	secret := resources.ConnectionSecret(f.in.Cluster, f.in.Users[0], f.result.Policy.ServedBy(running), f.result.Users[user].Login)
	for key, value := range secret.Data {
		files[key] = string(value)
	}
	return files
}

func (f *listenerFixture) build(spec string) resources.Result {
	built, err := enginetest.Build(f.T, `engine: Kafka, `+spec, *f.apply(spec))
	require.NoError(f, err)
	return built
}

func TestAListenerWithLoginsMakesUsersRealOnAnOpenCluster(t *testing.T) {
	f := newListenerFixture(t)
	open := f.apply(``)
	before := f.files("scram")
	assert.Equal(t, streamlinev1.ReasonAuthenticationDisabled, f.result.Users["scram"].Shortfall.Reason)

	policy := f.apply(`listeners: [` + routedListener + `, {name: mtls, type: Internal, authentication: Certificate}]`)
	for name, listener := range map[string]access.Listener{"machine": policy.Listeners[0], "scram": policy.Listeners[1], "plain": policy.Listeners[1]} {
		user := f.result.Users[name]
		assert.True(t, user.Fault.Worst(user.Shortfall).IsReady(), name)
		assert.NotEmpty(t, f.result.LiveUsers[name].Rules, name)
		port, tls := policy.LoginPort(user.Login)
		assert.Equal(t, listener.PodPort, port, name)
		assert.Same(t, listener.TLS, tls, name)
	}
	assert.NotNil(t, policy.Account("plain"))

	assert.Equal(t, before, f.files("scram", policy, open), "a broker still lacks the listener")
	after := f.files("scram", policy, policy)
	assert.Subset(t, after, before)
	assert.NotContains(t, after, "password")
	assert.NotContains(t, after, "mtls.bootstrap.servers")
	assert.Equal(t, "bootstrap.kafka.example.com:443", after["outside.bootstrap.servers"])
	assert.Contains(t, after["outside.client.properties"], "security.protocol=SASL_SSL\n")
	assert.Contains(t, after["outside.librdkafka.conf"], "ssl.ca.location=/etc/kafka/outside.ca.crt\n")
	assert.Contains(t, after, "outside.ca.crt")

	machine := f.files("machine")
	assert.Equal(t, "orders-mtls-bootstrap.shop.svc:9094", machine["mtls.bootstrap.servers"])
	assert.Contains(t, machine["mtls.librdkafka.conf"], "ssl.key.location=/etc/kafka/mtls.tls.key\n")
	assert.NotContains(t, machine, "tls.key")
}

func TestAUserWhoseLoginNoListenerTakesKeepsNoOldPassword(t *testing.T) {
	f := newListenerFixture(t)
	f.apply(`tls: {enabled: true}, listeners: [` + nodeListener + `]`)
	assert.Equal(t, streamlinev1.ReasonAuthenticationDisabled, f.result.Users["machine"].Shortfall.Reason)
	actual := access.ActualUsers{Passwords: map[string][]access.Method{"machine": {access.Scram512}}}
	assert.Contains(t, f.result.LiveUsers.Diff(actual, nil).RevokedPasswords, "machine")
}

func TestAListenerStaysAsItIsThroughOtherChanges(t *testing.T) {
	f := newListenerFixture(t)
	first := f.apply(`tls: {enabled: true}`)
	alone := f.apply(`tls: {enabled: true}, listeners: [` + routedListener + `]`)
	assert.Equal(t, first.TLS, alone.TLS)
	assert.ElementsMatch(t, []string{"bootstrap.kafka.example.com", "*.kafka.example.com"}, alone.Listeners[0].TLS.Server.Leaf().DNSNames)

	both := f.build(`listeners: [` + routedListener + `, ` + nodeListener + `]`)
	reordered := f.build(`replicas: 5, listeners: [` + nodeListener + `, ` + routedListener + `]`)
	assert.Equal(t, both.StatefulSet.Spec.Template, reordered.StatefulSet.Spec.Template)
	assert.Len(t, reordered.ListenerObjects, len(both.ListenerObjects)+6)

	closed := f.apply(`authentication: {enabled: true}, listeners: [` + nodeListener + `, ` + routedListener + `]`)
	assert.Equal(t, alone.Listeners[0], closed.Listeners[1])
	assert.NotContains(t, f.files("plain"), "password", "the main listener has no TLS, and so does not take PLAIN")
	assert.Contains(t, f.files("plain"), "outside.password")
}

func TestMutualTLSHoldsOnEveryListener(t *testing.T) {
	f := newListenerFixture(t)
	built := f.build(`tls: {enabled: true, mtlsEnabled: true}, listeners: [` + nodeListener + `, {name: open, type: Internal, authentication: None}]`)
	settings := string(built.ConfigSecret.Data["server.properties"])
	assert.Contains(t, settings, "CLIENT-NODES:SASL_SSL,CLIENT-OPEN:SSL\n")
	for _, name := range []string{"nodes", "open"} {
		assert.Contains(t, settings, "listener.name.client-"+name+".ssl.client.auth=required\n")
		assert.Contains(t, f.files("scram"), name+".tls.key")
	}
}

func TestAListenersOwnCertificate(t *testing.T) {
	const spec = `listeners: [{name: own, type: LoadBalancer, host: "b{broker}.kafka.example.com", secretName: given}]`
	f := newListenerFixture(t)
	give := func(issuer *listenerFixture, hosts ...string) credentials.Data {
		issuer.apply(`tls: {enabled: true}`)
		data, err := credentials.NewProvider(issuer.in).Issue(nil, "given", hosts)
		require.NoError(t, err)
		data["ca.crt"] = issuer.result.Policy.TLS.Authorities
		secrets, _ := f.in.Secrets.(enginetest.Secrets)
		secrets["given"] = data
		return data
	}

	assert.Empty(t, f.apply(spec).Listeners, "it is left out while it has no certificate")
	assert.Equal(t, "spec.listeners[own].secretName: there is no Secret given", f.result.ListenerStates["own"].Message)

	good := give(newListenerFixture(t), "*.kafka.example.com")
	old := f.apply(spec)
	assert.True(t, f.result.ListenerStates["own"].IsReady())

	give(newListenerFixture(t), "bbootstrap.kafka.example.com", "b0.kafka.example.com", "b1.kafka.example.com")
	assert.Equal(t, old.Listeners, f.apply(spec).Listeners)
	assert.Contains(t, f.result.ListenerStates["own"].Message, "is not for b2.kafka.example.com")

	other := give(newListenerFixture(t), "*.kafka.example.com")
	renewed := f.apply(spec)
	assert.Equal(t, string(other["ca.crt"])+string(good["ca.crt"]), f.files("scram", renewed, old, old)["own.ca.crt"])
	assert.Equal(t, string(other["ca.crt"]), f.files("scram", renewed)["own.ca.crt"])

	f.in.Secrets = enginetest.Secrets{}
	assert.Equal(t, renewed.Listeners, f.apply(spec).Listeners, "the brokers keep a certificate whose Secret is gone")
}

func TestWhoMayReachAListener(t *testing.T) {
	admitted := func(ports netpolicy.Ports) map[string]string {
		words := map[string]string{}
		for _, port := range ports {
			words[port.Name] = netpolicy.Describe(port.From)
		}
		return words
	}
	const all = `listeners: [` + nodeListener + `, {name: login, type: Internal, tls: false}, {name: open, type: Internal, port: 9096, authentication: None},
  {name: few, type: Internal, port: 9097, from: [{ipBlock: {cidr: 10.0.0.0/8}}]}]`
	f := newListenerFixture(t)
	assert.Equal(t, map[string]string{
		"kafka": "this namespace", "open": "this namespace", "nodes": "anywhere", "login": "anywhere", "few": "the addresses 10.0.0.0/8",
	}, admitted(f.build(all).Ports))
	assert.Subset(t, admitted(f.build(all+`, networkPolicy: {from: [{namespaceSelector: {}}]}`).Ports),
		map[string]string{"nodes": "any namespace", "few": "the addresses 10.0.0.0/8"})

	b := resources.NewBuilder(resources.Inputs{
		Cluster: enginetest.Cluster(t, all), Policy: f.apply(all), Finder: lookuptest.Objects{}, RunningPolicies: []*access.Policy{{Port: 9094}, {Port: 9097}},
	})
	built, err := b.Build(func() error { return b.AddNetwork(resources.ExtraPorts{}) })
	require.NoError(t, err)
	assert.Equal(t, "this namespace", admitted(built.Ports)["login"], "an old pod asks for no login on that port")
	assert.Equal(t, "this namespace", admitted(built.Ports)["few"], "the listener's own peers wait too")
}

func TestEachBrokerGetsALoadBalancer(t *testing.T) {
	built := newListenerFixture(t).build(`replicas: 1, listeners: [{name: lb, type: LoadBalancer, host: "{broker}.kafka.example.com",
  sourceRanges: [192.0.2.0/24], annotations: {dns: "{broker}.kafka.example.com"}}]`)
	services := map[string]*corev1.Service{}
	for _, obj := range built.ListenerObjects {
		services[obj.GetName()], _ = obj.(*corev1.Service)
	}
	require.Equal(t, []string{"orders-lb-0", "orders-lb-bootstrap"}, slices.Sorted(maps.Keys(services)))
	for name, service := range services {
		assert.Equal(t, strings.TrimPrefix(name, "orders-lb-")+".kafka.example.com", service.Annotations["dns"])
		assert.Equal(t, []string{"192.0.2.0/24"}, service.Spec.LoadBalancerSourceRanges)
	}
	assert.Equal(t, "orders-0", services["orders-lb-0"].Spec.Selector["statefulset.kubernetes.io/pod-name"])
}

func TestAListenersMistakesNameTheirField(t *testing.T) {
	for list, want := range map[string]string{
		`{name: a, type: Internal, port: 9092}`:                                         "spec.listeners[a].port: the pod already uses 9092",
		`{name: a, type: Internal}, {name: b, type: Internal}`:                          "spec.listeners[b].port",
		`{name: a, type: Internal, annotations: {kingpost.io/paused: "true"}}`:          "spec.listeners[a].annotations[kingpost.io/paused]",
		`{name: a, type: Internal, from: [{}]}`:                                         "spec.listeners[a].from[0]",
		`{name: a, type: LoadBalancer, host: "{broker}.a.b", sourceRanges: [wide]}`:     "spec.listeners[a].sourceRanges[0]",
		routedListener + `, {name: b, type: Route, host: "{broker}.kafka.example.com"}`: "spec.listeners[b].host: the listener outside",
	} {
		_, err := enginetest.Build(t, `engine: Kafka, listeners: [`+list+`]`, kafkaPolicy(t))
		require.ErrorContains(t, err, want)
	}
}
