package dryrun

import "kingpost.io/kingpost/pkg/netpolicy"

// OfNewPolicy warns of a new resource that has no NetworkPolicy, or whose spec.networkPolicy.from lets other namespaces
// in with no login.
func (warn Warn) OfNewPolicy(isEnabled bool, from netpolicy.Peers, needsLogin bool, namespace string) {
	if !isEnabled {
		warn.OfPolicySwitch(true, false)
		return
	}
	if more, isWider := netpolicy.Beyond(from, netpolicy.OwnNamespace(), namespace); isWider && len(more) > 0 &&
		!needsLogin {
		warn(OpensPort, "spec.networkPolicy.from: it can be reached with no login from %s", netpolicy.Describe(more))
	}
}

// OfPolicySwitch warns of a change of spec.networkPolicy.enabled.
func (warn Warn) OfPolicySwitch(wasEnabled, isEnabled bool) {
	switch {
	case wasEnabled && !isEnabled:
		warn(OpensPort, "spec.networkPolicy.enabled: every port of the pods can be reached from anywhere")
	case isEnabled && !wasEnabled:
		warn(CutsClientsOff, "spec.networkPolicy.enabled: clients that the new NetworkPolicy does not admit are refused")
	}
}
