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

// Source is the cluster as it is. It asks each question once, so all previews over it start from the same state.
type Source struct {
	client  client.Client
	offline bool
	answers map[lookup.Query][]object
	lacking map[schema.GroupVersionKind]error
}

// Online returns the Source behind c.
func Online(c client.Client) *Source {
	return &Source{client: client.NewDryRunClient(c), answers: map[lookup.Query][]object{}, lacking: map[schema.GroupVersionKind]error{}}
}

// Offline returns a Source that serves every kind, and holds nothing.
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
	if found, known := s.answers[q]; known || s.offline || s.lacking[q.Kind] != nil {
		return found, s.lacking[q.Kind]
	}
	found, err := s.ask(ctx, q)
	if meta.IsNoMatchError(err) {
		s.lacking[q.Kind] = err
	}
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	for i, obj := range found {
		one := lookup.Query{Kind: q.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}
		if len(s.answers[one]) == 0 {
			s.answers[one] = []object{obj}
		}
		found[i] = s.answers[one][0]
	}
	s.answers[q] = found
	return found, nil
}

func (s *Source) ask(ctx context.Context, q lookup.Query) (found []object, err error) {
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
	err = s.client.List(ctx, &list, &client.ListOptions{Namespace: q.Namespace, Raw: &metav1.ListOptions{LabelSelector: q.Labels}})
	for i := range list.Items {
		found = append(found, &list.Items[i])
	}
	return found, err
}
