//go:build integration

package compat

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kingpost.io/kingpost/tests/internal/harness"
)

const (
	ownerMarker = "kingpost.io/owner"
	nextImage   = "example.test/kingpost:next"
	// runningFirstRelease is what "make test-upgrade" recorded of release 0.1, on real pods.
	runningFirstRelease = "stored/2026-12-31.yaml"
)

// remembered are the fields of a status that a controller could not work out again.
var remembered = []string{"image", "sidecarImage", "defaultImage", "spreadOver", "metadataVersion", "topicName", "credentialsSource", "vllmEndpoints"}

func replayAll() {
	files, err := filepath.Glob("stored/*.yaml")
	Expect(err).NotTo(HaveOccurred())
	Expect(files).To(ContainElement(runningFirstRelease))
	for _, file := range files {
		It("in "+file+" is accepted whole, and today's controllers carry on from it with nothing lost", func() {
			plane := StartEmptyPlane()
			plane.Install()
			definitions, err := plane.Command("install", "--export", "--operand-crds").Output()
			Expect(err).NotTo(HaveOccurred())
			plane.MustApply("", string(definitions))

			By("storing it again")
			_, recording, _ := strings.Cut(File("tests/compat/"+file), "\n") // The first line says what recorded it.
			recorded := Objects(strings.ReplaceAll(recording, "kingpost-system", Home))
			redateCertificates(recorded)
			stored := restore(plane.Cluster, recorded)
			for _, obj := range stored {
				expectWhole(plane.Cluster, obj)
			}

			if file == runningFirstRelease {
				By("planning the upgrade")
				plane.ExpectNotesOfUpgradeFromFirstRelease(nextImage)
			}

			By("upgrading")
			upgrade(plane, stored)
			for _, obj := range stored {
				// A ConfigMap holds only what can be made again, under another name if need be.
				if obj.GetKind() != "ConfigMap" {
					expectKept(plane.Cluster, obj)
				}
			}
		})
	}
}

func current(c *Cluster, obj object) object {
	GinkgoHelper()
	live, err := Live(c, obj)()
	Expect(err).NotTo(HaveOccurred(), nameOf(obj))
	return live
}

// restore creates the objects as they were, managedFields included. It returns them with their new UIDs throughout.
func restore(c *Cluster, recorded []object) (stored []object) {
	var uids []string
	renumbered := func(obj object) object {
		fresh := &unstructured.Unstructured{}
		Expect(fresh.UnmarshalJSON([]byte(strings.NewReplacer(uids...).Replace(JSON(obj))))).To(Succeed())
		return fresh
	}
	for _, obj := range recorded {
		Eventually(func() error { _, err := c.RESTMapper().RESTMapping(obj.GroupVersionKind().GroupKind()); return err }).Should(Succeed())
		created := renumbered(obj)
		created.SetUID("")
		Expect(c.Create(ctx, created, client.FieldValidation("Strict"))).To(Succeed(), nameOf(obj))
		volume := "pvc-" + string(obj.GetUID()) // A volume keeps the name that it got from its first claim.
		uids = append(uids, volume, volume, string(obj.GetUID()), string(created.GetUID()))
	}
	for _, obj := range recorded {
		obj = renumbered(obj)
		live := current(c, obj)
		live.SetOwnerReferences(obj.GetOwnerReferences()) // An owner may have been created after its dependant.
		Expect(c.Update(ctx, live)).To(Succeed(), nameOf(obj))
		if obj.Object["status"] != nil {
			live.Object["status"] = obj.Object["status"]
			Expect(c.Status().Update(ctx, live, client.FieldValidation("Strict"))).To(Succeed(), nameOf(obj))
		}
		managers := fmt.Appendf(nil, `[{"op": "replace", "path": "/metadata/managedFields", "value": %s}]`, JSON(obj.GetManagedFields()))
		Expect(c.Patch(ctx, obj.DeepCopy(), client.RawPatch(types.JSONPatchType, managers))).To(Succeed(), nameOf(obj))
		stored = append(stored, obj)
	}
	return stored
}

// expectWhole checks that neither the schema nor the Go type drops anything.
func expectWhole(c *Cluster, obj object) {
	want := obj.DeepCopy()
	want.SetManagedFields(nil)
	Expect(lost(nameOf(obj), want.Object, current(c, obj).Object)).To(BeEmpty())
	if resource := resourceLike(c, obj); resource != nil {
		Expect(runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(want.Object, resource, true)).To(Succeed(), nameOf(obj))
		written, err := runtime.DefaultUnstructuredConverter.ToUnstructured(resource)
		Expect(err).NotTo(HaveOccurred())
		Expect(lost(nameOf(obj), want.Object, written)).To(BeEmpty())
	}
}

// upgrade returns once controllers with another image have been over every resource. No broker runs.
func upgrade(plane *Plane, stored []object) {
	plane.KeepRollingOut(func() time.Duration { return 50 * time.Millisecond })
	for _, name := range append([]string{"operator"}, Names...) {
		plane.Start(name, "--image", nextImage)
	}
	Eventually(Live(plane.Cluster, Platform())).Should(And(BeReady(), HaveField("Status.ObservedImage", nextImage)))
	for _, obj := range stored {
		// A digest covers the object's UID, so a pass has to change it. Topics and users have to notice that no broker runs.
		switch inventory := at(obj, "status", "inventory"); {
		case obj.GetKind() == "StreamlineUser" || obj.GetKind() == "StreamlineTopic":
			Eventually(func() any { return at(current(plane.Cluster, obj), "status", "phase") }).ShouldNot(Equal("Ready"), nameOf(obj))
		case inventory != nil:
			Eventually(func() any { return at(current(plane.Cluster, obj), "status", "inventory") }).ShouldNot(Equal(inventory), nameOf(obj))
		}
	}
	plane.RollOut(Named[appsv1.Deployment]("shop", "chat"))
	plane.AwaitQuiet(3 * time.Second) // Longer than a cluster gathers changes to its users.
	plane.ExpectAlive()
}

func expectKept(c *Cluster, obj object) {
	live := current(c, obj)
	paths := [][]string{{"metadata", "uid"}, {"metadata", "finalizers"}, {"metadata", "ownerReferences"}, {"metadata", "annotations", ownerMarker}}
	switch obj.GetKind() {
	case "Secret":
		paths = append(paths, []string{"data"})
	case "PersistentVolumeClaim":
		paths = append(paths, []string{"spec"})
		for _, key := range []string{"engine", "cluster-id", "default-image"} {
			paths = append(paths, []string{"metadata", "annotations", "kingpost.io/" + key})
		}
	case "Pod":
		Expect(live.GetDeletionTimestamp()).To(BeNil(), "%s: an upgrade restarts no broker", nameOf(obj))
	case "StreamlineCluster":
		// Each recording is of a release in which a missing engine meant Streamline, or else has the engine in status.
		engine := cmp.Or(at(obj, "status", "engine"), at(obj, "spec", "engine"), "Streamline")
		Expect(at(live, "status", "engine")).To(Equal(engine), nameOf(obj))
		Expect(at(live, "status", "conditions")).To(ContainElement(And(
			HaveKeyWithValue("type", "RestartPending"), HaveKeyWithValue("status", "True"))), nameOf(obj))
	case "StatefulSet":
		Expect(at(live, "spec", "template")).To(BeComparableTo(at(obj, "spec", "template")), "%s: an upgrade restarts no broker", nameOf(obj))
	}
	if resource := resourceLike(c, obj); resource != nil {
		Expect(c.Get(ctx, client.ObjectKeyFromObject(obj), resource)).To(Succeed())
		Expect(resource).To(HaveCondition("Stalled", false), nameOf(obj))
		paths = append(paths, []string{"spec"})
		for _, field := range remembered {
			paths = append(paths, []string{"status", field})
		}
	}
	for _, path := range paths {
		Expect(lost(nameOf(obj)+" "+strings.Join(path, "."), at(obj, path...), at(live, path...))).To(BeEmpty())
	}
}

func at(obj object, path ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, path...)
	return value
}

// lost lists the values in was that is lacks, or has changed. Go's omitempty may leave out a zero.
func lost(path string, was, is any) (losses []string) {
	switch was := was.(type) {
	case nil:
	case map[string]any:
		is, _ := is.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(was)) {
			losses = append(losses, lost(path+"."+key, was[key], is[key])...)
		}
	case []any:
		is, _ := is.([]any)
		if len(is) != len(was) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", path, len(was), len(is))}
		}
		for i := range was {
			losses = append(losses, lost(fmt.Sprintf("%s[%d]", path, i), was[i], is[i])...)
		}
	default:
		if omitted := is == nil && slices.Contains([]any{false, int64(0), ""}, was); !omitted && JSON(was) != JSON(is) {
			return []string{fmt.Sprintf("%s was %v, and is %v", path, was, is)}
		}
	}
	return losses
}
