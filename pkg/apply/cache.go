package apply

import (
	"context"
	"fmt"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

const (
	ownerIndex  = "owner"
	syncTimeout = 15 * time.Second
)

// Cache holds only objects that carry our managed-by label, so its size does not depend on what else is in the
// cluster. The engines of one process share it.
type Cache struct {
	informers cache.Cache
	managedBy string

	mu      sync.Mutex
	indexed map[schema.GroupVersionKind]bool
}

// NewCache adds a Cache to mgr, for objects labelled as managed by managedBy. A namespace limits it to that
// namespace, except for RoleBindings, which have to be where the right that they grant applies.
func NewCache(mgr manager.Manager, managedBy, namespace string) (*Cache, error) {
	options := cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{managedByLabel: managedBy}),
		DefaultTransform:     trim,
	}
	if namespace != "" {
		options.DefaultNamespaces = map[string]cache.Config{namespace: {}}
		options.ByObject = map[client.Object]cache.ByObject{&rbacv1.RoleBinding{}: {Namespaces: map[string]cache.Config{cache.AllNamespaces: {}}}}
	}
	informers, err := cache.New(mgr.GetConfig(), options)
	if err != nil {
		return nil, err
	}
	return &Cache{informers: informers, managedBy: managedBy, indexed: map[schema.GroupVersionKind]bool{}}, mgr.Add(startFirst{informers})
}

// startFirst makes the manager start a cache before its controllers.
type startFirst struct{ cache.Cache }

func (s startFirst) GetCache() cache.Cache { return s.Cache }

// trim drops the bulky parts that nothing reads.
func trim(obj any) (any, error) {
	switch obj := obj.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		obj.Spec.Versions = nil
	case *corev1.Pod:
		obj.Spec, obj.ManagedFields = corev1.PodSpec{}, nil
	}
	return obj, nil
}

// informer returns the synced informer for a kind, and starts it if need be.
func (c *Cache) informer(ctx context.Context, kind schema.GroupVersionKind) (cache.Informer, error) {
	if err := c.index(ctx, kind); err != nil {
		return nil, err
	}
	// An informer that is refused keeps trying in silence, and would block its caller for ever.
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	informer, err := c.informers.GetInformer(ctx, blank(kind))
	if err != nil {
		return nil, fmt.Errorf("cannot list and watch the kind %s: %w", kind.Kind, err)
	}
	return informer, nil
}

func (c *Cache) index(ctx context.Context, kind schema.GroupVersionKind) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.indexed[kind] {
		return nil
	}
	err := c.informers.IndexField(ctx, blank(kind), ownerIndex, func(obj client.Object) []string {
		return []string{obj.GetAnnotations()[ownerAnnotation]}
	})
	c.indexed[kind] = err == nil
	return err
}

// shapes returns an empty object and list for a kind. They are typed where more than metadata is read.
func shapes(kind schema.GroupVersionKind) (client.Object, client.ObjectList) {
	switch kind {
	case appsv1.SchemeGroupVersion.WithKind("Deployment"):
		return &appsv1.Deployment{}, &appsv1.DeploymentList{}
	case appsv1.SchemeGroupVersion.WithKind("StatefulSet"):
		return &appsv1.StatefulSet{}, &appsv1.StatefulSetList{}
	case autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"):
		return &autoscalingv2.HorizontalPodAutoscaler{}, &autoscalingv2.HorizontalPodAutoscalerList{}
	case apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition"):
		return &apiextensionsv1.CustomResourceDefinition{}, &apiextensionsv1.CustomResourceDefinitionList{}
	case corev1.SchemeGroupVersion.WithKind("Service"):
		return &corev1.Service{}, &corev1.ServiceList{}
	case corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"):
		return &corev1.PersistentVolumeClaim{}, &corev1.PersistentVolumeClaimList{}
	case podKind:
		return &corev1.Pod{}, &corev1.PodList{}
	}
	obj, list := &metav1.PartialObjectMetadata{}, &metav1.PartialObjectMetadataList{}
	obj.SetGroupVersionKind(kind)
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	return obj, list
}

func blank(kind schema.GroupVersionKind) client.Object {
	obj, _ := shapes(kind)
	return obj
}

func blankList(kind schema.GroupVersionKind) client.ObjectList {
	_, list := shapes(kind)
	return list
}
