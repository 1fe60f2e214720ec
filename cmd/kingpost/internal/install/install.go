package install

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/status"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

const (
	installPollInterval = 250 * time.Millisecond
	fieldOwner          = client.FieldOwner("kingpost-install")
	crdKind             = "CustomResourceDefinition"
)

// Install applies the manifests and waits until the manager has rolled out, or ctx ends.
func (m Manifests) Install(ctx context.Context, c client.Client, out io.Writer) error {
	if err := m.checkExistingInstall(ctx, c, upgradeAdvice); err != nil {
		return err
	}
	fmt.Fprintf(out, "Applying %d objects, with the manager in namespace %s\n", len(m.objects), m.namespace)
	for _, obj := range m.objects {
		if err := ApplyObject(ctx, c, obj); err != nil {
			return fmt.Errorf("apply %s %s: %w", obj.GetKind(), obj.GetName(), err)
		}
		if err := waitUntilReady(ctx, c, obj, out); err != nil {
			return err
		}
	}
	switch err := m.waitForPlatformStatus(ctx, c); {
	case isAbsent(err):
		fmt.Fprintln(out, `The manager is running. Apply a Platform, then run "kingpost status --wait".`)
	case err != nil:
		return fmt.Errorf("wait for the manager to report on the Platform: %w", err)
	default:
		fmt.Fprintln(out, `The manager is running. To follow the components, run "kingpost status --wait".`)
	}
	return nil
}

// waitForPlatformStatus waits until the new manager has written the Platform's status. Until then the Platform is
// Ready for the old release, which would mislead whoever waits for Ready.
func (m Manifests) waitForPlatformStatus(ctx context.Context, c client.Client) error {
	return wait.PollUntilContextCancel(ctx, installPollInterval, true, func(ctx context.Context) (bool, error) {
		var platform platformv1.Platform
		err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, &platform)
		return platform.Status.ObservedImage == m.image, err
	})
}

// ApplyObject writes one object of the manifests, and does not wait for it.
func ApplyObject(ctx context.Context, c client.Client, obj *unstructured.Unstructured) error {
	if obj.GetKind() == "Namespace" {
		// An existing namespace is left alone. It may hold other pods, which our Pod Security label could lock out.
		if err := c.Get(ctx, client.ObjectKeyFromObject(obj), &corev1.Namespace{}); !apierrors.IsNotFound(err) {
			return err
		}
	}
	return c.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj.DeepCopy()), fieldOwner, client.ForceOwnership)
}

// WasAppliedByInstall reports whether "kingpost install" has written an object.
func WasAppliedByInstall(obj metav1.Object) bool {
	return slices.ContainsFunc(obj.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == string(fieldOwner)
	})
}

// waitUntilReady waits until a CRD or a Deployment is ready, and returns at once for any other kind. For a Deployment,
// it prints each new cause of the delay.
func waitUntilReady(ctx context.Context, c client.Client, obj *unstructured.Unstructured, out io.Writer) error {
	kind := obj.GetKind()
	if kind != crdKind && kind != "Deployment" {
		return nil
	}
	lastMessage := "not read yet"
	err := wait.PollUntilContextCancel(ctx, installPollInterval, true, func(ctx context.Context) (bool, error) {
		state, err := readHealth(ctx, c, obj)
		if err != nil {
			return false, err
		}
		if kind == "Deployment" && !state.IsReady() && state.Message != lastMessage {
			fmt.Fprintf(out, "Deployment %s: %s\n", obj.GetName(), state.Message)
		}
		lastMessage = state.Message
		return state.IsReady(), nil
	})
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("gave up waiting for %s %s: %s", kind, obj.GetName(), lastMessage)
	}
	return err
}

// readHealth returns the health of a CRD or a Deployment in the cluster.
func readHealth(ctx context.Context, c client.Client, obj *unstructured.Unstructured) (conditions.State, error) {
	if obj.GetKind() == crdKind {
		var crd apiextensionsv1.CustomResourceDefinition
		err := c.Get(ctx, client.ObjectKeyFromObject(obj), &crd)
		return health.Of(&crd, health.Evidence{}), err
	}
	var deployment appsv1.Deployment
	if err := c.Get(ctx, client.ObjectKeyFromObject(obj), &deployment); err != nil {
		return conditions.State{}, err
	}
	pods, err := status.PodsOf(ctx, c, &deployment)
	return health.Of(&deployment, health.Evidence{Pods: pods}), err
}
