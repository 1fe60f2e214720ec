package install

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	fieldOwner = client.FieldOwner("kingpost-install")
	crdKind    = "CustomResourceDefinition"
)

// Install applies the manifests and waits until the manager has rolled out, or ctx ends.
func (m Manifests) Install(ctx context.Context, c client.Client, out io.Writer) error {
	if err := m.checkExistingInstall(ctx, c, upgradeAdvice); err != nil {
		return err
	}
	installed, err := InstalledSettings(ctx, c)
	if err != nil {
		return err
	}
	m.describeChanges(installed, out)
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

// describeChanges says what becomes of an installed manager's image and pull secrets.
func (m Manifests) describeChanges(installed Settings, out io.Writer) {
	if installed.Image != "" && installed.Image != m.image {
		fmt.Fprintf(out, "Replacing the image %s with %s\n", printable.Text(installed.Image), m.image)
	}
	var kept, removed []string
	for _, name := range installed.PullSecrets {
		if slices.Contains(m.pullSecrets, name) {
			kept = append(kept, name)
		} else {
			removed = append(removed, name)
		}
	}
	if len(kept) > 0 {
		fmt.Fprintf(out, "Keeping the pull secrets: %s\n", strings.Join(kept, ", "))
	}
	if len(removed) > 0 {
		fmt.Fprintf(out, "No longer setting the pull secrets: %s\n", printable.Text(strings.Join(removed, ", ")))
	}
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

// waitUntilReady waits until a CRD or a Deployment is ready, and returns at once for any other kind.
func waitUntilReady(ctx context.Context, c client.Client, obj *unstructured.Unstructured, out io.Writer) error {
	switch obj.GetKind() {
	case crdKind:
		return waitForCRD(ctx, c, obj.GetName())
	case "Deployment":
		return waitForDeployment(ctx, c, client.ObjectKeyFromObject(obj), out)
	}
	return nil
}
