package operand

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
)

// Resource is a user's resource.
type Resource struct {
	reconciler.Object
	Kind Kind
}

// String names the resource for a message.
func (r Resource) String() string { return r.Kind.Kind + " " + r.GetNamespace() + "/" + r.GetName() }

// Argument names the resource for a command line.
func (r Resource) Argument() string {
	return strings.ToLower(r.Kind.Kind) + "/" + r.GetName() + " -n " + r.GetNamespace()
}

// State returns what the resource's status says of its present spec.
func (r Resource) State() conditions.State {
	return conditions.Read(r.CommonStatus(), r.GetGeneration())
}

// Query selects resources. An empty field selects all.
type Query struct {
	Namespace string
	// Kind is the kind as the user wrote it.
	Kind string
	Name string
}

// ParseQuery reads a command's arguments, which are none, NAME, KIND/NAME or KIND NAME.
func ParseQuery(namespace string, args []string) (Query, error) {
	if problems := validation.IsDNS1123Label(namespace); namespace != "" && len(problems) > 0 {
		return Query{}, fmt.Errorf("--namespace: %q is not a namespace's name: %s", namespace, problems[0])
	}
	q := Query{Namespace: namespace}
	if len(args) == 0 {
		return q, nil
	}
	switch parts := strings.Split(strings.Join(args, "/"), "/"); {
	case len(parts) > 2 || slices.Contains(parts, ""):
		return q, fmt.Errorf("%q is not NAME or KIND/NAME", strings.Join(args, " "))
	case len(parts) == 2:
		q.Kind, q.Name = parts[0], parts[1]
	default:
		q.Name = parts[0]
	}
	if problems := validation.IsDNS1123Subdomain(q.Name); len(problems) > 0 {
		return q, fmt.Errorf("%q is not a resource's name: %s", q.Name, problems[0])
	}
	return q, nil
}

// Place says where a query looks.
func (q Query) Place() string {
	if q.Namespace == "" {
		return "all namespaces"
	}
	return "the namespace " + q.Namespace
}

// Found is the result of a query.
type Found struct {
	Resources []Resource
	// Refused names the kinds that the user may not read.
	Refused []string
}

// ErrForbidden means that a query has found nothing, and that the user may not read some of its kinds.
var ErrForbidden = errors.New("you may not read")

// Find returns the resources that a query selects, by kind. If there is none, the error says why.
func (c *Cluster) Find(ctx context.Context, q Query) (Found, error) {
	kinds, what := c.kinds, "resource of Kingpost"
	if q.Kind != "" {
		kind, err := c.kindNamed(q.Kind)
		if err != nil {
			return Found{}, err
		}
		kinds, what = []Kind{kind}, kind.Kind
	}
	var found Found
	isServed := false
	for _, kind := range kinds {
		resources, err := c.list(ctx, kind, q)
		switch {
		case meta.IsNoMatchError(err) || apierrors.IsNotFound(err):
			continue
		case apierrors.IsForbidden(err):
			found.Refused = append(found.Refused, kind.Kind)
		case err != nil:
			return Found{}, fmt.Errorf("list the kind %s: %w", kind.Kind, err)
		}
		found.Resources, isServed = append(found.Resources, resources...), true
	}
	switch {
	case len(found.Resources) > 0:
		return found, nil
	case !isServed:
		return found, fmt.Errorf("this cluster serves no %s: an admin has to install the component for it", what)
	case len(found.Refused) > 0:
		return found, fmt.Errorf("%w %s in %s", ErrForbidden, strings.Join(found.Refused, ", "), q.Place())
	case q.Name != "":
		what += " named " + q.Name
	}
	return found, fmt.Errorf("found no %s in %s", what, q.Place())
}

func (c *Cluster) list(ctx context.Context, kind Kind, q Query) ([]Resource, error) {
	empty, err := c.Scheme().New(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err != nil {
		return nil, err
	}
	list, _ := empty.(client.ObjectList)
	options := []client.ListOption{client.InNamespace(q.Namespace)}
	if q.Name != "" {
		options = append(options, client.MatchingFields{"metadata.name": q.Name})
	}
	if err := c.List(ctx, list, options...); err != nil {
		return nil, err
	}
	var resources []Resource
	err = meta.EachListItem(list, func(item runtime.Object) error {
		obj, _ := item.(reconciler.Object)
		resources = append(resources, Resource{Object: obj, Kind: kind})
		return nil
	})
	return resources, err
}

// FindOne returns the one resource that a query names. Among several of that name, it takes the one whose kind runs
// pods. It does not go by the pods themselves, or it would take a healthy cluster for a router that has never started.
func (c *Cluster) FindOne(ctx context.Context, q Query) (Resource, error) {
	found, err := c.Find(ctx, q)
	if err != nil {
		return Resource{}, err
	}
	matches := found.Resources
	if slices.ContainsFunc(matches, c.runsPods) {
		matches = slices.DeleteFunc(matches, func(r Resource) bool { return !c.runsPods(r) })
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	var choices []string
	for _, r := range matches {
		choices = append(choices, strings.ToLower(r.Kind.Kind)+"/"+r.GetName())
	}
	return Resource{}, fmt.Errorf("several resources are named %s: say %s", q.Name, strings.Join(choices, " or "))
}

// runsPods reports whether a resource is of a kind that has pods of its own.
func (c *Cluster) runsPods(r Resource) bool {
	_, ownsObjects := r.Object.(apply.Owner)
	_, isServed := c.ServerOf(r)
	return ownsObjects && !isServed
}

// Reread returns a resource as it is now. With an error, the result still has the kind and the name.
func (c *Cluster) Reread(ctx context.Context, r Resource) (Resource, error) {
	empty, err := c.Scheme().New(r.Kind.GroupVersionKind)
	if err != nil {
		return r, err
	}
	obj, _ := empty.(reconciler.Object)
	if err := c.Get(ctx, client.ObjectKeyFromObject(r), obj); err != nil {
		return r, err
	}
	return Resource{Object: obj, Kind: r.Kind}, nil
}

// ServerOf names the resource whose pods serve r, such as a topic's cluster. It makes no request, so the result has
// only the kind and the name until it is passed to Reread.
func (c *Cluster) ServerOf(r Resource) (server Resource, exists bool) {
	if r.Kind.Component.ServedBy == nil {
		return server, false
	}
	obj, exists := r.Kind.Component.ServedBy(r.Object).(reconciler.Object)
	if !exists {
		return server, false
	}
	kind, err := c.GroupVersionKindFor(obj)
	return Resource{Object: obj, Kind: Kind{GroupVersionKind: kind, Component: r.Kind.Component}}, err == nil
}

// Unseen says that something could not be read, and why.
func Unseen(what string, err error) string {
	if apierrors.IsForbidden(err) {
		return "you may not read " + what
	}
	return fmt.Sprintf("cannot read %s: %v", what, err)
}
