package component

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/lookup"
)

var namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")

// prepareNamespace creates the default namespace if need be. The state is ready if the service may run where its block
// says.
func (p *sharedPass) prepareNamespace(ctx context.Context) conditions.State {
	name := p.wanted.GetNamespace()
	field := p.field() + ".namespace"
	namespace := p.findNamespace(name)
	var earlier *unstructured.Unstructured
	if p.find(name) == nil {
		earlier = p.findEarlier(name)
	}
	isNamed := p.service.Build(p.internal).GetNamespace() != ""

	switch {
	case p.finder.Err() != nil:
		return p.lookupFailure()
	case name == p.release.Namespace:
		return conditions.Stalled(common.ReasonInvalidSpec,
			"%s: cannot be %s, where Kingpost's own accounts are; name another namespace", field, name)
	case earlier != nil:
		return conditions.Stalled(platformv1.ReasonNamespaceChanged,
			"%s: %s %s runs in the namespace %s, and its data and keys would not move to %s; "+
				"name the old namespace again, or delete that resource to start afresh",
			field, earlier.GetKind(), earlier.GetName(), earlier.GetNamespace(), name)
	case namespace == nil && name == platformv1.ServicesNamespace:
		return p.createNamespace(ctx, name)
	case namespace == nil:
		return conditions.Reconciling(platformv1.ReasonNamespaceMissing,
			"%s: the namespace %s does not exist, and Kingpost creates only %s", field, name, platformv1.ServicesNamespace)
	case namespace.DeletionTimestamp != nil:
		return conditions.Reconciling(common.ReasonTerminating, "%s: its namespace %s is being deleted", p.field(), name)
	case !isNamed && !isKingposts(namespace):
		// Where teams create their own namespaces, one of them could have taken the name, and would get all the data.
		return conditions.Stalled(common.ReasonNotOurs,
			"%s: the namespace %s exists, and Kingpost did not create it; "+
				"if only admins have rights there, name it in this field", field, name)
	}
	return conditions.State{}
}

func (p *sharedPass) findNamespace(name string) *metav1.PartialObjectMetadata {
	return lookup.Get[metav1.PartialObjectMetadata](p.finder, namespaceKind, "", name)
}

// isKingposts reports whether a namespace exists, and the manager has created it.
func isKingposts(namespace *metav1.PartialObjectMetadata) bool {
	return namespace != nil && namespace.Labels[common.ManagedByLabel] == managedBy
}

func (p *sharedPass) createNamespace(ctx context.Context, name string) conditions.State {
	namespace := &unstructured.Unstructured{}
	namespace.SetGroupVersionKind(namespaceKind)
	namespace.SetName(name)
	state := p.engine.CreateUnowned(ctx, namespace)
	if state.IsReady() {
		return state
	}
	p.retryAfter = sharedRetryDelay
	return state.About("Namespace " + name).About(p.service.Field)
}

// lookupFailure returns the state for the finder's error, and asks for another pass.
func (p *sharedPass) lookupFailure() conditions.State {
	p.retryAfter = sharedRetryDelay
	return conditions.Reconciling(common.ReasonRetrying, "%s: %v", p.service.Field, p.finder.Err())
}
