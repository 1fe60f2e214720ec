package dryrun

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured/unstructuredscheme"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/applyconfigurations"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
)

// Judges reports whether a dry run would tell the truth about obj. It would not in a namespace that is yet to be made,
// or under a CRD that is yet to change.
func (c *Cluster) Judges(obj *unstructured.Unstructured) bool {
	if c.source.offline {
		return false
	}
	if crd := c.definition(obj.GroupVersionKind().GroupKind()); crd != nil && (crd.before == nil || !sameSpec(crd.before, crd.after)) {
		return false
	}
	namespace := c.planned[Ref{namespaceKind.GroupKind(), client.ObjectKey{Name: obj.GetNamespace()}}]
	return namespace == nil || namespace.before != nil
}

func sameSpec(a, b object) bool {
	return equality.Semantic.DeepEqual(a.Object["spec"], b.Object["spec"])
}

// lacksRight matches a refusal of the caller, where a controller would not be refused.
var lacksRight = regexp.MustCompile(`User ".*" cannot \w+ resource|attempting to grant RBAC permissions|cannot set (an ownerRef|blockOwnerDeletion)`)

// verdict makes a dry run of a write to obj, and notes a failure that says nothing about obj. stored may be nil.
func (c *Cluster) verdict(obj, stored object, ask func() error) error {
	ref, secrets := RefOf(obj), append(secretsIn(obj), secretsIn(stored)...)
	err := ask()
	if err == nil {
		return nil
	}
	said := err.Error()
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if answered { // A policy may quote what it refuses.
		status.ErrStatus.Message = secrets.Hide(status.ErrStatus.Message)
		if details := status.ErrStatus.Details; details != nil {
			for i := range details.Causes {
				details.Causes[i].Message = secrets.Hide(details.Causes[i].Message)
			}
		}
	}
	switch {
	case lacksRight.MatchString(said):
		return c.fail(fmt.Errorf("a dry run takes the same rights as the write: %w", err))
	case apierrors.IsConflict(err):
		return c.fail(fmt.Errorf("%s changed meanwhile; try again", ref))
	case !answered, apierrors.IsUnauthorized(err), apierrors.IsTooManyRequests(err), apierrors.IsTimeout(err), apierrors.IsServiceUnavailable(err),
		apierrors.IsInternalError(err) && !strings.Contains(said, "failed to create typed patch object"):
		return c.fail(fmt.Errorf("dry run of %s: %w", ref, err))
	}
	if needed := c.missed(ref.Namespace, said); needed != nil {
		c.Say(obj, conditions.Ready(common.ReasonUnchecked, "no dry run could check it, since %s does not exist yet", needed))
		return nil
	}
	return err
}

// notFound matches the name of what a refusal is for the lack of.
var notFound = regexp.MustCompile(`"([^"]+)" not found|with name (\S+) was found`)

// missed returns the object that a refusal in a namespace is for the lack of, if the preview has created it.
func (c *Cluster) missed(namespace, refusal string) *Ref {
	for _, match := range notFound.FindAllStringSubmatch(refusal, -1) {
		name := match[1] + match[2]
		for _, key := range []client.ObjectKey{{Namespace: namespace, Name: name}, {Name: name}} {
			for _, kind := range c.created[key] {
				ref := Ref{kind, key}
				if c.planned[ref].after != nil && strings.Contains(strings.ToLower(refusal), strings.ToLower(ref.Kind)) {
					return &ref
				}
			}
		}
	}
	return nil
}

// settle does what the API server and Kubernetes' controllers would after a write. old is nil for a new object.
func settle(obj, old object) {
	generation := int64(1)
	if old == nil {
		obj.SetUID(uuid.NewUUID())
		obj.SetCreationTimestamp(metav1.Now())
		obj.SetResourceVersion("")
	} else {
		obj.SetUID(old.GetUID())
		obj.SetCreationTimestamp(old.GetCreationTimestamp())
		if generation = old.GetGeneration(); !sameSpec(obj, old) {
			generation++
		}
	}
	obj.SetGeneration(generation)
	switch kind := obj.GetKind(); {
	case old != nil && sameSpec(obj, old):
		if obj.Object["status"] = old.Object["status"]; obj.Object["status"] == nil {
			delete(obj.Object, "status")
		}
	case kind == "CustomResourceDefinition" && old == nil:
		obj.Object["status"] = map[string]any{"conditions": []any{map[string]any{"type": "Established", "status": "True"}}}
	case kind == "Deployment" || kind == "StatefulSet":
		n, counted, _ := unstructured.NestedInt64(obj.Object, "spec", "replicas")
		if !counted {
			n = 1
		}
		obj.Object["status"] = map[string]any{"observedGeneration": generation, "replicas": n, "updatedReplicas": n, "readyReplicas": n, "availableReplicas": n}
	}
}

// applyHere is a server-side apply with no server, for an object that is no longer the stored one.
func applyHere(live, want object, manager string) (object, error) {
	kind := want.GroupVersionKind()
	types := managedfields.NewDeducedTypeConverter()
	if clientgoscheme.Scheme.Recognizes(kind) {
		types = applyconfigurations.NewTypeConverter(clientgoscheme.Scheme)
	}
	fields, err := managedfields.NewDefaultCRDFieldManager(types, oneVersion{}, unstructuredscheme.NewUnstructuredDefaulter(),
		unstructuredscheme.NewUnstructuredCreator(), kind, kind.GroupVersion(), "", nil)
	if err != nil {
		return nil, err
	}
	merged, err := fields.Apply(live.DeepCopy(), want, manager, true)
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	result := &unstructured.Unstructured{}
	text, err := runtime.Encode(unstructured.UnstructuredJSONScheme, merged) // For the Go types that the server's reply would have.
	if err != nil {
		return nil, err
	}
	return result, result.UnmarshalJSON(text)
}

// oneVersion takes every version of a kind for the same.
type oneVersion struct{ runtime.ObjectConvertor }

func (oneVersion) ConvertToVersion(in runtime.Object, _ runtime.GroupVersioner) (runtime.Object, error) {
	return in, nil
}

func (c *Cluster) mergeStrategically(like object, text, patch []byte) ([]byte, error) {
	typed, err := c.Scheme().New(like.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return strategicpatch.StrategicMergePatch(text, patch, typed)
}
