package status

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/printable"
)

// namespacesAtOnce is how many namespaces are read at the same time.
const namespacesAtOnce = 8

// Reader reads trees from a cluster.
type Reader struct {
	Cluster *operand.Cluster
	// OwnNamespace is what a user is shown who may not read the Platform, or all namespaces.
	OwnNamespace string
	// Program is how the user runs Kingpost, for the notes that name a command.
	Program string
}

// Wait returns a tree once its root is Ready or the timeout has passed. With a timeout of zero, it reads the tree once.
// While it waits, it writes each new cause of the delay to progress.
func Wait(ctx context.Context, read func() (Node, error), timeout time.Duration, progress io.Writer) (Node, error) {
	deadline := time.Now().Add(timeout)
	var lastCause string
	for {
		root, err := read()
		_, isMistake := errors.AsType[operand.UnknownKindError](err)
		if isMistake || root.Ready || !time.Now().Before(deadline) {
			return root, err
		}
		cause := root.Message
		if err != nil {
			cause = err.Error()
		}
		if cause != lastCause {
			fmt.Fprintln(progress, "waiting:", printable.OneLine(cause))
			lastCause = cause
		}
		select {
		case <-ctx.Done():
			return root, errors.New("interrupted")
		case <-time.After(time.Second):
		}
	}
}

// Platform returns the Platform's tree, or that of the user's own namespace if the user may not read the Platform.
func (r Reader) Platform(ctx context.Context) (Node, error) {
	root, err := platformNode(ctx, r.Cluster, r.Cluster.Components)
	if !apierrors.IsForbidden(err) {
		return root, err
	}
	const unseen = "you may not read the Platform"
	if root, err = r.Resources(ctx, operand.Query{Namespace: r.OwnNamespace}); err != nil {
		return root, fmt.Errorf("%s, and %w; name your namespace with -n", unseen, err)
	}
	root.Unseen = append(root.Unseen, unseen+", so this is your kubeconfig's namespace; -n names another")
	return root, nil
}

// Resources returns the tree of the resources that a query selects. If it names one resource, that is the root.
func (r Reader) Resources(ctx context.Context, q operand.Query) (Node, error) {
	found, err := r.Cluster.Find(ctx, q)
	var unseen []string
	place := q.Place()
	if errors.Is(err, operand.ErrForbidden) && q.Namespace == "" {
		unseen = append(unseen, "you may not read all namespaces, so this is only your kubeconfig's namespace")
		own := q
		own.Namespace = r.OwnNamespace
		place = own.Place()
		if found, err = r.Cluster.Find(ctx, own); err != nil {
			err = fmt.Errorf("you may not read all namespaces, and %w; name your namespace with -n", err)
		}
	}
	if err != nil {
		return Node{}, err
	}
	if len(found.Refused) > 0 {
		unseen = append(unseen, fmt.Sprintf("you may not read %s in %s", strings.Join(found.Refused, ", "), place))
	}

	namespaces := r.namespaceNodes(ctx, found.Resources, q.Name != "")
	root := namespaces[0]
	switch {
	case q.Name != "" && len(found.Resources) == 1:
		root = root.onlyChild()
	case q.Namespace == "":
		root = groupNode(namespacesKind, "all", "namespaces", namespaces)
	}
	if len(unseen) > 0 && q.Name == "" { // What was not seen may not be Ready.
		root.setState(root.state.Worst(conditions.Reconciling(common.ReasonUnreadable, "%s", unseen[0])))
	}
	root.Unseen = append(root.Unseen, unseen...)
	return root, ctx.Err()
}

// namespaceNodes returns a node for each namespace that has some of the resources, the least healthy first.
func (r Reader) namespaceNodes(ctx context.Context, resources []operand.Resource, inFull bool) []Node {
	byNamespace := map[string][]operand.Resource{}
	for _, resource := range resources {
		byNamespace[resource.GetNamespace()] = append(byNamespace[resource.GetNamespace()], resource)
	}
	nodes := make([]Node, len(byNamespace))
	var group errgroup.Group
	group.SetLimit(namespacesAtOnce)
	for i, name := range slices.Sorted(maps.Keys(byNamespace)) {
		group.Go(func() error {
			nodes[i] = newNamespaceReader(ctx, r, name).node(ctx, byNamespace[name], inFull)
			return nil
		})
	}
	_ = group.Wait() // Each node says what it lacks.
	sortWorstFirst(nodes)
	return nodes
}

// groupNode returns a node that is as healthy as the worst of its children, of which it must have some.
func groupNode(kind, name, childrenNoun string, children []Node) Node {
	sortWorstFirst(children)
	ready := 0
	for _, child := range children {
		if child.Ready {
			ready++
		}
	}
	worst := children[0]
	state := conditions.State{Message: fmt.Sprintf("%d of %d %s are Ready", ready, len(children), childrenNoun)}
	if !worst.Ready {
		state.Level, state.Reason = worst.state.Level, worst.Reason
		state.Message += fmt.Sprintf("; %s %s is %s", worst.Kind, worst.Name, worst.State)
	}
	node := newNode(kind, "", name, state)
	node.Children = children
	return node
}

// onlyChild returns the one resource of a namespace's node, with all that the node says.
func (n Node) onlyChild() Node {
	child := n.Children[0]
	child.showsNamespace = true
	child.Notes, child.Unseen = append(child.Notes, n.Notes...), append(child.Unseen, n.Unseen...)
	return child
}
