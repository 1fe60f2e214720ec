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
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/health"
	"kingpost.io/kingpost/pkg/printable"
)

const (
	installPollInterval = 250 * time.Millisecond
	// pullPatience is how long the pulls of the manager's image may keep failing. The kubelet tries again after ten
	// seconds, so one failure of the registry does not end an install.
	pullPatience = 30 * time.Second
)

// waitForCRD waits until the API server serves a CRD.
func waitForCRD(ctx context.Context, c client.Client, name string) error {
	lastMessage := "not read yet"
	err := wait.PollUntilContextCancel(ctx, installPollInterval, true, func(ctx context.Context) (bool, error) {
		var crd apiextensionsv1.CustomResourceDefinition
		if err := c.Get(ctx, client.ObjectKey{Name: name}, &crd); err != nil {
			return false, err
		}
		state := health.Of(&crd, health.Evidence{})
		lastMessage = state.Message
		return state.IsReady(), nil
	})
	if err != nil && ctx.Err() != nil {
		return gaveUp(crdKind, name, lastMessage)
	}
	return err
}

// waitForDeployment waits until a Deployment has rolled out, and prints each new cause of the delay. It gives up before
// ctx ends if the image cannot be pulled.
func waitForDeployment(ctx context.Context, c client.Client, name client.ObjectKey, out io.Writer) error {
	lastMessage := "not read yet"
	lastWithoutPullFailure := time.Now()
	err := wait.PollUntilContextCancel(ctx, installPollInterval, true, func(ctx context.Context) (bool, error) {
		deployment, pods, err := readDeployment(ctx, c, name)
		if err != nil {
			return false, err
		}
		state := health.Of(deployment, health.Evidence{Pods: pods})
		if state.IsReady() {
			return true, nil
		}
		if state.Message != lastMessage {
			fmt.Fprintf(out, "Deployment %s: %s\n", name.Name, printable.OneLine(state.Message))
		}
		lastMessage = state.Message
		failure := pullFailure(deployment, pods)
		if failure.IsReady() {
			lastWithoutPullFailure = time.Now()
		} else if time.Since(lastWithoutPullFailure) >= pullPatience {
			return false, gaveUp("Deployment", name.Name,
				failure.Message+"; the kubelet keeps trying, so fix the registry, or --image or --pull-secret")
		}
		return false, nil
	})
	if err != nil && ctx.Err() != nil {
		return gaveUp("Deployment", name.Name, lastMessage)
	}
	return err
}

func gaveUp(kind, name, cause string) error {
	return fmt.Errorf("gave up waiting for %s %s: %s", kind, name, cause)
}

func readDeployment(
	ctx context.Context, c client.Client, name client.ObjectKey,
) (*appsv1.Deployment, []corev1.Pod, error) {
	deployment := &appsv1.Deployment{}
	if err := c.Get(ctx, name, deployment); err != nil {
		return nil, nil, err
	}
	pods, err := operand.SelectPods(ctx, c, name.Namespace, deployment.Spec.Selector)
	return deployment, pods, err
}

// pullFailure returns the state of a pod that cannot pull the Deployment's present image with its present pull
// secrets. It is ready if there is no such pod. The pod of an earlier, failed install does not count.
func pullFailure(deployment *appsv1.Deployment, pods []corev1.Pod) conditions.State {
	wanted := deployment.Spec.Template.Spec
	for _, pod := range pods {
		// A pod may have more pull secrets than its template, from its ServiceAccount.
		isMissing := func(secret corev1.LocalObjectReference) bool {
			return !slices.Contains(pod.Spec.ImagePullSecrets, secret)
		}
		isCurrent := pod.Spec.Containers[0].Image == wanted.Containers[0].Image &&
			!slices.ContainsFunc(wanted.ImagePullSecrets, isMissing)
		if state := health.Pod(&pod); isCurrent && state.Reason == common.ReasonImagePullFailed {
			return state
		}
	}
	return conditions.State{}
}
