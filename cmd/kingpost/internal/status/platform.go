package status

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// ReadPlatform returns the Platform. If there is none, the error says how to get one.
func ReadPlatform(ctx context.Context, c client.Client) (*platformv1.Platform, error) {
	var platform platformv1.Platform
	switch err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, &platform); {
	case meta.IsNoMatchError(err):
		return nil, errors.New(`this cluster has no Platform CRD: run "kingpost install"`)
	case apierrors.IsNotFound(err):
		return nil, errors.New(`this cluster has no Platform: apply one named "default"`)
	case err != nil:
		return nil, fmt.Errorf("read the Platform: %w", err)
	}
	return &platform, nil
}

func platformNode(ctx context.Context, c client.Client, components []component.Component) (Node, error) {
	platform, err := ReadPlatform(ctx, c)
	if err != nil {
		return Node{}, err
	}
	state := conditions.Read(platform.CommonStatus(), platform.Generation)
	root := Node{Kind: platformKind, Name: platform.Name, Children: managerNodes(ctx, c)}
	for _, component := range components {
		node := componentNode(ctx, c, component, *component.Summary(&platform.Status.Components))
		root.Children = append(root.Children, node)
		// If the manager is down, the Platform's status may be long out of date, so a component's worse state wins.
		state = state.Worst(node.state.About(component.Name))
	}
	root.setState(state)
	root.moveSharedNotesUp()
	return root, nil
}

func managerNodes(ctx context.Context, c client.Client) []Node {
	var list appsv1.DeploymentList
	isManager := client.MatchingLabels{"app.kubernetes.io/name": "kingpost", "app.kubernetes.io/component": "operator"}
	if err := c.List(ctx, &list, isManager); err != nil {
		return []Node{newNode("Deployment", "", cluster.ManagerName, unreadable(err))}
	}
	var nodes []Node
	for i := range list.Items {
		nodes = append(nodes, deploymentNode(ctx, c, &list.Items[i]))
	}
	return nodes
}

func unreadable(err error) conditions.State {
	return conditions.Reconciling(common.ReasonUnreadable, "%v", err)
}

// componentNode returns a component with its Deployments, and then the users' resources of its CRDs.
func componentNode(
	ctx context.Context, c client.Client, component component.Component, summary platformv1.ComponentSummary,
) Node {
	node := Node{Kind: "Component", Name: component.Name}
	internal := component.New()
	if err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, internal); err != nil {
		node.setState(stateWithoutInternalResource(err, summary))
		return node
	}

	status := internal.ComponentStatus()
	state := conditions.Read(&status.Status, internal.GetGeneration())
	node.Version = status.Version
	var resources []Node
	for _, entry := range status.Inventory {
		switch entry.Kind {
		case "CustomResourceDefinition":
			found, err := resourceNodes(ctx, c, entry.Name)
			if client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
				node.Notes = append(node.Notes, fmt.Sprintf("cannot list %s: %v", entry.Name, err))
			}
			resources = append(resources, found...)
		case "Deployment":
			child := controllerNode(ctx, c, entry)
			state = state.Worst(child.state.About("Deployment " + child.Name))
			node.Children = append(node.Children, child)
		}
	}
	sortWorstFirst(resources) // The text shows only the first few, whatever their kind.
	node.Children = append(node.Children, resources...)
	for _, condition := range status.Conditions {
		if isNoteworthy(condition) {
			node.Notes = append(node.Notes, condition.Message)
		}
	}
	node.setState(state)
	return node
}

// stateWithoutInternalResource returns the state of a component whose internal resource could not be read.
func stateWithoutInternalResource(err error, summary platformv1.ComponentSummary) conditions.State {
	switch {
	case !apierrors.IsNotFound(err):
		return unreadable(err)
	case summary.Phase == platformv1.PhaseRemoved:
		return conditions.Ready(platformv1.ReasonRemoved, "%s", summary.Message)
	}
	return conditions.Reconciling(common.ReasonNotObserved, "the manager has not started to install this component")
}

// isNoteworthy reports whether a condition shows a pause, or a problem that Ready does not cover.
func isNoteworthy(condition metav1.Condition) bool {
	if condition.Type == common.ConditionPaused {
		return true
	}
	return !conditions.IsStandard(condition.Type) && condition.Status != metav1.ConditionTrue
}

// controllerNode returns the node of a Deployment in a component's inventory.
func controllerNode(ctx context.Context, c client.Client, entry common.InventoryEntry) Node {
	var deployment appsv1.Deployment
	err := c.Get(ctx, client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name}, &deployment)
	if err == nil {
		return deploymentNode(ctx, c, &deployment)
	}
	state := unreadable(err)
	if apierrors.IsNotFound(err) {
		state = conditions.Reconciling(common.ReasonMissing, "does not exist")
	}
	return newNode(entry.Kind, entry.Namespace, entry.Name, state)
}

func deploymentNode(ctx context.Context, c client.Client, deployment *appsv1.Deployment) Node {
	pods, err := operand.SelectPods(ctx, c, deployment.Namespace, deployment.Spec.Selector)
	state := health.Of(deployment, health.Evidence{Pods: pods})
	node := newNode("Deployment", deployment.Namespace, deployment.Name, state)
	if err != nil {
		node.Notes = []string{err.Error()}
	}
	for _, pod := range pods {
		node.Children = append(node.Children, newNode("Pod", pod.Namespace, pod.Name, health.Pod(&pod)))
	}
	return node
}

// resourceNodes returns the users' resources of one CRD.
func resourceNodes(ctx context.Context, c client.Client, crdName string) ([]Node, error) {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := c.Get(ctx, client.ObjectKey{Name: crdName}, &crd); err != nil {
		return nil, err
	}
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(schema.GroupVersionKind{
		Group:   crd.Spec.Group,
		Version: crd.Spec.Versions[0].Name,
		Kind:    crd.Spec.Names.ListKind,
	})
	if err := c.List(ctx, &list); err != nil {
		return nil, err
	}
	var nodes []Node
	for _, item := range list.Items {
		var resource struct {
			Status common.Status `json:"status"`
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, &resource); err != nil {
			return nil, err
		}
		state := conditions.Read(&resource.Status, item.GetGeneration())
		node := newNode(item.GetKind(), item.GetNamespace(), item.GetName(), state)
		node.mayBeLeftOut, node.showsNamespace = true, true
		nodes = append(nodes, node)
	}
	return nodes, nil
}
