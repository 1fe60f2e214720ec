package install

import (
	"context"
	"fmt"
	"io"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/cmd/kingpost/internal/status"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
)

const (
	managerName  = "kingpost-operator"
	pollInterval = 250 * time.Millisecond
	fieldOwner   = client.FieldOwner("kingpost-install")
)

// Install applies the manifests and waits until the manager has rolled out, or ctx ends.
func (m Manifests) Install(ctx context.Context, c client.Client, out io.Writer) error {
	if err := m.refuseOthers(ctx, c, upgrading); err != nil {
		return err
	}
	fmt.Fprintf(out, "Applying %d objects, with the manager in namespace %s\n", len(m.objects), m.namespace)
	for _, obj := range m.objects {
		if err := put(ctx, c, obj.DeepCopy()); err != nil {
			return fmt.Errorf("apply %s %s: %w", obj.GetKind(), obj.GetName(), err)
		}
		if err := await(ctx, c, obj, out); err != nil {
			return err
		}
	}
	next, err := m.awaitTakeover(ctx, c)
	if err == nil {
		fmt.Fprintf(out, "The manager is running. %s \"kingpost status --wait\".\n", next)
	}
	return err
}

// awaitTakeover waits until the new manager has reported on the Platform, if there is one, and says what to do next.
// Until then the Platform is Ready for the old release, and whoever waits for that would be misled.
func (m Manifests) awaitTakeover(ctx context.Context, c client.Client) (next string, err error) {
	err = wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		var p platformv1.Platform
		err := c.Get(ctx, client.ObjectKey{Name: platformv1.Name}, &p)
		return p.Status.ObservedImage == m.image, err
	})
	switch {
	case apierrors.IsNotFound(err) || meta.IsNoMatchError(err):
		return "Apply a Platform, then run", nil
	case err != nil:
		return "", fmt.Errorf("wait for the manager to report on the Platform: %w", err)
	}
	return "To follow the components, run", nil
}

func put(ctx context.Context, c client.Client, obj *unstructured.Unstructured) error {
	if obj.GetKind() == "Namespace" {
		// One that exists may hold others' pods, which its Pod Security label could lock out.
		if err := c.Get(ctx, client.ObjectKeyFromObject(obj), &corev1.Namespace{}); !apierrors.IsNotFound(err) {
			return err
		}
	}
	return c.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj), fieldOwner, client.ForceOwnership)
}

// await waits for a CRD or a Deployment to be ready, and tells of each new cause of delay on a Deployment.
func await(ctx context.Context, c client.Client, obj *unstructured.Unstructured, out io.Writer) error {
	if obj.GetKind() != "CustomResourceDefinition" && obj.GetKind() != "Deployment" {
		return nil
	}
	last := conditions.Reconciling("Unread", "not read yet")
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		state, err := judge(ctx, c, obj)
		if err != nil {
			return false, err
		}
		if state.Message != last.Message && !state.IsReady() && obj.GetKind() == "Deployment" {
			fmt.Fprintf(out, "Deployment %s: %s\n", obj.GetName(), state.Message)
		}
		last = state
		return state.IsReady(), nil
	})
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("gave up waiting for %s %s: %s", obj.GetKind(), obj.GetName(), last.Message)
	}
	return err
}

func judge(ctx context.Context, c client.Client, obj *unstructured.Unstructured) (conditions.State, error) {
	if obj.GetKind() != "Deployment" {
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
