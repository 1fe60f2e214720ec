package backup

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	pollInterval = 500 * time.Millisecond
	// faultPatience is how long a wait puts up with a fault that another controller may yet overcome.
	faultPatience = 20 * time.Second
)

// Cluster is what a backup and a restore work with.
type Cluster struct {
	// Client has the snapshot API in its scheme.
	Client     client.Client
	Components []component.Component
	// Progress gets a line for each step.
	Progress io.Writer
}

// say prints a line of progress.
func (c Cluster) say(format string, args ...any) {
	fmt.Fprintln(c.Progress, printable.OneLine(fmt.Sprintf(format, args...)))
}

// pending is what a wait is still waiting for. The zero value ends the wait.
type pending struct {
	what string
	// isFault means that the wait is probably in vain. A fault that lasts ends the wait with an error.
	isFault bool
}

func waitingFor(format string, args ...any) pending {
	return pending{what: fmt.Sprintf(format, args...)}
}

// await calls check until nothing is pending, and prints what is pending whenever that changes.
func (c Cluster) await(ctx context.Context, check func() (pending, error)) error {
	var last pending
	for lastWithoutFault := time.Now(); ; {
		now, err := check()
		switch {
		case err != nil && (ctx.Err() == nil || last.what == ""):
			return err
		case err != nil:
			now = last
		case now.what == "":
			return nil
		case !now.isFault:
			lastWithoutFault = time.Now()
		}
		if ctx.Err() != nil || time.Since(lastWithoutFault) > faultPatience {
			return fmt.Errorf("gave up waiting for %s", now.what)
		}
		if now.what != last.what {
			c.say("Waiting for %s", now.what)
		}
		last = now
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval):
		}
	}
}

// find reads an object into obj, and reports whether it exists.
func (c Cluster) find(ctx context.Context, namespace, name string, obj client.Object) (bool, error) {
	err := c.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, obj)
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// liveCopy returns what the cluster has under an object's kind and name, or nil.
func (c Cluster) liveCopy(ctx context.Context, obj *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(obj.GroupVersionKind())
	if found, err := c.find(ctx, obj.GetNamespace(), obj.GetName(), live); !found {
		return nil, err
	}
	return live, nil
}

// listResources returns no resource for a kind that the cluster does not serve.
func (c Cluster) listResources(
	ctx context.Context, namespace string, kind schema.GroupVersionKind,
) (resources []*unstructured.Unstructured, err error) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	if err := c.Client.List(ctx, list, client.InNamespace(namespace)); err != nil && !meta.IsNoMatchError(err) {
		return nil, err
	}
	for i := range list.Items {
		if list.Items[i].GetDeletionTimestamp() == nil {
			resources = append(resources, &list.Items[i])
		}
	}
	return resources, nil
}

// listClusters returns the resources whose snapshots have to agree with each other.
func (c Cluster) listClusters(ctx context.Context, namespace string) (all []*unstructured.Unstructured, err error) {
	for _, kind := range kindsOf(c.Components) {
		if kind.Change == nil {
			continue
		}
		resources, err := c.listResources(ctx, namespace, kind.Kind)
		if err != nil {
			return nil, err
		}
		all = append(all, resources...)
	}
	return all, nil
}

// metadataPatch is merged into an object's metadata. A nil value removes its annotation.
type metadataPatch struct {
	// UID keeps the patch from reaching another object of the same name.
	UID           types.UID                   `json:"uid"`
	Annotations   map[string]*string          `json:"annotations,omitempty"`
	ManagedFields []metav1.ManagedFieldsEntry `json:"managedFields,omitempty"`
}

func (c Cluster) patchMetadata(ctx context.Context, obj *unstructured.Unstructured, metadata metadataPatch) error {
	metadata.UID = obj.GetUID()
	patch, err := json.Marshal(map[string]metadataPatch{"metadata": metadata})
	if err != nil {
		return err
	}
	return c.Client.Patch(ctx, obj, client.RawPatch(types.MergePatchType, patch))
}
