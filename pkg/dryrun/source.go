package dryrun

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/lookup"
)

// Source reads the real cluster. It caches the answer to each query, so all previews over one Source start from the
// same state.
type Source struct {
	client  client.Client
	offline bool
	answers map[lookup.Query][]object
	// unserved holds the error for each kind that the cluster does not serve.
	unserved map[schema.GroupVersionKind]error
	// limits is nil unless the caller may read only some namespaces.
	limits *limits
}

// Online returns a Source that reads the cluster through c.
func Online(c client.Client) *Source {
	return &Source{
		client:   client.NewDryRunClient(c),
		answers:  map[lookup.Query][]object{},
		unserved: map[schema.GroupVersionKind]error{},
	}
}

// Offline returns a Source with no cluster behind it. It serves every kind, and has no objects.
func Offline(scheme *runtime.Scheme) (*Source, error) {
	// With no kind mapped to a resource, this client can make no request.
	c, err := client.New(&rest.Config{}, client.Options{Scheme: scheme, Mapper: meta.NewDefaultRESTMapper(nil)})
	return &Source{client: c, offline: true}, err
}

// IsOffline reports whether there is no cluster behind s.
func (s *Source) IsOffline() bool { return s.offline }

func (s *Source) get(ctx context.Context, kind schema.GroupVersionKind, name client.ObjectKey) (object, error) {
	found, err := s.list(ctx, lookup.Query{Kind: kind, Namespace: name.Namespace, Name: name.Name})
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

func (s *Source) list(ctx context.Context, q lookup.Query) ([]object, error) {
	if found, cached := s.answers[q]; cached || s.offline || s.unserved[q.Kind] != nil {
		return found, s.unserved[q.Kind]
	}
	found, err := s.fetch(ctx, q)
	if s.limits.hide(q, err) {
		found, err = nil, nil
		if q.Namespace == metav1.NamespaceAll && q.Name == "" {
			found, err = s.listEachNamespace(ctx, q)
		}
	}
	if meta.IsNoMatchError(err) {
		s.unserved[q.Kind] = err
	}
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	// An object keeps the content that it had when it was first read, whichever query finds it later.
	for i, obj := range found {
		byName := lookup.Query{Kind: q.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}
		if len(s.answers[byName]) == 0 {
			s.answers[byName] = []object{obj}
		}
		found[i] = s.answers[byName][0]
	}
	s.answers[q] = found
	return found, nil
}

func (s *Source) fetch(ctx context.Context, q lookup.Query) (found []object, err error) {
	if q.Name != "" {
		obj := &unstructured.Unstructured{}
		obj.SetGroupVersionKind(q.Kind)
		if err := s.client.Get(ctx, client.ObjectKey{Namespace: q.Namespace, Name: q.Name}, obj); err != nil {
			return nil, err
		}
		return []object{obj}, nil
	}
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(q.Kind.GroupVersion().WithKind(q.Kind.Kind + "List"))
	options := &client.ListOptions{Namespace: q.Namespace, Raw: &metav1.ListOptions{LabelSelector: q.Labels}}
	err = s.client.List(ctx, &list, options)
	for i := range list.Items {
		found = append(found, &list.Items[i])
	}
	return found, err
}
