package install

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func podSpec(image string, pullSecrets ...string) corev1.PodSpec {
	spec := corev1.PodSpec{Containers: []corev1.Container{{Name: "manager", Image: image}}}
	for _, name := range pullSecrets {
		spec.ImagePullSecrets = append(spec.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
	return spec
}

func TestTheWaitEndsEarlyOnlyWhileThePresentImageCannotBePulled(t *testing.T) {
	const timeout = 5 * time.Minute
	for name, c := range map[string]struct {
		pod        corev1.PodSpec
		recoversIn time.Duration
		endsAfter  time.Duration
	}{
		"the present image":                 {pod: podSpec("new", "pull"), endsAfter: pullPatience},
		"a secret of the ServiceAccount":    {pod: podSpec("new", "pull", "account"), endsAfter: pullPatience},
		"a registry that fails once":        {pod: podSpec("new", "pull"), recoversIn: 10 * time.Second, endsAfter: timeout},
		"the image of an earlier install":   {pod: podSpec("typo", "pull"), endsAfter: timeout},
		"an earlier install with no secret": {pod: podSpec("new"), endsAfter: timeout},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				labels := map[string]string{"app": "manager"}
				manager := managerDeployment("home")
				manager.Spec.Selector = &metav1.LabelSelector{MatchLabels: labels}
				manager.Spec.Template.Spec = podSpec("new", "pull")
				pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "home", Name: "a", Labels: labels}, Spec: c.pod}
				pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
					Name: "manager", Image: c.pod.Containers[0].Image,
					State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff", Message: "not found"}},
				}}
				fakeClient := clusterWith(t, manager, pod)
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				defer cancel()
				if c.recoversIn > 0 {
					time.AfterFunc(c.recoversIn, func() {
						pod.Status.ContainerStatuses[0].State.Waiting.Reason = "ContainerCreating"
						assert.NoError(t, fakeClient.Status().Update(ctx, pod))
					})
				}

				began := time.Now()
				err := waitForDeployment(ctx, fakeClient, client.ObjectKeyFromObject(manager), io.Discard)
				assert.Equal(t, c.endsAfter, time.Since(began))
				require.ErrorContains(t, err, "gave up waiting for Deployment kingpost-operator: ")
				if c.endsAfter < timeout {
					require.ErrorContains(t, err, "kingpost-operator: cannot pull image new: not found")
				}
			})
		})
	}
}
