//go:build integration

// Package backup runs "kingpost backup" and "kingpost restore" on a real API server, with the real snapshot controller.
// No controller of Kingpost's runs, so tests/e2e shows that the records come back.
package backup

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/reconciler"
	"kingpost.io/kingpost/tests/internal/csi"
	. "kingpost.io/kingpost/tests/internal/harness"
)

var (
	ctx    = context.Background()
	plane  *Plane
	driver *csi.Driver
	// storedKinds has the kinds of all that the commands write to a namespace.
	storedKinds = []schema.GroupVersionKind{
		corev1.SchemeGroupVersion.WithKind("Secret"), corev1.SchemeGroupVersion.WithKind("ConfigMap"),
		corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"), appsv1.SchemeGroupVersion.WithKind("StatefulSet"),
		snapshotv1.SchemeGroupVersion.WithKind("VolumeSnapshot"),
	}
)

func TestBackup(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Backup")
}

var _ = BeforeSuite(func() {
	plane = StartEmptyPlane()
	files, err := filepath.Glob(Root + "/manifests/*/*.yaml")
	Expect(err).NotTo(HaveOccurred())
	for _, file := range files {
		if text := File(strings.TrimPrefix(file, Root)); strings.Contains(text, "\nkind: CustomResourceDefinition\n") {
			plane.MustApply("", text)
		}
	}
	driver = csi.Start(plane.Cluster, nil)
	var resourceKinds []schema.GroupVersionKind
	for _, c := range components.All() {
		for _, kind := range c.Backup.Kinds {
			resourceKinds = append(resourceKinds, kind.Kind)
			Eventually(list).WithArguments(kind.Kind, "").Should(BeEmpty())
		}
	}
	storedKinds = append(resourceKinds, storedKinds...)

	life, cancel := context.WithCancel(ctx)
	DeferCleanup(cancel)
	go func() {
		for ticks := time.Tick(200 * time.Millisecond); life.Err() == nil; <-ticks {
			playControllers(resourceKinds)
		}
	}()
})

func list(kind schema.GroupVersionKind, namespace string) ([]unstructured.Unstructured, error) {
	all := &unstructured.UnstructuredList{}
	all.SetGroupVersionKind(kind)
	err := plane.List(ctx, all, client.InNamespace(namespace))
	return all.Items, err
}

// playControllers reports each resource that is not paused as Ready, or as its annotation "moving" says, and gives each
// StatefulSet the pods that it asks for. A failed write is repeated at the next call.
func playControllers(kinds []schema.GroupVersionKind) {
	for _, kind := range kinds {
		resources, _ := list(kind, "")
		for _, obj := range resources {
			status, want := reconciler.ReadResource(&obj).Status, conditions.Ready("Played", "it is ready")
			if what := obj.GetAnnotations()["moving"]; what != "" {
				want = conditions.Reconciling(common.ReasonMovingReplicas, "%s", what)
			}
			if common.IsPaused(&obj) || conditions.Read(&status, obj.GetGeneration()) == want {
				continue
			}
			conditions.Set(&status, obj.GetGeneration(), want)
			status.ObservedGeneration = obj.GetGeneration()
			patch := `{"status": ` + JSON(status) + `}`
			_ = plane.Status().Patch(ctx, &obj, client.RawPatch(client.Merge.Type(), []byte(patch)))
		}
	}
	var sets appsv1.StatefulSetList
	_ = plane.List(ctx, &sets)
	for _, set := range sets.Items {
		if set.Status.ObservedGeneration != set.Generation {
			set.Status = appsv1.StatefulSetStatus{ObservedGeneration: set.Generation, Replicas: *set.Spec.Replicas, ReadyReplicas: *set.Spec.Replicas}
			_ = plane.Status().Update(ctx, &set)
		}
	}
}

// site is the namespace of a cluster with two brokers and of a router, beside a tenant of that cluster.
type site struct{ namespace, tenant, file string }

func newSite() site {
	GinkgoHelper()
	s := site{namespace: plane.NewNamespace(), tenant: plane.NewNamespace(), file: filepath.Join(GinkgoT().TempDir(), "backup.json.gz")}
	DeferCleanup(deleteNamespaces, s.namespace, s.tenant)
	fill := strings.NewReplacer("NAMESPACE", s.namespace, "TENANT_UID", string(s.live(s.tenant).UID), "TENANT", s.tenant)
	plane.MustApply(s.namespace, fill.Replace(File("tests/backup/testdata/site.yaml")))
	rendered := Objects(fill.Replace(`{apiVersion: v1, kind: Secret, data: {policy.json: e30=},
		metadata: {name: events-config, namespace: NAMESPACE, annotations: {kingpost.io/owner: StreamlineCluster/NAMESPACE/events}}}`))[0]
	Expect(plane.Apply(ctx, client.ApplyConfigurationFromUnstructured(rendered), engine)).To(Succeed())
	Eventually(Live(plane.Cluster, s.cluster())).Should(BeReady())
	plane.SetStatus(s.cluster(), `{engine: Kafka, image: "kafka:1", defaultImage: "kafka:1", keptTopics: [old], volume: {name: old, id: v1}, bootstrapServers: old}`)
	for _, claim := range []string{"data-events-0", "data-events-1", "weights"} {
		Eventually(Live(plane.Cluster, s.claim(claim))).Should(HaveField("Status.Phase", corev1.ClaimBound))
		Expect(os.WriteFile(s.records(claim), []byte("records of "+claim), 0o600)).To(Succeed())
	}
	return s
}

// engine is the field manager of Kingpost's controllers.
const engine = client.FieldOwner("kingpost")

func (s site) live(namespace string) *corev1.Namespace {
	return Fetch(plane.Cluster, Named[corev1.Namespace]("", namespace))
}

func (s site) cluster() *streamlinev1.StreamlineCluster {
	return Named[streamlinev1.StreamlineCluster](s.namespace, "events")
}

func (s site) claim(name string) *corev1.PersistentVolumeClaim {
	return Named[corev1.PersistentVolumeClaim](s.namespace, name)
}

// records returns the path of a file on a claim's volume.
func (s site) records(claim string) string {
	GinkgoHelper()
	Eventually(Live(plane.Cluster, s.claim(claim))).Should(HaveField("Status.Phase", corev1.ClaimBound))
	volume := Named[corev1.PersistentVolume]("", Fetch(plane.Cluster, s.claim(claim)).Spec.VolumeName)
	return filepath.Join(Fetch(plane.Cluster, volume).Spec.Local.Path, "records")
}

func (s site) backupArgs(flags ...string) []string {
	return append([]string{"backup", "-n", s.namespace, "-o", s.file}, flags...)
}

func (s site) backUp(flags ...string) string {
	GinkgoHelper()
	return succeed(s.backupArgs(flags...)...)
}

func (s site) restore(flags ...string) string {
	GinkgoHelper()
	return succeed(append([]string{"restore", "-f", s.file, "--timeout=1m"}, flags...)...)
}

func succeed(args ...string) string {
	GinkgoHelper()
	output, err := plane.Kingpost(args...)
	Expect(err).NotTo(HaveOccurred(), output)
	return output
}

// refuse returns what a command has printed, which has to fail before its first write.
func refuse(args ...string) string {
	GinkgoHelper()
	write, output, err := plane.KillAfterWrite(func(string) bool { return false }, args...)
	Expect(write).To(BeEmpty(), output)
	Expect(err).To(MatchError("exit status 1"), output)
	return output
}

// interrupt returns what a command has printed, which it interrupts once the command waits for something.
func interrupt(waitingFor string, args ...string) string {
	GinkgoHelper()
	session := Run(plane.Command(args...))
	Eventually(session).Should(gbytes.Say("Waiting for " + waitingFor))
	Eventually(session.Interrupt()).Should(gexec.Exit(1))
	return string(session.Err.Contents())
}

// namesIn returns Kind/name for all that a namespace holds.
func namesIn(namespace string) (names []string) {
	GinkgoHelper()
	for _, kind := range storedKinds {
		objects, err := list(kind, namespace)
		Expect(err).NotTo(HaveOccurred())
		for _, obj := range objects {
			names = append(names, kind.Kind+"/"+obj.GetName())
		}
	}
	return names
}

// remove deletes an object, also if a controller manager would have to remove its finalizer.
func remove(obj client.Object) {
	GinkgoHelper()
	Expect(client.IgnoreNotFound(plane.Delete(ctx, obj))).To(Succeed())
	Expect(client.IgnoreNotFound(plane.Patch(ctx, obj, client.RawPatch(client.Merge.Type(), []byte(`{"metadata": {"finalizers": null}}`))))).To(Succeed())
}

// deleteNamespaces does what the controller manager would. The snapshot controller deals with the VolumeSnapshots.
func deleteNamespaces(names ...string) {
	GinkgoHelper()
	for _, name := range names {
		namespace := Named[corev1.Namespace]("", name)
		if plane.Gone(namespace)() {
			continue
		}
		plane.Remove(namespace)
		for _, kind := range storedKinds {
			objects, err := list(kind, name)
			Expect(err).NotTo(HaveOccurred())
			for _, obj := range objects {
				if kind.Kind == "VolumeSnapshot" {
					Expect(client.IgnoreNotFound(plane.Delete(ctx, &obj))).To(Succeed())
				} else {
					remove(&obj)
				}
			}
		}
		Eventually(namesIn).WithArguments(name).Should(BeEmpty())
		namespace = Fetch(plane.Cluster, namespace)
		namespace.Spec.Finalizers = nil
		Expect(plane.SubResource("finalize").Update(ctx, namespace)).To(Succeed())
		Eventually(plane.Gone(namespace)).Should(BeTrue())
	}
}

// contentsOf returns the VolumeSnapshotContents that were made for a namespace.
func contentsOf(namespace string) (contents []snapshotv1.VolumeSnapshotContent) {
	GinkgoHelper()
	var all snapshotv1.VolumeSnapshotContentList
	Expect(driver.List(ctx, &all)).To(Succeed())
	for _, content := range all.Items {
		if content.Spec.VolumeSnapshotRef.Namespace == namespace {
			contents = append(contents, content)
		}
	}
	return contents
}
