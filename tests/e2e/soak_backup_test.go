//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// backedUp is in the order of a restore: what holds data comes first, and the rest goes by name.
const backedUp = "secrets,configmaps,serviceaccounts,persistentvolumeclaims,deployments,ingresses,networkpolicies,poddisruptionbudgets," +
	"semanticrouters,services,statefulsets,streamlineclusters,streamlinetopics,streamlineusers,urlperformances"

// restoreFromBackup loses the Platform and every object of the users', and creates them again on the same volumes.
func (s soak) restoreFromBackup(work func()) {
	// Some tools keep owner references, and the garbage collector then deletes what has one.
	keepOwners, controllersFirst, bare := s.IntN(2) == 0, s.IntN(2) == 0, s.IntN(2) == 0
	By(fmt.Sprintf("keeping old owner references: %t; controllers first: %t; only what cannot be made anew: %t", keepOwners, controllersFirst, bare))
	platform, objects := backUp("platforms"), backUp("-n", s.namespace, backedUp)
	for _, volume := range s.volumes {
		cluster.Edit(Named[corev1.PersistentVolume]("", volume), `spec: {persistentVolumeReclaimPolicy: Retain}`)
	}

	// A running controller would take the loss for its user's wish, and delete the topics.
	kubectl("delete", "platform", "default", "--cascade=foreground", "--timeout=2m")
	for _, obj := range slices.Backward(objects) {
		Expect(client.IgnoreNotFound(cluster.Delete(ctx, obj))).To(Succeed())
	}
	Eventually(func() string {
		s.kafka.stopPods()
		return kubectl("get", "-n", s.namespace, "pods,pvc,secrets,deployments,statefulsets,streamlinetopics,streamlineusers", "-o", "name")
	}, rollout, "1s").Should(BeEmpty())
	for _, volume := range s.volumes {
		cluster.Edit(Named[corev1.PersistentVolume]("", volume), `spec: {claimRef: {uid: null, resourceVersion: null}}`)
	}

	objects = slices.DeleteFunc(objects, func(obj *unstructured.Unstructured) bool {
		return bare && obj.GetAnnotations()["kingpost.io/owner"] != "" && obj.GetKind() != "Secret" && obj.GetKind() != "PersistentVolumeClaim"
	})
	if controllersFirst {
		restore(platform, false)
		for _, name := range Names {
			replicasOf(name)
		}
		restore(objects, keepOwners)
	} else {
		restore(slices.Concat(objects, platform), keepOwners)
	}
	// A resource deletes its topic only once it has seen it.
	s.timed("restore, until Ready", func() { Eventually(s.converged, rollout, "1s").Should(Succeed()) })
	work()
}

func backUp(args ...string) []*unstructured.Unstructured {
	GinkgoHelper()
	var list struct{ Items []*unstructured.Unstructured }
	Expect(json.Unmarshal([]byte(kubectl(append([]string{"get", "-o", "json"}, args...)...)), &list)).To(Succeed())
	return list.Items
}

// restore creates objects without what their old cluster gave them. It leaves those that a controller has made meanwhile.
func restore(objects []*unstructured.Unstructured, keepOwners bool) {
	GinkgoHelper()
	for _, obj := range objects {
		unstructured.RemoveNestedField(obj.Object, "status")
		for _, field := range []string{"uid", "resourceVersion", "creationTimestamp", "generation"} {
			unstructured.RemoveNestedField(obj.Object, "metadata", field)
		}
		for _, annotation := range []string{"pv.kubernetes.io/bind-completed", "pv.kubernetes.io/bound-by-controller"} {
			unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", annotation)
		}
		if address, _, _ := unstructured.NestedString(obj.Object, "spec", "clusterIP"); address != corev1.ClusterIPNone {
			unstructured.RemoveNestedField(obj.Object, "spec", "clusterIP")
			unstructured.RemoveNestedField(obj.Object, "spec", "clusterIPs")
		}
		// A router's generated key goes with its owner, so the manual has a restore drop that reference.
		if !keepOwners || strings.HasPrefix(obj.GetName(), keySecretPrefix) {
			obj.SetOwnerReferences(nil)
		}
		Expect(client.IgnoreAlreadyExists(cluster.Create(ctx, obj, client.FieldOwner("restorer")))).To(Succeed())
	}
}
