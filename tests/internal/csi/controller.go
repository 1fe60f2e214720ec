package csi

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	snapshotclient "github.com/kubernetes-csi/external-snapshotter/client/v8/clientset/versioned"
	snapshotinformers "github.com/kubernetes-csi/external-snapshotter/client/v8/informers/externalversions"
	snapshotcontroller "github.com/kubernetes-csi/external-snapshotter/v8/pkg/common-controller"
	"github.com/kubernetes-csi/external-snapshotter/v8/pkg/metrics"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"

	"kingpost.io/kingpost/tests/internal/harness"
)

const clientModule = "github.com/kubernetes-csi/external-snapshotter/client/v8"

// installCRDs applies the snapshot API's CRDs, which come with its Go client.
func installCRDs(c *harness.Cluster) {
	GinkgoHelper()
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", clientModule).Output()
	Expect(err).NotTo(HaveOccurred())
	files, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(module)), "config/crd/snapshot.*.yaml"))
	Expect(files, err).To(HaveLen(3))
	for _, file := range files {
		text, err := os.ReadFile(file)
		Expect(err).NotTo(HaveOccurred())
		c.MustApply("", string(text))
	}
}

// runController runs Kubernetes' own snapshot controller in this process, until ctx ends.
func runController(ctx context.Context, c *harness.Cluster) {
	klog.SetLogger(logr.Discard())
	kubeClient, snapshotClient := kubernetes.NewForConfigOrDie(c.Config), snapshotclient.NewForConfigOrDie(c.Config)
	kubeFactory := informers.NewSharedInformerFactory(kubeClient, 0)
	snapshotFactory := snapshotinformers.NewSharedInformerFactory(snapshotClient, 0)
	snapshots, core := snapshotFactory.Snapshot().V1(), kubeFactory.Core().V1()
	retries := func() workqueue.TypedRateLimiter[string] {
		return workqueue.NewTypedItemExponentialFailureRateLimiter[string](100*time.Millisecond, 2*time.Second)
	}
	controller := snapshotcontroller.NewCSISnapshotCommonController(snapshotClient, csiClient{kubeClient},
		snapshots.VolumeSnapshots(), snapshots.VolumeSnapshotContents(), snapshots.VolumeSnapshotClasses(), nil, nil, nil,
		core.PersistentVolumeClaims(), core.PersistentVolumes(), nil, metrics.NewMetricsManager(), time.Minute,
		retries(), retries(), retries(), retries(), false, true, false)
	kubeFactory.Start(ctx.Done())
	snapshotFactory.Start(ctx.Done())
	go controller.Run(2, ctx.Done(), &sync.WaitGroup{})
}

// csiClient shows the driver's volumes to the controller as CSI volumes, the only kind that it accepts. They are stored
// as local volumes, which a kubelet mounts with no plugin.
type csiClient struct{ kubernetes.Interface }

type csiCore struct{ corev1client.CoreV1Interface }

type csiVolumes struct {
	corev1client.PersistentVolumeInterface
}

func (c csiClient) CoreV1() corev1client.CoreV1Interface { return csiCore{c.Interface.CoreV1()} }

func (c csiCore) PersistentVolumes() corev1client.PersistentVolumeInterface {
	return csiVolumes{c.CoreV1Interface.PersistentVolumes()}
}

func (c csiVolumes) Get(ctx context.Context, name string, options metav1.GetOptions) (*corev1.PersistentVolume, error) {
	volume, err := c.PersistentVolumeInterface.Get(ctx, name, options)
	if err == nil && volume.Spec.StorageClassName == Class {
		volume.Spec.CSI = &corev1.CSIPersistentVolumeSource{Driver: driverName, VolumeHandle: name}
	}
	return volume, err
}
