//go:build integration

package plan

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/pkg/clusterconfig"
	. "kingpost.io/kingpost/tests/internal/harness"
)

// running holds the pod that each controller's process was started from.
var running = map[string]corev1.PodSpec{}

// play does one round of the work of Kubernetes' controllers and of a kubelet, and returns the state that it found.
func play() snapshot {
	GinkgoHelper()
	now := take()
	collectGarbage(now)
	for _, name := range Names {
		runController(name)
	}
	var deployments appsv1.DeploymentList
	var sets appsv1.StatefulSetList
	Expect(plane.List(ctx, &deployments)).To(Succeed())
	Expect(plane.List(ctx, &sets)).To(Succeed())
	for _, d := range deployments.Items {
		pod, isController := running[strings.TrimPrefix(d.Name, "kingpost-")]
		if d.Status.ObservedGeneration != d.Generation && (!isController || reflect.DeepEqual(pod, d.Spec.Template.Spec)) {
			plane.RollOut(&d)
		}
	}
	for _, set := range sets.Items {
		if set.Status.ObservedGeneration != set.Generation {
			rollOutBroker(&set)
		}
	}
	return now
}

func collectGarbage(now snapshot) {
	exists := map[types.UID]bool{}
	for _, obj := range now {
		exists[obj.GetUID()] = true
	}
	for _, obj := range now {
		// The snapshot lists the owners' kinds last, so it has the owner of each object that it has.
		if owners := obj.GetOwnerReferences(); len(owners) > 0 && !slices.ContainsFunc(owners, func(o metav1.OwnerReference) bool { return exists[o.UID] }) {
			_ = plane.Delete(ctx, obj.DeepCopy(), client.Preconditions{UID: new(obj.GetUID())}) // The next round tries again.
		}
	}
}

// runController keeps a process with the arguments, environment and bundle that the component's Deployment asks for.
func runController(name string) {
	d, err := Live(plane.Cluster, Controller(name))()
	Expect(client.IgnoreNotFound(err)).To(Succeed())
	pod := d.Spec.Template.Spec
	if old, runs := running[name]; reflect.DeepEqual(old, pod) {
		return
	} else if runs {
		plane.Stop(name)
		delete(running, name)
	}
	if err != nil {
		return
	}
	host := Fetch(plane.Cluster, Named[corev1.Service]("default", "kubernetes")).Spec.ClusterIP
	plane.Env = []string{"KUBERNETES_SERVICE_HOST=" + host}
	for _, v := range pod.Containers[0].Env {
		plane.Env = append(plane.Env, v.Name+"="+strings.ReplaceAll(v.Value, "$(KUBERNETES_SERVICE_HOST)", host))
	}
	for _, v := range pod.Volumes {
		for key, content := range Fetch(plane.Cluster, Named[corev1.ConfigMap](Home, v.ConfigMap.Name)).Data {
			Expect(os.WriteFile(filepath.Join(plane.Work, key), []byte(content), 0o600)).To(Succeed())
		}
	}
	var flags []string
	for _, arg := range pod.Containers[0].Args[2:] {
		flags = append(flags, strings.Replace(arg, clusterconfig.BundleFolder, plane.Work, 1))
	}
	plane.Start(name, flags...)
	running[name], plane.Env = pod, nil
}

// rollOutBroker replaces the pod. It never gets an address, so nothing tries to talk to it.
func rollOutBroker(set *appsv1.StatefulSet) {
	pod := &corev1.Pod{ObjectMeta: *set.Spec.Template.ObjectMeta.DeepCopy(), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "broker", Image: "none"}}}}
	pod.Namespace, pod.Name, pod.OwnerReferences = set.Namespace, set.Name+"-0", []metav1.OwnerReference{*metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("StatefulSet"))}
	Expect(client.IgnoreNotFound(plane.Delete(ctx, pod.DeepCopy()))).To(Succeed())
	Expect(plane.Create(ctx, pod)).To(Succeed())
	set.Status = appsv1.StatefulSetStatus{ObservedGeneration: set.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
	_ = plane.Status().Update(ctx, set) // The next round tries again.
}
