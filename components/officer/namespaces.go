package officer

import (
	"context"
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"

	"kingpost.io/kingpost/pkg/watch"
)

// labelledNamespace is what a namespaceSelector needs of a namespace.
type labelledNamespace struct {
	name   string
	labels labels.Set
}

// namespaceWatch tells the targets of every namespace's labels, from the first call of ensureStarted.
type namespaceWatch struct {
	// watchCtx ends the watch.
	watchCtx context.Context
	client   dynamic.Interface
	targets  *targets

	mu         sync.Mutex
	list       *watch.List[*labelledNamespace]
	isObserved bool
}

// ensureStarted returns once the targets know all namespaces.
func (w *namespaceWatch) ensureStarted(ctx context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.isObserved {
		return nil
	}
	if w.list == nil {
		namespaces := w.client.Resource(corev1.SchemeGroupVersion.WithResource("namespaces"))
		summarise := func(obj *unstructured.Unstructured) *labelledNamespace {
			return &labelledNamespace{name: obj.GetName(), labels: obj.GetLabels()}
		}
		w.list = watch.Start(w.watchCtx, namespaces, watch.Selector{}, summarise, func() {})
	}
	if err := w.list.Observe(ctx, w.targets.setNamespace); err != nil {
		return fmt.Errorf("list every Namespace: %w", err)
	}
	w.isObserved = true
	return nil
}
