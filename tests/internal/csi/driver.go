// Package csi gives a test cluster volumes that can have snapshots. The snapshot controller is the real one, and this
// package plays a CSI driver with its sidecars: it really copies the files, and deletes them as the policies say.
package csi

import (
	"context"
	"crypto/rand"
	"errors"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/tests/internal/harness"
)

const (
	// Class is the name of the StorageClass and of the VolumeSnapshotClass. Both delete what is no longer claimed.
	Class      = "copied"
	driverName = "copy.csi.test"
)

// OnNode returns a command that runs a shell script where a node's files are.
type OnNode func(node, script string) *exec.Cmd

// Driver is a running driver.
type Driver struct {
	// Client has the snapshot API in its scheme.
	client.Client
	// IsSlow keeps new snapshots from becoming ready, as during a long upload.
	IsSlow atomic.Bool

	onNode OnNode
	// hasNodes means that the cluster has a scheduler and a controller manager. Without, the driver binds claims itself.
	hasNodes bool
	// volumes is a folder on each node, and snapshots is a folder on this machine.
	volumes, snapshots string
}

// Start installs the classes, and runs the driver until the running spec or container ends. onNode is nil for a cluster
// that is only an API server.
func Start(c *harness.Cluster, onNode OnNode) *Driver {
	GinkgoHelper()
	d := &Driver{onNode: onNode, hasNodes: onNode != nil, snapshots: GinkgoT().TempDir()}
	binding := "WaitForFirstConsumer"
	d.volumes = "/var/tmp/kingpost-volumes-" + rand.Text()
	if !d.hasNodes {
		binding, d.volumes = "Immediate", GinkgoT().TempDir()
		d.onNode = func(_, script string) *exec.Cmd { return exec.Command("bash", "-c", script) }
	}
	installCRDs(c)
	Eventually(c.TryApply).WithArguments("", `{apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshotClass,
		metadata: {name: `+Class+`}, driver: `+driverName+`, deletionPolicy: Delete}`).Should(Succeed())
	c.MustApply("", `{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: `+Class+`},
		provisioner: `+driverName+`, volumeBindingMode: `+binding+`}`)

	Expect(snapshotv1.AddToScheme(clientgoscheme.Scheme)).To(Succeed()) // The controller knows no other scheme.
	var err error
	d.Client, err = client.New(c.Config, client.Options{})
	Expect(err).NotTo(HaveOccurred())

	ctx, cancel := context.WithCancel(context.Background())
	runController(ctx, c)
	var running sync.WaitGroup
	running.Go(func() {
		for ticks := time.Tick(200 * time.Millisecond); ctx.Err() == nil; <-ticks {
			if err := errors.Join(d.serveContents(ctx), d.serveClaims(ctx), d.deleteVolumes(ctx)); err != nil {
				GinkgoWriter.Println("The driver tries again:", err)
			}
		}
	})
	DeferCleanup(func() {
		cancel()
		running.Wait()
	})
	return d
}

// Snapshots returns the paths of the snapshots that the storage system holds.
func (d *Driver) Snapshots() ([]string, error) { return filepath.Glob(filepath.Join(d.snapshots, "*")) }

// SnapshotPath returns where a snapshot is stored.
func (d *Driver) SnapshotPath(handle string) string { return filepath.Join(d.snapshots, handle) }
