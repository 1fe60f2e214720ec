//go:build e2e

package e2e

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kingpost.io/kingpost/tests/internal/harness"
)

var _ = It("Traefik Officer takes batches only from its source's pods, and teams' scrapes from anywhere", Label("zones", "officer", "long"), func() {
	DeferCleanup(resetPlatform)
	runTraefik("traefik", pushing)
	setOfficer(`replicas: 2, sources: [{name: edge, otlp: {}}]`)
	s := newShop("", "web")
	s.visit("traefik")
	Eventually(Live(cluster, s.measured())).Should(HaveCondition("ReadingLogs", true))

	officer := "kingpost-traefik-officer." + home + ".svc:"
	ports := []string{officer + "4318", officer + "8084", officer + "8085"}
	newClient("traefik")
	kubectl("-n", s.namespace, "label", "pod/client", "app.kubernetes.io/name=traefik")
	for _, namespace := range []string{"traefik", s.namespace} {
		Expect(reached(namespace, ports...)).To(ConsistOf(officer+"8085"), namespace)
	}

	By("asking each of the officer's pods, of which one has to pass the request on")
	all, err := pods(home, "component", "traefik-officer")()
	Expect(all, err).To(HaveLen(2))
	for _, pod := range all {
		output, _ := s.inClient("timeout", "15", "wget", "-O-", pod.Status.PodIP+":8085/metrics").CombinedOutput()
		Expect(string(output)).To(ContainSubstring("401"))
	}
})
