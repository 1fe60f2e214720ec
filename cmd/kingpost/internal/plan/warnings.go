package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/netpolicy"
)

var policyKind = networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy")

// warnOfEdits has each component warn of the edits to its resources, whether or not its controllers run.
func (p *preview) warnOfEdits(ctx context.Context) error {
	for _, c := range p.release.components {
		if c.Warnings == nil || p.offline {
			continue
		}
		if err := c.Warnings(ctx, p.cluster); err != nil {
			return err
		}
	}
	return nil
}

// policyWarnings returns the warnings for the changes to Kingpost's NetworkPolicies, each about the policy's owner.
// Many settings decide who may connect, so this compares their result.
func (r *Release) policyWarnings(changes []dryrun.Change) (warnings []dryrun.Warning) {
	for _, change := range changes {
		if change.GroupKind != policyKind.GroupKind() || change.Before == nil || change.After == nil {
			continue
		}
		owner := r.ownerOf(change)
		before, after := decodePolicy(change.Before), decodePolicy(change.After)
		if owner.Kind == "" || before == nil || after == nil {
			continue
		}
		warnOfPeers(before, after, func(warningType dryrun.WarningType, format string, args ...any) {
			warnings = append(warnings, dryrun.Warning{Ref: owner, Type: warningType, Message: fmt.Sprintf(format, args...)})
		})
	}
	return warnings
}

// decodePolicy leaves out the API server's own fields, where a time may be unknown, and would then not decode.
func decodePolicy(obj object) *networkingv1.NetworkPolicy {
	return lookup.Decode[networkingv1.NetworkPolicy](&unstructured.Unstructured{Object: withoutServerFields(obj)})
}

// warnOfPeers compares who may reach the ports that two states of a NetworkPolicy both have.
func warnOfPeers(before, after *networkingv1.NetworkPolicy, warn dryrun.Warn) {
	from, to := netpolicy.PeersByPort(before), netpolicy.PeersByPort(after)
	opened, closed := map[string][]string{}, map[string][]string{} // These list the ports by their peers, in words.
	for _, port := range slices.Sorted(maps.Keys(from)) {
		if _, remains := to[port]; !remains {
			continue
		}
		if more, isWider := netpolicy.Beyond(to[port], from[port], before.Namespace); isWider {
			opened[netpolicy.Describe(more)] = append(opened[netpolicy.Describe(more)], fmt.Sprint(port))
		}
		if _, isNarrower := netpolicy.Beyond(from[port], to[port], before.Namespace); isNarrower {
			closed[netpolicy.Describe(to[port])] = append(closed[netpolicy.Describe(to[port])], fmt.Sprint(port))
		}
	}
	for _, peers := range slices.Sorted(maps.Keys(opened)) {
		warn(dryrun.OpensPort, "%s can be reached from %s", describePorts(opened[peers]), peers)
	}
	for _, peers := range slices.Sorted(maps.Keys(closed)) {
		warn(dryrun.CutsClientsOff, "%s can be reached only from %s", describePorts(closed[peers]), peers)
	}
}

func describePorts(numbers []string) string {
	if len(numbers) == 1 {
		return "port " + numbers[0]
	}
	return "ports " + strings.Join(numbers, ", ")
}
