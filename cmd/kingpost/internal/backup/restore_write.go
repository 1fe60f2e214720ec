package backup

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
)

// bindingPrefixes start the annotations that tie a claim to its old volume and node.
var bindingPrefixes = []string{"pv.kubernetes.io/", "volume.kubernetes.io/", "volume.beta.kubernetes.io/"}

// write restores Secrets and claims before any resource, so that no controller generates a password or an empty volume.
func (r *restorer) write(ctx context.Context, w *work) error {
	if err := r.importContents(ctx, w.imports); err != nil {
		return err
	}
	failed := func(what, namespace string, err error) error {
		return fmt.Errorf("%s: %w; run the restore again to go on%s", what, err, r.orSkip(namespace))
	}
	for _, saved := range w.namespaces {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
			Name: saved.Name, Labels: saved.Labels, Annotations: saved.Annotations,
		}}
		r.makeNew(namespace)
		if err := r.Client.Create(ctx, namespace); err != nil {
			return failed("the namespace "+saved.Name, saved.Name, err)
		}
		w.renewed[saved.UID] = namespace.UID
		r.say("Restored the namespace %s.", saved.Name)
	}
	for _, saved := range w.dependencies {
		if err := r.createDependency(ctx, saved, w.renewed); err != nil {
			return failed(describe(saved), saved.GetNamespace(), err)
		}
		r.say("Restored %s.", describe(saved))
	}
	for _, im := range w.imports {
		if err := r.createClaim(ctx, im); err != nil {
			return failed("the claim "+im.Claim.Name, im.Claim.Namespace, err)
		}
	}
	for _, resource := range w.resources {
		if err := r.writeResource(ctx, resource); err != nil {
			return failed(describe(resource.saved), resource.saved.GetNamespace(), err)
		}
		r.say("Restored %s.", describe(resource.saved))
	}
	return nil
}

// makeNew removes what the old cluster gave an object, and marks the object as restored. With an old owner reference,
// the garbage collector would delete the object.
func (r *restorer) makeNew(obj metav1.Object) {
	obj.SetUID("")
	obj.SetResourceVersion("")
	obj.SetGeneration(0)
	obj.SetCreationTimestamp(metav1.Time{})
	obj.SetOwnerReferences(nil)
	obj.SetFinalizers(nil)
	obj.SetManagedFields(nil)
	annotations := map[string]string{}
	maps.Copy(annotations, obj.GetAnnotations())
	maps.DeleteFunc(annotations, func(key, _ string) bool {
		return slices.ContainsFunc(bindingPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	})
	annotations[common.RestoredAnnotation] = r.archive.ID
	obj.SetAnnotations(annotations)
}

// createDependency also tells a cluster the new UIDs of its tenants' namespaces, which then keep their topics.
func (r *restorer) createDependency(
	ctx context.Context, saved *unstructured.Unstructured, renewed map[types.UID]types.UID,
) error {
	obj := saved.DeepCopy()
	r.makeNew(obj)
	if obj.GroupVersionKind() != secretKind {
		return r.Client.Create(ctx, obj)
	}
	secret := &corev1.Secret{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, secret); err != nil {
		return err
	}
	for _, c := range r.Components {
		if c.Backup.RenewTenants == nil {
			continue
		}
		if err := c.Backup.RenewTenants(secret, renewed); err != nil {
			return err
		}
	}
	return r.Client.Create(ctx, secret)
}

// pausedCopy returns a resource as it is created. The pause keeps its controller from acting before the status is back.
func (r *restorer) pausedCopy(saved *unstructured.Unstructured) *unstructured.Unstructured {
	obj := saved.DeepCopy()
	r.makeNew(obj)
	delete(obj.Object, "status")
	annotations := obj.GetAnnotations()
	annotations[common.PausedAnnotation], annotations[common.RestoringAnnotation] = "true", "true"
	obj.SetAnnotations(annotations)
	return obj
}

// checkResources lets the API server judge each resource in a dry run. A resource whose namespace is missing is tried
// in the namespace default, whose quotas and policies say nothing about it.
func (r *restorer) checkResources(ctx context.Context, w *work) error {
	for _, resource := range w.resources {
		if resource.live != nil {
			continue
		}
		obj := r.pausedCopy(resource.saved)
		isElsewhere := slices.ContainsFunc(w.namespaces, func(n Namespace) bool { return n.Name == obj.GetNamespace() })
		if isElsewhere {
			obj.SetNamespace(metav1.NamespaceDefault)
		}
		err := r.Client.Create(ctx, obj, client.DryRunAll, client.FieldValidation(metav1.FieldValidationStrict))
		if err != nil && (!isElsewhere || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err)) {
			return fmt.Errorf("the cluster refuses %s, which Kingpost %q backed up: %w; mend that%s",
				describe(resource.saved), r.archive.Release, err, r.orSkip(resource.saved.GetNamespace()))
		}
	}
	return nil
}

func (r *restorer) writeResource(ctx context.Context, resource resourceWork) error {
	saved, live := resource.saved, resource.live
	if live == nil {
		live = r.pausedCopy(saved)
		if err := r.Client.Create(ctx, live); err != nil {
			return err
		}
	}
	if err := r.writeStatus(ctx, saved, live); err != nil {
		return err
	}
	// With its old field managers, the resource takes the next server-side apply as the original would have.
	patch := metadataPatch{
		Annotations: map[string]*string{common.RestoringAnnotation: nil},
		ManagedFields: slices.DeleteFunc(saved.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
			return entry.Subresource == "status"
		}),
	}
	if !common.IsPaused(saved) || isRestoring(saved) {
		patch.Annotations[common.PausedAnnotation] = nil
	}
	return r.patchMetadata(ctx, live, patch)
}

// writeStatus merges the lasting part of the saved status into the live one, which the controller may be writing too.
func (r *restorer) writeStatus(ctx context.Context, saved, live *unstructured.Unstructured) error {
	var status any
	if lasting := r.known.of(saved).LastingStatus; lasting != nil {
		status = lasting(saved)
	}
	if status == nil {
		return nil
	}
	patch, err := json.Marshal(map[string]any{"status": status})
	if err != nil {
		return err
	}
	return r.Client.Status().Patch(ctx, live, client.RawPatch(types.MergePatchType, patch))
}
