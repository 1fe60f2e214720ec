// Package operand finds users' resources and their pods for the commands. It needs no right beyond the resources'
// namespace, and says what it was not allowed to see.
package operand

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Kind is one of the kinds that users create.
type Kind struct {
	schema.GroupVersionKind
	// Component is the component whose controllers serve the kind.
	Component component.Component
}

// Cluster is a connection to a cluster that knows the users' kinds.
type Cluster struct {
	client.Client
	// Core has no time limit for a request, so it can follow a log.
	Core       corev1client.CoreV1Interface
	Discovery  *discovery.DiscoveryClient
	Components []component.Component

	kinds []Kind
}

// Connect returns a Cluster for the kinds of the given components.
func Connect(ctx context.Context, target cluster.Target, components []component.Component) (*Cluster, error) {
	scheme, err := cluster.NewScheme()
	if err != nil {
		return nil, err
	}
	c := &Cluster{Components: components}
	for _, component := range components {
		kinds, err := addKinds(scheme, component)
		if err != nil {
			return nil, err
		}
		c.kinds = append(c.kinds, kinds...)
	}
	config, err := target.Config(ctx)
	if err != nil {
		return nil, err
	}
	c.Client, err = cluster.NewClient(config, scheme)
	if err != nil {
		return nil, err
	}
	c.Discovery, err = discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	c.Core, err = corev1client.NewForConfig(config)
	return c, err
}

// Kinds returns the kinds that users create.
func (c *Cluster) Kinds() []Kind { return c.kinds }

// addKinds adds a component's kinds to a scheme, and returns them in alphabetical order.
func addKinds(scheme *runtime.Scheme, c component.Component) ([]Kind, error) {
	own := runtime.NewScheme()
	for _, s := range []*runtime.Scheme{own, scheme} {
		if err := c.AddToScheme(s); err != nil {
			return nil, err
		}
	}
	var kinds []Kind
	for kind := range own.AllKnownTypes() {
		obj, _ := own.New(kind) // The scheme knows the kind.
		if _, isResource := obj.(reconciler.Object); isResource {
			kinds = append(kinds, Kind{GroupVersionKind: kind, Component: c})
		}
	}
	slices.SortFunc(kinds, func(a, b Kind) int { return cmp.Compare(a.Kind, b.Kind) })
	return kinds, nil
}

// kindNamed returns the kind that kubectl would take a word for. The word is the kind, its plural or its short name,
// with or without its group.
func (c *Cluster) kindNamed(word string) (Kind, error) {
	name, group, _ := strings.Cut(strings.ToLower(word), ".")
	candidates := slices.DeleteFunc(slices.Clone(c.kinds), func(k Kind) bool { return group != "" && group != k.Group })
	if i := slices.IndexFunc(candidates, func(k Kind) bool { return strings.EqualFold(k.Kind, name) }); i >= 0 {
		return candidates[i], nil
	}
	for _, kind := range candidates {
		names, err := c.otherNames(kind)
		if err != nil {
			return Kind{}, err
		}
		if slices.Contains(names, name) {
			return kind, nil
		}
	}
	var known []string
	for _, kind := range c.kinds {
		known = append(known, strings.ToLower(kind.Kind))
	}
	return Kind{}, UnknownKindError(fmt.Sprintf("the kind %q is none of %s", word, strings.Join(known, ", ")))
}

// UnknownKindError says that a word names none of the users' kinds.
type UnknownKindError string

func (e UnknownKindError) Error() string { return string(e) }

// otherNames returns a kind's plural and short names, or nothing if the cluster does not serve the kind.
func (c *Cluster) otherNames(kind Kind) ([]string, error) {
	served, err := c.Discovery.ServerResourcesForGroupVersion(kind.GroupVersion().String())
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	for _, resource := range served.APIResources {
		if resource.Kind == kind.Kind && !strings.Contains(resource.Name, "/") {
			return append(resource.ShortNames, resource.Name), nil
		}
	}
	return nil, nil
}
