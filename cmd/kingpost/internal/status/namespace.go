package status

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/reconciler"
)

// namespaceReader reads the resources of one namespace. It asks for what they share only once, and only if needed.
type namespaceReader struct {
	Reader
	namespace string
	// claims returns nil if the claims cannot be read.
	claims func() map[string]*corev1.PersistentVolumeClaim
	// events returns the Warning Events by the object that they are about.
	events        func() map[types.UID][]corev1.Event
	notes, unseen []string
}

func newNamespaceReader(ctx context.Context, r Reader, namespace string) *namespaceReader {
	n := &namespaceReader{Reader: r, namespace: namespace}
	n.claims = sync.OnceValue(func() map[string]*corev1.PersistentVolumeClaim { return n.readClaims(ctx) })
	n.events = sync.OnceValue(func() map[types.UID][]corev1.Event { return n.readEvents(ctx) })
	return n
}

func (n *namespaceReader) readClaims(ctx context.Context) map[string]*corev1.PersistentVolumeClaim {
	var list corev1.PersistentVolumeClaimList
	if err := n.Cluster.List(ctx, &list, client.InNamespace(n.namespace)); err != nil {
		n.cannotSee("PersistentVolumeClaims", err)
		return nil
	}
	claims := map[string]*corev1.PersistentVolumeClaim{}
	for i, claim := range list.Items {
		claims[claim.Name] = &list.Items[i]
	}
	return claims
}

func (n *namespaceReader) readEvents(ctx context.Context) map[types.UID][]corev1.Event {
	var list corev1.EventList
	isWarning := client.MatchingFields{"type": corev1.EventTypeWarning}
	if err := n.Cluster.List(ctx, &list, client.InNamespace(n.namespace), isWarning); err != nil {
		n.cannotSee("Events", err)
	}
	events := map[types.UID][]corev1.Event{}
	for _, event := range list.Items {
		if uid := event.InvolvedObject.UID; uid != "" {
			events[uid] = append(events[uid], event)
		}
	}
	return events
}

func (n *namespaceReader) cannotSee(kinds string, err error) {
	n.unseen = appendOnce(n.unseen, operand.Unseen(kinds+" in the namespace "+n.namespace, err))
}

func appendOnce(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

// node returns the namespace with some resources. Unless inFull is set, only those that are not Ready have details.
func (n *namespaceReader) node(ctx context.Context, resources []operand.Resource, inFull bool) Node {
	var children []Node
	var explained []string
	for _, r := range resources {
		child := n.resourceNode(ctx, r, inFull)
		children = append(children, child)
		if name := r.Kind.Component.Name; child.Reason == common.ReasonNotObserved && !slices.Contains(explained, name) {
			n.explainSilence(ctx, r.Kind)
			explained = append(explained, name)
		}
		if server, exists := n.Cluster.ServerOf(r); exists && (inFull || !child.Ready) {
			if name := server.String(); !slices.Contains(explained, name) {
				n.explainServer(ctx, server)
				explained = append(explained, name)
			}
		}
	}
	node := groupNode(namespaceKind, n.namespace, "resources", children)
	node.Notes, node.Unseen = n.notes, n.unseen
	return node
}

// explainSilence says what is known of the controller of a resource that has no status for its spec.
func (n *namespaceReader) explainSilence(ctx context.Context, kind operand.Kind) {
	controller := "the controller " + cluster.ControllerName(kind.Component.Name)
	platform, err := ReadPlatform(ctx, n.Cluster)
	switch {
	case apierrors.IsForbidden(err):
		n.unseen = append(n.unseen, operand.Unseen("the state of "+controller, err)+
			"; if a resource stays without a report, ask the cluster's admin whether that controller runs")
	case err != nil:
		n.notes = append(n.notes, err.Error())
	default:
		summary := kind.Component.Summary(&platform.Status.Components)
		n.notes = append(n.notes, fmt.Sprintf("the Platform gives the phase of %s as %q: %s",
			controller, summary.Phase, summary.Message))
	}
}

// explainServer says what is known of a resource that serves others, such as a topic's cluster.
func (n *namespaceReader) explainServer(ctx context.Context, server operand.Resource) {
	server, err := n.Cluster.Reread(ctx, server)
	switch state := server.State(); {
	case apierrors.IsNotFound(err):
		n.notes = append(n.notes, server.String()+" does not exist")
	case err != nil:
		n.unseen = append(n.unseen, operand.Unseen(server.String()+" and its pods", err))
	default:
		n.notes = append(n.notes, fmt.Sprintf("%s is %s: %s", server, state.Level, state.Message))
	}
}

func (n *namespaceReader) resourceNode(ctx context.Context, r operand.Resource, inFull bool) Node {
	workloads, missing, err := n.Cluster.Workloads(ctx, r)
	if err != nil {
		n.cannotSee("Deployments and StatefulSets", err)
	}
	// If the controller is down, a Ready may be long out of date, so the workloads have a say too.
	state := r.State()
	isUnready := func(w operand.Workload) bool { return !health.Of(w.Object, health.Evidence{}).IsReady() }
	hasDetails := inFull || !state.IsReady() || len(missing) > 0 || slices.ContainsFunc(workloads, isUnready)

	node := Node{Kind: r.Kind.Kind, Namespace: r.GetNamespace(), Name: r.GetName()}
	if hasDetails {
		for _, w := range workloads {
			node.Children = append(node.Children, n.workloadNode(ctx, r, w))
		}
		for _, entry := range missing {
			absent := conditions.Reconciling(common.ReasonMissing, "does not exist, or is not this resource's")
			node.Children = append(node.Children, newNode(entry.Kind, n.namespace, entry.Name, absent))
		}
		node.Warnings = n.resourceWarnings(r)
	}
	for _, child := range node.Children {
		if state.IsReady() && !child.Ready {
			state = child.state.About(child.Kind + " " + child.Name)
		}
	}
	node.setState(state)
	node.Conditions = shownConditions(r, inFull)
	node.mayBeLeftOut = !hasDetails && !r.HasPods() && len(node.Conditions) == 0
	return node
}

// resourceWarnings returns the warnings about a resource, and about those of its objects that have no node. The Events
// of the resource's controller tell of its states so far. They would only repeat or hide a present cause, so they count
// only while the resource is Ready.
func (n *namespaceReader) resourceWarnings(r operand.Resource) []Warning {
	events := slices.DeleteFunc(slices.Clone(n.events()[r.GetUID()]), func(event corev1.Event) bool {
		return !r.State().IsReady() && strings.HasPrefix(event.ReportingController, reconciler.EventSourcePrefix)
	})
	for _, entry := range r.Inventory() {
		if !slices.Contains([]string{"Deployment", "StatefulSet", claimKind}, entry.Kind) {
			events = append(events, n.events()[entry.UID]...)
		}
	}
	return latestWarnings(events)
}

// shownConditions returns a resource's further conditions. Unless inFull is set, it returns only those that call for
// attention, and that say more than Ready does.
func shownConditions(r operand.Resource, inFull bool) (shown []metav1.Condition) {
	noticedIfTrue := slices.Concat(r.Kind.Component.RiskConditions, r.Kind.Component.NoticeConditions,
		[]string{common.ConditionPaused, common.ConditionPlatformRollout})
	for _, c := range r.CommonStatus().Conditions {
		if conditions.IsStandard(c.Type) || c.Type == common.ConditionProgressing {
			continue
		}
		isNoticed := (c.Status == metav1.ConditionTrue) == slices.Contains(noticedIfTrue, c.Type)
		if inFull || isNoticed && c.Message != r.State().Message {
			shown = append(shown, c)
		}
	}
	return shown
}
