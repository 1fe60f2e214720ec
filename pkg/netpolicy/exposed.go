package netpolicy

import (
	"fmt"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// SetExposed sets the condition Exposed. policyEnabled is false for a resource that asks for no NetworkPolicy.
// policyApplied is true once the NetworkPolicy that the resource asks for is known to be in place.
func (ports Ports) SetExposed(status *common.Status, generation int64, policyEnabled, policyApplied bool) {
	if policyEnabled && !policyApplied {
		setExposedUnknown(status, generation)
		return
	}
	var sentences []string
	exposed := false
	for _, group := range ports.groupByAccess() {
		var from Peers // Without a policy, anyone may connect.
		if policyEnabled {
			from = group[0].From
		}
		login := "with no login"
		if group[0].RequiresLogin {
			login = "with a login"
		} else if admitsEveryNamespace(from) {
			exposed = true
		}
		sentences = append(sentences, fmt.Sprintf("%s can be reached %s from %s", group, login, Describe(from)))
	}
	reason := common.ReasonRestricted
	if exposed {
		reason = common.ReasonOpenWithNoLogin
	}
	why := conditions.Ready(reason, "%s", strings.Join(sentences, "; "))
	conditions.SetBool(status, generation, common.ConditionExposed, exposed, why)
}

// InitExposed sets the condition Exposed to Unknown if it is absent. It is for a resource whose spec was refused.
// The NetworkPolicy has then not changed, so an existing condition is still correct.
func InitExposed(status *common.Status, generation int64) {
	if meta.FindStatusCondition(status.Conditions, common.ConditionExposed) == nil {
		setExposedUnknown(status, generation)
	}
}

func setExposedUnknown(status *common.Status, generation int64) {
	why := conditions.Ready(common.ReasonPolicyNotApplied,
		"the NetworkPolicy is not known to match the spec; read the NetworkPolicy itself to see who may connect")
	conditions.SetUnknown(status, generation, common.ConditionExposed, why)
}

// admitsEveryNamespace reports whether a pod in any namespace can connect. That includes a peer that asks for certain
// pod labels in any namespace, because a tenant chooses the labels of its own pods.
func admitsEveryNamespace(peers Peers) bool {
	return len(peers) == 0 || slices.ContainsFunc(peers, func(peer networkingv1.NetworkPolicyPeer) bool {
		anyNamespace := peer.NamespaceSelector != nil && isEmpty(peer.NamespaceSelector)
		anyAddress := peer.IPBlock != nil && strings.HasSuffix(peer.IPBlock.CIDR, "/0")
		return anyNamespace || anyAddress
	})
}
