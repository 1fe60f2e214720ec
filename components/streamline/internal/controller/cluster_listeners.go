package controller

import (
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/lookup"
)

// objectsToApply keeps a listener's refused Service or route from holding back the brokers.
func objectsToApply(built resources.Result) []client.Object {
	objects := slices.Clone(built.Objects)
	for _, obj := range built.ListenerObjects {
		objects = append(objects, apply.Independent(obj))
	}
	return objects
}

// judgeListeners says what has become of spec.listeners, once a cluster's objects are applied.
func judgeListeners(a appliedCluster, synced apply.Result, finder lookup.FallibleFinder) listeners.Report {
	return listeners.Observed{
		Cluster: a.Cluster, Brokers: a.built.BrokersWithListeners, Synced: synced, Finder: finder,
		Template: a.TemplatePolicy, Running: a.PodPolicies(), Certificates: a.Credentials.ListenerStates,
		HasReadyBroker: slices.ContainsFunc(a.Pods, engine.Pod.IsReady),
	}.Judge()
}

// policyForClients is the wanted policy, without the listeners that some broker still lacks.
func (info *clusterInfo) policyForClients() *access.Policy {
	return info.wanted.ServedBy(slices.Concat(info.running, []*access.Policy{info.applied}))
}

// lacksLoginOf reports whether a running broker has yet to get the only listeners on which a user can log in.
func (info *clusterInfo) lacksLoginOf(u *user, running *access.Policy) bool {
	method := access.MethodOf(u.Spec.Authentication.Type)
	return info.wanted.Takes(method) && !running.Takes(method)
}
