package component

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/watch"
)

// sharedRetryDelay is the wait after a failed request for a shared service, if no event will tell of its cause's end.
const sharedRetryDelay = 10 * time.Second

// buildSharedResource returns the resource that a component's block asks for, before any patch, or nil.
func buildSharedResource(
	service *component.SharedService, internal component.Resource, kingpostNamespace string,
) (*unstructured.Unstructured, error) {
	if service == nil {
		return nil, nil
	}
	typed := service.Build(internal)
	if typed == nil {
		return nil, nil
	}
	resource, err := toUnstructured(typed)
	return identify(resource, service, kingpostNamespace), err
}

// identify gives a shared service's resource its kind, its name and its namespace, and returns it.
func identify(
	resource *unstructured.Unstructured, service *component.SharedService, kingpostNamespace string,
) *unstructured.Unstructured {
	resource.SetGroupVersionKind(service.Kind)
	resource.SetName(service.Name)
	if service.HasData {
		resource.SetNamespace(cmp.Or(resource.GetNamespace(), platformv1.ServicesNamespace))
	} else {
		resource.SetNamespace(kingpostNamespace)
	}
	return resource
}

// sharedPass is one reconcile's work on a component's shared service. A fault of that service never keeps the
// component's controller from being applied.
type sharedPass struct {
	*installer
	service  *component.SharedService
	internal component.Resource
	finder   lookup.FallibleFinder
	// kindIsServed means that the CRD of the service's kind is established.
	kindIsServed bool
	// recordedInPlatform is where the service was before the internal resource was last created, or nil.
	recordedInPlatform *platformv1.SharedService

	// wanted is the resource as it is rendered, or nil if the block is left out.
	wanted *unstructured.Unstructured
	// obstacle, unless it is ready, says why wanted is not applied.
	obstacle   conditions.State
	retryAfter time.Duration
}

// beginShared returns the pass for a component's shared service, and a function that ends the pass. The pass is nil if
// the component has no such service.
func (i *installer) beginShared(ctx context.Context, internal component.Resource) (*sharedPass, func(), error) {
	service := i.component.Shared
	if service == nil {
		return nil, func() {}, nil
	}
	crdName := watch.ResourceOf(service.Kind).GroupResource().String()
	crd, err := apply.Get(ctx, i.engine, internal,
		&apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: crdName}})
	p := &sharedPass{
		installer:    i,
		service:      service,
		internal:     internal,
		kindIsServed: crd != nil && health.Of(crd, health.Evidence{}).IsReady(),
	}
	var platform platformv1.Platform
	platformErr := client.IgnoreNotFound(i.reader.Get(ctx, client.ObjectKey{Name: platformv1.Name}, &platform))
	p.recordedInPlatform = i.component.Summary(&platform.Status.Components).Shared
	var end func()
	p.finder, end = i.beginLookups(ctx, func(kind schema.GroupVersionKind) (bool, error) {
		return kind != service.Kind || p.kindIsServed, nil
	})
	return p, end, errors.Join(err, platformErr)
}

// objectsToApply returns the service's resource, unless the block is left out or something stands in the way.
func (p *sharedPass) objectsToApply(ctx context.Context, wanted *unstructured.Unstructured) []client.Object {
	if wanted == nil {
		return nil
	}
	p.wanted = wanted
	switch {
	case !p.kindIsServed:
		p.obstacle = conditions.Reconciling(common.ReasonNotEstablished, "waits for its CRD")
	case p.service.HasData:
		apply.Keep(wanted)
		p.obstacle = p.prepareNamespace(ctx)
	default:
		wanted.SetOwnerReferences(platformAsOwner(p.internal))
	}
	if !p.obstacle.IsReady() {
		return nil
	}
	return []client.Object{apply.Independent(wanted)}
}

// find returns the service's resource in a namespace, or nil if there is none that the manager has applied.
func (p *sharedPass) find(namespace string) *unstructured.Unstructured {
	for _, found := range p.finder.Find(lookup.Query{Kind: p.service.Kind, Namespace: namespace, Name: p.service.Name}) {
		if kind, _ := apply.OwnerOf(found); kind == p.engine.OwnerKind() {
			return found
		}
	}
	return nil
}

// findEarlier returns the resource that an earlier spec had, outside the namespace except. It looks only where the
// status or the default says, since a tenant can give any name and annotation to a resource in its own namespace.
func (p *sharedPass) findEarlier(except string) *unstructured.Unstructured {
	var namespaces []string
	if recorded := cmp.Or(p.internal.ComponentStatus().Shared, p.recordedInPlatform); recorded != nil {
		namespaces = append(namespaces, recorded.Namespace)
	}
	if except != platformv1.ServicesNamespace && isKingposts(p.findNamespace(platformv1.ServicesNamespace)) {
		namespaces = append(namespaces, platformv1.ServicesNamespace)
	}
	for _, namespace := range slices.DeleteFunc(namespaces, func(name string) bool { return name == except }) {
		if found := p.find(namespace); found != nil {
			return found
		}
	}
	return nil
}

// field returns the path of the service's block in the Platform.
func (p *sharedPass) field() string {
	return fmt.Sprintf("spec.components.%s.%s", platformFieldName(p.component.Name), p.service.Field)
}
