package status

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

// Await returns the tree once it is Ready or patience has run out, and tells progress of each new cause of delay.
func Await(ctx context.Context, c client.Client, components []component.Component, patience time.Duration, progress io.Writer) (Node, error) {
	deadline, told := time.Now().Add(patience), ""
	for {
		root, err := read(ctx, c, components)
		if root.Ready || !time.Now().Before(deadline) {
			return root, err
		}
		cause := root.Message
		if err != nil {
			cause = err.Error()
		}
		if cause != told {
			fmt.Fprintln(progress, "waiting:", cause)
			told = cause
		}
		select {
		case <-ctx.Done():
			return root, errors.New("interrupted")
		case <-time.After(time.Second):
		}
	}
}

func read(ctx context.Context, c client.Client, components []component.Component) (Node, error) {
	var p platformv1.Platform
	switch err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, &p); {
	case meta.IsNoMatchError(err):
		return Node{}, errors.New(`this cluster has no Platform CRD: run "kingpost install"`)
	case apierrors.IsNotFound(err):
		return Node{}, errors.New(`this cluster has no Platform: apply one named "default"`)
	case err != nil:
		return Node{}, fmt.Errorf("read the Platform: %w", err)
	}
	state := conditions.Read(p.CommonStatus(), p.Generation)
	root := Node{Kind: "Platform", Name: p.Name, Children: managers(ctx, c)}
	for _, component := range components {
		node := componentNode(ctx, c, component, *component.Summary(&p.Status.Components))
		root.Children = append(root.Children, node)
		// With the manager down, the Platform's last word could be long out of date.
		state = state.Or(node.state.In(component.Name))
	}
	root.set(state)
	root.hoistNotes()
	return root, nil
}

func managers(ctx context.Context, c client.Client) []Node {
	var list appsv1.DeploymentList
	if err := c.List(ctx, &list, client.MatchingLabels{"app.kubernetes.io/name": "kingpost", "app.kubernetes.io/component": "operator"}); err != nil {
		return []Node{newNode("Deployment", "", "kingpost-operator", unreadable(err))}
	}
	var nodes []Node
	for i := range list.Items {
		nodes = append(nodes, deploymentNode(ctx, c, &list.Items[i]))
	}
	return nodes
}

func unreadable(err error) conditions.State { return conditions.Reconciling("Unreadable", "%v", err) }

func componentNode(ctx context.Context, c client.Client, component component.Component, summary platformv1.ComponentSummary) Node {
	const kind = "Component"
	internal := component.New()
	if err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, internal); apierrors.IsNotFound(err) && summary.Phase == platformv1.PhaseRemoved {
		return newNode(kind, "", component.Name, conditions.Ready(platformv1.ReasonRemoved, "%s", summary.Message))
	} else if apierrors.IsNotFound(err) {
		return newNode(kind, "", component.Name, conditions.Reconciling(common.ReasonNotObserved, "the manager has not acted on it"))
	} else if err != nil {
		return newNode(kind, "", component.Name, unreadable(err))
	}

	status := internal.ComponentStatus()
	state := conditions.Read(&status.Status, internal.GetGeneration())
	node := Node{Kind: kind, Name: component.Name, Version: status.Version}
	var resources []Node
	for _, entry := range status.Inventory {
		switch entry.Kind {
		case "CustomResourceDefinition":
			found, err := resourcesOf(ctx, c, entry.Name)
			if client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
				node.Notes = append(node.Notes, fmt.Sprintf("cannot list %s: %v", entry.Name, err))
			}
			resources = append(resources, found...)
		case "Deployment":
			child := inventoryNode(ctx, c, entry)
			state = state.Or(child.state.In("Deployment " + child.Name))
			node.Children = append(node.Children, child)
		}
	}
	node.Children = append(node.Children, resources...)
	for _, condition := range status.Conditions {
		if condition.Type == conditions.Paused || !conditions.IsStandard(condition.Type) && condition.Status != metav1.ConditionTrue {
			node.Notes = append(node.Notes, condition.Message)
		}
	}
	node.set(state)
	return node
}

func inventoryNode(ctx context.Context, c client.Client, entry common.InventoryEntry) Node {
	var deployment appsv1.Deployment
	if err := c.Get(ctx, client.ObjectKey{Namespace: entry.Namespace, Name: entry.Name}, &deployment); apierrors.IsNotFound(err) {
		return newNode(entry.Kind, entry.Namespace, entry.Name, conditions.Reconciling(common.ReasonMissing, "does not exist"))
	} else if err != nil {
		return newNode(entry.Kind, entry.Namespace, entry.Name, unreadable(err))
	}
	return deploymentNode(ctx, c, &deployment)
}

func deploymentNode(ctx context.Context, c client.Client, deployment *appsv1.Deployment) Node {
	pods, err := PodsOf(ctx, c, deployment)
	node := newNode("Deployment", deployment.Namespace, deployment.Name, health.Of(deployment, health.Evidence{Pods: pods}))
	if err != nil {
		node.Notes = []string{err.Error()}
	}
	for i := range pods {
		node.Children = append(node.Children, newNode("Pod", pods[i].Namespace, pods[i].Name, health.Pod(&pods[i])))
	}
	return node
}

// PodsOf returns the pods that a Deployment selects.
func PodsOf(ctx context.Context, c client.Client, deployment *appsv1.Deployment) ([]corev1.Pod, error) {
	selector, err := metav1.LabelSelectorAsSelector(deployment.Spec.Selector)
	if err != nil {
		return nil, err
	}
	var pods corev1.PodList
	err = c.List(ctx, &pods, client.InNamespace(deployment.Namespace), client.MatchingLabelsSelector{Selector: selector})
	return pods.Items, err
}

// resourcesOf returns the users' resources of one CRD, those that are not ready first.
func resourcesOf(ctx context.Context, c client.Client, definition string) ([]Node, error) {
	var crd apiextensionsv1.CustomResourceDefinition
	if err := c.Get(ctx, client.ObjectKey{Name: definition}, &crd); err != nil {
		return nil, err
	}
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(schema.GroupVersionKind{Group: crd.Spec.Group, Version: crd.Spec.Versions[0].Name, Kind: crd.Spec.Names.ListKind})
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
		node := newNode(item.GetKind(), item.GetNamespace(), item.GetName(), conditions.Read(&resource.Status, item.GetGeneration()))
		node.collapsible = true
		nodes = append(nodes, node)
	}
	slices.SortStableFunc(nodes, func(a, b Node) int { return cmp.Compare(b.state.Level, a.state.Level) })
	return nodes, nil
}
