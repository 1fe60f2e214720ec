//go:build integration

package integration

import (
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	coordinationv1 "k8s.io/api/coordination/v1"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = It("A leader that was frozen for longer than its lease exits, and writes nothing more", func() {
	lease := Named[coordinationv1.Lease](Home, "kingpost-router")
	cluster.AwaitQuiet(time.Second)
	leader := plane.Detach("router")
	DeferCleanup(func() {
		leader.Kill().Wait("10s")
		cluster.Set(lease, "/spec/holderIdentity", `""`)
		plane.Start("router")
	})

	leader.Signal(syscall.SIGSTOP)
	Eventually(func() time.Time {
		held := Fetch(cluster, lease).Spec
		return held.RenewTime.Add(time.Duration(*held.LeaseDurationSeconds) * time.Second)
	}).Should(Satisfy(func(end time.Time) bool { return end.Before(time.Now()) }))
	cluster.Set(lease, "/spec/holderIdentity", "successor")
	cluster.MustApply(cluster.NewNamespace(), File("config/samples/semanticrouter.yaml"))

	writes := cluster.RequestsFromNow("router", Writes)
	leader.Signal(syscall.SIGCONT)
	Eventually(leader).Should(gexec.Exit(1))
	Consistently(writes).Should(BeEmpty())
	// The elector logs the same words, but would exit with others, and ten seconds later.
	Expect(string(leader.Err.Contents())).To(ContainSubstring("kingpost: the lease kingpost-router has run out"))
	Expect(Fetch(cluster, lease).Spec.HolderIdentity).To(HaveValue(Equal("successor")))
})
