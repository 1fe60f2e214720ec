package platform

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/optionalapi"
	"kingpost.io/kingpost/pkg/watch"
)

// census counts the users' resources of removed components. It finds their kinds in the CRDs that the components left,
// and watches only while there is something to count. Only the Platform's loop calls it.
type census struct {
	life   context.Context
	client dynamic.Interface
	wake   func()

	definitions *watch.List[definition]
	resources   map[definition]*watch.List[struct{}]
}

// definition is a CRD that a component installed. It is zero for one that is not served.
type definition struct {
	owner    string // the internal kind
	uid      types.UID
	kind     string
	resource schema.GroupVersionResource
}

func newCensus(life context.Context, client dynamic.Interface) *census {
	return &census{life: life, client: client, resources: map[definition]*watch.List[struct{}]{}}
}

// Start implements source.Source.
func (c *census) Start(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	c.wake = func() { queue.Add(reconcile.Request{NamespacedName: client.ObjectKey{Name: platformv1.Name}}) }
	return nil
}

// String names the source in logs.
func (c *census) String() string { return "resources of removed components" }

func definitionOf(obj *unstructured.Unstructured) definition {
	crd := optionalapi.Served(obj)
	if crd == nil {
		return definition{}
	}
	owner, _ := apply.OwnerOf(crd)
	version, _ := apihelpers.GetCRDStorageVersion(crd) // The server accepts no CRD without one.
	return definition{owner, crd.UID, crd.Spec.Names.Kind, schema.GroupVersionResource{Group: crd.Spec.Group, Version: version, Resource: crd.Spec.Names.Plural}}
}

// count returns how many resources there are of each kind that the internal kind owner installed, if any.
func (c *census) count(ctx context.Context, owner string) (map[string]int32, error) {
	if c.definitions == nil {
		c.definitions = watch.Start(c.life, c.client.Resource(optionalapi.Definitions), watch.Selector{Labels: apply.ManagedByLabel + "=kingpost"}, definitionOf, c.wake)
	}
	definitions, err := c.definitions.Items(ctx)
	if err != nil {
		return nil, err
	}
	c.stop(func(d definition) bool { return !slices.Contains(definitions, d) })
	counts := map[string]int32{}
	for _, d := range definitions {
		if d.owner != owner {
			continue
		}
		if c.resources[d] == nil {
			c.resources[d] = watch.Start(c.life, c.client.Resource(d.resource), watch.Selector{}, watch.Nothing, c.wake)
		}
		found, err := c.resources[d].Items(ctx)
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			counts[d.kind] = int32(len(found))
		}
	}
	return counts, nil
}

// skip ends the count for one internal kind, and rest for all.
func (c *census) skip(owner string) { c.stop(func(d definition) bool { return d.owner == owner }) }
func (c *census) rest()             { c.stop(func(definition) bool { return true }) }

func (c *census) stop(which func(definition) bool) {
	for d, list := range c.resources {
		if which(d) {
			list.Stop()
			delete(c.resources, d)
		}
	}
}
