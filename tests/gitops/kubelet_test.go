//go:build integration

package gitops

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// kubelet reports every Deployment as rolled out. One in Kingpost's namespace also runs, as a process with the
// arguments, variables and account that the Deployment first had.
type kubelet struct {
	// held keeps rollouts from ending.
	held      atomic.Bool
	processes map[types.UID]*gexec.Session
}

func startKubelet() *kubelet {
	k := &kubelet{processes: map[types.UID]*gexec.Session{}}
	life, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	DeferCleanup(func() { cancel(); running.Wait() })
	running.Go(func() {
		defer GinkgoRecover()
		for ; life.Err() == nil; time.Sleep(100 * time.Millisecond) {
			k.sync()
		}
	})
	return k
}

func (k *kubelet) sync() {
	var all appsv1.DeploymentList
	Expect(cluster.List(ctx, &all)).To(Succeed())
	for uid, process := range k.processes {
		Expect(process.ExitCode()).To(Equal(-1), "%s has exited", process.Command)
		if !slices.ContainsFunc(all.Items, func(d appsv1.Deployment) bool { return d.UID == uid }) {
			process.Terminate().Wait(time.Minute)
			delete(k.processes, uid)
		}
	}
	for _, d := range all.Items {
		if d.Namespace == home && k.processes[d.UID] == nil {
			k.start(&d)
		}
		if n := *d.Spec.Replicas; d.Status.ObservedGeneration != d.Generation && !k.held.Load() {
			d.Status = appsv1.DeploymentStatus{
				ObservedGeneration: d.Generation, Replicas: n, UpdatedReplicas: n, ReadyReplicas: n, AvailableReplicas: n,
				Conditions: []appsv1.DeploymentCondition{
					{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue},
					{Type: appsv1.DeploymentProgressing, Status: corev1.ConditionTrue, Reason: "NewReplicaSetAvailable"},
				},
			}
			_ = cluster.Status().Update(ctx, &d) // The next round tries again.
		}
	}
}

func (k *kubelet) start(d *appsv1.Deployment) {
	pod, token := d.Spec.Template.Spec, &authenticationv1.TokenRequest{}
	Expect(cluster.SubResource("token").Create(ctx, Named[corev1.ServiceAccount](home, pod.ServiceAccountName), token)).To(Succeed())
	account := rest.AnonymousClientConfig(cluster.Config)
	account.BearerToken = token.Status.Token

	container := pod.Containers[0]
	cmd := cluster.Command(append(container.Args,
		"--kubeconfig", plane.WriteKubeconfig(d.Name, account), "--namespace", home, "--metrics-bind-address=0", "--health-probe-bind-address=0")...)
	if d.Name == "kingpost-traefik-officer" {
		cmd.Args = append(cmd.Args, "--traffic-metrics-bind-address=0", "--tenant-metrics-bind-address=0")
	}
	for _, variable := range container.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Env = append(cmd.Env, "OTEL_SDK_DISABLED=true") // The full Platform names a receiver that does not exist.
	k.processes[d.UID] = Run(cmd)
}
