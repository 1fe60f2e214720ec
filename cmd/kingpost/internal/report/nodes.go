package report

import (
	"context"

	corev1 "k8s.io/api/core/v1"
)

// node is a node in brief.
type node struct {
	Name          string                 `json:"name"`
	Zone          string                 `json:"zone,omitempty"`
	Kubelet       string                 `json:"kubelet"`
	Runtime       string                 `json:"runtime"`
	System        string                 `json:"system"`
	Architecture  string                 `json:"architecture"`
	Unschedulable bool                   `json:"unschedulable,omitempty"`
	Taints        []corev1.Taint         `json:"taints,omitempty"`
	Allocatable   corev1.ResourceList    `json:"allocatable,omitempty"`
	Conditions    []corev1.NodeCondition `json:"conditions,omitempty"`
}

func (r *reporter) readNodes(ctx context.Context) {
	err := eachCore(ctx, r, "Node", "", func(n *corev1.Node) {
		info := n.Status.NodeInfo
		r.nodes = append(r.nodes, node{
			Name: n.Name, Zone: n.Labels[corev1.LabelTopologyZone],
			Kubelet: info.KubeletVersion, Runtime: info.ContainerRuntimeVersion,
			System: info.OSImage + ", kernel " + info.KernelVersion, Architecture: info.Architecture,
			Unschedulable: n.Spec.Unschedulable, Taints: n.Spec.Taints,
			Allocatable: n.Status.Allocatable, Conditions: n.Status.Conditions,
		})
	})
	r.summary.noteFailure("the nodes", err)
}
