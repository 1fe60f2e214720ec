package controller

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/netpolicy"
)

// firstRelease is the release whose defaults differ from today's.
const firstRelease = "0.1"

func (v previewer) noteUpgrade(obj client.Object, notes ...string) {
	for _, note := range notes {
		v.dryRun.AddFinding(obj, conditions.Ready(common.ReasonUpgrade, "%s", note))
	}
}

func (v previewer) upgradesFromFirstRelease(stored *cluster) bool {
	return v.process.UpgradesFrom(firstRelease) && enginechoice.IsFromFirstRelease(stored)
}

// noteClusterUpgrade says how an upgrade changes a cluster's behaviour. stored is the cluster as it is now, and c is
// the cluster as this release would leave it. held names the StatefulSets that keep their pod template.
func (v previewer) noteClusterUpgrade(stored, c *cluster, held []string) {
	engine, isFromFirst := enginechoice.For(c), v.upgradesFromFirstRelease(stored)
	isPending := func(c *cluster) bool {
		return meta.IsStatusConditionTrue(c.Status.Conditions, streamlinev1.ConditionRestartPending)
	}
	if isPending(c) && !isPending(stored) {
		note := fmt.Sprintf("its brokers keep running, and their change of pod is pending until the next edit or "+
			`"kubectl rollout restart %s -n %s"`, strings.Join(held, " "), c.Namespace)
		if isFromFirst {
			note += "; " + engine.RestartNote()
		}
		v.noteUpgrade(stored, note)
	}
	if isFromFirst {
		v.noteUpgrade(stored, engine.ClusterNotes(c, v.process.Config)...)
	}
}

// noteClosedPorts says which of a cluster's ports an upgrade closes to other namespaces.
func (v previewer) noteClosedPorts(stored *cluster, ports netpolicy.Ports) {
	note := ports.UpgradeNote(stored, names.Selector(stored))
	if note != "" && v.upgradesFromFirstRelease(stored) && resources.HasNetworkPolicy(stored) {
		v.noteUpgrade(stored, note)
	}
}

// noteTopicUpgrade says how an upgrade changes a topic's behaviour.
func (v previewer) noteTopicUpgrade(t *topic, p parent) {
	if !v.process.UpgradesFrom(firstRelease) {
		return
	}
	if t.Spec.DeletionPolicy == "" {
		v.noteUpgrade(t, "deleting this resource now keeps the topic if it holds records; "+
			"spec.deletionPolicy: Delete deletes them as before")
	}
	if p.cluster != nil {
		v.noteUpgrade(t, p.engine.TopicNotes(p.cluster, t)...)
	}
}
