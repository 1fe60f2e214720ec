package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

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
	renumbered := r.renumberedPorts(changes)
	for _, change := range changes {
		if change.GroupKind != policyKind.GroupKind() || change.Before == nil || change.After == nil {
			continue
		}
		owner := r.ownerOf(change)
		before, after := decodePolicy(change.Before), decodePolicy(change.After)
		if owner.Kind == "" || before == nil || after == nil {
			continue
		}
		warn := func(warningType dryrun.WarningType, format string, args ...any) {
			warnings = append(warnings, dryrun.Warning{Ref: owner, Type: warningType, Message: fmt.Sprintf(format, args...)})
		}
		warnOfPeers(before, after, renumbered[owner], warn)
	}
	return warnings
}

// renumberedPorts maps, for each owner, the present numbers of its pods' ports to the new ones. A NetworkPolicy has
// only the numbers, so the workloads have to tell which port is which.
func (r *Release) renumberedPorts(changes []dryrun.Change) map[dryrun.Ref]map[int32]int32 {
	byOwner := map[dryrun.Ref]map[int32]int32{}
	for _, change := range changes {
		if change.Group != "apps" || change.Before == nil || change.After == nil {
			continue
		}
		owner, after := r.ownerOf(change), portsByName(change.After)
		if byOwner[owner] == nil {
			byOwner[owner] = map[int32]int32{}
		}
		for name, number := range portsByName(change.Before) {
			byOwner[owner][number] = cmp.Or(after[name], number)
		}
	}
	return byOwner
}

// portsByName returns the numbers of a workload's named ports. It decodes nothing else, since that may be unknown.
func portsByName(workload object) map[string]int32 {
	var pod struct {
		Containers []struct {
			Ports []corev1.ContainerPort `json:"ports"`
		} `json:"containers"`
	}
	spec, _, _ := unstructured.NestedMap(workload.Object, "spec", "template", "spec")
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(spec, &pod) // A port that is left out keeps its number.
	numbers := map[string]int32{}
	for _, container := range pod.Containers {
		for _, port := range container.Ports {
			numbers[port.Name] = port.ContainerPort
		}
	}
	delete(numbers, "")
	return numbers
}

// decodePolicy leaves out the API server's own fields, where a time may be unknown, and would then not decode.
func decodePolicy(obj object) *networkingv1.NetworkPolicy {
	return lookup.Decode[networkingv1.NetworkPolicy](&unstructured.Unstructured{Object: withoutServerFields(obj)})
}

// warnOfPeers compares who may reach the ports that two states of a NetworkPolicy both have, under whichever number.
func warnOfPeers(before, after *networkingv1.NetworkPolicy, renumbered map[int32]int32, warn dryrun.Warn) {
	from, to := netpolicy.PeersByPort(before), netpolicy.PeersByPort(after)
	opened, closed := map[string][]string{}, map[string][]string{} // These list the ports by their peers, in words.
	for _, old := range slices.Sorted(maps.Keys(from)) {
		port := cmp.Or(renumbered[old], old)
		if _, remains := to[port]; !remains {
			continue
		}
		if more, isWider := netpolicy.Beyond(to[port], from[old], before.Namespace); isWider {
			opened[netpolicy.Describe(more)] = append(opened[netpolicy.Describe(more)], fmt.Sprint(port))
		}
		if _, isNarrower := netpolicy.Beyond(from[old], to[port], before.Namespace); isNarrower {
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
